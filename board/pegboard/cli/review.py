"""A game's review, as `pegboard history ID` prints it."""

from rich.console import Console

from pegboard.cli.reports import table
from pegboard.common.i18n import _, decimal
from pegboard.games.cribbage.review.record import face_of
from pegboard.games.cribbage.review.report import DecisionShown, ReviewShown
from pegboard.games.cribbage.review.words import named, signed
from pegboard.store.stats.per_player import NO_FIGURE


def show_review(out: Console, review: object, against_board: bool) -> None:
    assert isinstance(review, ReviewShown)
    out.print(review.headline, style="bold")
    for line in review.unknown:
        out.print(line, style="dim")
    rows = [
        (
            side.label,
            *(NO_FIGURE if it is None else decimal(it) for it in (side.throws, side.pegging, side.counting)),
            NO_FIGURE if side.luck is None else signed(side.luck),
        )
        for side in review.sides
    ]
    out.print()
    out.print(table((_("Points given away"), _("Throws"), _("Pegging"), _("Counting"), _("Luck")), rows))
    for side in review.sides[: 1 if against_board else 2]:
        if side.worst:
            out.print("\n" + _("What cost {name} most").format(name=side.label), style="bold")
        for number, decision in enumerate(side.worst, 1):
            out.print(f"{number}. {decision.position}\n   {_cards(decision)}")
            out.print(f"   {decision.choice} {decision.why}")
            out.print(f"   {decision.cost}", style="dim")
    out.print()


def _cards(decision: DecisionShown) -> str:
    starter = [decision.starter] if decision.starter else []
    groups = (_("Cards"), decision.cards), (_("Starter"), starter), (_("Laid so far"), decision.laid)
    return "   ".join(f"{label} {named(map(face_of, codes))}" for label, codes in groups if codes)
