"""The coach's commands: `pegboard discard` and `pegboard odds`."""

import functools
import sys
import textwrap
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import click

from pegboard.cli.options import echo_json, with_settings
from pegboard.common.card_text import has_no_suits, read_faces, shown
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _, decimal, percent, pgettext
from pegboard.games.cribbage.coach.written_cards import (
    experts_throws,
    rank_throws,
    suits_field,
    throw_as_json,
)
from pegboard.settings.schema import Settings
from pegboard_engine import Card
from pegboard_engine.analysis import Discard, win_chance
from pegboard_engine.cribbage.rules import Rules

if TYPE_CHECKING:
    from pegboard_engine.analysis.expert import ExpertDiscard

WIDTH = 80
GAP = "  "
CARD_COLUMNS, PEGGING_COLUMN = 2, 4
MARKS, PLAIN_MARKS = "·━●", ".=o"
"""What the chart draws below a keep's least, from its least to its most, and at its mean."""
Scores = tuple[int, int]


def with_side(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command exactly one of `--dealer` and `--pone`, as its argument `dealer`."""

    @click.option("--dealer", is_flag=True, help="The deal and the crib are yours, or your partner's.")
    @click.option("--pone", is_flag=True, help="The deal and the crib are an opponent's.")
    @functools.wraps(command)
    def with_flags(dealer: bool, pone: bool, **others: Any) -> Any:
        if dealer == pone:
            fault = "Both --dealer and --pone are given" if dealer else "Neither --dealer nor --pone is given"
            raise PegboardError(f"{fault}: use --dealer if the crib is yours, and --pone if it is not.")
        return command(dealer=dealer, **others)

    return with_flags


@click.command()
@click.argument("cards", nargs=-1, required=True)
@with_side
@click.option("--expert", is_flag=True, help="Count the pegging, and the crib that a good player leaves.")
@click.option(
    "--score",
    type=(int, int),
    metavar="MINE THEIRS",
    help="Have the expert rank by your chance of winning from this score.",
)
@with_settings
def discard(
    cards: Sequence[str], dealer: bool, expert: bool, score: Scores | None, as_json: bool, settings: Settings
) -> None:
    """Rank every throw to the crib, exactly.

    Give all the cards that you were dealt: six for two players, and five for three, for four or in
    five-card cribbage. What the others throw is taken as random, and pegging is not counted,
    unless you ask the expert, who knows six-card cribbage for two.

    \b
    Examples:
      pegboard discard 5H 5C 6D 7S JH KC --dealer
      pegboard discard AS 2S 7S 8D 9S QH --pone --json
      pegboard discard 4C 5D 6H JS KS --pone --set cribbage.players=3
      pegboard discard 2C 5D 6H 8S 9C QD --dealer --expert
      pegboard discard 2C 5D 6H 8S 9C QD --dealer --score 119 113
    """
    rules, dealt = settings.rules_of(Rules), read_faces(" ".join(cards))
    asks_expert = expert or score is not None
    _check_deal(len(dealt), rules, asks_expert)
    options: Sequence[Discard[Card]]
    if asks_expert:
        options = ranked = experts_throws(dealt, dealer=dealer, scores=score, target=rules.goal)
        table, notes = _expert_table(ranked), _expert_notes(dealer, score, rules.goal)
    else:
        options = rank_throws(dealt, dealer=dealer, players=rules.players, variant=rules.variant)
        table, notes = _charted_table(options), _notes(dealer)
    if as_json:
        echo_json({"options": list(map(throw_as_json, options))} | suits_field(has_no_suits(dealt)))
        return
    if has_no_suits(dealt):
        notes.append(_("Suits were left out, so flushes are not counted."))
    advice, best = _("Throw {discard} and keep {keep}."), options[0]
    click.secho(advice.format(discard=shown(best.discard), keep=shown(best.keep)), bold=True)
    click.echo("\n".join(["", *table, "", *(textwrap.fill(note, WIDTH) for note in notes)]))


def _check_deal(size: int, rules: Rules, asks_expert: bool) -> None:
    if not rules.has_coach:
        cure = "cribbage.lowball=false" if rules.lowball else "cribbage.players=4"
        raise PegboardError(f"The coach does not know lowball, or cribbage for six: add --set {cure}.")
    if asks_expert and not rules.has_odds():
        cure = "cribbage.variant=six-card" if rules.players == 2 else "cribbage.players=2"
        raise PegboardError(
            "The expert knows only six-card cribbage for two: "
            f"leave out --expert and --score, or add --set {cure}."
        )
    if size != rules.dealt:
        cure = "give the cards that you were dealt"
        if size in (5, 6):
            cure += ", or choose the game with --set cribbage.players or cribbage.variant"
        raise PegboardError(f"A deal in {rules.name} is {rules.dealt} cards, not {size}: {cure}.")


def _notes(dealer: bool) -> list[str]:
    if dealer:
        total = _("The crib is yours, so the total is the hand plus the crib.")
    else:
        total = _("The crib is not yours, so the total is the hand less the crib.")
    chart = _("The chart runs from the least to the most that the hand can make; {mark} is its mean.")
    others = _("What the others throw is taken as random, and pegging is not counted.")
    return [total, chart.format(mark=_marks()[-1]), others]


def _expert_notes(dealer: bool, score: Scores | None, target: int) -> list[str]:
    if dealer:
        total = _("The crib is yours, so the total is the hand plus the crib plus the pegging.")
    else:
        total = _("The crib is not yours, so the total is the hand less the crib, plus the pegging.")
    notes = [total, _("Pegging is what you peg less what they peg. They are taken to throw well.")]
    if score:
        text = _(
            "The order is by your chance of winning, with {mine} to their {theirs} in a game to {target}."
        )
        notes.append(text.format(mine=score[0], theirs=score[1], target=target))
    return notes


def _columns(options: Sequence[Discard[Card]]) -> list[list[str]]:
    return [
        [pgettext("column", "Throw"), *(shown(each.discard) for each in options)],
        [pgettext("column", "Keep"), *(shown(each.keep) for each in options)],
        [pgettext("column", "Hand"), *(decimal(each.hand, 2) for each in options)],
        [pgettext("column", "Crib"), *(decimal(each.crib, 2) for each in options)],
        [pgettext("column", "Total"), *(decimal(each.total, 2) for each in options)],
        [pgettext("column", "Range"), *(f"{each.least}-{each.most}" for each in options)],
    ]


def _lines(columns: list[list[str]]) -> list[str]:
    padded = []
    for number, column in enumerate(columns):
        pad, width = str.ljust if number < CARD_COLUMNS else str.rjust, max(map(len, column))
        padded.append([pad(cell, width) for cell in column])
    return [GAP.join(row) for row in zip(*padded, strict=True)]


def _expert_table(options: "Sequence[ExpertDiscard[Card]]") -> list[str]:
    """It has no room for the chart."""
    columns, pegging = _columns(options), [decimal(each.pegging, 2) for each in options]
    columns.insert(PEGGING_COLUMN, [pgettext("column", "Pegging"), *pegging])
    # An estimate cannot show that a game is over, so the report never says 0 or 100.
    if wins := [min(max(100 * each.win, 0.1), 99.9) for each in options if each.win is not None]:
        columns.append([pgettext("column", "Win"), *(_("{number}%").format(number=decimal(n)) for n in wins)])
    return _lines(columns)


def _charted_table(options: Sequence[Discard[Card]]) -> list[str]:
    """The chart has one character for each `step` points, from 0."""
    lines, most = _lines(_columns(options)), max(option.most for option in options)
    step = 1 if len(lines[0] + GAP) + most + 2 <= WIDTH else 2
    chart = ["".join(f"{points:<5}" for points in range(0, most + 1, 5 * step)).rstrip()]
    below, within, mean = list(_marks())
    for option in options:
        bar = list((below * (option.least // step)).ljust(option.most // step + 1, within))
        bar[round(option.hand) // step] = mean
        chart.append("".join(bar))
    return [GAP.join(parts) for parts in zip(lines, chart, strict=True)]


def _marks() -> str:
    try:
        MARKS.encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return PLAIN_MARKS
    return MARKS


# Unknown options pass as arguments, so that -5 is refused as a score and not as a flag.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("mine", type=int)
@click.argument("theirs", type=int)
@with_side
@with_settings
def odds(mine: int, theirs: int, dealer: bool, as_json: bool, settings: Settings) -> None:
    """Give your chance of winning a two-player game.

    MINE and THEIRS are the scores at the start of a deal. The game is to cribbage.target.

    \b
    Examples:
      pegboard odds 0 0 --dealer
      pegboard odds 108 113 --pone --json
      pegboard odds 40 45 --dealer --set cribbage.target=61
    """
    rules = settings.rules_of(Rules)
    if not rules.has_odds():
        raise PegboardError(f"The odds are {_no_odds(rules)}.")
    chance = win_chance(mine, theirs, dealer=dealer, target=rules.goal)
    if as_json:
        echo_json({"win": chance})
        return
    if dealer:
        position = _("You have {mine} to their {theirs} in a game to {target}, and it is your deal.")
    else:
        position = _("You have {mine} to their {theirs} in a game to {target}, and it is their deal.")
    click.echo(position.format(mine=mine, theirs=theirs, target=rules.goal))
    click.secho(_("Your chance of winning: {chance}").format(chance=_percent(chance)), bold=True)
    click.echo(_("That is before the cards are dealt, if you both play sensibly."))


def _no_odds(rules: Rules) -> str:
    if rules.lowball:
        return "not for lowball: add --set cribbage.lowball=false"
    if rules.players != 2:
        return f"for two players, but cribbage.players = {rules.players}: add --set cribbage.players=2"
    variant = f'cribbage.variant = "{rules.variant}"'
    return f"for six-card cribbage, but {variant}: add --set cribbage.variant=six-card"


def _percent(chance: float) -> str:
    # A simulation cannot show that a game is over, so the report never says 0 or 100.
    if chance > 0.99:
        return _("over 99%")
    if chance < 0.01:
        return _("under 1%")
    return percent(chance)
