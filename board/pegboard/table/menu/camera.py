"""A built board's own cameras: the question about a new one, and the choice among them."""

from typing import ClassVar

from pegboard.common.i18n import _
from pegboard.common.keys import Key
from pegboard.settings.camera import OFF, Camera, camera_name
from pegboard.table.prompts.lists import Page
from pegboard.table.prompts.options import Choice, Option
from pegboard.table.prompts.prompt import Choose, Context, Outcome, refuse_stray
from pegboard.table.screen.scene import Scene, yes_or_no
from pegboard_engine.game import Game


class CameraFound(Page[Game]):
    takes_undo: ClassVar[bool] = True
    camera: str

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        if key not in (Key.OK, Key.UNDO):
            raise refuse_stray(key, _("OK uses the camera. {undo} leaves it off."))
        asked = {"camera.asked": (*context.settings.camera.asked, self.camera)}
        return Choose({**asked, "camera.use": self.camera} if key is Key.OK else asked)

    def scene(self, context: Context[Game]) -> Scene:
        what_for = _("It reads the cards, and keeps no picture.")
        return yes_or_no(_("Use this camera?"), camera_name(self.camera), what_for)


def camera_options(camera: Camera) -> list[Option]:
    """Empty until a camera has been found."""
    known = [each for each in dict.fromkeys((*camera.asked, camera.use)) if each != OFF]
    choices = (Choice(OFF, _("Off")), *(Choice(each, _("On"), camera_name(each)) for each in known))
    return [Option("camera.use", _("Camera"), camera.use, choices)] if known and camera.automatic else []
