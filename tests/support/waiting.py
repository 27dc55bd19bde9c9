"""Waiting for another thread or process."""

import time
from pathlib import Path


def eventually(check, seconds=30):
    """What `check()` returns, once that is true."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.01)
    return result


def alive(pid):
    """Whether that process runs, on Linux. One that only waits to be reaped does not."""
    try:
        return Path(f"/proc/{int(pid)}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False
