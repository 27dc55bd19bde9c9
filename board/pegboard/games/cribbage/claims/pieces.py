"""A hand pegged in pieces. If a button follows digits that were taken as cards, they were points."""

from collections.abc import Sequence

from pegboard.common.i18n import _
from pegboard.common.keys import BUTTONS, Key
from pegboard.common.value import replace
from pegboard.games.cribbage.claims.draft import Ask, Draft
from pegboard.games.cribbage.claims.points import keys_for
from pegboard.table.prompts.prompt import Commit, Outcome, Then, refuse_stray
from pegboard.table.state.session import Node
from pegboard_engine.cribbage.claims import BEST_HAND, count_claim, points_meant
from pegboard_engine.cribbage.combinations import total
from pegboard_engine.cribbage.entries import Claim
from pegboard_engine.cribbage.game import Game


def could_be_points(keys: Sequence[Key]) -> bool:
    typed = "".join(keys)
    return typed.isdigit() and len(typed) <= 2 and int(typed) <= BEST_HAND


def after_button(side: int, draft: Draft, ask: Ask, digits: Sequence[Key] = ()) -> Outcome[Game]:
    """The claimant's button adds a piece to the claim. Another's pegs the claim unchecked, and goes on."""
    typed, keys = "".join((*draft.keyed, *digits)), (*draft.keyed, *digits, BUTTONS[side])
    if typed and not could_be_points(keys[:-1]):
        raise refuse_stray(BUTTONS[side], _("Key the other cards, or press GO to peg it unchecked."))
    draft = draft.without_keyed()
    if side != draft.claim.side:
        return _as_hand_and_crib(draft, keys) or Then(draft.unchecked(), keys)
    more = draft.more(points_meant(int(typed)) if typed else None)
    if (more.claim.claimed or 0) > BEST_HAND:
        return _as_hand_and_crib(more, ()) or Then(draft.unchecked(), keys)
    # A 0 is never one piece of a count, so it was a whole hand or crib.
    empty = 0 in (draft.claim.claimed, more.last_piece)
    return (_as_hand_and_crib(more, ()) if empty and typed else None) or ask(more)


def crib_was_keyed(draft: Draft) -> Then[Game] | None:
    """For a dealer who pegged the hand and then the crib, and keyed the cards of the crib alone."""
    is_crib = draft.subtotals and draft.last_piece == total(count_claim(draft.claim))
    return _as_hand_and_crib(draft.without_keyed(), draft.keyed) if is_crib else None


def counted_at_once(claim: Claim, game: Game) -> bool:
    """Whether the board knew the cards already, and so gave its verdict on the claim's first piece."""
    return not claim.late and (game.deal.check == "cards" or any(claim.suits))


def with_the_rest(hand: Node[Game], points: int) -> Claim | None:
    """The claim that was just judged, with these points added. None unless it was that much short."""
    claim = hand.entry
    if not (isinstance(claim, Claim) and claim.part == "hand" and claim.ranks and claim.claimed is not None):
        return None
    if not counted_at_once(claim, hand.game) or claim.muggins or claim.first_try is not None:
        return None
    claimed = claim.claimed + points
    return replace(claim, claimed=claimed) if claim.claimed < claimed <= total(count_claim(claim)) else None


def rest_of_the_hand(crib: Draft, over: int) -> Commit | None:
    """If a crib is over by exactly its first pieces, move those to the dealer's hand, which lacked them."""
    hand = with_the_rest(crib.base, over) if over in crib.subtotals and not crib.is_check else None
    if hand is None or (crib.claim.part, crib.claim.side) != ("crib", hand.side):
        return None
    if crib.base.back(1).game.is_enough(hand):
        return Commit(hand, 1)
    rest = replace(crib.claim, claimed=(crib.claim.claimed or 0) - over)
    return replace(crib.commit(rest), replaces=1, implied=(hand,))


def _as_hand_and_crib(draft: Draft, keys: tuple[Key, ...]) -> Then[Game] | None:
    """The dealer counts twice running, so the last piece of their hand may have been the crib."""
    claim, call = draft.claim, draft.game.call_of(draft.claim)
    if draft.last_piece is None or call != (draft.game.deal.dealer, "hand"):
        return None
    hand = replace(draft, claim=replace(claim, claimed=(claim.claimed or 0) - draft.last_piece))
    return Then(hand.unchecked(), (*keys_for(draft.last_piece, claim.side), *keys))
