"""The findings that need nobody's eyes, ears or fingers, so that a running board can give them too."""

from collections.abc import Iterator, Mapping

from pegboard.common.findings import Finding, Findings
from pegboard.common.i18n import _
from pegboard.devices.hardware import Hardware
from pegboard.devices.link import TrackLink
from pegboard.devices.trouble import Trouble
from pegboard.settings.hardware import Display
from pegboard_firmware.lines import VERSION


def ok(text: str) -> Finding:
    return Finding("ok", text)


def system(hardware: Hardware) -> Iterator[Finding]:
    model = hardware.pins.board_info.model
    yield ok(_("This user can reach the GPIO chip of a Raspberry Pi {model}.").format(model=model))
    sagged = hardware.under_voltage()
    if not sagged and model.startswith("Zero"):
        yield Finding(
            "skipped", _("A Zero cannot sense its supply. If it restarts by itself, try a better one.")
        )
    elif sagged is None:
        yield Finding("skipped", _("The supply cannot be checked: `vcgencmd get_throttled` does not answer."))
    elif sagged:
        yield Trouble("under-voltage").finding()
    else:
        yield ok(_("The supply has held up since power-on."))


def bus_works(display: Display) -> Finding:
    return ok(_("The {bus} bus takes a picture.").format(bus=display.bus.upper()))


def no_key_stuck() -> Finding:
    return ok(_("No key is stuck."))


def pico_answers(link: TrackLink) -> Finding:
    text = _("The Pico on {device} runs firmware {version}, which caps the LEDs at {cap} mA.")
    return ok(text.format(device=link.device, version=VERSION, cap=link.cap_ma))


def while_running(
    hardware: Hardware, display: Display, link: TrackLink, troubles: Mapping[str, Trouble | None]
) -> Findings:
    """Every part's findings, given the trouble that each has now. No device is disturbed."""
    unseen = Finding("skipped", _("The board cannot sense a loose wire here. Choose Board, Test every part."))
    well = {
        "screen": [bus_works(display)],
        "keys": [no_key_stuck(), unseen],
        "buzzer": [unseen],
        "track": [pico_answers(link), unseen] if link.cap_ma else [unseen],
    }
    return {"system": list(system(hardware))} | {
        part: [trouble.finding()] if (trouble := troubles.get(part)) else findings
        for part, findings in well.items()
    }
