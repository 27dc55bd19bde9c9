"""Kill a board at random moments, and check that it never loses an entry that it had shown.

    python -m tools.kills [KILLS] [SEED]

The board is `pegboard run` on mock pins, taking keys as fast as it can. It reports each picture and frame as
it is handed to a device. After SIGKILL, its database must hold all that a second board, which nobody kills,
stores for the same keys up to the last one shown.

The board has a backup folder, which the kills cut into as well. At the end the board runs once more, its data
folder is deleted, and an import must bring back every step.
"""

import io
import logging
import os
import random
import runpy
import shutil
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import closing, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pegboard.cli.main import main as pegboard
from pegboard.devices.rig import Rig
from pegboard.games.registry import REPORTS
from pegboard.service.config import default_settings
from pegboard.service.core import Core
from pegboard.service.mock_board import MockBoard
from pegboard.settings.change import changed
from pegboard.store import games
from pegboard.store.database import FILE
from pegboard.store.journal import Journal
from pegboard.store.second_copy import COPY, LATEST
from pegboard.store.transfer import taken

ROOT = Path(__file__).parent.parent
# Whatever state a restart finds, these go on playing: they start games, win them and put them away.
MOVES = ["2 P1", "2 P2", "8 P1", "8 P2", "1 2 P1", "1 2 P2", "UNDO", "UNDO UP", "OK"]
SHOWN = b"shown "


class LostError(Exception):
    """A kill did harm."""


def be_the_board() -> None:
    logging.disable(logging.INFO)
    pressed = 0

    def count() -> None:
        nonlocal pressed
        pressed += 1

    def report() -> None:
        os.write(1, SHOWN + b"%d\n" % pressed)

    def before(owner: type, name: str, hook: Callable[[], None]) -> None:
        method = getattr(owner, name)

        def hooked(*arguments: object) -> object:
            hook()
            return method(*arguments)

        setattr(owner, name, hooked)

    before(Core, "press", count)
    before(Rig, "show", report)
    before(Rig, "light", report)
    runpy.run_module("tests.support.rigged_run", run_name="__main__")


def play_until_killed(folder: Path, keys: Sequence[str], delay: float) -> int:
    """Kill the board that long after it first shows a key, and return how many it had shown.

    A delay below zero is counted from its launch instead, so as to catch it starting.
    """
    command = [sys.executable, "-c", "from tools.kills import be_the_board; be_the_board()"]
    command += ["--data", str(folder), "--config", os.devnull]
    command += ["--set", "cribbage.check=challenge", "--set", "web.on=false"]
    command += ["--set", f"backup.folder={folder.with_name('stick')}"]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as board:
        assert board.stdin is not None
        assert board.stdout is not None
        lines: list[bytes] = []
        try:
            board.stdin.write(f"feed {' '.join(keys)}\n".encode())
            board.stdin.flush()
            while delay >= 0 and _shown(lines[-1:]) == 0 and (line := board.stdout.readline()):
                lines.append(line)
            time.sleep(abs(delay))
            if board.poll() is not None:
                raise LostError(f"The board stopped by itself, with exit code {board.returncode}.")
        finally:
            board.kill()
        return _shown([*lines, *board.stdout])


def _shown(lines: Sequence[bytes]) -> int:
    return max((int(line.removeprefix(SHOWN)) for line in lines if line.startswith(SHOWN)), default=0)


def stored_in(folder: Path) -> tuple[int, list[Any]]:
    """How many games there are, and every entry, undo and redo."""
    with closing(sqlite3.connect(folder / FILE)) as db:
        if (verdict := db.execute("PRAGMA integrity_check").fetchall()) != [("ok",)]:
            raise LostError(f"The database fails its integrity check: {verdict}")
        if not db.execute("SELECT 1 FROM sqlite_master").fetchall():
            return 0, []
        plays = [stored.game.play() for stored in games.every(db, with_steps=True)]
    return len(plays), [
        (at, step.current, step.entry) for at, play in enumerate(plays) for step in play.steps
    ]


def check(before: Path, after: Path, shown: Sequence[str]) -> int:
    """Return how many steps are stored. Both folders are used up."""
    count, steps = stored_in(after)
    with Journal.open(before, REPORTS) as journal:
        settings = changed(default_settings(), journal.choices() | {"cribbage.check": "challenge"})
        with closing(MockBoard(settings, journal)) as board:
            for key in shown:
                board.press(key)
    games_shown, steps_shown = stored_in(before)
    if count < games_shown or steps[: len(steps_shown)] != steps_shown:
        raise LostError(
            f"{len(steps_shown)} steps were shown. The {len(steps)} stored do not start with them."
        )
    with Journal.open(after, REPORTS) as journal:
        if journal.take_warning():
            raise LostError("The next start takes the kill for damage.")
    if set_aside := {
        path.name for path in after.iterdir() if not path.name.startswith((FILE, COPY, LATEST, taken.NAME))
    }:
        raise LostError(f"The board found its database damaged: {set_aside}")
    return len(steps)


def lose_the_card(folder: Path, stick: Path) -> None:
    data = ["--data", str(folder), "--config", os.devnull]
    with redirect_stdout(io.StringIO()):
        pegboard(["keys", os.devnull, "--set", f"backup.folder={stick}", *data])
        stored = stored_in(folder)
        shutil.rmtree(folder)
        if pegboard(["import", str(stick), *data]) or stored_in(folder) != stored:
            raise LostError("The backup folder does not bring back all that was stored.")


def kill_many_times(scratch: Path, kills: int, seed: int) -> tuple[int, int]:
    """Return how many keys were shown, and how many steps ended up stored."""
    chance = random.Random(seed)
    live, before, after = scratch / "live", scratch / "before", scratch / "after"
    live.mkdir()
    (scratch / "stick").mkdir()
    keys_shown = steps = 0
    life = 0.5
    for number in range(kills):
        keys = " ".join(chance.choices(MOVES, k=1000)).split()
        starting = number % 5 == 4
        # Only copies are opened here, so that it is the next board that has to recover the file.
        shutil.copytree(live, before)
        launched = time.monotonic()
        delay = -life * chance.uniform(0.5, 1) if starting else chance.uniform(0, 0.2)
        shown = play_until_killed(live, keys, delay)
        if not starting:
            life = time.monotonic() - launched - delay
        shutil.copytree(live, after)
        steps = check(before, after, keys[:shown])
        keys_shown += shown
        shutil.rmtree(before)
        shutil.rmtree(after)
    lose_the_card(live, scratch / "stick")
    return keys_shown, steps


def main(kills: int = 200, seed: int = 0) -> int:
    with TemporaryDirectory() as scratch:
        try:
            keys, steps = kill_many_times(Path(scratch), kills, seed)
        except LostError as error:
            print(f"FAIL: {error}")
            return 1
    print(f"{kills} kills, {keys:,} keys shown, {steps:,} steps stored. None lost, and no damage: pass")
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:3])))
