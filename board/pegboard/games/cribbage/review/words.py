"""A review in words, for the terminal and the page alike."""

from collections.abc import Iterable, Iterator, Sequence

from pegboard.common.i18n import _, decimal, ngettext, pgettext, rank_name
from pegboard.table.screen.text import SUIT_SIGNS
from pegboard_engine.analysis.review import Decision, Face, Kind, Reason, Review
from pegboard_engine.cribbage.rules import Rules


def named(faces: Iterable[Face]) -> str:
    return " ".join(
        rank_name(face) if isinstance(face, int) else rank_name(face.rank) + SUIT_SIGNS[face.suit]
        for face in faces
    )


def signed(points: float) -> str:
    return f"{round(points):+}".replace("-", "−") if round(points) else "0"


def headline(review: Review, name: str | None) -> str:
    """The margin and its parts, the loser's costliest first.

    With no name, it speaks to the person who played the board.
    """
    kinds: dict[Kind, str] = {
        "throws": _("throws {points}"),
        "pegging": _("pegging {points}"),
        "counting": _("counting {points}"),
    }
    parts = [kinds[kind].format(points=signed(getattr(review, kind))) for kind in review.causes]
    rest = _("cards {points}") if len(parts) == len(kinds) else _("cards and the unknown {points}")
    if review.margin > 0:
        text = _("{name} won by {margin}: {parts}") if name else _("Won by {margin}: {parts}")
    elif review.margin < 0:
        text = _("{name} lost by {margin}: {parts}") if name else _("Lost by {margin}: {parts}")
    else:
        text = _("{name} ended level: {parts}") if name else _("Ended level: {parts}")
    parts.append(rest.format(points=signed(review.cards)))
    return text.format(name=name, margin=abs(review.margin), parts=", ".join(parts))


def unknown(review: Review, rules: Rules, numbers: Sequence[int | None]) -> Iterator[str]:
    """What the review could not know."""
    if rules.variant != "six-card":
        yield _("In five-card cribbage only the counting is judged.")
    else:
        if review.throws is None:
            yield _("The board never saw who threw what, so a poor throw passes for poor cards.")
        played = max(side.judged["pegging"] for side in review.sides)
        if not played:
            yield _("The cards of the play were not keyed or seen, so the pegging is not judged.")
        # The game may have ended at the cut.
        elif played < review.deals - 1:
            text = _("The pegging is judged in {judged} of the {deals} deals: the rest were not seen whole.")
            yield text.format(judged=played, deals=review.deals)
    if review.counting is None:
        yield _("No count was checked, so the counting is not judged.")
    elif None in numbers:
        yield _("Points were pegged on trust, so only the counts that were checked are judged.")
    elif (counted := min(side.judged["counting"] for side in review.sides)) < review.deals - 1:
        text = _("Both players' counts were checked in only {judged} of the {deals} deals.")
        yield text.format(judged=counted, deals=review.deals)
    if any(rules.head_start):
        yield _("The head start is counted with the cards.")


def position(decision: Decision, deal: int | None) -> str:
    if deal is None:
        return _("A checked count")
    text = _("Deal {deal}, not dealer, at {scores}")
    if decision.dealer:
        text = _("Deal {deal}, as dealer, at {scores}")
    return text.format(deal=deal, scores="{}–{}".format(*decision.scores))


def choice(decision: Decision) -> str:
    """What was done, and what was better."""
    if decision.kind == "throws":
        text = _("Threw {chosen}. Better: {better}.")
    elif decision.kind == "pegging" and decision.count:
        text = _("Laid {chosen} on a count of {count}. Better: {better}.")
    elif decision.kind == "pegging":
        text = _("Led {chosen}. Better: {better}.")
    elif decision.pegged == decision.due:
        text = _("Claimed too much: it made {due}.")
    elif decision.part == "play":
        text = _("Pegged {pegged} for a card that made {due}.")
    elif decision.part == "crib":
        text = _("Pegged {pegged} for a crib of {due}.")
    else:
        text = _("Pegged {pegged} for a hand of {due}.")
    cards = {"chosen": named(decision.chosen), "better": named(decision.better)}
    return text.format(**cards, count=decision.count, pegged=decision.pegged, due=decision.due)


def why(decision: Decision) -> str:
    points = round(decision.figure)
    texts = {
        Reason.BETTER_HAND: _("That keeps a hand worth {mean} more, on average."),
        Reason.BETTER_CRIB: _("That makes your crib worth {mean} more, on average."),
        Reason.SAFER_CRIB: _("That makes their crib worth {mean} less, on average."),
        Reason.BETTER_PEGGING: _("The cards that it leaves do better in the play, by {mean} on average."),
        Reason.WINS_NOW: _("It pegs {points}, and wins the game."),
        Reason.PEGS_MORE: _("It pegs {points} more at once."),
        Reason.SAFER_CARD: _("The {chosen} let them peg up to {points}, with any of these: {answers}."),
        Reason.SUITS_THE_SCORE: _("It makes no more points, but wins more often from this score."),
        Reason.COUNTED_SHORT: ngettext("{points} point was missed.", "{points} points were missed.", points),
        Reason.MUGGINS: _("They took {points} for the wrong count."),
    }
    fields = {"chosen": named(decision.chosen), "answers": named(decision.answers)}
    return texts[decision.reason].format(**fields, mean=decimal(decision.figure), points=points)


def cost(decision: Decision) -> str:
    points = decimal(decision.points, 0 if decision.kind == "counting" else 1)
    if not decision.chance or decision.chance < 0.0005:
        return pgettext("what a decision cost", "Points lost: {points}").format(points=points)
    text = _("Points lost: {points}. Chance of winning lost: {chance}%")
    return text.format(points=points, chance=decimal(100 * decision.chance))
