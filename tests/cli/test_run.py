"""`pegboard run` off a Pi. On mock pins it is tested in tests/daemon."""

import subprocess
import sys

from pegboard.cli.main import main
from pegboard.devices import pi


def test_off_a_pi_it_points_to_play_and_leaves_nothing_behind(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(pi, "DEVICES", tmp_path)
    assert main(["run", "--data", str(tmp_path / "games")]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert "GPIO" in line
    assert "pegboard play" in line
    assert list(tmp_path.iterdir()) == []


def test_a_bad_setting_is_named_first(capsys):
    assert main(["run", "--set", "display.driver=ssd1390"]) == 2
    assert "ssd1309" in capsys.readouterr().err


def test_nothing_heavy_is_imported_for_the_first_key_a_checked_hand_or_the_page():
    script = """
import sys, pegboard.cli.main, pegboard.cli.run
print(*sys.modules)
pegboard.cli.main.main(["keys"])
print(*sys.modules)
import pegboard.web.server
print(*sys.modules)
"""
    keys = "P1 1 P1 OK 9 P2 5 4 6 9 K"
    printed = subprocess.check_output([sys.executable, "-c", script], input=keys, text=True)
    at_first, *_screen, in_play, with_page = map(str.split, printed.splitlines())
    assert "pegboard.service.daemon" in at_first
    assert {"aiohttp", "numpy", "rich", "mpremote", "pegboard.mock"}.isdisjoint(at_first)
    assert "Right!" in printed
    assert [name for name in in_play if ".sight" in name or "pegboard.camera" in name] == []
    assert {"numpy", "rich"}.isdisjoint(with_page)
