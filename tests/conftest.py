import gc
import os
import sys
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, settings

from pegboard.common import paths
from tests.support.trials import trials

IN_MEMORY = "/dev/shm"

# These are about the Pi's service, and use its signals, sockets and pseudo-terminals.
if sys.platform != "linux":
    collect_ignore = [
        "cli/test_flash.py",
        "cli/test_play.py",
        "cli/test_run.py",
        "daemon",
        "devices/test_pi.py",
        "firmware/test_under_micropython.py",
        "systemd",
        "test_kills.py",
    ]

settings.register_profile(
    "seeded",
    max_examples=trials(100),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# There is a worker for each core, so numpy's own threads would only take turns from the others.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# glibc would hand the memory of each picture back to Linux, and then ask for it again.
os.environ.setdefault("MALLOC_TOP_PAD_", str(2**26))
# At its usual pace the garbage collector takes a tenth of the run.
gc.set_threshold(50_000)


def has_room_in_memory():
    if sys.platform != "linux" or not os.access(IN_MEMORY, os.W_OK):
        return False
    disk = os.statvfs(IN_MEMORY)
    return disk.f_bavail * disk.f_frsize > 2**30 and not disk.f_flag & os.ST_NOEXEC


def pytest_configure():
    """The store waits for the disk at every key, so temporary files go in memory. CI keeps a real disk."""
    if not os.environ.get("CI") and has_room_in_memory():
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", IN_MEMORY)


def pytest_collection_finish():
    """What is loaded by now stays to the end, so the garbage collector need not look at it again."""
    gc.freeze()


@pytest.fixture
def tmp_path(tmp_path):
    """pytest deletes a passed test's folder and gives out its name again. No two tests share this one."""
    own = tmp_path / uuid4().hex[:8]
    own.mkdir(0o700)
    return own


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """Keep every test away from the settings and games of whoever runs it."""
    # Not `mktemp`, which lists every earlier test's folder to number the next.
    home = tmp_path_factory.getbasetemp() / "homes" / uuid4().hex
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setattr(paths, "SERVICE_CONFIG", home / "no-service.toml")
    monkeypatch.setattr(paths, "SERVICE_DATA", home / "no-service")
