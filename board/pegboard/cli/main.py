"""The `pegboard` command: finds the subcommand, and turns every error into one line."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from pegboard.common.errors import PegboardError
from pegboard_engine import EngineError

BAD_INPUT = 2

# Each is imported only when asked for, so the daemon never pays for rich.
COMMANDS = {
    "play": "play:play",
    "run": "run:run",
    "keys": "keys:keys",
    "score": "score:score",
    "peg": "score:peg",
    "discard": "coach:discard",
    "odds": "coach:odds",
    "trick": "trick:trick",
    "see": "see:see",
    "history": "history:history",
    "stats": "stats:stats",
    "export": "export:export",
    "import": "restore:import_",
    "doctor": "doctor:doctor",
    "flash": "flash:flash",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, name = COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"pegboard.cli.{module}"), name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            # The reader has gone, as with `| head`. Click would exit 1, which means a wrong claim here.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0


@click.group(
    cls=Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="pegboard")
@click.pass_context
def pegboard(context: click.Context) -> None:
    """An electronic cribbage board that checks every claim.

    \b
    Examples:
      pegboard play
      pegboard score 5H 5C 5S JD --starter 5D
      echo "P1 2 P2 1 P1 OK 8 P2 5 4 6 9 K" | pegboard keys
    """
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def fail(message: str) -> int:
    """Says it on one line, and gives the exit code."""
    click.echo(f"pegboard: {' '.join(message.splitlines())}", err=True)
    return BAD_INPUT


def main(arguments: Sequence[str] | None = None) -> int:
    if sys.stdout is None:
        return fail("Standard output is closed: send it to a file or a pipe.")
    for stream in (sys.stdout, sys.stderr):
        # A name or a suit sign must not crash a console that lacks it.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        code = pegboard.main(arguments, prog_name="pegboard", standalone_mode=False)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "pegboard"
        return fail(f"{error.format_message()} See `{command} --help`.")
    except (PegboardError, EngineError) as error:
        return fail(str(error))
    except click.Abort:
        raise KeyboardInterrupt from None
    except OSError as error:
        return fail(f"{error.filename or 'The output'}: {error.strerror or error}. Check it, and try again.")
    return code if isinstance(code, int) else 0
