"""What a check of a part found. `pegboard doctor` prints these, and the menu shows them."""

from collections.abc import Mapping, Sequence
from typing import Literal

from pegboard.common.i18n import _, pgettext
from pegboard.common.value import Value

Status = Literal["ok", "fault", "skipped"]


class Finding(Value):
    status: Status
    text: str
    """What was found. For a fault, its likely cause."""
    fault: str | None = None
    cure: str | None = None


Findings = Mapping[str, Sequence[Finding]]
"""By part."""


class Health(Value):
    """What the menu can tell a builder of the machine."""

    findings: Findings
    host_name: str = ""
    address: str | None = None
    """On the home network."""


def part_name(part: str) -> str:
    return {
        "system": pgettext("part", "System"),
        "screen": pgettext("part", "Screen"),
        "keys": pgettext("part", "Keys"),
        "buzzer": pgettext("part", "Buzzer"),
        "track": pgettext("part", "Track"),
        "camera": _("Camera"),
        "speaker": pgettext("part", "Speaker"),
    }[part]


def status_names() -> dict[Status, str]:
    return {
        "ok": pgettext("finding", "ok"),
        "fault": pgettext("finding", "FAULT"),
        "skipped": pgettext("finding", "skipped"),
    }
