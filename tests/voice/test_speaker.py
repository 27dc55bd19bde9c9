"""Finding a speaker, and the doctor's check of it."""

import io
import sys
from contextlib import closing

import pytest

from pegboard.devices import speaker
from pegboard.doctor.checkup import Builder, Checkup
from pegboard.doctor.parts import examine
from pegboard.mock.hardware import MockHardware
from pegboard.service.config import default_settings
from tests.support.sound import loudness

# A card's name, its description, and whether it plays or only records.
HDMI = ("vc4hdmi", "vc4-hdmi - vc4-hdmi", "p")
JACK = ("Headphones", "bcm2835_headpho - bcm2835 Headphones", "p")
CAMERA = ("WEBCAM", "USB-Audio - C270 HD WEBCAM", "c")
USB = ("UACDemoV10", "USB-Audio - UACDemoV1.0", "p")
I2S = ("MAX98357A", "simple-card - MAX98357A", "p")


@pytest.mark.parametrize(
    ("cards", "configured", "device"),
    [
        ([], False, None),
        ([HDMI, CAMERA], True, None),
        ([HDMI, JACK], False, "plughw:CARD=Headphones"),
        ([JACK, HDMI, CAMERA, USB], False, "plughw:CARD=UACDemoV10"),
        ([HDMI, I2S], False, "plughw:CARD=MAX98357A"),
        ([HDMI, I2S], True, "default"),
    ],
)
def test_the_speaker_is_told_from_the_other_cards(tmp_path, monkeypatch, cards, configured, device):
    lines = []
    for number, (name, kind, way) in enumerate(cards):
        (tmp_path / f"card{number}" / f"pcm0{way}").mkdir(parents=True)
        lines.append(f"{number:2} [{name:15}]: {kind}\n{'':22}{kind}\n")
    (tmp_path / "cards").write_text("".join(lines) or "--- no soundcards ---\n")
    monkeypatch.setattr(speaker, "CARDS", tmp_path)
    monkeypatch.setattr(speaker, "ALSA_SETTINGS", [tmp_path / ("cards" if configured else "none")])

    assert speaker.fitted_speaker() == device


def doctor(monkeypatch, answers):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(answers).encode())))
    with closing(MockHardware(default_settings())) as hardware:
        (finding,) = examine("speaker", Checkup(hardware, default_settings(), Builder()))
    return finding


def test_the_doctor_finds_no_fault_in_a_board_with_no_speaker(monkeypatch):
    monkeypatch.delenv("ALSA_CONFIG_PATH", raising=False)
    finding = doctor(monkeypatch, "")

    assert (finding.status, finding.text.split(".")[0]) == ("ok", "No speaker is fitted")


@pytest.mark.parametrize(
    ("programs", "answers", "found", "times"),
    [
        ("aplay espeak-ng", "31", "ok", 2),
        ("aplay espeak-ng", "2", "speaker-silent", 1),
        ("aplay espeak-ng", "", "skipped", 1),
        ("aplay", "1", "no-engine", 0),
        ("espeak-ng", "1", "no-sound", 0),
    ],
)
def test_the_doctor_speaks_and_names_the_cause_of_silence(room, monkeypatch, programs, answers, found, times):
    here = room(*programs.split())
    finding = doctor(monkeypatch, answers)

    assert (finding.fault or finding.status) == found
    assert [loudness(sound) > 5000 for sound in here.heard()] == [True] * times
