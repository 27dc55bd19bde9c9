"""`pegboard doctor`: test the wiring, part by part."""

from collections.abc import Iterator
from contextlib import closing
from textwrap import fill, indent
from typing import Any

import click
from msgspec.structs import asdict

from pegboard.cli.options import Setup, echo_json, json_option, with_setup
from pegboard.common.findings import Finding, part_name, status_names
from pegboard.common.i18n import _, ngettext, speaking
from pegboard.common.records import Chosen
from pegboard.devices.pi import Pi
from pegboard.devices.sensing import ok
from pegboard.devices.trouble import Trouble
from pegboard.doctor.checkup import Builder, Checkup
from pegboard.doctor.parts import PARTS, examine
from pegboard.doctor.rehearsal import FAULTS, MockBuilder, miswired
from pegboard.games.registry import REPORTS
from pegboard.settings.change import flattened
from pegboard.store.journal import Journal

FOUND_A_FAULT = 1
_COLOURS = {"ok": "green", "fault": "red", "skipped": "yellow"}


@click.command(epilog="\b\nFaults:\n" + indent(fill(" ".join(FAULTS), break_on_hyphens=False), "  "))
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS), case_sensitive=False), metavar="[PART]...")
@click.option("--mock", is_flag=True, help="Rehearse on the mock board. It keeps nothing without --data.")
@click.option(
    "--fault",
    "faults",
    multiple=True,
    type=click.Choice(FAULTS, case_sensitive=False),
    metavar="NAME",
    help="Rehearse with this fault in the mock board. Repeatable.",
)
@json_option
@with_setup
def doctor(setup: Setup, parts: tuple[str, ...], mock: bool, faults: tuple[str, ...], as_json: bool) -> int:
    """Test the wiring, part by part.

    A PART is system, screen, keys, buzzer, track, speaker or camera. With none, all that the board has are
    tested. It asks what you see and hear, gives the likely cause and cure of each fault, and saves the pad's
    key map and the strips' colour order. The exit code is 1 if it found a fault.

    \b
    Examples:
      pegboard doctor
      pegboard doctor system screen keys buzzer
      pegboard doctor --mock --fault dead-row --fault no-pico
    """
    mock = mock or bool(faults)
    setup.check()
    # A rehearsal must not teach the real board anything.
    with closing(Journal.open(setup.data if mock else setup.folder, REPORTS)) as journal:
        settings = setup.settings(journal.choices())
        hardware = miswired(settings, faults) if mock else Pi()
        builder = Builder() if isinstance(hardware, Pi) else MockBuilder(hardware)
        report: list[dict[str, Any]] = []
        saved: dict[str, Any] = {}
        fitted = [name for name in PARTS if name != "camera" or settings.camera.on]
        with closing(hardware), speaking("en" if as_json else settings.language):
            for part in (name for name in PARTS if name in (parts or fitted)):
                if not as_json:
                    click.secho(part_name(part), bold=True)
                for finding in _visit(part, Checkup(hardware, settings, builder), setup, journal, saved):
                    if finding.fault and any(finding.text == earlier["text"] for earlier in report):
                        finding = Finding("skipped", _("The fault above must be mended first."))
                    report.append({"part": part, **asdict(finding)})
                    if not as_json:
                        _print(finding)
            statuses = [finding["status"] for finding in report]
            if as_json:
                echo_json({"ok": "fault" not in statuses, "findings": report, "saved": saved})
            else:
                click.echo("\n" + _summary(statuses))
    return FOUND_A_FAULT if "fault" in statuses else 0


def _visit(
    part: str, checkup: Checkup, setup: Setup, journal: Journal, saved: dict[str, Any]
) -> Iterator[Finding]:
    """Each part saves what it learnt as it ends, so Ctrl-C in a later one loses nothing."""
    yield from examine(part, checkup)
    # Compare with the settings that the service will have, which leave out this command's --set flags.
    usual = flattened(setup._replace(flags=()).settings(journal.choices()))
    news = {name: value for name, value in checkup.learnt.items() if value != usual[name]}
    if not news:
        return
    if journal.append([Chosen(name, value) for name, value in news.items()]):
        saved.update(news)
        yield ok(_("Learnt and saved: {names}.").format(names=", ".join(news)))
    else:
        yield Trouble("not-saved", folder=setup.folder).finding()


def _print(finding: Finding) -> None:
    labels = status_names()
    width = max(map(len, labels.values()))
    label = click.style(labels[finding.status].ljust(width), fg=_COLOURS[finding.status])
    click.echo(f"  {label} {finding.text}")
    if finding.cure:
        click.echo(f"  {'':{width}} {finding.cure}")


def _summary(statuses: list[str]) -> str:
    if count := statuses.count("fault"):
        return ngettext(
            "{count} fault. Switch off before you touch a wire, then test that part again.",
            "{count} faults. Switch off before you touch a wire, then test those parts again.",
            count,
        ).format(count=count)
    if "skipped" in statuses:
        return _("No fault was found, but some checks were skipped.")
    return _("No fault was found.")
