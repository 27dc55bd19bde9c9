"""For a builder with no terminal: what the doctor would find, and where the Pi is on the network."""

from textwrap import wrap

from pegboard.common.findings import Finding, Findings, Health, part_name, status_names
from pegboard.common.i18n import _
from pegboard.common.keys import Key
from pegboard.common.value import replace
from pegboard.table.prompts.lists import Item, Listing, Page, fixed
from pegboard.table.prompts.prompt import Context, Outcome, Refused, Request, Stay
from pegboard.table.screen.scene import Scene, go_back, offer
from pegboard.table.screen.text import message
from pegboard_engine.game import Game

_LETTERS, _LINES, _LARGE_LINES = 21, 4, 2


class Reading(Page[Game]):
    """Paragraphs of any length. Each starts a screen, and runs on to as many as it needs."""

    title: str
    paragraphs: tuple[str, ...]
    page: int = 0

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        if key not in (Key.UP, Key.DOWN):
            return Request.BACK
        return Stay(replace(self, page=self.page + (1 if key is Key.DOWN else -1)))

    def scene(self, context: Context[Game]) -> Scene:
        screens = self._screens(context)
        page = self.page % len(screens)
        where = message("{times}/{count}", full=_("{times} of {count}"), times=page + 1, count=len(screens))
        more = [offer(Key.DOWN, _("more"))] if page + 1 < len(screens) else []
        return Scene(title=self.title, aside=where, lines=(screens[page],), hints=(*more, go_back()))

    def _screens(self, context: Context[Game]) -> list[str]:
        size = _LARGE_LINES if context.settings.display.large_print else _LINES
        screens = []
        for paragraph in self.paragraphs:
            lines = [line for part in paragraph.splitlines() for line in wrap(part, _LETTERS)]
            screens += ["\n".join(lines[top : top + size]) for top in range(0, len(lines), size)]
        return screens


def findings_page(findings: Findings) -> Listing[Game]:
    """It opens on the first part that has a fault."""
    items: list[Item[Game]] = []
    names = status_names()
    for part, found in findings.items():
        statuses = {finding.status for finding in found}
        verdict = names["fault"] if "fault" in statuses else names["ok"] if "ok" in statuses else "?"
        faults_first = sorted(found, key=lambda finding: finding.status != "fault")
        paragraphs = tuple(text for finding in faults_first for text in _said(finding))
        items.append(Item(part_name(part), Reading(part_name(part), paragraphs), verdict))
    first_fault = next((index for index, item in enumerate(items) if item.value == names["fault"]), 0)
    return fixed(_("Find a fault"), items, first_fault)


def _said(finding: Finding) -> list[str]:
    # A backtick marks a command in a terminal, and is only a speck here.
    return [text.replace("`", "") for text in (finding.text, finding.cure) if text]


def no_network() -> Refused:
    return Refused(_("No network"), _("Connect the board to your home network first."))


def address_page(health: Health) -> Reading:
    if health.address is None:
        raise no_network()
    login = _("To log in from a PC,\ntype ssh, a space and\nNAME@{address}\nwith your user name.").format(
        address=health.address
    )
    return Reading(_("Network address"), (f"{health.address}\n{health.host_name}.local", login))
