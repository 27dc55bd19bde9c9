"""The checks of the computer, the screen, the buzzer and the speaker, and the list of all parts."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress

from PIL import Image, ImageDraw

from pegboard.common.findings import Finding
from pegboard.common.i18n import _, speaking
from pegboard.common.paths import SERVICE_CONFIG
from pegboard.common.signals import BLANK, HEIGHT, WIDTH, Picture, Speech
from pegboard.devices.buzzer import Buzzer
from pegboard.devices.screen import Screen
from pegboard.devices.sensing import bus_works, ok, system
from pegboard.devices.speaker import find_speaker
from pegboard.devices.trouble import Trouble, as_trouble
from pegboard.doctor.camera import check_camera
from pegboard.doctor.checkup import Checkup, Unanswered
from pegboard.doctor.keys import check_keys, gpio
from pegboard.doctor.track import check_track
from pegboard.voice.child import Failed
from pegboard.voice.speaker import play
from pegboard.voice.synthesis import NoEngine, Synthesiser

_RISING = ((1047, 250), (1319, 250), (1568, 250))


def check_screen(checkup: Checkup) -> Iterator[Finding]:
    display = checkup.settings.display
    picture = _framed_arrow()
    with closing(Screen(checkup.hardware, display)) as screen:
        screen.send(picture)
        try:
            yield bus_works(display)
            sight = checkup.builder.sees_on_screen(picture)
        finally:
            with suppress(Trouble):
                screen.send(BLANK)
    if sight != "right":
        raise Trouble(f"screen-{sight}", file=SERVICE_CONFIG, value=str(not display.upside_down).lower())
    yield ok(_("The {driver} screen shows it.").format(driver=display.driver.upper()))


def check_buzzer(checkup: Checkup) -> Iterator[Finding]:
    pin = checkup.settings.pins.buzzer
    with closing(Buzzer(checkup.hardware.pins, pin)) as buzzer:
        if not checkup.builder.hears(buzzer, _RISING):
            raise Trouble("buzzer-silent", pin=gpio(pin))
    yield ok(_("The buzzer plays."))


def check_speaker(checkup: Checkup) -> Iterator[Finding]:
    settings = checkup.settings
    device = find_speaker(settings.voice.device, checkup.hardware)
    if not device:
        yield ok(_("No speaker is fitted. The board needs none, and a phone can speak for it."))
        return
    with speaking(settings.language):
        text = _("Fifteen two, fifteen four, and a pair is six.")
    try:
        with closing(Synthesiser()) as synthesiser:
            sounds = list(synthesiser.sounds(Speech(text, settings.language, settings.voice.volume)))
        if not checkup.builder.hears_speech(lambda: play(device, sounds, lambda: False)):
            raise Trouble("speaker-silent", device=device)
    except NoEngine as error:
        raise Trouble("no-engine") from error
    except Failed as error:
        raise Trouble("no-sound", device=device) from error
    engine = synthesiser.used.name if synthesiser.used else ""
    found = _("{engine} speaks on {device}.").format(engine=engine, device=device)
    poor = _("It is the last resort, and hard to follow. The installer adds a clearer voice.")
    yield ok(f"{found} {poor}" if engine == "espeak-ng" else found)


PARTS: dict[str, Callable[[Checkup], Iterator[Finding]]] = {
    "system": lambda checkup: system(checkup.hardware),
    "screen": check_screen,
    "keys": check_keys,
    "buzzer": check_buzzer,
    "track": check_track,
    "camera": check_camera,
    "speaker": check_speaker,
}


def examine(part: str, checkup: Checkup) -> Iterator[Finding]:
    """A part's findings as they are made. Trouble ends this part's checks, and the next part goes on."""
    try:
        yield from PARTS[part](checkup)
    except Unanswered as skipped:
        yield skipped.finding()
    except BrokenPipeError:
        raise
    except Exception as error:  # lgpio's own error has no narrower base.
        yield as_trouble(error).finding()


def _framed_arrow() -> Picture:
    # A wrong driver shifts the picture by two pixels, which only a line on the very edge shows.
    image = Image.new("1", (WIDTH, HEIGHT))
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=1)
    draw.polygon([(64, 8), (86, 32), (72, 32), (72, 55), (56, 55), (56, 32), (42, 32)], fill=1)
    return Picture(image.tobytes())
