import json
import re
import signal
import socket
import subprocess
import sys
import urllib.request
from contextlib import contextmanager

from pegboard.cli import play
from pegboard.cli.main import main
from pegboard.service.daemon import Daemon
from pegboard.settings.schema import Web
from tests.support.waiting import eventually


@contextmanager
def playing(*arguments):
    command = [sys.executable, "-m", "pegboard", "play", "--no-browser", "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process, re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.kill()


def test_it_prints_its_address_serves_the_stored_game_and_stops_on_control_c(tmp_path, capsys):
    (tmp_path / "keys").write_text("P1 2 P2")
    data = ["--data", str(tmp_path / "games")]
    main(["keys", str(tmp_path / "keys"), *data])
    with playing(*data) as (process, address):
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            address + "api/state"
        ) as reply:
            assert json.load(reply)["scores"] == [0, 2]
        assert main(["play", "--no-browser", *data]) == 2
        assert "Another Pegboard" in capsys.readouterr().err
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (0, "")


def test_a_busy_port_is_an_error_if_asked_for_and_is_passed_over_if_not(monkeypatch, capsys):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr(Daemon, "stop_on_signals", Daemon.stop)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["play", "--port", str(port)]) == 2
        [line] = capsys.readouterr().err.splitlines()
        assert f"port {port}" in line
        # The test may not take the real default port, so the busy one is made the default.
        monkeypatch.setattr(play, "Web", lambda: Web(port=port))
        assert main(["play", "--set", f"web.port={port}"]) == 0
    [address] = eventually(lambda: opened)
    assert address in capsys.readouterr().out
    assert f":{port}/" not in address
