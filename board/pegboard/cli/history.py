"""`pegboard history`: past games, and how one of them went."""

from functools import partial
from sqlite3 import Connection

import click
from rich.table import Table
from rich.text import Text

from pegboard.cli.options import Setup, json_option, with_setup
from pegboard.cli.reports import console, report, table
from pegboard.common import records
from pegboard.common.card_text import Face, read_faces, shown
from pegboard.common.i18n import _, percent, pgettext
from pegboard.common.sheet import SheetRow
from pegboard.games.registry import REPORTS
from pegboard.store import games
from pegboard.store import history as stored
from pegboard.store.course import Course, DealShown
from pegboard.store.history import Summary
from pegboard.store.labels import local_time, seat_label
from pegboard_engine.cards import read_face

_ALL = 10**9
_BAR = 20


@click.command()
@click.argument("game_id", metavar="[ID]", required=False)
@click.option(
    "--limit",
    type=click.IntRange(1, _ALL),
    metavar="N",
    help=f"List the newest N games. Without it, {stored.PAGE}, or all with --json.",
)
@json_option
@with_setup
def history(setup: Setup, game_id: str | None, limit: int | None, as_json: bool) -> None:
    """List the games that have ended, newest first. With an ID, show how that game went.

    \b
    Examples:
      pegboard history
      pegboard history --limit 100
      pegboard history 6f1c02ab
      pegboard history --json
    """

    def listed(db: Connection) -> stored.Page:
        games.check_index(db)
        return stored.page(db, REPORTS, limit or (_ALL if as_json else stored.PAGE))

    if game_id is None:
        report(setup, as_json, listed, lambda page: records.as_json({"games": page.games}), _show_list)
    else:
        find = partial(stored.one_game, reports=REPORTS, game_id=game_id)
        report(setup, as_json, find, lambda game: records.as_json(*game), lambda game: _show_game(*game))


def _show_list(page: stored.Page) -> None:
    out = console()
    if not page.games:
        out.print(_("No game has ended yet. Play one to its end, and it will be here."))
        return
    rows = [(Text(_short(game.id), "dim"), _when(game), game.title, _result(game)) for game in page.games]
    out.print(table((_("ID"), _("Ended"), _("Game"), _("Result")), rows, left=4))
    if page.next:
        more = f"pegboard history --limit {5 * len(rows)}"
        out.print("\n" + _("For older games: {command}").format(command=more), style="dim")


def _when(game: Summary) -> str:
    return local_time(game.ended, "%Y-%m-%d") if game.result_only else local_time(game.ended)


def _short(game_id: str) -> str:
    # A game that went on differently on two boards differs from its twin only at the end.
    return game_id if "." in game_id else game_id[:8]


def _result(game: Summary) -> Text:
    def side(number: int) -> Text:
        score = _("out") if number in game.out else game.scores[number - 1]
        return Text(f"{game.sides[number - 1].label} {score}", "bold" if number in game.winners else "")

    text = Text(", ").join(map(side, game.ranking))
    remarks = [
        _("Lowball").lower() if game.rules.get("lowball") else "",
        ("", _("skunk"), _("double skunk"), _("triple skunk"))[game.skunk],
        _("ended early") if game.ended_early else "",
        _("struck") if game.struck else "",
    ]
    if any(remarks):
        text.append(f" ({', '.join(filter(None, remarks))})", "yellow")
    return text


def _show_game(game: Summary, course: Course) -> None:
    out = console()
    out.print(f"{game.title}, {_when(game)}")
    out.print(_result(game), end="\n\n")
    if course.review:
        from pegboard.cli.review import show_review

        show_review(out, course.review, against_board=bool(game.board))
    if course.no_review:
        out.print(course.no_review, style="dim", end="\n" if game.result_only else "\n\n")
    if game.result_only:
        return
    if course.sheet is not None:
        out.print(_sheet(game, course.sheet))
        out.print("\n" + _("The score after each round, with (tricks taken / tricks bid)."), style="dim")
    else:
        out.print(_odds(game, course) if course.odds else _race(game, course))
    if any(deal.hands for deal in course.deals):
        out.print("\n" + _("The hands"), style="bold")
        out.print(_hands(game, course.deals))


def _labels(game: Summary) -> list[str]:
    return [side.label for side in game.sides]


def _odds(game: Summary, course: Course) -> Table:
    labels = _labels(game)
    rows = []
    for odds in course.odds:
        dealer = labels[odds.dealer - 1] if odds.dealer and odds.dealer <= 2 else ""
        bar = f"{percent(odds.win[0])} {'█' * round(_BAR * odds.win[0]):░<{_BAR}}"
        rows.append((odds.deal or _("End"), dealer, *course.race[odds.point].scores, bar))
    chance = _("Chance that {name} wins").format(name=labels[0])
    return table((_("Before deal"), _("Dealer"), *labels, chance), rows, left=2)


def _race(game: Summary, course: Course) -> Table:
    points = course.race[1:]
    if points and all(point.deal for point in points):
        header, scores = _("After deal"), {point.deal or 0: point.scores for point in points}
    else:
        header, scores = _("Entry"), {index: point.scores for index, point in enumerate(points, 1)}
    return table((header, *_labels(game)), [(index, *row) for index, row in scores.items()])


def _sheet(game: Summary, sheet: list[SheetRow]) -> Table:
    def cell(row: SheetRow, seat: int) -> Text:
        bid, took, score = row.bids[seat], row.tricks[seat], _("out") if row.out[seat] else row.scores[seat]
        if row.moved:
            return Text(f"{score} ({row.moved[seat]:+d})" if row.moved[seat] else "")
        return Text("" if bid is None else f"{score} ({took}/{bid})", "green" if took == bid else "")

    seats = range(len(game.names))
    rows = [(row.round or _("Moved"), row.cards or "", *(cell(row, seat) for seat in seats)) for row in sheet]
    return table((_("Round"), _("Cards"), *_labels(game)), rows, left=0)


def _hands(game: Summary, deals: list[DealShown]) -> Table:
    def holder(seat: int) -> str:
        alone = (side.label for side in game.sides if side.seats == [seat])
        return next(alone, seat_label("".join(game.names[seat - 1 : seat]), seat))

    rows = [
        (
            deal.deal,
            holder(hand.seat),
            shown(read_faces(deal.starter or "")),
            shown(Face(*read_face(card)) for card in hand.cards),
            _("Crib") if hand.crib else _("Hand"),
            hand.points,
            "" if hand.claimed is None or hand.claimed == hand.points else hand.claimed,
        )
        for deal in deals
        for hand in deal.hands
    ]
    headers = pgettext("heading", "Deal"), "", _("Starter"), _("Cards"), "", _("Points"), _("Claimed")
    return table(headers, rows, left=5)
