"""`pegboard run` as a process, with real engines, and the real `aplay` writing to a file."""

import subprocess
import sys
from contextlib import closing

from pegboard.common.signals import Speech
from pegboard.voice.synthesis import Synthesiser
from tests.support.rigged import ROOT, Rigged
from tests.support.sound import loudness
from tests.support.waiting import alive, eventually

NAMES = 'names=["Ann", "Bo"]'
# With the voice on and no speaker, and with a speaker and the voice off.
SILENT = """
import sys, threading, time
from pegboard.common.keys import Key
from pegboard.games.registry import REPORTS
from pegboard.mock.rig import MockRig
from pegboard.service.config import load_settings
from pegboard.service.daemon import Daemon
from pegboard.store.journal import Journal
from tests.support.waiting import eventually

for flags in ([], ["voice.say=off", "voice.device=null"], ["voice.device=null"]):
    daemon = Daemon(load_settings(flags=flags), Journal.open(None, REPORTS), MockRig)
    (loop := threading.Thread(target=daemon.run, daemon=True)).start()
    for key in (Key.P1, Key.N2, Key.P2):
        daemon.press(key).result(30)
    if flags == ["voice.device=null"]:
        eventually(lambda: "pegboard.voice" in sys.modules)
    else:
        time.sleep(0.2)  # For a voice that should not start to show itself.
    daemon.stop()
    loop.join()
    daemon.close()
    print("pegboard.voice" in sys.modules)
"""


def start(folder, room):
    return Rigged(folder / "data", "--set", "web.on=false", "--set", NAMES, RIGGED_PATH=room.path)


def running(file):
    """Whether the process whose id a stand-in wrote there is alive."""
    return alive(file.read_text())


def test_the_board_is_heard_to_say_what_its_state_says(room, tmp_path):
    here = room("aplay", "pico2wave")
    with start(tmp_path, here) as board, closing(Synthesiser()) as synthesiser:
        said = board.press("P1 2 P2")["said"]
        expected = b"".join(sound.samples for sound in synthesiser.sounds(Speech(said, "en", 4)))

        assert said == "Bo pegged 2."
        assert loudness(expected) > 5000
        # aplay fills its last period with silence.
        eventually(lambda: [sound.rstrip(b"\0") for sound in here.heard()] == [expected.rstrip(b"\0")])
        assert board.stop() == 0
        assert not any("peak" in line for line in board.log)


def test_engines_and_players_that_are_missing_hang_or_fail_cost_the_game_nothing(room, tmp_path):
    here, pid = room("aplay"), tmp_path / "pid"
    hangs = f"echo $$ > {pid}.new; mv {pid}.new {pid}; exec sleep 600"
    with start(tmp_path, here) as board:
        board.press("P1 1 P2")
        eventually(lambda: any("Cannot speak" in line for line in board.log))
        assert board.press("2 P2")["scores"] == [0, 3]
        assert board.stop() == 0
        assert sum("Cannot speak" in line for line in board.log) == 1

    here.stand_in("pico2wave", "exit 1")
    here.stand_in("espeak-ng", hangs)
    with start(tmp_path, here) as board:
        board.press("3 P2")
        eventually(pid.exists)
        stuck = pid.rename(tmp_path / "stuck")
        assert running(stuck)
        # The next key is taken while it hangs, and ends it.
        assert "Now your button 4_" in board.press("4")["screen"]
        eventually(lambda: not running(stuck))
        state = board.press("P2")
        assert (state["scores"], [line for line in state["screen"] if "!" in line]) == ([0, 10], [])
        assert board.stop() == 0
        assert not any("hangs" in line for line in board.log)
        assert not (pid.exists() and running(pid))
    assert here.heard() == []


def test_the_next_key_cuts_speech_short(room, tmp_path):
    here, pid = room("espeak-ng"), tmp_path / "pid"
    here.stand_in("aplay", f"echo $$ > {pid}.new; mv {pid}.new {pid}; exec sleep 600")
    with start(tmp_path, here) as board:
        board.press("P1 2 P2")
        eventually(pid.exists)
        assert running(pid)

        assert board.press("1")["said"] is None
        eventually(lambda: not running(pid))
        assert board.stop() == 0
        assert not any("hangs" in line for line in board.log)


def test_a_silent_board_loads_no_voice_and_logs_nothing(monkeypatch):
    monkeypatch.delenv("ALSA_CONFIG_PATH", raising=False)
    monkeypatch.setenv("PATH", "/no-programs")
    ran = subprocess.run([sys.executable, "-c", SILENT], cwd=ROOT, capture_output=True, text=True)

    assert ran.stdout.split() == ["False", "False", "True"]
    assert [line for line in ran.stderr.splitlines() if "Cannot speak" not in line] == []
