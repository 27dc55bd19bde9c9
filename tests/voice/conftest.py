import sys

import pytest

from tests.support.sound import Room

if sys.platform != "linux":
    collect_ignore_glob = ["test_*.py"]


@pytest.fixture
def room(tmp_path, monkeypatch):
    """Makes a room with these programs, and puts this process in it."""

    def enter(*programs):
        made = Room(tmp_path, *programs)
        monkeypatch.setenv("PATH", f"{made.path}")
        monkeypatch.setenv("ALSA_CONFIG_PATH", str(made.alsa))
        # Else espeak-ng's sound library leaves a folder behind in /tmp.
        monkeypatch.setenv("PULSE_RUNTIME_PATH", str(tmp_path / "pulse"))
        return made

    return enter
