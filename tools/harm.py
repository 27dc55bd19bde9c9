"""Kill a playing board, harm one file of its data folder, and check every finished game.

    python -m tools.harm [TRIALS] [SEED] [FIRST]

A board is the core and its journal in a forked process, so that a trial costs no imports. It sends each write
down a pipe before it stores it, and the folder is held to those. In one trial in three the harm comes first,
while the board plays on. A folder lasts for five trials, so later ones also harm what earlier mends left.

Every other folder has a backup folder too. The harm may then be to its file, or the loss of the whole data
folder, which is brought back by an import.
"""

import contextlib
import json
import logging
import os
import random
import shutil
import signal
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import Pipe
from multiprocessing.connection import Connection as Line
from pathlib import Path
from sqlite3 import Connection
from tempfile import TemporaryDirectory
from typing import Any

from pegboard.common import ports
from pegboard.common.keys import Key
from pegboard.common.records import Entered, GameRecord, Moved, Write, as_json
from pegboard.games.registry import REPORTS
from pegboard.service.config import load_settings
from pegboard.service.core import Core
from pegboard.store import checks, history, players, second_copy
from pegboard.store.database import FILE
from pegboard.store.journal import Journal
from pegboard.store.reader import reading
from pegboard.store.second_copy import COPY, LATEST
from pegboard.store.totals import statistics
from pegboard.store.transfer import taken
from pegboard.store.transfer.export import json_chunks
from pegboard.store.transfer.folder import NAME, back_up
from pegboard.store.transfer.opening import open_source
from pegboard.store.transfer.restore import restore

TRIALS_A_FOLDER = 5
MOVES = ["2 P1", "2 P2", "8 P1", "8 P2", "1 2 P1", "1 2 P2", "UNDO", "UNDO UP", "OK"]
SETTINGS = ["cribbage.check=challenge", "cribbage.target=61"]
PROMISED_SECONDS = 1.0
EVERYTHING = "the whole folder"
IN_MEMORY = Path("/dev/shm")
"""A kill loses nothing that the kernel was given, so waiting for a disk would prove no more."""


class LostError(Exception):
    """The promise was broken."""


def _zero_part(data: bytearray, chance: random.Random) -> None:
    size = chance.choice((512, 4096))
    at = chance.randrange(len(data)) // size * size
    data[at : at + size] = bytes(len(data[at : at + size]))


def _flip(data: bytearray, chance: random.Random) -> None:
    # One in five is in the header, where a bit does the most.
    data[chance.randrange(min(len(data), 100) if chance.random() < 0.2 else len(data))] ^= (
        1 << chance.randrange(8)
    )


def _change_digit(data: bytearray, chance: random.Random) -> None:
    start = chance.randrange(len(data))
    for at in (*range(start, min(start + 8192, len(data))), *range(min(start, 8192))):
        if data[at] in b"0123456789":
            data[at] = chance.choice([digit for digit in b"0123456789" if digit != data[at]])
            return


HARMS: dict[str, Callable[[bytearray, random.Random], object]] = {
    "emptied": lambda data, chance: data.clear(),
    "cut": lambda data, chance: data.__delitem__(slice(chance.randrange(len(data)), None)),
    "zeroed": lambda data, chance: data.__setitem__(slice(None), bytes(len(data))),
    "zeroed in part": _zero_part,
    "a bit flipped": _flip,
    "a digit changed": _change_digit,
    "deleted": lambda data, chance: None,
}


def harm(path: Path, how: str, chance: random.Random) -> None:
    if how == "deleted":
        path.unlink()
    elif data := bytearray(before := path.read_bytes()):
        HARMS[how](data, chance)
        with path.open("r+b", buffering=0) as file:
            # Only the blocks that change, as a running board may be adding to the file.
            for at in range(0, len(data), 512):
                if data[at : at + 512] != before[at : at + 512]:
                    os.pwrite(file.fileno(), data[at : at + 512], at)
            if len(data) < len(before):
                file.truncate(len(data))


@dataclass(slots=True)
class Played:
    """What the boards on one folder have said that they did."""

    steps: dict[str, list[Any]] = field(default_factory=dict)
    """By game, in the order played."""
    safe: set[str] = field(default_factory=set)
    """The games that must be there, step for step."""
    edits: dict[str, Any] = field(default_factory=dict)
    warned: bool = False

    def take(self, message: Any) -> None:
        match message:
            case GameRecord(uuid=uuid):
                self.steps[uuid] = []
            case Entered(uuid, entry):
                self.steps[uuid].append((entry.number, as_json(entry)))
            case Moved(uuid, to):
                self.steps[uuid].append((to, None))
            case "stored":
                self.safe.update(list(self.steps)[:-1])
            case "warned":
                self.warned = True
            case ("edited", subject, value):
                self.edits[subject] = value


class _Nothing:
    """The devices and the machine."""

    def __getattr__(self, _name: str) -> Callable[..., None]:
        return lambda *_: None


class _Telling:
    """The journal, with each write told first. A running board `tends` its files, and a script does not."""

    def __init__(self, journal: Journal, line: Line, tends: bool) -> None:
        self._journal, self._line, self._tends = journal, line, tends
        self.latest, self.choices, self.players = journal.latest, journal.choices, journal.players

    def append(self, writes: Sequence[Write]) -> bool:
        for write in writes:
            self._line.send(write)
        if not self._journal.append(writes):
            raise LostError("The board stopped saving.")
        self._line.send("stored")
        self.between_keys()
        return True

    def between_keys(self) -> None:
        if self._tends:
            self._journal.tend()
        self._line.send("warned" if self._journal.take_warning() else "")


def _core(journal: ports.Journal) -> Core:
    nothing: Any = _Nothing()
    return Core(load_settings(Path(os.devnull), SETTINGS), journal, nothing, nothing, 0)


def _play(core: Core, chance: random.Random, moves: int) -> None:
    for key in " ".join(chance.choices(MOVES, k=moves)).split():
        core.press(Key(key), 0)


def _stick(folder: Path) -> Path:
    return folder.with_name("stick")


def _be_the_board(folder: Path, line: Line, chance: random.Random, early: bool, rest: bool) -> None:
    journal = Journal.open(folder, REPORTS)
    if _stick(folder).exists():
        back_up(journal, str(_stick(folder)))
    telling = _Telling(journal, line, tends=rest or chance.random() < 0.5)
    core = _core(telling)
    play = partial(_play, core, chance)
    play(chance.randint(10, 25))
    journal.count_last_game()
    _edit(journal, line, chance)
    # One in twenty-five goes on until SQLite has merged its log.
    play(chance.randint(180, 280) if chance.random() < 1 / 25 else chance.randint(0, 15))
    if early:
        line.send("harm")
        line.recv()
        play(chance.randint(0, 15))
        if chance.random() < 0.5:
            journal.count_last_game()
            telling.between_keys()
    if rest:
        while not core.snapshot.state.winners:
            play(1)
        journal.count_last_game()
        telling.between_keys()
    line.send("kill")
    play(0 if rest else 500)
    line.recv()


def _edit(journal: Journal, line: Line, chance: random.Random) -> None:
    wins = [chance.randrange(1, 500), chance.randrange(500)]
    players.set_tally(journal, ["Ann", "Zoé"], wins)
    line.send(("edited", "tally", wins))
    ended = journal.read(lambda db: history.page(db, REPORTS)).games[1:]
    if ended:
        game, struck = chance.choice(ended), chance.random() < 0.5
        names = chance.sample(["Ann", "Zoé", "Wim", "Bo"], len(game.names))
        players.name_seats(journal, game.id, names)
        players.strike(journal, game.id, struck)
        line.send(("edited", game.id, (tuple(names), struck)))
    taken.note(journal.folder, None, len(ended))


@contextlib.contextmanager
def _board(folder: Path, seed: str, early: bool, rest: bool, played: Played) -> Iterator[Line]:
    """It is killed at the end of the block."""
    line, other_end = Pipe()
    if not (pid := os.fork()):
        try:
            _be_the_board(folder, other_end, random.Random(seed), early, rest)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    other_end.close()
    try:
        yield line
    finally:
        os.kill(pid, signal.SIGKILL)
        _pid, status = os.waitpid(pid, 0)
        _listen(line, played, None)
        line.close()
    # Cutting the index of SQLite's log, which is mapped into memory, ends the process. systemd restarts it.
    if os.waitstatus_to_exitcode(status) not in (-signal.SIGKILL, -signal.SIGBUS):
        raise LostError("The board failed by itself.")


def _listen(line: Line, played: Played, until: str | None) -> bool:
    with contextlib.suppress(EOFError, OSError):
        while (message := line.recv()) != until:
            played.take(message)
        return True
    return False


def _harm_one(folder: Path, chance: random.Random) -> tuple[str, str, bool]:
    """Return the file, the harm, and whether the file was in use."""
    # A file that is being written may be gone in a moment.
    paths = sorted(path for path in (*folder.iterdir(), *_stick(folder).glob(NAME)) if path.suffix != ".part")
    weights = {FILE: 8, f"{FILE}-wal": 8, COPY: 6, LATEST: 6, f"{FILE}-shm": 3, NAME: 4}
    (path,), how = (
        chance.choices(paths, [weights.get(path.name, 1) for path in paths]),
        chance.choice(list(HARMS)),
    )
    latest = second_copy.latest_in(folder)
    harm(path, how, chance)
    return path.name, how, path.name != COPY or bool(latest and latest.size)


def _restore(folder: Path) -> None:
    with (
        Journal.open(folder, REPORTS, must_save=True) as journal,
        open_source(_stick(folder)) as source,
    ):
        restore(journal, source, lambda _saved, choices: choices)


def _result(steps: list[Any]) -> Any:
    entries = {current: entry for current, entry in steps if entry}
    entry = entries.get(steps[-1][0]) if steps else None
    return (entry["scores"], entry["winners"]) if entry and entry["winners"] else None


def compare(db: Connection, played: Played) -> dict[str, list[Any]]:
    """Hold the export, history and statistics to what was played. Return the steps that are stored."""
    export = json.loads(b"".join(json_chunks(db, REPORTS)))
    stored = {
        game["start"]["uuid"]: [(step["current"], step.get("entry")) for step in game["steps"]]
        for game in export["games"]
    }
    if list(stored) != list(played.steps)[: len(stored)] or played.safe - stored.keys():
        raise LostError("A game is missing, or out of order.")
    for uuid, steps in stored.items():
        if steps != played.steps[uuid][: None if uuid in played.safe else len(steps)]:
            raise LostError(f"The game {uuid} has changed.")
    ended = {game.id: game for game in history.ended(db, REPORTS)}
    results = {uuid: (list(game.scores), list(game.winners)) for uuid, game in ended.items()}
    if results != {uuid: _result(steps) for uuid, steps in stored.items() if _result(steps)}:
        raise LostError("History has changed.")
    edits = {uuid: (game.names, game.struck) for uuid, game in ended.items() if any(game.names)}
    if edits | {"tally": export["tallies"][-1]["wins"] if export["tallies"] else None} != played.edits:
        raise LostError("A name, a strike or the tally has changed.")
    counted = [game for game in ended.values() if not game.struck]
    scores = [
        score * len(side.seats)
        for game in counted
        for side, score in zip(game.sides, game.scores, strict=True)
    ]
    own = statistics(db, REPORTS)["cribbage"]
    points = sum(player.score.points for player in own.players)
    if (own.games, points) != (len(counted), sum(scores)):
        raise LostError("The statistics have changed.")
    return stored


def _contents(folder: Path) -> dict[str, bytes]:
    """A reader may make an empty log, and rebuild the log's index."""
    files = {path.name: path.read_bytes() for path in folder.iterdir() if not path.name.endswith("-shm")}
    return {name: data for name, data in files.items() if data}


def trial(folder: Path, played: Played, seed: str) -> tuple[str, str]:
    """Return the file that was harmed, and how."""
    chance = random.Random(seed)
    early, rest = chance.random() < 1 / 3, chance.random() < 1 / 25
    if all_lost := _stick(folder).exists() and chance.random() < 1 / 5:
        early, rest = False, True
    played.warned = False
    with _board(folder, f"{seed} board", early, rest, played) as line:
        if early and _listen(line, played, "harm"):
            harmed = _harm_one(folder, chance)
            line.send("harmed")
        if _listen(line, played, "kill") and rest:
            # The board is left at its win screen, with no next game to make sure of the copy.
            time.sleep(PROMISED_SECONDS)
            played.safe.update(played.steps)
        time.sleep(chance.uniform(0, 0.01))
    if all_lost:
        harmed = EVERYTHING, "deleted", True
        shutil.rmtree(folder)
        _restore(folder)
    elif not early:
        harmed = _harm_one(folder, chance)
    try:
        _check(folder, played, *harmed, early)
    except Exception as error:
        raise LostError(
            f"{harmed[0]} {harmed[1]}, {'before' if early else 'after'} the kill: {error!r}"
        ) from error
    return harmed[:2]


def _check(folder: Path, played: Played, name: str, how: str, held: bool, early: bool) -> None:
    before = _contents(folder)
    with reading(folder, whole=True) as db:
        read = compare(db, played)
    if _contents(folder) != before:
        raise LostError("A reader changed a file.")
    with Journal.open(folder, REPORTS, must_save=True) as journal:
        warning = journal.take_warning()
    if warning == "damaged":
        raise LostError("The board says that games may be lost.")
    # Lesser harm may miss all that is in use, and a running board's log may have every page of its database.
    gross = name in (FILE, COPY, LATEST) and how in ("emptied", "zeroed", "deleted") and held
    if gross and not (early and name == FILE and how != "deleted") and not (warning or played.warned):
        raise LostError("The board said nothing.")
    played.warned |= bool(warning)
    with checks.snapshot(folder, whole=True) as db:
        played.steps = compare(db, played)
    if played.steps != read:
        raise LostError("The board and a reader disagree.")
    # The next board may undo the last game's win.
    played.safe = set(list(played.steps)[:-1])


def _warm_up() -> None:
    """Fonts and drawn rows are cached, and each forked board would otherwise pay for them again."""
    with Journal.open(None, REPORTS) as journal:
        _play(_core(journal), random.Random(0), 100)


def harm_many_times(trials: int, seed: int, first: int = 0) -> Counter[str]:
    """Return counts: of trials by file and by harm, of warnings, and of finished games checked."""
    counts: Counter[str] = Counter()
    _warm_up()
    for start in range(first, first + trials, TRIALS_A_FOLDER):
        played = Played()
        with TemporaryDirectory(dir=IN_MEMORY if IN_MEMORY.is_dir() else None) as root:
            folder = Path(root) / "data"
            if start // TRIALS_A_FOLDER % 2:
                _stick(folder).mkdir()
            for number in range(start, min(start + TRIALS_A_FOLDER, first + trials)):
                try:
                    name, how = trial(folder, played, f"{seed} {number}")
                except LostError as error:
                    raise LostError(f"Trial {number}: {error}") from error
                counts.update(
                    [name if name.startswith(("games.", NAME, EVERYTHING)) else "another file", how]
                )
                counts["warnings"] += played.warned
                counts["finished games checked"] += sum(bool(_result(own)) for own in played.steps.values())
    return counts


def main(trials: int = 1000, seed: int = 0, first: int = 0) -> int:
    logging.disable()
    try:
        counts = harm_many_times(trials, seed, first)
    except LostError as error:
        print(f"FAIL: {error}")
        return 1
    print(*(f"{count:6,} {what}" for what, count in sorted(counts.items())), sep="\n")
    print(f"{trials:,} trials. No finished game lost or changed: pass")
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:4])))
