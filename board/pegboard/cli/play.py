"""`pegboard play`: the whole board on mock hardware, in a browser."""

import socket
import threading
import webbrowser
from contextlib import closing

import click

from pegboard.cli.options import Setup, with_setup
from pegboard.common.i18n import _, speaking
from pegboard.common.logs import start_logging
from pegboard.games.registry import REPORTS
from pegboard.mock.rig import MockRig
from pegboard.service.daemon import Daemon
from pegboard.settings.change import changed
from pegboard.settings.schema import Web
from pegboard.store.journal import Journal
from pegboard.web.server import WebServer


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Serve the page on this port. 0 picks a free one.  [default: 8121, or a free one if that is busy]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@with_setup
def play(setup: Setup, port: int | None, no_browser: bool) -> None:
    """Play on a virtual board, in the browser.

    It needs no Pi: mock hardware stands under the code that a real board runs. Games are kept, so you can
    stop with Ctrl-C and carry on later.

    \b
    Examples:
      pegboard play
      pegboard play --set cribbage.players=3 --set language=fr
      pegboard play --port 0 --no-browser --data ./games
    """
    start_logging()
    setup.check()
    with Journal.open(setup.folder, REPORTS) as journal:
        settings = setup.settings(journal.choices())
        if port is None:
            # A port that was asked for by name is never swapped for another.
            usual = settings.web.port == Web().port
            port = 0 if usual and _is_busy(settings.web.port) else settings.web.port
        settings = changed(settings, {"web.port": port})
        with closing(Daemon(settings, journal, MockRig)) as daemon:
            daemon.stop_on_signals()
            address = WebServer(daemon).url
            with speaking(settings.language):
                click.echo(_("The board is at {address}").format(address=address))
                click.echo(_("Press Ctrl-C to stop it."))
            if not no_browser:
                # Some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            daemon.run()


def _is_busy(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return True
    return False
