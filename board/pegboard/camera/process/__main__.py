"""Started by `pegboard.camera.Camera`, and spoken to through standard input and output."""

import os
import sys
import threading

from pegboard.camera.messages import receive

NICENESS = 10


def _end(failure: threading.ExceptHookArgs) -> None:
    """A process that has lost a thread would seem alive and see nothing. The daemon starts another."""
    print(repr(failure.exc_value), file=sys.stderr, flush=True)
    os._exit(1)


if __name__ == "__main__":
    # Whatever a library prints must not get in among the messages.
    outward = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    if sys.platform != "win32":
        os.nice(NICENESS)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    threading.excepthook = _end
    from pegboard.camera.process.serve import Server

    # Not sys.stdin, whose lock a waiting thread would hold as the interpreter ends.
    messages = receive(os.fdopen(os.dup(sys.stdin.fileno()), "rb"))
    _kind, source, patience, speed = next(messages)
    Server(outward, source, patience, speed).run(messages)
