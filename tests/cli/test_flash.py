"""`pegboard flash`, through real mpremote to real MicroPython."""

import json
from types import SimpleNamespace

import pytest
from mpremote.transport_serial import SerialTransport
from serial.tools import list_ports

from pegboard.cli.main import main
from pegboard.devices import flasher
from pegboard.store.lock import hold
from tests.support.pico import PtyPico


@pytest.fixture
def usb(monkeypatch):
    """The Picos that are plugged in."""
    ports = []
    others = [SimpleNamespace(device="a modem", vid=0x1234, pid=5)]
    monkeypatch.setattr(
        list_ports,
        "comports",
        lambda: others + [SimpleNamespace(device=str(port), vid=0x2E8A, pid=5) for port in ports],
    )
    return ports


@pytest.fixture
def pico(tmp_path, usb):
    with PtyPico(tmp_path, flashed=False) as pico:
        usb.append(pico.port)
        yield pico


def on(pico):
    files = (path for path in pico.flash.rglob("*") if path.is_file())
    return {path.relative_to(pico.flash).as_posix(): path.read_bytes() for path in files}


def test_a_bare_pico_is_flashed_and_can_be_flashed_again_while_the_firmware_runs(pico, capsys):
    assert main(["flash"]) == 0
    assert "copied, checked and running" in capsys.readouterr().out
    assert on(pico) == flasher.firmware_files()
    assert main(["flash", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report == {
        "port": str(pico.port),
        "version": 1,
        "files": list(flasher.firmware_files()),
        "kept": None,
    }


def test_another_programs_main_is_kept(pico, capsys):
    (pico.flash / "main.py").write_text("print('blink')")
    (pico.flash / "main-old-1.py").write_text("older")
    assert main(["flash"]) == 0
    assert "main-old-2.py" in capsys.readouterr().out
    assert on(pico).items() >= {"main-old-1.py": b"older", "main-old-2.py": b"print('blink')"}.items()


def test_a_file_that_reads_back_wrong_fails_the_flash(pico, capsys, monkeypatch):
    write = SerialTransport.fs_writefile
    monkeypatch.setattr(
        SerialTransport, "fs_writefile", lambda self, path, data: write(self, path, data[:-1])
    )
    assert main(["flash"]) == 2
    assert "reads back wrong" in capsys.readouterr().err
    assert "main.py" not in on(pico)


def test_with_no_pico_it_explains_bootsel(usb, capsys):
    assert main(["flash"]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert "BOOTSEL" in line


def test_a_port_that_is_not_micropython_gets_one_line(pico, capsys, monkeypatch):
    monkeypatch.setattr(flasher, "ANSWER_WITHIN", 0.2)
    pico.silent = True
    assert main(["flash"]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert "does not answer as MicroPython" in err


def test_it_will_not_guess_between_two_picos(usb, capsys):
    usb += ["first", "second"]
    assert main(["flash"]) == 2
    assert "--set leds.port=first" in capsys.readouterr().err


def test_it_says_how_to_stop_a_running_board(usb, tmp_path, capsys):
    with hold(tmp_path):
        assert main(["flash", "--data", str(tmp_path)]) == 2
    assert "systemctl stop pegboard" in capsys.readouterr().err
