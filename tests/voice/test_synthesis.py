"""Text to samples, with the real engines."""

import wave
from contextlib import closing
from types import SimpleNamespace

import pytest

from pegboard.common.i18n import speaking
from pegboard.common.signals import Speech
from pegboard.games.cribbage.words.spoken_count import number_in_words
from pegboard.voice import child, synthesis
from pegboard.voice.dutch_numbers import with_clear_numbers
from pegboard.voice.synthesis import NoEngine, Synthesiser
from tests.support.card_commands import refusal, run
from tests.support.outside import missing
from tests.support.sound import loudness
from tests.support.waiting import alive

EVERY = ("pico2wave", "espeak-ng", "mbrola")


@pytest.fixture
def synthesiser():
    with closing(Synthesiser()) as made:
        yield made


def samples(synthesiser, text, language="en", volume=4):
    return b"".join(sound.samples for sound in synthesiser.sounds(Speech(text, language, volume)))


@pytest.mark.parametrize(
    ("language", "best"), [("en", "pico2wave"), ("fr", "pico2wave"), ("nl", "espeak-ng with mbrola")]
)
def test_each_language_has_its_best_engine_at_five_rising_volumes(room, synthesiser, language, best):
    room(*EVERY)
    peaks = [loudness(samples(synthesiser, "Bo 12.", language, volume)) for volume in range(1, 6)]

    if language == "nl" and synthesiser.used.name != best:
        missing("mbrola-nl2")
    assert synthesiser.used.name == best
    assert peaks == sorted(set(peaks))
    assert 500 < peaks[0] < peaks[3] < 32_000


@pytest.mark.parametrize("language", ["en", "fr", "nl"])
def test_plain_espeak_speaks_where_the_others_are_missing(room, synthesiser, language):
    room("espeak-ng")

    assert loudness(samples(synthesiser, "Bo 12.", language)) > 5000
    assert synthesiser.used.name == "espeak-ng"


@pytest.mark.parametrize(
    "script", ["exit 1", "exit 0", "echo $$ >> hung; exec sleep 600", "yes", "kill -SEGV $$"]
)
def test_an_engine_that_fails_or_hangs_is_passed_over_and_not_asked_again_soon(
    room, synthesiser, monkeypatch, tmp_path, script
):
    def clock():
        """Time passes only while the stand-in hangs, so a real engine on a busy machine is never late."""
        seconds[0] += any(map(alive, hung.read_text().split()))
        return seconds[0]

    seconds, hung = [0], tmp_path / "hung"
    hung.touch()
    monkeypatch.setattr(child, "time", SimpleNamespace(monotonic=clock))
    room("espeak-ng").stand_in("pico2wave", f"cd {tmp_path}; echo >> asked; {script}")

    assert loudness(samples(synthesiser, "Bo 12. Ann deals.")) > 5000
    assert (tmp_path / "asked").read_text() == "\n"


def test_with_no_engine_the_error_names_the_cure(room, synthesiser):
    room()
    with pytest.raises(NoEngine, match=r"pico2wave cannot be started.*Install espeak-ng"):
        samples(synthesiser, "Bo 12.")


@pytest.mark.parametrize("language", ["en", "nl"])
@pytest.mark.parametrize("name", ['<volume level="0">', "<ignore>", "[[_:_:", "--version", "\x010A", "李 😀"])
def test_a_name_is_spoken_as_text_and_silences_nothing_after_it(room, synthesiser, language, name):
    room(*EVERY)
    plain, named = (samples(synthesiser, f"{who} 121", language) for who in ("", name))

    assert len(named) >= 0.9 * len(plain)
    assert loudness(named[-2 * (len(plain) // 4) :]) > 3000


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_player_called_jan_is_not_a_date(room, synthesiser, language):
    room("pico2wave")
    assert len(samples(synthesiser, "Jan 6.", language)) == len(samples(synthesiser, "Jann, 6.", language))


def test_a_sentence_is_rendered_once(room, synthesiser):
    here = room("espeak-ng")
    first = samples(synthesiser, "Bo pegged 2. Ann deals.")
    here.stand_in("espeak-ng", "exit 1")

    assert samples(synthesiser, "Bo pegged 2.") + samples(synthesiser, "Ann deals.") == first


def test_the_store_keeps_to_its_limit_by_dropping_what_was_unused_longest(room, synthesiser, monkeypatch):
    here = room("espeak-ng")
    sounds = {text: samples(synthesiser, text) for text in ("One.", "Two.", "Three.", "One.")}
    monkeypatch.setattr(synthesis, "KEPT_BYTES", sum(map(len, sounds.values())))
    long = samples(synthesiser, "Twenty-seven.")
    here.stand_in("espeak-ng", "exit 1")

    assert samples(synthesiser, "One. Twenty-seven.") == sounds["One."] + long
    for dropped in ("Two.", "Three."):
        with pytest.raises(NoEngine):
            samples(synthesiser, dropped)


@pytest.mark.parametrize("engine", ["pico2wave", "espeak-ng"])
def test_keys_writes_all_that_would_be_heard(room, synthesiser, tmp_path, engine):
    room(engine)
    (tmp_path / "keys.txt").write_text("P1 2 P2 1 P1")
    sounds = list(synthesiser.sounds(Speech("Player 2 pegged 2. Player 1 pegged 1.", "en", 4)))

    assert run(f"keys {tmp_path}/keys.txt --wav {tmp_path}/heard.wav").code == 0
    with wave.open(f"{tmp_path}/heard.wav") as file:
        seconds, heard = file.getnframes() / file.getframerate(), file.readframes(file.getnframes())
    assert seconds == pytest.approx(sum(len(it.samples) / 2 / it.rate for it in sounds), abs=0.02)
    assert loudness(heard) > 5000
    assert b"RIFF" not in heard


def test_keys_refuses_a_wav_that_it_cannot_make_and_touches_nothing(room, tmp_path):
    room()
    keys, wav = tmp_path / "keys.txt", tmp_path / "heard.wav"
    keys.write_text("P1 2 P2")
    wav.write_text("mine")

    assert "Install espeak-ng" in refusal(f"keys {keys} --wav {wav}")
    assert "being read" in refusal(f"keys {keys} --wav {keys}")
    assert "folder that exists" in refusal(f"keys {keys} --wav {tmp_path}/no/heard.wav")
    assert (keys.read_text(), wav.read_text()) == ("P1 2 P2", "mine")


def test_every_dutch_number_has_its_own_sounds_and_a_counts_word_has_those_of_its_digits():
    sounds = [with_clear_numbers(str(number)) for number in range(1000)]
    with speaking("nl"):
        words = [with_clear_numbers(number_in_words(number).capitalize()) for number in range(30)]

    assert len(set(sounds)) == 1000
    assert all(text.startswith("[[") for text in sounds)
    assert words == sounds[:30]
    assert sounds[352] == "[[dr'i: h'O:nd@rt_: tv#'e:: @n f'EI:ft@x]]"


@pytest.mark.parametrize(
    "text", ["P1", "een paar", "192.168.1.7", "4,5", "12:30", "2026", "007", "Viervoeter", "R2D2", "٣"]
)
def test_what_only_looks_like_a_number_is_left_to_the_engine(text):
    assert with_clear_numbers(text) == text


@pytest.mark.parametrize(("name", "latin"), [("Ольга", "Ol'ga"), ("Łukasz", "Lukasz"), ("Zoe\u0301", "Zoé")])
def test_a_name_in_other_letters_is_heard(room, synthesiser, name, latin):
    room("pico2wave")
    assert samples(synthesiser, f"{name} wins.") == samples(synthesiser, f"{latin} wins.")
