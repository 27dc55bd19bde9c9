"""What the board's screen says about Wi-Fi."""

from collections.abc import Callable, Mapping

from pegboard.common.i18n import _, pgettext
from pegboard.common.keys import Key
from pegboard.common.value import field
from pegboard.table.prompts.lists import Page
from pegboard.table.prompts.prompt import Context, Outcome, Request
from pegboard.table.screen.scene import Scene, go_back, go_on, offer, yes_or_no
from pegboard.table.screen.text import message
from pegboard.wifi.radio import Cause
from pegboard_engine.game import Game

_LETTERS = 20


class Step(Page[Game], eq=False):
    """A page whose keys act on the Wi-Fi. Any other key leaves it."""

    worded: Callable[[], Scene]
    keys: Mapping[Key, Callable[[], Outcome[Game]]] = field(default_factory=dict)

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        return self.keys[key]() if key in self.keys else Request.BACK

    def scene(self, context: Context[Game]) -> Scene:
        return self.worded()


def cause_and_cure(cause: Cause) -> tuple[str, str]:
    return {
        "password": (_("Wrong password"), _("Type it again on the phone. Capitals count.")),
        "not-found": (_("Wi-Fi not found"), _("It must be near, and on 2.4 GHz.")),
        "no-address": (_("No address given"), _("Restart the router, and try again.")),
        "no-wifi": (_("No Wi-Fi"), _("It is switched off. Run the installer again.")),
        "failed": (_("Wi-Fi failed"), _("Try again, or restart the board.")),
    }[cause]


def starting() -> Scene:
    return Scene(
        title=_("Please wait"), lines=(_("The board is starting a Wi-Fi of its own."),), hints=(go_back(),)
    )


def joining_code(name: str, password: str) -> Scene:
    return Scene(
        link=f"WIFI:T:WPA;S:{name};P:{password};;",
        lines=(_("Scan to join the board's Wi-Fi"),),
        hints=(offer(Key.OK, pgettext("step", "next")), offer(Key.DOWN, _("type it"))),
    )


def joining_words(name: str, password: str) -> Scene:
    lines = (message(_("Wi-Fi: {network}"), network=name), _("Password:"), password)
    return Scene(lines=lines, hints=(offer(Key.OK, pgettext("step", "next")), go_back()))


def pairing_code(address: str, *, on_hotspot: bool) -> Scene:
    done = offer(Key.OK, _("done"))
    if on_hotspot:
        return Scene(link=address, lines=(_("Now scan this to open the page"),), hints=(done,))
    return Scene(
        link=address,
        lines=(_("Scan this with a phone on your Wi-Fi"),),
        hints=(done, offer(Key.DOWN, _("help"))),
    )


def own_wifi_question() -> Scene:
    return yes_or_no(_("Use its own Wi-Fi?"), _("For a phone that cannot reach the board."))


def question(network: str) -> Scene:
    return yes_or_no(_("Join this Wi-Fi?"), _cut(network), _("A phone asks for it."))


def joining(network: str) -> Scene:
    return Scene(title=_("Joining"), lines=(_cut(network), _("It can take a minute.")), hints=(go_back(),))


def joined(network: str) -> Scene:
    return Scene(
        title=_("Joined"),
        lines=(_cut(network), _("Put your phone on it too.")),
        hints=(offer(Key.OK, _("pair it again")),),
    )


def failed(cause: Cause) -> Scene:
    title, cure = cause_and_cure(cause)
    return Scene(title=title, lines=(cure,), hints=(go_on(),))


def _cut(network: str) -> str:
    return network if len(network) <= _LETTERS else f"{network[: _LETTERS - 1]}…"
