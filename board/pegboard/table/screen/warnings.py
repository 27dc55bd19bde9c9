"""The faults that the screen warns of."""

from pegboard.common.i18n import _
from pegboard.common.keys import Key
from pegboard.common.ports import Fault
from pegboard.common.value import Value, replace
from pegboard.table.screen.scene import Scene, offer
from pegboard.table.screen.text import Text, message


def _texts() -> dict[Fault, str]:
    """The gravest first."""
    return {
        "storage": _("Game not being saved"),
        "damaged": _("Saved games damaged"),
        "unresumed": _("Last game damaged"),
        "mended": _("File damaged, mended"),
        "keys": _("A key is stuck"),
        "track": _("No peg lights"),
        "screen": _("No screen"),
        "camera": _("No camera: use the pad"),
        "backup_full": _("Backup stick is full"),
        "no_backup": _("No backup: check stick"),
        "backed_up": _("Backed up"),
    }


class Warnings(Value):
    """A fault that can spoil a game is shown while it lasts. One that cannot is shown until the next key."""

    present: frozenset[Fault] = frozenset()
    unread: frozenset[Fault] = frozenset()
    before_first_key: bool = True

    def noting(self, fault: Fault, present: bool) -> "Warnings":
        if present:
            return replace(self, present=self.present | {fault}, unread=self.unread | {fault})
        return replace(self, present=self.present - {fault}, unread=self.unread - {fault})

    def read(self, *, shown: bool) -> "Warnings":
        return Warnings(self.present, self.unread & {"storage", "keys"} if shown else self.unread, False)

    @property
    def gravest(self) -> Fault | None:
        return next(fault for fault in _texts() if fault in self.unread) if self.unread else None

    @property
    def fills_screen(self) -> bool:
        """Until the first key, a part that is missing has the whole screen, to say what to check."""
        return self.before_first_key and self.gravest in ("track", "keys")

    def line(self) -> Text | None:
        if (fault := self.gravest) is None:
            return None
        text = _texts()[fault]
        return text if fault == "backed_up" else message("! {fault}", full="{fault}", fault=text)

    def scene(self) -> Scene:
        if self.gravest == "track":
            title = _("No peg lights")
            advice = _("No Pico answers. Check its USB cable. A new Pico needs its firmware.")
        else:
            title = _("A key is stuck")
            advice = _("Check that nothing presses the pad or a button, and that no two wires touch.")
        return Scene(title=title, lines=(advice,), hints=(offer(Key.OK, _("play anyway")),))
