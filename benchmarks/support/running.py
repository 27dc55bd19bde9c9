"""`pegboard run` as a process on mock pins, with its page on. Linux only."""

import re
import time
from importlib import import_module
from pathlib import Path
from typing import Any

# By name, so that mypy does not follow it into the tests, which carry no types.
_Rigged = import_module("tests.support.rigged").Rigged


def start(folder: Path, *arguments: str, **environment: str) -> Any:
    """Returns a `tests.support.rigged.Rigged`, once it takes keys."""
    settings = folder / "defaults.toml"
    settings.touch()
    return _Rigged(folder, "--config", settings, "--set", "web.port=0", *arguments, **environment)


def page_address(board: Any) -> str:
    for _attempt in range(600):
        if found := re.search(r"http://[\d.]+:\d+", "\n".join(board.log)):
            return found[0]
        time.sleep(0.05)
    raise RuntimeError(f"The page never came up: {board.log}")


def from_proc(pid: int | None, file: str, field: str) -> int:
    lines = Path(f"/proc/{pid}/{file}").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(f"{field}:"))


def resident_mb(pid: int | None, *, peak: bool = False) -> float:
    return from_proc(pid, "status", "VmHWM" if peak else "VmRSS") / 1024
