"""The unchanged firmware under real MicroPython, driven over a pty by the real link and pyserial."""

import random
import subprocess
import sys
from contextlib import closing

import pytest

from pegboard.common.signals import DARK
from pegboard.devices.flasher import firmware_files
from pegboard.devices.link import TrackLink
from pegboard.devices.pi import Pi
from pegboard.devices.trouble import Trouble
from pegboard.settings.hardware import Leds
from pegboard_firmware.config import CAP_MA, CHANNEL_MA, LEDS
from pegboard_firmware.lines import seal
from tests.support.outside import ROOT, program
from tests.support.pico import PtyPico
from tests.support.waiting import eventually


def pegs(seed):
    chance = random.Random(seed)
    lanes = [bytearray(lane) for lane in DARK]
    for lane in lanes * 2:
        at = 3 * chance.randrange(LEDS)
        lane[at : at + 3] = chance.randbytes(3)
    return tuple(map(bytes, lanes))


def link_to(pico):
    return closing(TrackLink(Pi(), Leds(port=str(pico.port))))


def send_until_through(link, frame):
    def sent():
        try:
            link.send(frame)
        except Trouble:
            return False
        return True

    eventually(sent)


@pytest.fixture
def pico(tmp_path):
    with PtyPico(tmp_path) as pico:
        eventually(pico.writes)
        yield pico


@pytest.fixture
def link(pico):
    with link_to(pico) as link:
        yield link


def test_the_strips_are_put_out_at_boot(pico):
    eventually(lambda: pico.writes() == list(enumerate(DARK)))


def test_each_frame_reaches_the_strips(pico, link):
    for seed in range(30):
        link.send(pegs(seed))
        assert pico.frame() == pegs(seed)
    assert link.cap_ma == CAP_MA


def test_all_white_is_dimmed_to_the_cap(pico, link):
    link.send((b"\xff" * 3 * LEDS,) * 3)
    assert 0.8 * CAP_MA < sum(map(sum, pico.frame())) * CHANNEL_MA / 255 <= CAP_MA


def test_a_pico_that_restarts_gets_the_whole_frame_again(pico, link):
    link.send(pegs(1))
    pico.reboot()
    send_until_through(link, pegs(1))
    assert pico.frame() == pegs(1)


@pytest.mark.parametrize(
    ("noise", "prompt"),
    [(b"\r", b">>> "), (b"(\r", b"... "), (b"\x05", b"=== "), (b"\x01", b"exit\r\n>")],
    ids=["prompt", "open bracket", "paste mode", "raw prompt"],
)
def test_a_stray_control_c_darkens_the_track_until_the_link_starts_the_firmware_again(
    pico, link, noise, prompt
):
    link.send(pegs(1))
    link.close()
    with closing(Pi().open_port(str(pico.port))) as port:
        port.timeout = 30
        port.write(b"\x03")
        port.read_until(b">>> ")
        port.write(noise)
        assert port.read_until(prompt).endswith(prompt)
    assert pico.frame() == DARK
    send_until_through(link, pegs(2))
    assert pico.frame() == pegs(2)


def test_a_pico_with_only_micropython_is_told_from_a_silent_one(tmp_path):
    with (
        PtyPico(tmp_path, flashed=False) as pico,
        link_to(pico) as link,
        pytest.raises(Trouble, match="not the Pegboard firmware"),
    ):
        link.connect()


def test_a_port_that_another_program_holds_is_named(pico, link):
    link.connect()
    with link_to(pico) as second, pytest.raises(Trouble, match="Another program is using"):
        second.connect()


def test_a_pulled_cable_is_trouble_and_no_crash(pico, link):
    link.send(pegs(1))
    pico.unplug()
    with pytest.raises(Trouble, match="broke"):
        link.send(pegs(2))
    with pytest.raises(Trouble, match="does not exist"):
        link.send(pegs(2))


def test_the_loop_goes_dark_when_the_pi_falls_silent(tmp_path):
    pico = PtyPico(tmp_path)
    # Its clock runs fast, so the test need not wait ten seconds.
    (pico.flash / "time.py").write_text(
        "from utime import ticks_ms, ticks_diff as real\ndef ticks_diff(a, b): return 10 * real(a, b)\n"
    )
    with pico, link_to(pico) as link:
        send_until_through(link, pegs(1))
        eventually(lambda: pico.frame() == DARK, seconds=8)
    assert any(any(data) for _, data in pico.writes())


FUZZ = """
import sys
from pegboard_firmware.track import Track
loads, most = [0, 0, 0], 0
def write(lane, data):
    global most
    assert len(data) == {size}
    loads[lane] = sum(data)
    most = max(most, sum(loads))
track = Track(write)
while data := sys.stdin.buffer.read(997):
    reply = track.feed(data)
print(most, track.feed(b"\\n" + {hello}).decode())
"""


def test_no_bytes_crash_the_parser_or_pass_the_cap_in_micropython_either():
    chance = random.Random(4)
    odd = [b"", b"-1", b"9" * 40, b"1_0", b"\xff", b"+1", b"0x1", b"3", b"123", b"f", b"zz"]

    def word():
        parts = [
            b"%d" % chance.randrange(3),
            b"%d" % chance.randrange(90),
            chance.randbytes(99).hex().encode(),
        ]
        return b":".join(chance.choice(odd) if chance.random() < 0.1 else part for part in parts)

    lines = [
        seal(b"1 set " + b" ".join(word() for _ in range(chance.randrange(5))))
        + chance.randbytes(chance.choice([0, 0, 9, 3000]))
        + b"\n"
        for _ in range(1500)
    ]
    done = subprocess.run(
        [program("micropython"), "-c", FUZZ.format(size=3 * LEDS, hello=seal(b"7 hello"))],
        input=b"".join(lines),
        env={"MICROPYPATH": ROOT / "firmware"},
        capture_output=True,
        timeout=60,
        check=True,
    )
    most, *reply = done.stdout.split()
    assert 0.9 * CAP_MA < int(most) * CHANNEL_MA / 255 <= CAP_MA
    assert reply[:2] == [b"7", b"pegboard"]


@pytest.mark.parametrize("name", firmware_files())
def test_mpy_cross_compiles_each_file_for_the_pico(name, tmp_path):
    source = tmp_path / "source.py"
    source.write_bytes(firmware_files()[name])
    subprocess.run([sys.executable, "-m", "mpy_cross", "-march=armv6m", source], check=True)
    assert source.with_suffix(".mpy").read_bytes().startswith(b"M")
