"""What `install.sh --pcb` does to the settings and to the Pi's boot file."""

import runpy
import subprocess
import sys

import pytest

from hardware.scripts.pcb.wiring import SETTINGS
from pegboard.common.errors import PegboardError
from pegboard.service.config import load_settings
from pegboard.settings.change import flattened
from tests.support.outside import ROOT

SYSTEMD = ROOT / "systemd"
BOOT = b"dtparam=audio=on\r\n[cm5]\r\ndtoverlay=dwc2"
SHIPPED = (SYSTEMD / "config.toml").read_text(encoding="utf-8")
main = runpy.run_path(str(SYSTEMD / "pcb_setup.py"))["main"]


@pytest.fixture
def files(tmp_path):
    settings, boot = tmp_path / "config.toml", tmp_path / "config.txt"
    settings.write_text(SHIPPED, encoding="utf-8")
    boot.write_bytes(BOOT)
    return SYSTEMD / "pcb.toml", settings, SYSTEMD / "pcb-boot.txt", boot


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_new_install_gets_the_wiring_and_keeps_its_explanations(files):
    main(*files)
    assert flattened(load_settings(files[1])) == flattened(SETTINGS)
    assert len(files[1].read_text(encoding="utf-8").splitlines()) == len(SHIPPED.splitlines())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "wiring",
    [
        "",
        "[pins]",
        "[PINS] # mine\r\n#buzzer = 18\r\nBuzzer = 4",
        "[pins]\nrows = [\n 26, 19,\n 13, 6, 5,\n]\n[display]\nbus = 'i2c'\n[leds]\norder = 'rgb'",
    ],
)
def test_a_wired_builds_settings_keep_all_but_their_wiring(files, wiring, encoding, tmp_path):
    before = f'names = ["Zoë", "Bo"]\n{wiring}'.encode(encoding)
    files[1].write_bytes(before)
    main(*files)
    assert flattened(load_settings(files[1])) == flattened(SETTINGS) | {"names": ("Zoë", "Bo")}
    assert (tmp_path / "config.toml.before-pcb").read_bytes() == before


def test_the_boot_lines_apply_to_every_pi_and_a_second_run_changes_nothing(files, tmp_path):
    main(*files)
    once = contents(tmp_path)
    assert once["config.txt"].startswith(BOOT + b"\n")
    assert b"dtoverlay=max98357a,no-sdmode\n" in once["config.txt"].partition(b"\n[all]\n")[2]
    assert once["config.txt.before-pcb"] == BOOT
    main(*files)
    assert contents(tmp_path) == once


def test_the_sound_is_switched_off_outside_any_overlay_even_after_an_earlier_install(files):
    comment = files[2].read_bytes().splitlines()[0]
    earlier = b"\n%b\n[all]\ndtparam=audio=off\ndtoverlay=max98357a,no-sdmode\nenable_uart=0\n" % comment
    files[3].write_bytes(BOOT + earlier)
    main(*files)
    lines = [line for line in files[3].read_text().splitlines() if line.startswith("dt")]
    assert lines[1:] == ["dtoverlay=dwc2", "dtoverlay=", "dtparam=audio=off", "dtoverlay=max98357a,no-sdmode"]


def test_settings_that_cannot_be_edited_safely_are_left_with_the_cure(files, tmp_path):
    files[1].write_text("pins = { buzzer = 4 }")
    before = contents(tmp_path)
    with pytest.raises(PegboardError, match=r"pcb\.toml into it by hand"):
        main(*files)
    assert contents(tmp_path) == before


def test_a_missing_boot_file_is_named_and_the_settings_are_left(files):
    files[3].unlink()
    done = subprocess.run([sys.executable, SYSTEMD / "pcb_setup.py", *files], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert str(files[3]) in done.stderr
    assert files[1].read_text(encoding="utf-8") == SHIPPED
