from itertools import combinations, count

import pytest
from gpiozero import InputDevice

from pegboard.common.keys import PAD, Key
from pegboard.common.value import replace
from pegboard.devices.keypad import Keypad
from pegboard.devices.trouble import Trouble
from pegboard.mock.pins import Circuit
from pegboard.settings.hardware import Pins


class Pad:
    def __init__(self, pins=None, held=()):
        self.circuit = Circuit(pins or Pins())
        self.circuit.hold(*held)
        self.now, self.keys = 0.0, []
        self.keypad = Keypad(self.circuit.factory, pins or Pins())
        self.wait(10)

    def wait(self, milliseconds):
        for _ in range(milliseconds // 10):
            self.now += 0.01
            self.keys += [self.keypad.keys[switch] for switch in self.keypad.scan(self.now)]

    def hold(self, names, milliseconds=60):
        self.circuit.hold(*map(Key, names.split()))
        self.wait(milliseconds)

    def release(self, names, milliseconds=60):
        self.circuit.release(*map(Key, names.split()))
        self.wait(milliseconds)


@pytest.mark.parametrize(
    "pins",
    [Pins(), Pins(keymap=Pins().keymap[::-1]), replace(Pins(), rows=Pins().columns, columns=Pins().rows)],
    ids=["reference", "learnt map", "four rows"],
)
def test_every_key_wakes_the_scanner_and_is_read_once(pins):
    pad = Pad(pins)
    for key in Key:
        pad.keypad.edge.clear()
        pad.circuit.hold(key)
        assert pad.keypad.edge.is_set()
        pad.wait(500)
        pad.release(key)
        assert not pad.keypad.busy
    assert pad.keys == list(Key)


def test_a_scan_of_an_idle_pad_makes_no_edge_to_wake_the_next():
    pad = Pad()
    pad.wait(100)
    assert not pad.keypad.edge.is_set()


def test_bounce_on_the_way_down_and_up_is_one_press():
    pad = Pad()
    for held in (10, 80, 10, 10):
        pad.hold("5", held)
        pad.release("5", 20)
    assert pad.keys == ["5"]


def test_a_quick_double_tap_is_two_presses():
    pad = Pad()
    for _ in range(2):
        pad.hold("1", 40)
        pad.release("1", 50)
    assert pad.keys == ["1", "1"]


def test_a_spike_seen_by_one_scan_is_no_press():
    pad = Pad()
    pad.hold("P1", 10)
    pad.release("P1")
    assert pad.keys == []


def test_rolling_from_any_key_to_any_other_gives_both_in_order():
    pad = Pad()
    for first, second in combinations(Key, 2):
        pad.keys = []
        pad.hold(first, 20)
        pad.hold(second, 20)
        pad.release(f"{first} {second}", 50)
        assert pad.keys == [first, second]


@pytest.mark.parametrize("let_go", ["1", "2", "4"])
def test_three_corners_never_press_the_fourth(let_go):
    pad = Pad()
    for key in "124":
        pad.hold(key)
    assert len(pad.keypad.closed()) == 4
    pad.release(let_go)
    pad.release("1 2 4")
    assert pad.keys == ["1", "2"]


def test_a_thumb_across_two_keys_presses_neither():
    pad = Pad()
    pad.hold("2 3")
    pad.release("3")
    assert pad.keys == []


def test_a_key_that_is_down_at_power_on_is_stuck_and_the_others_work():
    pad = Pad(held=[Key.N8])
    others = [key for key in Key if key != Key.N8]
    for key in others:
        pad.hold(key, 150)
        pad.release(key, 150)
    assert (pad.keys, pad.keypad.stuck(pad.now)) == (others, ["8"])
    pad.release("8")
    assert pad.keypad.stuck(pad.now) == []


def test_a_row_is_never_driven_high(monkeypatch):
    pad, levels = Pad(), []
    rows = [pad.circuit.factory.pin(number) for number in Pins().rows]

    def read(pin):
        levels.extend(get_state(row) for row in rows if row.function == "output")
        return get_state(pin)

    get_state = type(rows[0]).state.fget
    monkeypatch.setattr(type(rows[0]), "state", property(read))
    pad.hold(" ".join(row[0] for row in PAD))
    assert set(levels) == {0}


@pytest.mark.parametrize("refusals", [3, 1000])
def test_closing_waits_a_while_for_a_pin_that_is_slow_to_come_free(monkeypatch, refusals):
    pad, tries = Pad(), count(1)

    def release():
        if next(tries) <= refusals:
            raise OSError("GPIO busy")

    monkeypatch.setattr("pegboard.devices.keypad.SCAN_EVERY", 0)
    monkeypatch.setattr(pad.circuit.factory.pin(Pins().columns[0]), "_disable_event_detect", release)
    if refusals == 1000:
        with pytest.raises(OSError, match="GPIO busy"):
            pad.keypad.close()
        refusals = 0
    pad.keypad.close()
    Keypad(pad.circuit.factory, Pins()).close()


def test_a_pin_in_use_is_named_and_the_others_are_let_go():
    factory = Circuit(Pins()).factory
    with InputDevice(22, pin_factory=factory), pytest.raises(Trouble, match="GPIO 22 cannot be used"):
        Keypad(factory, Pins())
    Keypad(factory, Pins()).close()
