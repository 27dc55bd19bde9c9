import errno
import gc
import random
import tracemalloc

import luma.oled.device
import pytest
from PIL import Image

from pegboard.common.signals import Picture
from pegboard.common.value import replace
from pegboard.devices.screen import Screen
from pegboard.devices.trouble import Trouble
from pegboard.mock.hardware import MockHardware
from pegboard.settings.hardware import Display
from pegboard.settings.schema import Settings


def noise(seed):
    return Picture(random.Random(seed).randbytes(1024))


def wired(**display):
    mock = MockHardware(Settings(display=Display(**display)))
    return mock.panel, Screen(mock, Display(**display))


@pytest.mark.parametrize("upside_down", [False, True])
@pytest.mark.parametrize("bus", ["spi", "i2c"])
@pytest.mark.parametrize("driver", ["ssd1309", "ssd1306", "sh1106"])
def test_each_screen_shows_dims_sleeps_and_wakes(driver, bus, upside_down):
    panel, screen = wired(driver=driver, bus=bus, upside_down=upside_down)
    dim = replace(noise(2), contrast=1)
    for picture in (noise(1), noise(2), dim, replace(dim, awake=False), noise(3), noise(3)):
        screen.send(picture)
        assert panel.picture() == picture


class Tap:
    """A bus that notes what it is sent."""

    def __init__(self):
        self.sent = []

    def command(self, *command):
        self.sent.append(list(command))

    def data(self, data):
        self.sent.append(data)

    def cleanup(self):
        pass


@pytest.mark.parametrize("upside_down", [False, True])
@pytest.mark.parametrize("driver", ["ssd1309", "ssd1306", "sh1106"])
def test_a_picture_goes_out_byte_for_byte_as_lumas_own_display_sends_it(driver, upside_down, monkeypatch):
    ours, lumas = [], Tap()
    panel, screen = wired(driver=driver, upside_down=upside_down)
    screen.send(noise(1))
    monkeypatch.setattr(panel, "writebytes", lambda data: ours.append(list(data)))
    reference = getattr(luma.oled.device, driver)(lumas, rotate=2 * upside_down)
    lumas.sent.clear()

    screen.send(noise(2))
    reference.display(Image.frombytes("1", (128, 64), noise(2).bits))

    assert ours == lumas.sent != []


def test_the_wrong_driver_gives_a_wrong_picture():
    mock = MockHardware(Settings())
    Screen(mock, Display(driver="sh1106")).send(noise(1))
    assert mock.panel.picture() != noise(1)


@pytest.mark.parametrize("driver", ["ssd1309", "sh1106"])
def test_the_same_picture_again_revives_a_panel_and_never_switches_it_off(driver, monkeypatch):
    panel, screen = wired(driver=driver)
    screen.send(noise(1))
    panel.plug(True)
    awake, write = [], panel.writebytes

    def written(data):
        write(data)
        awake.append(panel.picture().awake)

    monkeypatch.setattr(panel, "writebytes", written)
    screen.send(noise(1))
    assert panel.picture() == noise(1)
    awake.clear()
    screen.send(noise(1))
    assert set(awake) == {True}


@pytest.mark.parametrize(
    ("bus", "error", "words"),
    [
        ("spi", errno.ENOENT, "raspi-config nonint do_spi"),
        ("spi", errno.EACCES, "usermod -aG spi"),
        ("spi", errno.ETIMEDOUT, "bus failed"),
        ("i2c", errno.EIO, "address 0x3C"),
        ("i2c", errno.ETIMEDOUT, "bus failed"),
    ],
)
def test_a_failing_bus_is_explained_and_the_panel_is_set_up_again_after(bus, error, words):
    panel, screen = wired(bus=bus)
    panel.error = error
    with pytest.raises(Trouble, match=words):
        screen.send(noise(1))
    panel.error = None
    screen.send(noise(2))
    assert panel.picture() == noise(2)


def test_an_i2c_bus_that_is_switched_off_is_told_from_a_missing_screen(monkeypatch):
    def no_bus(_port):
        raise FileNotFoundError(errno.ENOENT, "No such file or directory", "/dev/i2c-1")

    monkeypatch.setattr("smbus2.SMBus", no_bus)
    monkeypatch.setattr(MockHardware, "i2c", lambda _: None)
    with pytest.raises(Trouble, match="do_i2c"):
        wired(bus="i2c")[1].send(noise(1))


def test_looking_for_a_missing_screen_for_ever_takes_no_more_memory():
    panel, screen = wired()
    panel.error, picture, held = errno.ENOENT, noise(1), []
    tracemalloc.start()
    for _ in range(2):
        for _ in range(50):
            with pytest.raises(Trouble):
                screen.send(picture)
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert held[1] - held[0] < 5000
