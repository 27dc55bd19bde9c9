"""Everything that can be wrong with a part, with its likely cause and its cure.

The log, the error lines and `pegboard doctor` all take their words from here.
"""

from pegboard.common.errors import PegboardError
from pegboard.common.findings import Finding
from pegboard.common.i18n import _, speaking


class Trouble(PegboardError):
    """Its message is in English."""

    def __init__(self, kind: str, **facts: object) -> None:
        self._kind, self._facts = kind, facts
        with speaking("en"):
            found = self.finding()
        super().__init__(f"{found.text} {found.cure}")

    def finding(self) -> Finding:
        """In the language being spoken."""
        cause, cure = (text.format(**self._facts) for text in words()[self._kind])
        return Finding("fault", cause, self._kind, cure)


def as_trouble(error: Exception) -> Trouble:
    return error if isinstance(error, Trouble) else Trouble("unexpected", reason=str(error) or repr(error))


def words() -> dict[str, tuple[str, str]]:
    """The cause and the cure of each kind of trouble."""
    return {
        "no-gpio": (
            _("This computer has no Raspberry Pi GPIO chip."),
            _("Use `pegboard play` for the same board in a browser."),
        ),
        "no-lgpio": (
            _("The lgpio library is missing."),
            _("On a Pi, run the installer, which adds python3-lgpio. Anywhere else, use `pegboard play`."),
        ),
        "not-allowed": (
            _("This user may not open {device}."),
            _("Run `sudo usermod -aG {group} $USER`, then log out and in again."),
        ),
        "pin-busy": (
            _("GPIO {pin} cannot be used: {reason}."),
            _("Stop the program or the overlay in config.txt that holds it, or choose another pin."),
        ),
        "under-voltage": (
            _("The Pi's supply has dropped too low since it was switched on."),
            _("Use a 5 V, 3 A supply with a short, thick lead, and check the power joints."),
        ),
        "not-saved": (
            _("What was learnt could not be saved in {folder}."),
            _("Check that the disk has room and that you may write there, then try again."),
        ),
        "unexpected": (
            _("The part failed: {reason}."),
            _("Switch off, check its wires, and try again."),
        ),
        # The screen
        "no-spidev": (
            _("The spidev library is missing."),
            _("Run the installer, which adds python3-spidev."),
        ),
        "bus-off": (
            _("{device} does not exist, so the screen's bus is switched off."),
            _("Run `sudo raspi-config nonint do_{bus} 0`, then restart the Pi."),
        ),
        "no-screen": (
            _("No screen answers at I2C address {address}."),
            _("Check its power, SDA and SCL wires. Some screens need display.address = 0x3D."),
        ),
        "bus-error": (
            _("The screen's bus failed: {reason}."),
            _("Check the screen's wires, and keep them short."),
        ),
        "screen-dark": (
            _("The screen shows nothing."),
            _("Check its power, data, DC and reset wires, and that its jumpers choose display.bus."),
        ),
        "screen-garbled": (
            _("The picture is shifted or scrambled."),
            _("In {file}, under [display], set driver to its chip: ssd1309, ssd1306 or sh1106."),
        ),
        "screen-upside-down": (
            _("The picture is upside down."),
            _("In {file}, under [display], write: upside_down = {value}"),
        ),
        # The keys
        "key-stuck": (
            _("Held down all the time: {keys}."),
            _("Free the key, and look for a solder bridge or a button wired to its NC terminal."),
        ),
        "key-dead": (
            _("No press came from {keys}."),
            _("Check the pad's wires on {pins}."),
        ),
        "button-dead": (
            _("No press came from {key}."),
            _("Check the button's wires to {pin} and to ground."),
        ),
        "key-twice": (
            _("{key} closed the same switch as {other}."),
            _("Try again, pressing each key as it is asked for."),
        ),
        "pad-tangled": (
            _("The keys that were pressed do not make a grid of five by four."),
            _("Try again, pressing each key as it is asked for. The pad must have nine wires."),
        ),
        "pad-grounded": (
            _("A wire of the pad is on a ground pin."),
            _("Move it to {pins}, which no key reached."),
        ),
        "button-swapped": (
            _("{key} is wired to {found}, not to {pin}."),
            _("Move its wire, or change pins.buttons."),
        ),
        # The sound
        "buzzer-silent": (
            _("The buzzer did not play the tune."),
            _("Check its wires to {pin} and ground. It must be a passive piezo."),
        ),
        "no-engine": (
            _("No speech engine works."),
            _("Run the installer again, or `sudo apt install espeak-ng`."),
        ),
        "no-sound": (
            _("`aplay` cannot play on {device}."),
            _(
                "Check that alsa-utils is installed, that this user is in the audio group, "
                "and that `aplay -L` lists voice.device."
            ),
        ),
        "speaker-silent": (
            _("{device} takes the sound, but nothing is heard."),
            _(
                "Raise its level in `alsamixer`, check the speaker's wires, "
                "or name another card in voice.device."
            ),
        ),
        # The track
        "no-pico": (
            _("No Pico with MicroPython is plugged in."),
            _("Plug it in with a USB data cable, not a charging one. For a new Pico, run `pegboard flash`."),
        ),
        "no-port": (
            _("The Pico's port {device} does not exist."),
            _('Plug the Pico in, or set leds.port = "auto".'),
        ),
        "port-busy": (
            _("Another program is using {device}."),
            _("Close it. Thonny, mpremote and ModemManager are the usual ones."),
        ),
        "no-firmware": (
            _("The Pico on {device} has MicroPython but not the Pegboard firmware."),
            _("Run `pegboard flash`."),
        ),
        "wrong-firmware": (
            _("The firmware on {device} is not the version that this Pegboard needs."),
            _("Run `pegboard flash`."),
        ),
        "pico-silent": (
            _("The Pico on {device} does not answer."),
            _("Unplug it and plug it in again. If it stays silent, run `pegboard flash`."),
        ),
        "pico-lost": (
            _("The link to the Pico on {device} broke."),
            _("Check its USB cable."),
        ),
        "lane-dark": (
            _("Lane {lane} does not light."),
            _("Check its 5 V and ground, and its data wire from GP{pin} through the level shifter to DIN."),
        ),
        "lane-swapped": (
            _("The data for lane {lane} lights lane {found}."),
            _("Move the wire from GP{pin} to lane {lane}."),
        ),
        "lane-short": (
            _("The light in lane {lane} does not end at its lamp."),
            _("Look at the joint after the last lit LED, and count them: a lane has {leds} with its lamp."),
        ),
        "lane-colours": (
            _("The colours of lane {lane} fit no order that the other lanes share."),
            _("Use one kind of RGB strip for all three lanes. RGBW strips do not work."),
        ),
    }
