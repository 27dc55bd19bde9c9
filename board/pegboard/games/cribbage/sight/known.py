"""What is sure of a deal, for history and statistics."""

from collections.abc import Sequence

from pegboard.games.cribbage.records.seen import SeenDeal, SeenHand
from pegboard.games.cribbage.sight.account import Account
from pegboard.games.cribbage.sight.sums import Lane, Part, parts_of
from pegboard_engine.cribbage.game import Game


def known(deal: int, found: Sequence[Account], lanes: Sequence[Lane], game: Game) -> SeenDeal:
    """What all these accounts agree on. `lanes` are the sums of the first, where it was pegged on trust."""
    first, *others = found
    sure = all(step.seen for step in first.play) and all(it.play == first.play for it in others)
    play = tuple(step.seen.code for step in first.play if step.seen and sure)
    claims = {part: points for lane in lanes for part, points in _claims(lane, first, game).items()}
    hands = tuple(
        SeenHand(part.seat + 1, tuple(map(str, part.cards)), part.crib, claims.get(part))
        for part in parts_of(first, game.rules)
        if part.crib or all({each.card for each in it.hand(part.seat)} == set(part.cards) for it in others)
    )
    pegging = tuple(lane.play for lane in lanes if sure and first.laying.turn is None)
    return SeenDeal(deal, first.dealer + 1, first.starter.code, play, hands, bool(lanes), pegging)


def _claims(lane: Lane, account: Account, game: Game) -> dict[Part, int]:
    """What was first pegged for each hand, where the sums show it."""
    pegged = sum(peg.points for peg in lane.pegs if not peg.put_right)
    if not account.crib:
        # The game ended first, so only the hands that were pegged in full were surely counted.
        firsts = ({it: it.points for it in lane.parts[: count + 1]} for count in range(len(lane.parts)))
        return next((it for it in firsts if pegged - lane.play == sum(it.values()) > 0), {})
    over_by = pegged - lane.due
    # A winner need count no further than the goal.
    wrong = lane.miscounted if over_by > 0 or lane.side != game.pegs.out else None
    claims = {part: part.points + over_by * (part == wrong) for part in lane.parts if wrong or not over_by}
    return {part: claimed for part, claimed in claims.items() if claimed >= 0}
