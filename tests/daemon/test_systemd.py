import socket
import uuid

import pytest

from pegboard.devices.pi import Pi
from pegboard.service.systemd import Notifier


def test_an_abstract_socket_is_fed_three_times_in_the_watchdogs_limit(monkeypatch):
    name = f"pegboard-test-{uuid.uuid4()}"
    monkeypatch.setenv("NOTIFY_SOCKET", f"@{name}")
    monkeypatch.setenv("WATCHDOG_USEC", "30000000")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0{name}")
        notifier = Notifier()
        for second in range(30):
            notifier.feed(second)
        notifier.say("STOPPING=1")
        assert [systemd.recv(99) for _ in range(4)] == [*[b"WATCHDOG=1"] * 3, b"STOPPING=1"]


def test_a_socket_that_has_gone_is_only_logged(monkeypatch, tmp_path, caplog):
    monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "gone"))
    Notifier().say("READY=1")
    assert "systemd cannot be told" in caplog.text


@pytest.mark.parametrize("script", [None, "echo Access denied >&2; exit 1"])
def test_a_power_off_that_fails_says_so(script, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("PATH", str(tmp_path))
    if script:
        (tmp_path / "systemctl").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "systemctl").chmod(0o755)
    assert Pi().power_off() is False
    assert ("Access denied" if script else "No such file") in caplog.text
