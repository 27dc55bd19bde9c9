import sys
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, settings

from pegboard.common import paths
from tests.support.trials import trials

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


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """Keep every test away from the settings and games of whoever runs it."""
    # Not `mktemp`, which lists every earlier test's folder to number the next.
    home = tmp_path_factory.getbasetemp() / "homes" / uuid4().hex
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setattr(paths, "SERVICE_CONFIG", home / "no-service.toml")
    monkeypatch.setattr(paths, "SERVICE_DATA", home / "no-service")
