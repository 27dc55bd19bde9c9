"""The board itself: voice, brightness, sound, language, phones, a test of every part, and power."""

from typing import ClassVar

from pegboard.common.i18n import LANGUAGES, _, pgettext
from pegboard.common.keys import Key
from pegboard.common.layout import HOLES, LANES, LAST_HOLE
from pegboard.common.ports import Host
from pegboard.settings.schema import Settings
from pegboard.table.menu.camera import camera_options
from pegboard.table.menu.health import address_page, findings_page, no_network
from pegboard.table.prompts.lists import Confirm, Item, Menu, Page, option_item
from pegboard.table.prompts.options import Choice, Option, number_option, switch_option
from pegboard.table.prompts.prompt import Ask, Choose, Context, Outcome, Prompt, Refused, Stay
from pegboard.table.screen.cue import Cue
from pegboard.table.screen.scene import Scene, offer
from pegboard.table.screen.text import Text, joined, message
from pegboard.table.screen.track import Mark, Runner, Track
from pegboard_engine.game import Game


def language_option(settings: Settings) -> Option:
    return Option(
        "language", _("Language"), settings.language, tuple(Choice(*pair) for pair in LANGUAGES.items())
    )


def voice_options(settings: Settings) -> tuple[Option, ...]:
    """For players who would rather listen, or need larger type."""
    levels = (
        Choice("off", _("Off")),
        Choice("scores", pgettext("what is spoken", "Scores"), _("Scores and verdicts")),
        Choice("all", pgettext("what is spoken", "All"), _("Everything")),
    )
    large_print = message(_("Large print"), full=_("Large print on the board's screen"))
    return (
        Option("voice.say", _("Voice"), settings.voice.say, levels),
        switch_option("display.large_print", large_print, settings.display.large_print),
        number_option("voice.volume", _("Volume"), settings.voice.volume, range(1, 6)),
    )


def board_page(context: Context[Game]) -> Menu[Game]:
    settings = context.settings
    options = (
        *voice_options(settings),
        language_option(settings),
        number_option("leds.brightness", _("Brightness"), settings.leds.brightness, range(1, 6)),
        switch_option("sound.on", _("Sound"), settings.sound.on),
        switch_option("sound.keys", _("Key clicks"), settings.sound.keys),
        *camera_options(settings.camera),
    )
    forget = Confirm(_("Forget phones?"), _("Each must pair again to see the board."), Ask(_unpair))
    power_off = Confirm(_("Power off?"), _safe_to_unplug(), Ask(_power_off))
    return _("Board"), [
        *map(option_item, options),
        Item(_("Pair a phone"), Ask(_pair)),
        *([Item(_("Forget all phones"), forget)] if settings.web.network else []),
        Item(_("Network address"), Ask(lambda host: [address_page(host.health())])),
        Item(_("Find a fault"), Ask(lambda host: [findings_page(host.health().findings)])),
        Item(_("Test every part"), PartsTest()),
        Item(_("Power off"), power_off),
    ]


def _pair(host: Host) -> list[Outcome[Game]]:
    if isinstance(guide := host.pairing_guide(), Prompt):
        return [guide]
    if (address := host.pair()) is None:
        raise no_network()
    return [Choose({"web.network": True}), Pairing(address)]


def _unpair(host: Host) -> list[Outcome[Game]]:
    host.unpair()
    return [Choose({"web.network": False})]


def _power_off(host: Host) -> list[Outcome[Game]]:
    if not host.power_off():
        raise Refused(_("Still on"), _("It would not shut down. It is safe to pull the plug."))
    return [SwitchedOff()]


def _safe_to_unplug() -> str:
    return _("Once the screen is dark, count to 20. It is then safe to cut the power.")


class Pairing(Page[Game]):
    address: str

    def scene(self, context: Context[Game]) -> Scene:
        advice = _("Scan this with a phone on your Wi-Fi")
        return Scene(link=self.address, lines=(advice,), hints=(offer(Key.OK, _("done")),))


class SwitchedOff(Page[Game]):
    def scene(self, context: Context[Game]) -> Scene:
        return Scene(title=_("Switching off"), lines=(_safe_to_unplug(),))

    def track(self, context: Context[Game], usual: Track) -> Track:
        return Track()


class PartsTest(Page[Game]):
    """Every hole and lamp is lit, and each key sounds and shows its name. MENU is tested by leaving."""

    takes_undo: ClassVar[bool] = True
    cue: ClassVar[Cue] = Cue.TEST
    last: Key | None = None
    pressed: frozenset[Key] = frozenset({Key.MENU})

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        return Stay(PartsTest(key, self.pressed | {key}))

    def scene(self, context: Context[Game]) -> Scene:
        left = [key for key in Key if key not in self.pressed]
        if len(left) > 3:
            progress: tuple[Text, ...] = (
                _("Press each key"),
                message(_("Still to go: {left}"), left=len(left)),
            )
        else:
            progress = (message(_("Left: {keys}"), keys=joined(left)) if left else _("Every key works"),)
        end = offer(Key.MENU, _("end the test"))
        return Scene(
            title=self.last or _("Test every part"), lines=progress, ask=_("Is every hole lit?"), hints=(end,)
        )

    def track(self, context: Context[Game], usual: Track) -> Track:
        lanes = range(LANES)
        marks = tuple(Mark(lane, lane, hole) for lane in lanes for hole in range(HOLES))
        return Track(tuple(Runner(lane, lane, LAST_HOLE, 0) for lane in lanes), marks, tuple(lanes))
