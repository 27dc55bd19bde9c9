"""A tour of every screen: set positions, every key at each, the whole menu, and seeded random play."""
# ruff: noqa: E501

import random
import re
from typing import get_args

from pegboard.common.i18n import _, speaking
from pegboard.common.keys import Key
from pegboard.common.ports import Fault
from pegboard.common.records import EntryRecord, SavedGame, as_json
from pegboard.games.cribbage.claims.learner import SecondTry
from pegboard.table.menu.camera import CameraFound
from pegboard.table.screen.text import written
from tests.support import sight_tour
from tests.support.against_board import next_keys
from tests.support.play import BareTable, Machine, keys_of
from tests.support.seeing import play

LONG_NAMES = (
    "Éléonore-Bénédictine",
    "Éléonore-Bénédictiné",
    "JeanFrançois",
    "Wilhelmina Österberg",
    "Maximiliënne",
    "Gérard-André",
    "Benoît Cœurs",
    "Geneviève-Ça",
)
FAR = {"target": 999, "head_start": [900, 900]}
FAR3 = {"target": 999, "head_start": [900, 900, 900], "players": 3}
NEAR = {"head_start": [118, 100]}
LARGE = {"display.large_print": True}
TEAMS = FAR | {"players": 4}

ONE_OF_EACH_KIND = keys_of("0 1 5 J K GO CHECK OK UP DOWN UNDO P1 P2 P3")
CLUES = [
    (0, "K 2 4 4 5"),
    (0, "K 2 4 4 8"),
    (2, "K 4 4 4 8"),
    (0, "K Q J 2 6 OK"),
    (5, "K Q Q J 6 OK"),
    (0, "K 2 4 6 8 4 OK"),
    (0, "K J 2 4 6 J OK"),
    (6, "5 4 6 9 K OK"),
]

# Each bar is a stop, where every kind of key is tried. A stop that ends in ! also has its whole menu opened.
# A label in brackets chooses that line of the menu.
ROUTES = [
    ({}, "!|2|UNDO P1!|OK|UNDO 0|P1|15 P2|P2|UNDO|UP|CHECK|7 8|GO|OK 2 P1 1 P1 CHECK|UP 7 8 OK|UNDO"),
    ({}, "DOWN|DOWN|CHECK|UP"),
    ({"opponent": "fair", "seed": 1}, "P1 MENU [Move a peg] [Board] [Forward] 121 OK"),
    ({}, "P1 1 P1 OK 8 P2 K 2 2 8 8|OK 12 P1 J Q Q Q OK|DOWN|OK 16 P1 9 9 J J|DOWN"),
    ({}, "P1 1 P1 OK 2 P2 9 0 0 J J OK|DOWN"),
    ({"players": 4}, "P1 2 P2|MENU OK OK OK"),
    ({}, "P1 UNDO|UP 1 P1 OK|UNDO|UP 0|UNDO 8 P2|5|4 6 9 K|DOWN|CHECK|UNDO 4 P1 J J 2 2|OK 2 P1 J 3 4 9|OK 1 P1!"),
    (FAR, "P1 1 P1 OK 29 P2 5 5 5 5|J|J|OK|DOWN|DOWN|OK 20 P1 J 2 3 4|5|4|OK 20 P1|J 6 7 8|4|OK"),
    (FAR, "P1 1 P1 OK 9 P2 5 2 3 4 5|OK 4 P1 J 2 8 9|OK 20 P1 GO|CHECK|K K K Q|DOWN|OK 1 P1 OK 0 P1 K 2 4 6 8|UNDO"),
    (FAR3 | {"overclaim": "penalty"}, "!|P3 14 P1 P1|OK|29 P1 1 0 0 8 8|OK 28 P2 5 5 5 6|OK 12 P3 4 4 5 6|DOWN|OK!"),
    (TEAMS | {"missed": "muggins"}, "!|4|OK 14 P1 P1|OK|0 P1 5 5 5 5 K|28|P2|UNDO 0 P1 5 5 5 5 K 18 P2!|OK 10 P2 4 4 6 6|29 P1|OK 29 P1 GO|UNDO!"),
    (TEAMS | {"overclaim": "penalty", "check": "challenge"}, "P1 29 P1|CHECK|2|1 0 0 8 8|OK 29 P2 28 P2 CHECK|UP|3 1 1 1 1 2 2 2 2 3 3 3 0|OK|DOWN|OK OK|UNDO"),
    (FAR3 | {"check": "challenge"}, "P1 9 P1 CHECK 3 1 1 1 1 2 2 2 2 3 3 3 3 4|OK|OK 9 P2 CHECK 3 1 2 3 4 5 6 7 OK DOWN|OK 15 P1 CHECK 3 1 2 3 3 3 3 GO|DOWN|OK 2 P1 CHECK 3 0 0 0 1 OK|DOWN"),
    (FAR | {"missed": "given"}, "|P1 1 P1 OK|P2|5 5 5 5 K|OK 2 P1 4 4 6 6|OK P1"),
    (FAR | {"missed": "given", "check": "challenge"}, "P1|P1"),
    (TEAMS | {"check": "cards"}, "P1|J|UNDO|UP 0|UNDO|UP 5|5|5|GO|UNDO|UP GO GO GO|1!|2 3 3 3 3|0 0|GO GO|7 7 7 7|GO"),
    (FAR3 | {"check": "cards"}, "P2 0|0 0 0 1|2 3 4|6 6 6|9 9|2"),
    (FAR | {"check": "cards"}, "P1 2 K Q 5 GO 3 GO 4|4 4 6|UNDO"),
    ({"missed": "muggins", "overclaim": "penalty", "match": 99}, "|P1 1 P1 OK 0 P2 6 4 6 6 K OK 8 P1 7 7 8 2 OK CHECK 5 7 7 8 2 OK"),
    ({"variant": "five-card", "check": "cards"}, "!|P1 2 K Q 9 GO GO|3 P2|J|4"),
    (NEAR | {"match": 99}, "P2 3 P1!|OK!|UNDO|OK P1 1 P1 OK 8 P2 GO 8 P1 5 4 6 9 K|OK"),
    ({"head_start": [118, 61], "match": 2}, "P2 3 P1|OK"),
    ({"head_start": [118, 0, 0], "players": 3, "game_points": [99, 99, 99]}, "P2 3 P1|OK!"),
    ({"head_start": [118, 0, 0], "players": 3, "game_points": [10, 10, 10], "match": 10}, "P2 3 P1"),
    ({"head_start": [118, 100], "players": 4}, "P2 3 P1|OK"),
    ({"head_start": [118, 0], "game_points": [1, 2, 3, 4]}, "P2 3 P1"),
    ({"head_start": [118, 100], "players": 6, "game_points": [1, 1, 1], "match": 2}, "|P2 3 P1|OK P2 3 P1"),
    (FAR3 | {"players": 6, "teams": 3}, "!|P1 14 P1 P1|OK 8 P2 5 4 6 9 K"),
    (FAR | {"lowball": True, "check": "cards"}, "|P1 2 K Q 5 GO GO 1|CHECK|MENU [Coach] OK"),
    ({"head_start": [100, 110], "tournament": True}, "P1 1 P1 OK 16 P2 5 4 6 9 K OK|OK"),
    (FAR3 | {"missed": "muggins"}, "P3 1 P3 OK 0 P1 5 5 5 5 K 10 P2|10 P3|OK"),
    ({"game": "ascenseur", "order": "down", "always_trump": True}, "P1"),
    ({"web.network": True, "names": []}, "P1 2 P2 MENU OK OK OK 9 OK!|MENU OK OK UP OK|UNDO"),
    ({}, "P1 MENU [Move a peg] OK OK 120 OK|UNDO|UP MENU [The deal] [Misdeal] OK|MENU [Checking] OK|1 P2 MENU [Checking] DOWN OK"),
    ({}, "P1 MENU [New game] DOWN OK OK|UNDO|UP OK"),
    ({}, "MENU [Coach] OK|0 0 0 0|5 5|0|0|5 5|UNDO UNDO UNDO UNDO 0 5"),
    ({}, "MENU [Board] [Test every part]|J Q K 1234567890 GO CHECK OK UP DOWN|UNDO P1|P2 P3|MENU MENU [Board] [Power off] OK"),
    (FAR3, "P1 GO|P2|J|P1|OK 1 P1|GO|P2|GO GO|GO GO|P1|UNDO UNDO|UNDO"),
    (FAR, "P1 1 P1 OK 19 P2 J 2 4 6 8|OK|0 P1 2|CHECK|5 7 7 8 2|OK!"),
    (FAR, "P1 1 P1 OK 29 P2 GO 29 P1 GO 0 P1 J 2 4 6 8"),
    (FAR3, "P1 1 P1 OK 12 P2 2 5 5 6 7 12 P3 4 4 6 6 12 P1 CHECK 8 7 7 9 9|OK"),
    (FAR | {"check": "challenge"}, "P1 12 P2 12 P1 12 P2 12 P2 CHECK 1 UNDO|MENU MENU UNDO!|MENU [Coach] OK"),
    (FAR, "P1 1 P1 OK 29 P2 GO MENU OK OK DOWN OK|MENU OK OK UP OK|MENU [Coach]"),
    ({"head_start": [118, 100]}, "P1 1 P2 MENU [Coach] OK"),
    ({"head_start": [120, 120], "stinkhole": True}, "|P1 GO P1|MENU DOWN DOWN DOWN OK UP OK"),
    ({"head_start": [120, 120], "stinkhole": True, "check": "cards"}, "P1 J"),
    (TEAMS | {"check": "cards"}, "P1 2 K K K GO GO GO GO 1|CHECK|UNDO"),
    (FAR | {"check": "cards"}, "P1 2 K Q 5 GO GO 1|OK|9 9 9 GO GO 8|CHECK|2 K 5 9 9|8"),
    (FAR | {"learners": [1, 2], "check": "challenge"}, "|P1 2 P2 CHECK 1 5 4 6 9 K OK|OK|DOWN"),
    *(({"learners": [2]}, f"P1 1 P1 OK {claim} P2 {hand}") for claim, hand in CLUES),
    (FAR, "P1 P2 P2|16 P1|OK 5|5 5 5|UNDO UNDO UNDO UNDO UNDO UNDO UNDO UNDO P2 P2|8 P2 5 K K Q 1|0|10 P1 1 0 Q Q|7"),
    (FAR, "P1 J P1 J P1|2 P2 CHECK 5 1 0 OK|OK 1 P1 OK 8 P2 5 7 7 8 2|J P1|MENU [The deal] [Set the dealer] DOWN OK 8 P2"),
    (FAR, "P1 1 P1 OK 12 P2 2 2 2 2 K 4 P1 2"),
    (FAR, "P1 1 P1 OK 8 P2 GO 6 P1 P2"),
    (NEAR, "P1 1 P1 OK 9 P2 5 4 6 9 J|OK J P1|2 P1 7 7 8 2"),
    (FAR, "P1 1 P1 OK 12 P2 GO 12 P1 GO CHECK|UP|UNDO UNDO 0 P1 GO MENU [The deal] [Misdeal]"),
    (FAR | {"check": "challenge"}, "P1 J P1 J P1|12 P2 12 P1 12 P1 CHECK UP|UP|UP"),
    ({"learners": [2], "check": "challenge"}, "P1 0 P2 CHECK 3 K 9 GO"),
    ({"head_start": [100, 100]}, "P1 MENU [Coach] [Expert: own crib] 2 5 6 8 9 Q|2 5|MENU MENU [New game] OK OK MENU [Coach] [Expert: own crib] 2 5 6 8 9 Q"),
    ({"game": "ascenseur", "players": 2, "deck": 104, "order": "down-up", "per_trick": 10}, "!|P1|52 OK"),
    ({"game": "ascenseur", "players": 3, "bottom": 15, "top": 16}, "|MENU OK [Cards in the pack] [Another number] 20 OK|MENU MENU OK [Fewest cards] [Another number] 99 OK"),
    ({"game": "whist22", "players": 5, "lives": 1, "miss": "one"}, "P1 4 OK 4 OK 4 OK 4 OK 4 OK 1 OK 1 OK 1 OK 1 OK OK|OK!"),
    ({"game": "ascenseur", "players": 8, "order": "down", "bonus": 99}, "!|8 OK!|6 OK|6 OK 6 OK 6 OK 6 OK 6 OK 6 OK|6 OK|UNDO|UP 6 OK|0 OK 0 OK 0 OK 0 OK 0 OK 0 OK|OK|DOWN|OK!"),
    ({"game": "ascenseur", "players": 3, "order": "down-up", "repeat_turn": True}, "|P1 0 OK 0 OK|17|UNDO UNDO 0 OK|17 OK 0 OK|OK|OK 16 OK|MENU OK DOWN OK UP OK 10 OK|MENU|MENU OK DOWN OK OK 1 OK|OK|UNDO"),
    ({"game": "ascenseur", "players": 4, "order": "down"}, "P1|10 OK 10 OK 10 OK 10 OK|10 OK|MENU DOWN DOWN OK DOWN OK OK|UNDO|MENU DOWN DOWN OK OK OK|UNDO"),
    ({"game": "ascenseur", "players": 5, "order": "down", "hook_from": 0}, "P1 10 OK 0 OK 0 OK 0 OK 0 OK|10 OK 0 OK"),
    ({"game": "ascenseur", "players": 8, "top": 1, "bonus": 99}, "|P1 1 OK 0 OK 0 OK 0 OK 0 OK 0 OK 0 OK 1 OK 0 OK 0 OK 0 OK 0 OK 0 OK 0 OK 0 OK OK|OK!"),
    ({"game": "whist22", "players": 5, "lives": 1, "stop": "first-out"}, "!|P1|4 OK 0 OK 0 OK 0 OK 1 OK 0 OK 0 OK 0 OK 0 OK OK|OK"),
    ({"game": "whist22", "players": 3, "lives": 60, "top": 1}, "|P1|MENU DOWN OK OK DOWN OK 99 OK|OK!"),
    (FAR3 | LARGE | {"missed": "muggins"}, "P1 GO|P2|OK 29 P2 5|5 5 5 J J OK|OK|DOWN|DOWN"),
    (TEAMS | LARGE | {"check": "cards"}, "P1 K 1 1 1 1 2 2 2 2 3 3 3 3|UNDO"),
    (NEAR | LARGE, "P2 3 P1"),
    (LARGE | {"game": "ascenseur", "players": 8, "top": 1, "bonus": 99}, "P1|1 OK 0 OK 0 OK 0 OK 0 OK 0 OK 0 OK 1 OK 0 OK 0 OK 0 OK 0 OK 0 OK 0 OK 0 OK OK|DOWN|OK"),
]  # fmt: skip


def press_all(table, script):
    for label, keys in re.findall(r"\[(.*?)\]|([^\[]+)", script):
        for key in keys_of(keys) if keys else _keys_to(table, label):
            table.press_key(key)
            yield table


def _keys_to(table, label):
    scene, names = table.view.scene, table.view.context.names
    with speaking(names.language):
        index = [written(answer.label, names) for answer in scene.answers].index(_(label))
    return [Key.DOWN] * ((index - scene.cursor) % len(scene.answers)) + [Key.OK]


def _every_key(table):
    for key in ONE_OF_EACH_KIND:
        other = table.fork()
        other.press_key(key)
        yield other
    for script in ("99 P1", "19 P2", "11 P1", "999", "99 OK", "0 OK", "2 P3", "2 J"):
        *_on_the_way, last = press_all(table.fork(), script)
        yield last


def _whole_menu(table, walked, depth=0):
    """Open each line of the list that is showing, and whatever lists lie under it."""
    if len(table.view.scene.answers) > 8 and table.view.scene in walked:
        return  # The long lists of settings are the same from most stops.
    walked.add(table.view.scene)
    table = table.fork()
    for _line in table.view.scene.answers:
        yield table
        opened = table.fork()
        opened.press_key(Key.OK)
        yield opened
        went_deeper = len(opened.table.keeper.now.trail) > len(table.table.keeper.now.trail)
        if went_deeper and opened.view.scene.cursor is not None:
            if depth < 3:
                yield from _whole_menu(opened, walked, depth + 1)
        elif went_deeper:
            for script in ("J", "OK", "99 OK", "999 OK"):
                yield from press_all(opened.fork(), script)
        table.press_key(Key.DOWN)
    yield from press_all(table, "J")


def _routes(language):
    walked = set()
    for changes, route in ROUTES:
        table = BareTable(**{"language": language, "names": LONG_NAMES} | changes)
        for stop in route.split("|"):
            if script := stop.rstrip("!"):
                yield from press_all(table, script)
            yield table
            yield from _every_key(table)
            if stop.endswith("!"):
                yield from _whole_menu(table.fork().press("MENU"), walked)


def _by_sight(language):
    for changes, route in sight_tour.ROUTES:
        table = BareTable(**{"language": language, "names": LONG_NAMES} | changes)
        for stop in route.split("|"):
            yield play(table, stop)
            yield from _every_key(table)


def _cameras(language):
    for found in ("pi", "usb-046d_0825-video-index0", "usb-Maker_With_A_Very_Long_Name_Webcam-video-index0"):
        table = BareTable(language=language)
        table.table.offer(CameraFound(found))
        table.look()
        yield table
        yield from press_all(table, "P1 OK MENU [Board] [Camera] UP OK")


def _faults(language):
    for fault in get_args(Fault):
        for script in ("", "P1"):
            table = BareTable(language=language, names=LONG_NAMES)
            yield from press_all(table, script)
            table.table.fault(fault, True)
            table.look()
            yield table
    yield from press_all(
        BareTable(language=language), "MENU [Board] [Find a fault] OK UP UNDO UNDO [Network address] DOWN"
    )
    broken = BareTable(Machine(address=None, powers_off=False), language=language).press("MENU UP OK")
    yield from _whole_menu(broken, set())
    start = BareTable().press("P1").table.take_writes()[0]
    saved = SavedGame(start, (EntryRecord(1, 0, "unheard-of", {}, (3, 0)),), 2)
    table = BareTable(saved=saved, language=language)
    yield table
    yield from press_all(table, "UNDO")


def _new_players(language):
    table = BareTable(language=language, names=LONG_NAMES, head_start=[120, 100]).press("P1 1 P1 OK P1")
    table.table.choose({"names": LONG_NAMES[2:]})
    table.look()
    yield table


def _against_the_board(language):
    for rules in (FAR | {"missed": "muggins", "seed": 2}, {"learners": [1], "seed": 5, "target": 61}):
        table = BareTable(language=language, names=LONG_NAMES, opponent="fair", **rules)
        yield table
        yield from _whole_menu(table.press("P1").fork().press("MENU"), set())
        for _step in range(45):
            yield from _every_key(table)
            yield from press_all(
                table,
                "OK"
                if table.prompt.typing or isinstance(table.prompt, SecondTry)
                else next_keys(as_json(table.view.state), "0"),
            )
            yield table.fork().press("UNDO")


def _random_play(language):
    chance = random.Random(language)
    keys = [*Key, *[Key.OK, Key.P1, Key.P2] * 3]
    for changes, _route in ROUTES:
        table = BareTable(**{"language": language, "names": LONG_NAMES} | changes)
        for _press in range(40):
            table.press_key(chance.choice(keys))
            yield table


def tour(language):
    """Yields tables, each showing a screen. Look at one before asking for the next."""
    for tables in (_routes, _by_sight, _cameras, _faults, _new_players, _against_the_board, _random_play):
        yield from tables(language)
