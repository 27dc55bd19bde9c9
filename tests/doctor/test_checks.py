import io
import re
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pegboard.common.keys import BUTTONS, PAD, Key
from pegboard.common.picture_faults import picture_faults
from pegboard.common.value import replace
from pegboard.devices.keypad import Keypad
from pegboard.devices.probe import GROUND
from pegboard.devices.trouble import words
from pegboard.doctor.checkup import Builder, Checkup
from pegboard.doctor.parts import PARTS, examine
from pegboard.doctor.rehearsal import MockBuilder
from pegboard.mock.hardware import MockHardware
from pegboard.service.config import default_settings
from pegboard.settings.change import changed
from pegboard.settings.hardware import Leds, Pins
from tests.support.outside import ROOT
from tests.support.trials import trials

SETTINGS = default_settings()


def visit_to(builder=MockBuilder, **built):
    mock = MockHardware(replace(SETTINGS, **built))
    return Checkup(mock, SETTINGS, builder(mock))


def faults(part, checkup):
    return [finding for finding in examine(part, checkup) if finding.status == "fault"]


@settings(max_examples=trials(25))
@given(st.permutations((*Pins().rows, *Pins().columns)), st.permutations(Pins().keymap))
def test_a_pad_with_any_tail_and_any_layout_is_learnt(tail, keymap):
    checkup = visit_to(pins=Pins(rows=tail[:5], columns=tail[5:], keymap=keymap))
    assert faults("keys", checkup) == []
    keypad = Keypad(checkup.hardware.pins, changed(SETTINGS, checkup.learnt).pins)
    assert [keypad.keys[found] for key in Key for found in checkup.hardware.circuit.tap(key, keypad)] == list(
        Key
    )


@pytest.mark.parametrize("wire", [*Pins().rows, *Pins().columns, *Pins().buttons])
def test_any_loose_wire_is_named(wire):
    checkup = visit_to()
    circuit = checkup.hardware.circuit
    circuit.wires = {key: ends for key, ends in circuit.wires.items() if wire not in ends}
    [fault] = faults("keys", checkup)
    assert re.findall(r"GPIO (\d+)", fault.cure) == [str(wire)]


@pytest.mark.parametrize(("wire", "place"), [(12, 32), (26, 37)])
def test_a_pad_wire_on_the_ground_pin_beside_its_own_is_named(wire, place):
    checkup = visit_to()
    circuit = checkup.hardware.circuit
    circuit.wires = {
        key: tuple(GROUND if end == wire else end for end in ends) for key, ends in circuit.wires.items()
    }
    [fault] = faults("keys", checkup)
    assert (fault.fault, f"GPIO {wire} (pin {place})" in fault.cure) == ("pad-grounded", True)


def test_a_zero_is_not_said_to_have_a_good_supply_since_it_cannot_tell():
    assert [finding.status for finding in examine("system", visit_to())] == ["ok", "skipped"]


@pytest.mark.parametrize(
    ("ends", "kind"), [((5, 12), "key-twice"), ((5, 6), "pad-tangled"), ((GROUND, 17), "pad-tangled")]
)
def test_presses_that_make_no_pad_teach_nothing(ends, kind):
    checkup = visit_to()
    checkup.hardware.circuit.wires[Key.N5] = ends
    assert [fault.fault for fault in faults("keys", checkup)] == [kind]
    assert checkup.learnt == {}


@pytest.mark.parametrize("order", ["grb", "rgb", "brg", "bgr", "rbg", "gbr"])
def test_any_colour_order_is_learnt_and_the_track_is_left_dark(order):
    checkup = visit_to(leds=Leds(order=order))
    assert (faults("track", checkup), checkup.learnt) == ([], {"leds.order": order})
    assert not any(map(any, checkup.hardware.pico.frame()))


def test_the_troubleshooting_page_has_every_fault_that_the_doctor_can_name():
    page = (ROOT / "docs" / "troubleshooting.md").read_text()
    kinds = [*words(), "no-camera", *(f"picture-{fault}" for fault in picture_faults())]
    assert [kind for kind in kinds if f"`{kind}`" not in page] == []


@pytest.fixture
def answering(monkeypatch):
    """A visit by a builder who types these answers, one a line."""

    def checkup(answers, pause=lambda _: None):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\r\n".join(answers).encode())))
        return visit_to(lambda _: Builder(pause))

    return checkup


@pytest.mark.parametrize(
    ("part", "answers", "kinds"),
    [
        ("screen", "1", []),
        ("screen", "3", ["screen-garbled"]),
        ("buzzer", "332", ["buzzer-silent"]),
        ("track", "111211311", []),
        ("track", "21311", ["lane-swapped", "lane-swapped"]),
        ("track", "111221311", ["lane-colours"]),
        ("track", "1124311", ["lane-short", "lane-dark"]),
    ],
)
def test_the_builders_answers_lead_to_the_cause(answering, part, answers, kinds):
    found = [finding for finding in examine(part, answering(answers)) if finding.status != "ok"]
    assert [finding.fault for finding in found] == kinds


@pytest.mark.parametrize("answers", ["", "S", "x"])
@pytest.mark.parametrize("part", [part for part in PARTS if part not in ("system", "speaker")])
def test_a_question_with_no_answer_is_skipped_and_never_passed(answering, part, answers):
    checkup = answering(answers)
    assert list(examine(part, checkup))[-1].status == "skipped"
    assert checkup.learnt == {}


def test_at_the_terminal_each_key_is_waited_for_through_its_bounce(answering, capsys):
    keys = [*(key for row in PAD for key in row), *BUTTONS]
    # Up a while, a bounce, and then down a while.
    fingers = iter([held for key in keys for held in [()] * 9 + [(key,), ()] + [(key,)] * 6])

    def pause(_seconds):
        checkup.hardware.circuit.release(*Key)
        checkup.hardware.circuit.hold(*next(fingers))

    checkup = answering("1", pause)
    assert faults("keys", checkup) == []
    assert checkup.learnt["pins.keymap"] == Pins().keymap
    assert "Press UNDO (row 4, column 4)" in capsys.readouterr().err


def test_a_pad_that_is_not_plugged_in_is_given_up_on(answering, monkeypatch, capsys):
    monkeypatch.setattr("pegboard.doctor.checkup.KEY_SECONDS", 0.05)
    assert [fault.fault for fault in faults("keys", answering("1"))] == ["key-dead", *["button-dead"] * 3]
    assert capsys.readouterr().err.count("(row ") == 6
