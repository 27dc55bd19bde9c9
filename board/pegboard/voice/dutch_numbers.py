"""Dutch numbers in espeak-ng's phonemes.

Its own hurry the vowels and leave the tens unstressed, so 52 sounds like 62. Here each part has its stress,
and the v of vier and vijf is an f, as much of the Netherlands says it. `make listen` measures a change.
"""

import re

_SMALL = {
    "nul": "n'8l",
    "één": "'e:In",
    "twee": "tv#'e::",
    "drie": "dr'i:",
    "vier": "f'i:@r",
    "vijf": "f'EI:f",
    "zes": "s'E:s",
    "zeven": "z'e::v@n",
    "acht": "'A:xt",
    "negen": "n'e::Q@n",
    "tien": "t'i:n",
    "elf": "'E:lf",
    "twaalf": "tv#'a::lf",
    "dertien": "d'E:rt,i:n",
    "veertien": "f'i:@rt,i:n",
    "vijftien": "f'EI:ft,i:n",
    "zestien": "z'E:st,i:n",
    "zeventien": "z'e::v@nt,i:n",
    "achttien": "'A:xt,i:n",
    "negentien": "n'e::Q@nt,i:n",
}
_TENS = (
    "tv#'Int@x",
    "d'E:rt@x",
    "f'i:@rt@x",
    "f'EI:ft@x",
    "z'E:st@x",
    "z'e::v@nt@x",
    "t'A:xt@x",
    "n'e::Q@nt@x",
)
_HUNDRED, _AND = "h'O:nd@rt_:", "@n"
_SOUNDS = tuple(_SMALL.values())
_WORDS = {word: number for number, word in enumerate(_SMALL)} | {"twintig": 20}
_WORDS |= {
    f"{word.replace('é', 'e')}{'ën' if word.endswith('e') else 'en'}twintig": 20 + number
    for word, number in _WORDS.items()
    if 0 < number < 10
}
# Not part of a name, a decimal, a time or an address.
_NUMBER = re.compile(
    rf"(?<![\w'])(?<!\d[.,:])(0|[1-9][0-9]?[0-9]?|{'|'.join(_WORDS)})(?![\w']|[.,:]\d)", re.IGNORECASE
)


def with_clear_numbers(sentence: str) -> str:
    """Both digits, up to 999, and the words of a count."""

    def sounds(found: re.Match[str]) -> str:
        number = int(found[0]) if found[0].isdecimal() else _WORDS.get(found[0].lower())
        return found[0] if number is None else f"[[{' '.join(_parts(number))}]]"

    return _NUMBER.sub(sounds, sentence)


def _parts(number: int) -> list[str]:
    hundreds, rest = divmod(number, 100)
    if hundreds:
        return [*(_parts(hundreds) if hundreds > 1 else []), _HUNDRED, *(_parts(rest) if rest else [])]
    if number < len(_SOUNDS):
        return [_SOUNDS[number]]
    tens, units = divmod(number, 10)
    return [*([_SOUNDS[units], _AND] if units else []), _TENS[tens - 2]]
