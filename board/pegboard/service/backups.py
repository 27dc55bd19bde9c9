"""What the screen says of the backup folder, and its offer to restore an empty board from there."""

import logging
from collections.abc import Callable

from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _, speaking
from pegboard.common.keys import Key
from pegboard.common.ports import Fault
from pegboard.service import restoring
from pegboard.service.core import Core
from pegboard.store.journal import Journal
from pegboard.store.transfer.folder import BackupFolder, State
from pegboard.store.transfer.opening import open_source
from pegboard.store.transfer.restore import Imported
from pegboard.table.prompts.lists import Confirm, Page
from pegboard.table.prompts.prompt import Context, Outcome, Stay
from pegboard.table.screen.scene import Scene, offer
from pegboard.table.screen.text import message
from pegboard_engine.game import Game

log = logging.getLogger(__name__)

_NEWS: dict[State, Fault] = {
    "saved": "backed_up",
    "full": "backup_full",
    "failed": "no_backup",
    "missing": "no_backup",
}


class Restoring(Page[Game]):
    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        return Stay(self)

    def scene(self, context: Context[Game]) -> Scene:
        return Scene(title=_("Please wait"), lines=(_("The games are being restored."),))


def found(restoring: Restoring) -> Confirm:
    text = _("Put its games, names and settings on this board?")
    return Confirm(_("A backup was found"), text, Stay(restoring))


class Restored(Page[Game]):
    report: Imported | None

    def scene(self, context: Context[Game]) -> Scene:
        hints = (offer(Key.OK, _("done")),)
        if self.report is None:
            advice = _("Take the stick out and put it in again to try once more.")
            return Scene(title=_("Not restored"), lines=(advice,), hints=hints)
        added = message(_("Games added: {count}"), count=self.report.added)
        if any(part.damage for part in self.report.left_out):
            return Scene(title=_("Partly restored"), lines=(added, _("The rest is damaged.")), hints=hints)
        return Scene(title=_("Restored"), lines=(added,), hints=hints)


class Backups:
    """`aside` runs work that the board need not wait for, which reaches it again through `on_the_board`."""

    def __init__(
        self,
        folder: BackupFolder,
        journal: Journal,
        core: Core,
        aside: Callable[[Callable[[], None]], object],
        on_the_board: restoring.OnTheBoard,
    ) -> None:
        self._folder, self._journal, self._core = folder, journal, core
        self._aside, self._on_the_board = aside, on_the_board
        self._told: State | None = None
        self._restoring = Restoring()
        self._working = False
        self._ended: Restored | None = None

    def turn(self, now: float) -> bool:
        """Call this after each key, and now and then. True if the screen may have changed."""
        core, state = self._core, self._folder.state
        if core.offering(self._restoring) and not self._working:
            self._working = True
            self._aside(self._restore)
        if ended := self._ended:
            self._working, self._ended = False, None
            core.withdraw(self._restoring, now)
            core.offer(ended, now)
        if state is None or state == self._told:
            return ended is not None
        for fault in set(_NEWS.values()):
            core.fault(fault, False, now)
        if state == "saved" and not self._working and self._folder.could_restore:
            with speaking(core.settings.language):
                core.offer(found(self._restoring), now)
        else:
            core.fault(_NEWS[state], True, now)
        self._told = state
        return True

    def _restore(self) -> None:
        report = None
        try:
            with open_source(self._folder.folder) as source:
                report = restoring.add(self._journal, source, lambda: self._core.settings, self._on_the_board)
        except (PegboardError, OSError) as error:
            log.error("The backup in %s was not restored. %s", self._folder.folder, error)
        finally:
            self._ended = Restored(report)
