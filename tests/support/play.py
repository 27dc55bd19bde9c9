"""Playing on the mock board, in a player's words."""

import copy
import itertools
from functools import cached_property

import msgspec

from pegboard.common.findings import Health
from pegboard.common.keys import Key
from pegboard.common.records import as_json
from pegboard.devices.sensing import ok
from pegboard.devices.trouble import Trouble
from pegboard.display.screen import render
from pegboard.games.registry import GAMES, REPORTS
from pegboard.service.config import default_settings
from pegboard.service.mock_board import MockBoard
from pegboard.settings.change import changed
from pegboard.store.journal import Journal
from pegboard.table.menu.rule_sets import with_set_spelt_out
from pegboard.table.table import Table

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


def keys_of(script):
    """The keys of a script such as "P1 12 P2"."""
    words = script.replace("T", "0").split()
    return [Key(name) for word in words for name in (word if word.isdigit() else [word])]


def settings_with(game="cribbage", **changes):
    """Settings by dotted name, or by the bare name of one of the game's rules."""
    top = ("language", "names", "rule_set")
    dotted = {
        name if "." in name or name in top else f"{game}.{name}": value for name, value in changes.items()
    }
    return changed(default_settings(), with_set_spelt_out(GAMES, {"game": game, "names": NAMES} | dotted))


class Seated:
    """What the ways of playing share. They give `press_key`, `view` and `screen`."""

    def press(self, script):
        """Press the keys. Only the last may be refused, so that no test passes on a slip of its own."""
        *first, last = keys_of(script)
        for key in first:
            self.press_key(key)
            assert self.refused is None, f"{key} in {script!r}: {self.refused}"
        self.press_key(last)
        return self

    def choose(self, *labels):
        """Move to each line of a menu in turn, as a player reads it, and press OK."""
        for label in labels:
            for _step in range(60):
                if any(line.startswith(f"> {label}") for line in self.screen):
                    break
                self.press("DOWN")
            else:
                raise AssertionError(f"no line {label!r} near {self.screen}")
            self.press("OK")
        return self

    def menu(self, *labels):
        return self.press("MENU").choose(*labels)

    def says(self, text):
        return text in " ".join(" ".join(self.screen).split())

    @property
    def refused(self):
        view = self.view
        return view.state.refused if view.refused else None

    def __getattr__(self, field):
        """A field of the state. No screen is drawn for it, and no words are worked out."""
        if field == "view" or field.startswith("_"):
            raise AttributeError(field)
        return msgspec.json.decode(msgspec.json.encode(getattr(self.view.state, field)))


class Board(Seated):
    """The whole mock board, from the switches to the firmware, with a journal that a restart reads."""

    def __init__(self, folder=None, **changes):
        self.settings, self.folder = settings_with(**changes), folder
        self.journal = Journal.open(folder, REPORTS)
        self.mock = MockBoard(self.settings, self.journal)

    def press_key(self, key):
        self.mock.press(key)

    @property
    def view(self):
        return self.mock.core.snapshot.view

    @property
    def screen(self):
        return list(self.mock.core.snapshot.screen)

    @property
    def said(self):
        return self.mock.core.snapshot.state.said

    @property
    def state(self):
        return as_json(self.mock.core.snapshot.state)

    def restart(self):
        self.mock.close()
        self.mock = MockBoard(changed(self.settings, self.journal.choices()), self.journal)
        return self

    def lit(self, lane):
        """The lit holes of a lane, brightest first, as the firmware has them at rest."""
        holes = self.mock.state()["leds"][lane - 1][:122]
        light = {hole: sum(bytes.fromhex(colour)) for hole, colour in enumerate(holes) if colour != "000000"}
        return sorted(light, key=light.get, reverse=True)

    def lamps(self):
        return [lane for lane, leds in enumerate(self.mock.state()["leds"], 1) if leds[122] != "000000"]

    def close(self):
        self.mock.close()
        self.journal.close()


class Machine:
    """A host that does as it is asked."""

    def __init__(self, address="http://192.168.100.100:8121/P/ABCDEFGHIJKLMNOP", powers_off=True):
        self.address, self.powers_off, self.unpaired = address, powers_off, False

    def pair(self):
        return self.address

    def pairing_guide(self):
        return None

    def unpair(self):
        self.unpaired = True

    def power_off(self):
        return self.powers_off

    def health(self):
        findings = {"screen": [ok("Fine.")], "track": [Trouble("no-pico").finding()]}
        return Health(findings, "pegboard", self.address and "192.168.100.100")


class BareTable(Seated):
    """The table and its screen alone, for tests that look at no device and no journal."""

    def __init__(self, host=None, saved=None, **changes):
        uuids = (f"game-{number}" for number in itertools.count())
        self.table = Table(
            GAMES, settings_with(**changes), saved, host or Machine(), lambda: ["Zoë"], lambda: next(uuids)
        )

    def press_key(self, key):
        if self.table.switched_off:
            self.table.wake()
        else:
            self.table.press(key)
        self.look()

    @property
    def prompt(self):
        return self.table.keeper.prompt

    @property
    def in_menu(self):
        return self.prompt.in_menu

    def fork(self):
        """Another table in the same state, to try a key on."""
        other = copy.copy(self)
        other.table = copy.copy(self.table)
        other.table.keeper = copy.copy(self.table.keeper)
        other.table.take_writes()
        return other

    def look(self):
        """Forget what was worked out, once the table has changed."""
        for stale in ("page", "state"):
            vars(self).pop(stale, None)

    @property
    def view(self):
        return self.table.view

    @property
    def step(self):
        return self.table.step

    @cached_property
    def page(self):
        return render(self.view.scene, self.view.context.names, self.table.settings.display.large_print)

    @property
    def screen(self):
        return self.page.lines

    @property
    def said(self):
        return (self.step and self.step.said()) or None

    @cached_property
    def state(self):
        return as_json(self.view.state) | {"screen": self.screen, "said": self.said}
