"""Another process on pipes: the reader, or a camera's own program. Nothing waits on one that has hung."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import TypeVar

T = TypeVar("T")


class Program:
    """A `leader` has its own group, so that what it starts ends with it, and no Ctrl-C reaches it."""

    def __init__(self, command: list[str], *, leader: bool = False) -> None:
        pipe = subprocess.PIPE
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=leader)
        assert process.stdin
        assert process.stdout
        self.pid, self.input, self.output = process.pid, process.stdin, process.stdout
        self._process, self._leader = process, leader
        self._last_words = ""
        self._listener = threading.Thread(target=self._listen, name="camera errors", daemon=True)
        self._listener.start()

    def watched(self, items: Iterable[T], first_wait: float, patience: float) -> Iterator[T]:
        """What is read from its output. If one takes too long to come, the program is killed."""
        signs: SimpleQueue[float] = SimpleQueue()
        threading.Thread(target=self._guard, args=(signs, first_wait), daemon=True).start()
        for item in items:
            signs.put(patience)
            yield item
        signs.put(0)

    def kill(self) -> None:
        if self._leader and self._process.returncode is None and sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)
        else:
            self._process.kill()

    def end(self) -> str:
        """Returns the last line of its errors."""
        self.kill()
        self._process.wait()
        self.output.close()
        self._listener.join(1)
        return self._last_words

    def _guard(self, signs: SimpleQueue[float], wait: float) -> None:
        try:
            while wait:
                wait = signs.get(timeout=wait)
        except Empty:
            self.kill()

    def _listen(self) -> None:
        assert self._process.stderr
        with self._process.stderr as pipe:
            for line in pipe:
                # v4l2-ctl writes a "<" for each frame.
                if line.strip() and not line.startswith(b"<"):
                    self._last_words = line.decode(errors="replace").strip()
