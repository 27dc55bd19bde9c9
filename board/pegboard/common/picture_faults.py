"""What can be wrong with the camera's picture, as the page and `pegboard doctor` say it."""

from typing import Literal

from pegboard.common.i18n import _

PictureFault = Literal["dark", "far", "slanted", "grey", "blurred", "glare"]


def picture_faults() -> dict[PictureFault, tuple[str, str]]:
    """The cause and the cure of each."""
    return {
        "dark": (_("The picture is too dark."), _("Put more light on the table.")),
        "far": (_("The cards are too far away."), _("Lower the camera.")),
        "slanted": (
            _("The view of the table is too slanted."),
            _("Raise the camera, or lay the cards nearer to it."),
        ),
        "grey": (_("The picture has no colour."), _("Use a colour camera, and switch off any night mode.")),
        "blurred": (_("The picture is blurred."), _("Focus the camera, or wipe its lens.")),
        "glare": (_("There is glare on the table."), _("Move the lamp to one side.")),
    }
