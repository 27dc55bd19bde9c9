"""A board with no clock notes its uptime, so that it can date its games once it learns the time."""

import functools
import time
import uuid
from pathlib import Path
from sqlite3 import Connection

from msgspec.structs import replace

from pegboard.common.records import PLAUSIBLE_TIMES
from pegboard.store import games
from pegboard.store.play import Step, Uptime


@functools.cache
def this_boot() -> str:
    """It tells one run of the monotonic clock from another."""
    try:
        return Path("/proc/sys/kernel/random/boot_id").read_text(encoding="ascii")[:8]
    except OSError:
        return uuid.uuid4().hex[:8]


def uptime() -> Uptime:
    return this_boot(), int(time.monotonic())


def redate(db: Connection, started: float) -> None:
    def date(then: Uptime | None) -> int | None:
        at = int(started) + then[1] if then and then[0] == this_boot() else 0
        return at if at in PLAUSIBLE_TIMES else None

    def dated(step: Step) -> Step:
        return Step(step.current, step.entry, at) if (at := date(step.uptime)) else step

    # This runs at every start, so SQLite picks the games: those begun since, and any that was carried on.
    last_played = "SELECT id FROM games ORDER BY played DESC LIMIT 50"
    recent = f"WHERE instr(about, ?) OR ended IS NULL OR id IN ({last_played})"
    for stored in list(games.every(db, recent, this_boot().encode(), with_steps=True)):
        game = stored.game
        if at := date(game.uptime):
            game = replace(game, place=max(game.place, at), at=at, uptime=None)
        if this_boot().encode() in bytes(game.steps):
            game = game.with_steps(list(map(dated, game.play().steps)))
        if game != stored.game:
            games.put(db, games.stored_as(game, game.play()))
