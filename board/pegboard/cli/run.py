"""`pegboard run`: the board itself, on a Pi."""

import logging
import threading
import time
from contextlib import closing
from functools import partial

import click

from pegboard.cli.options import Setup, with_setup
from pegboard.common.errors import PegboardError
from pegboard.common.logs import start_logging
from pegboard.devices.clock import Clock
from pegboard.devices.pi import Pi
from pegboard.devices.rig import Rig
from pegboard.games.registry import REPORTS
from pegboard.service.daemon import Daemon
from pegboard.service.upkeep import starting
from pegboard.store.journal import Journal

log = logging.getLogger(__name__)

_SERVE_AGAIN_AFTER = 30.0


@click.command()
@with_setup
def run(setup: Setup) -> None:
    """Run the board on a Raspberry Pi.

    The service starts this at power-on. It plays on without the screen, the Pico or the page, and takes each
    up when it appears. Ctrl-C or SIGTERM darkens the board and stops it.

    \b
    Examples:
      pegboard run
      pegboard run --set display.driver=sh1106 --set display.bus=i2c
    """
    start_logging()
    setup.check()
    with closing(Pi()) as pi, closing(Clock()) as clock:
        # Off a Pi this is where it stops, before it has made a folder for games.
        pi.open()
        busy = partial(starting, pi, setup.settings)
        with closing(Journal.open(setup.folder, REPORTS, clock, busy=busy)) as journal:
            settings = setup.settings(journal.choices())
            with closing(Daemon(settings, journal, partial(Rig, pi))) as daemon:
                daemon.stop_on_signals()
                daemon.look_after_machine(clock)
                if settings.web.on:
                    daemon.on_loop(threading.Thread(target=_serve, args=[daemon], daemon=True).start)
                daemon.look_for_cameras()
                daemon.run()


def _serve(daemon: Daemon) -> None:
    """Start the page once keys are being taken, as aiohttp takes seconds to import on a small Pi."""
    from pegboard.web.server import WebServer

    while not daemon.page:
        try:
            log.info("The page is at %s", WebServer(daemon).url)
        except PegboardError as error:
            log.error("Playing on without the page. %s", error)
            time.sleep(_SERVE_AGAIN_AFTER)
