"""An import on a running board, which takes keys meanwhile. Call it from a thread that may wait."""

from collections.abc import Callable

from pegboard.games.rehearsal import rehearsal, with_choices
from pegboard.settings.schema import Settings
from pegboard.store.journal import Journal
from pegboard.store.transfer import restore
from pegboard.store.transfer.restore import Choice, Imported, as_usual
from pegboard.store.transfer.source import Source

GAMES_BETWEEN_KEYS = 25

OnTheBoard = Callable[[Callable[[], Settings]], object]
"""Runs a job on the board's thread and waits for it. The board then takes up its game and settings."""


def add(
    journal: Journal,
    source: Source,
    settings: Callable[[], Settings],
    on_the_board: OnTheBoard,
    choose: Choice = as_usual,
) -> Imported:
    def between_keys(work: Callable[[], None]) -> None:
        def job() -> Settings:
            had = journal.choices()
            work()
            return with_choices(settings(), journal.choices(), had)

        on_the_board(job)

    rehearse = rehearsal(settings(), journal.choices())
    return restore.restore(journal, source, rehearse, choose, between_keys, GAMES_BETWEEN_KEYS)
