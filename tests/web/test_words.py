import re

from pegboard.web.files import STATIC
from pegboard.web.words import messages

SCRIPTS = "".join(path.read_text("utf-8") for path in STATIC.rglob("*.js") if path.name != "words.js")


def test_the_message_of_every_call_is_found():
    found = [one for script, said in messages().items() if script != "js/words.js" for one in said]

    assert len(found) == len(re.findall(r"\bsay(?:As)?\(", SCRIPTS)) > 300


def test_a_message_with_fields_is_given_them():
    assert re.findall(r'\bsay(?:As)?\([^()]*"[^"]*\{\w+\}[^"]*",?\s*\)', SCRIPTS) == []


def test_the_scripts_call_nothing_that_ios_15_lacks():
    newer = r"\b(?:toSorted|toReversed|toSpliced|with|groupBy|requestSubmit|AbortSignal\.\w+)\(|\(\?<[=!]"

    assert re.findall(newer, SCRIPTS) == []


def test_the_page_takes_nothing_from_the_network():
    text = "".join(path.read_text(encoding="utf-8") for path in STATIC.rglob("*.*") if path.suffix != ".webp")

    assert set(re.findall(r"https?://[^\s\"')]+", text)) == {"http://www.w3.org/2000/svg"}
