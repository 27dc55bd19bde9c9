"""Through the real process. Stand-ins take the place of the programs that speak to a camera."""

import os
import signal
import subprocess
import sys
import time

import pytest

from pegboard.camera import Region
from pegboard.camera.messages import Mailbox
from pegboard.camera.process.sources import frames_from
from pegboard.camera.supervisor import LONGEST_GAP
from pegboard.camera.values import MOST_BYTES
from pegboard.camera.video import writing
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import speaking
from tests.support.drawn_table import FAR, NEAR, Video, encoded, row, table
from tests.support.waiting import alive, eventually
from tests.support.watching import Watching

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="They use Linux's signals and /proc.")

FIVE = encoded(table("5D"))


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """Each streams `frame.jpg` for as long as that exists, and notes its arguments and its id."""
    for name in ("rpicam-vid", "v4l2-ctl"):
        (tmp_path / name).write_text(
            f'#!/bin/sh\ncd "{tmp_path}"\necho {name} "$@" >arguments\necho $$ >pid\n'
            'while cat frame.jpg; do sleep 0.1; done\necho "no cameras available" >&2\n'
        )
        (tmp_path / name).chmod(0o755)
    (tmp_path / "frame.jpg").write_bytes(FIVE)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    return tmp_path


def test_a_whole_deal_on_video_is_followed_and_nothing_is_stored(tmp_path, monkeypatch):
    video = Video().rest().deal("5D", "4H 6C 9S KD", "7H 7S 8C 2D", "TC JS QH AD").lay("3C").rest()
    file = video.save(tmp_path / "deal.mjpeg")
    (home := tmp_path / "home").mkdir()
    monkeypatch.chdir(home)
    for name in ("HOME", "TMPDIR", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(home))
    with Watching(file, speed=50) as watching:
        told = list(iter(watching.next, "3C"))
        assert told[:4] == [
            "5D",
            "5D 4H 6C 9S KD",
            "5D 4H 6C 9S KD 7H 7S 8C 2D",
            "5D 4H 6C 9S KD 7H 7S 8C 2D TC JS QH AD",
        ]
        assert told[-1] == ""
        shown = watching.camera.preview().result(30)
    assert ([str(each.card) for each in shown.cards], shown.faults) == (["3C"], ())
    assert shown.jpeg.startswith(b"\xff\xd8")
    assert list(home.rglob("*")) == []


@pytest.mark.long
def test_the_pis_camera_is_lost_once_and_comes_back(programs):
    with Watching("pi") as watching:
        assert watching.next() == "5D"
        arguments = (programs / "arguments").read_text()
        assert "--codec mjpeg" in arguments
        assert "--autofocus-mode manual --lens-position 1.6 --exposure sport --ev=-1.5" in arguments
        (programs / "frame.jpg").unlink()
        assert watching.next() == (
            "lost: The Pi's camera gives no picture (no cameras available). Check its ribbon cable."
        )
        (programs / "pid").unlink()
        eventually((programs / "pid").exists)
        assert watching.camera.photograph(FIVE).result(30)
        (programs / "frame.jpg").write_bytes(encoded(table("KS")))
        assert [watching.next() for _ in range(3)] == ["5D", "back", "KS"]
        pids = watching.camera.pid, int((programs / "pid").read_text())
    eventually(lambda: not any(map(alive, pids)))


@pytest.mark.long
def test_a_webcam_that_stalls_is_started_again(programs):
    with Watching("/dev/video7", patience=2) as watching:
        assert watching.next() == "5D"
        assert (programs / "arguments").read_text().startswith("v4l2-ctl --device=/dev/video7 ")
        os.kill(int((programs / "pid").read_text()), signal.SIGSTOP)
        assert watching.next().startswith("lost: The webcam gives no picture")
        assert watching.next() == "back"


def test_a_file_in_memory_is_not_taken_for_a_webcam():
    with pytest.raises(PegboardError, match="Cannot read the video"):
        next(frames_from("/dev/shm/no-such-folder/deal.mjpeg", patience=1, speed=1))


def test_a_video_of_another_kind_is_played(tmp_path):
    with (tmp_path / "deal.mp4").open("wb") as file, writing(file, ".mp4") as add:
        add(table("5D", size=(640, 240)))
    with Watching(tmp_path / "deal.mp4") as watching:
        assert watching.next() == "5D"


def test_a_slow_reader_is_given_only_the_newest_frame():
    inbox = Mailbox()
    for message in [("frame", b"old"), ("preview",), ("frame", b"new")]:
        inbox.put(message)
    assert [inbox.get(0) for _ in range(3)] == [("preview",), ("frame", b"new"), ()]


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP], ids=["dies", "hangs"])
@pytest.mark.long
def test_a_reader_that_fails_is_started_again(blow):
    with Watching(patience=2) as watching:
        camera = watching.camera
        camera.photograph(FIVE).result(30)
        first = camera.pid
        os.kill(first, blow)
        # More than a pipe holds: the caller must not wait on it.
        unanswered = camera.photograph(FIVE + bytes(1 << 20))
        assert [watching.next()[:33] for _ in range(3)] == ["5D", "lost: The card reader has stopped", "back"]
        assert isinstance(unanswered.exception(30), PegboardError)
        assert not alive(first)
        assert [str(each.card) for each in camera.photograph(FIVE).result(30)] == ["5D"]


@pytest.mark.long
def test_a_browsers_frames_are_watched_within_the_region_and_told_afresh_after_a_gap():
    frame = encoded(table(row("4H", NEAR) + row("JS", FAR), "fr"))

    def news():
        eventually(lambda: watching.camera.frame(frame) or not watching.quiet)
        return watching.next()

    with Watching(region=Region(top=0.5)) as watching:
        with pytest.raises(PegboardError, match="no picture yet"):
            watching.camera.preview().result(30)
        watching.camera.frame(b"not a picture")
        assert news() == "4H"
        watching.camera.adjust(deck="nl", region=Region(bottom=0.5))
        assert news() == "QS"
        time.sleep(LONGEST_GAP + 0.5)
        assert watching.quiet
        assert news() == "QS"


def test_bad_input_is_refused_and_the_reader_goes_on(tmp_path):
    with Watching(tmp_path / "none.mjpeg", language="fr") as watching:
        camera = watching.camera
        assert watching.next().startswith("lost: Impossible de lire")
        for data, why in [
            (b"GIF89a", "not a JPEG"),
            (FIVE[:5000], "cut short"),
            (bytes(MOST_BYTES + 1), "20 MB"),
        ]:
            with pytest.raises(PegboardError, match=why):
                camera.photograph(data).result(30)
        with speaking("nl"), pytest.raises(PegboardError, match="De foto is geen JPEG"):
            camera.photograph(b"GIF89a").result(30)
        with pytest.raises(PegboardError, match="a camera of its own"):
            camera.frame(FIVE)
        assert camera.photograph(FIVE).result(30)
        assert (watching.next(), watching.quiet) == ("5D", True)
    with pytest.raises(PegboardError, match="switched off"):
        camera.preview().result(30)


def test_the_reader_and_the_cameras_program_end_when_the_daemon_is_killed(programs):
    code = (
        "from pegboard.camera import Camera;"
        "c = Camera('pi', on_cards=lambda _: print(c.pid, flush=True), on_lost=print, on_back=print); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as daemon:
        pids = int(daemon.stdout.readline()), int((programs / "pid").read_text())
        daemon.kill()
    eventually(lambda: not any(map(alive, pids)))
