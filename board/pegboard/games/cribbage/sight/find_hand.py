"""Finding a claim's starter and hand among the cards that were seen."""

from collections.abc import Sequence
from itertools import islice

from pegboard.common.value import Value, replace
from pegboard.games.cribbage.claims.draft import Draft
from pegboard.games.cribbage.sight import places
from pegboard.games.cribbage.sight.account import accounts, starter_of
from pegboard.games.cribbage.sight.entered import entered, holder, named_in, nodes_of_deal
from pegboard.games.cribbage.sight.memory import Memory
from pegboard.games.cribbage.sight.sightings import Sighting, Sightings
from pegboard.games.cribbage.sight.suits import by_points, points, without_suits_of
from pegboard.table.state.session import Node
from pegboard_engine.cribbage.entries import Claim, Starter
from pegboard_engine.cribbage.game import Game
from pegboard_engine.errors import IllegalEntry

Cards = Sequence[Sighting]


class Reading(Value):
    draft: Draft
    """The claim so far: its starter, any cards that the referee saw played, and their suits."""
    cards: Cards
    """The cards that could be the rest of the hand."""
    wholes: tuple[Draft, ...]
    """The claim with all its cards. There may be several hands in view, and the likeliest is first."""
    sure: bool
    """Whether the cards can only be the claimant's, and were always read the same."""

    @property
    def wanted(self) -> int:
        return self.draft.game.size_of(self.draft.claim.part) - len(self.draft.ranks)


def read(draft: Draft, memory: Memory) -> Reading:
    seen, nodes = memory.seen, nodes_of_deal(draft.base, memory.since)
    readings = [_with_starter(draft, each, seen, nodes) for each in starters(draft, seen, nodes)]
    first, *others = readings or [_with_starter(draft, None, seen, nodes)]
    if not others:
        return first
    # Two cards of the keyed rank came together, and either may be the starter.
    counts = {tuple(tuple(by_points(whole.claim)) for whole in it.wholes) for it in (first, *others)}
    if len(counts) == 1:
        return first
    wholes = tuple(replace(it, claim=without_suits_of(it.claim.starter, it.claim)) for it in first.wholes)
    return replace(first, wholes=wholes)


def starters(draft: Draft, seen: Sightings, nodes: Sequence[Node[Game]]) -> list[Sighting]:
    """The cards that could be the starter. Once its rank is known, they are of that rank."""
    rank, rules = draft.claim.starter, draft.game.rules
    lone, held = starter_of(seen, rules, claimed=True), set(named_in(nodes, starters=False))
    if lone is None and draft.game.deal.check == "challenge":
        # The starter of the last CHECK still serves, while it is in view.
        checks = (node for node in draft.base.in_force() if isinstance(node.entry, Claim))
        last = next(named_in(islice(checks, 1)), None)
        lone = next((each for each in seen.in_view if each.code == last), None)
    if lone and rank in (None, lone.card.rank):
        return [lone]
    cards = [each for each in seen.cards if each.card.rank == rank and each.code not in held]
    named = set(named_in(nodes))
    if sure := [each for each in cards if each.code in named]:
        return sure[-1:]
    free = [each for each in entered(nodes, seen, None).free if not each.left]
    if len(free) == draft.game.size_of(draft.claim.part) and not any(
        each.look < free[0].look for each in cards
    ):
        return []
    cards = [each for each in cards if each.look == cards[0].look] if cards and not cards[0].left else cards
    return [each for each in cards if not each.left] or cards


def _with_starter(
    draft: Draft, starter: Sighting | None, seen: Sightings, nodes: list[Node[Game]]
) -> Reading:
    call, claim = draft.game.deal.call, draft.claim
    played, free = entered(nodes, seen, starter)
    own = [each.suit for each in played if call and each.seat == call.seat]
    suits = tuple(own) if len(own) == len(draft.ranks) else (None,) * len(draft.ranks)
    rank, suit = (
        (starter.card.rank, starter.card.suit) if starter else (claim.starter, _entered_suit(draft, nodes))
    )
    draft = replace(draft, claim=replace(claim, starter=rank, starter_suit=suit, suits=suits))
    wanted = draft.game.size_of(claim.part) - len(draft.ranks)
    if not wanted:
        cards: Cards = ()
    elif call and draft.ranks:
        # In five-card both players may have laid out what they did not play.
        cards = [each for each in free if not each.left and holder(each, played) in (None, call.seat)]
    else:
        cards = _claimants(draft, seen, free, wanted)
    hands = [cards] if len(cards) == wanted else places.groups({it: it.at for it in cards if it.at})
    wholes = [whole for hand in hands if len(hand) == wanted and (whole := _whole(draft, hand))]
    wholes.sort(key=lambda whole: claim.claimed not in by_points(whole.claim))
    reread = claim.claimed is None and any(each.was for each in (*cards, starter) if each)
    return Reading(draft, cards, tuple(wholes), sure=len(cards) == wanted and not reread)


def _entered_suit(draft: Draft, nodes: list[Node[Game]]) -> str | None:
    for entry in (node.entry for node in reversed(nodes)):
        if isinstance(entry, Starter) and entry.rank == draft.claim.starter:
            return entry.suit
        if isinstance(entry, Claim) and entry.starter_suit and entry.starter == draft.claim.starter:
            return entry.starter_suit if draft.game.deal.check != "challenge" else None
    return None


def _claimants(draft: Draft, seen: Sightings, free: Cards, wanted: int) -> Cards:
    """The hand as the play showed it. Failing that, the free cards in view that are nobody else's."""
    game, claim = draft.game, draft.claim
    # The referee has entered the play already.
    over, refereed = not game.rules.dealing.one_count, game.deal.check == "cards"
    found = () if refereed else accounts(seen, game.rules, game.deal.dealer, over=over)
    if found and not _was_played(found[0].hands, draft.base):
        found = ()
    call = game.deal.call
    seats = [
        seat for seat, side in enumerate(game.sides) if (seat == call.seat if call else side == claim.side)
    ]
    own: list[set[str]] = []
    others: list[set[str]] = []
    for account in found:
        hands = [account.crib] if claim.part == "crib" else [account.hands[seat] for seat in seats]
        own.append({each.code for hand in hands for each in hand})
        others.append({each.code for hand in (*account.hands, account.crib) for each in hand} - own[-1])
    free = [each for each in free if not (others and all(each.code in codes for codes in others))]
    theirs = [each for each in free if own and all(each.code in codes for codes in own)]
    in_view = [each for each in free if not each.left]
    if len(theirs) == wanted and (claim.part == "hand" or len(in_view) != wanted):
        return theirs
    lone = starter_of(seen, game.rules)
    if lone in in_view and len(in_view) % wanted == 1:
        # The starter, misread.
        in_view.remove(lone)
    # On trust nobody says which points were a hand. So prefer a whole hand laid since the last entry.
    since = [each for each in in_view if each.entry >= draft.base.number]
    return since if game.deal.check == "challenge" and len(since) == wanted else in_view


def _was_played(hands: Sequence[Cards], base: Node[Game]) -> bool:
    """Whether the cards came in the play. Hands laid out one card at a time in the show look the same."""
    first = min((each.entry for hand in hands for each in hand), default=0)
    then = next((node for node in base.in_force() if node.number <= first), None)
    return not (then and then.game.deal.call)


def _whole(draft: Draft, cards: Cards) -> Draft | None:
    """The claim with these cards. None if it has no starter yet, or one deck could not hold them."""
    claim = draft.claim
    ranks = (*draft.ranks, *(each.card.rank for each in cards))
    suits = (*claim.suits, *(each.card.suit for each in cards))
    try:
        return draft.with_claim(replace(claim, ranks=ranks, suits=suits)) if claim.starter else None
    except IllegalEntry:
        return None


def with_suits(claim: Claim, base: Node[Game], memory: Memory) -> Claim:
    """A hand whose ranks are known, with the suits that its cards were played with, or show now."""
    seen, nodes, call = memory.seen, nodes_of_deal(base, memory.since), base.game.deal.call
    draft = Draft(base, replace(claim, ranks=()))
    possible = starters(draft, seen, nodes)
    starter = possible[0] if possible else None
    played, free = entered(nodes, seen, starter)
    own = [
        (each.rank, each.suit) for each in played if call and claim.part == "hand" and each.seat == call.seat
    ]
    likely = _claimants(draft, seen, free, base.game.size_of(claim.part))
    cards = [*(each for each in own if each[1]), *((each.card.rank, each.card.suit) for each in likely)]
    suits: list[str | None] = []
    for rank in claim.ranks or ():
        same_rank = [each for each in cards if each[0] == rank]
        # With more of a rank in view than the hand holds, a suit would be a guess.
        sure = same_rank and len(same_rank) <= (claim.ranks or ()).count(rank)
        suits.append(cards.pop(cards.index(same_rank[0]))[1] if sure else None)
    suit = starter.card.suit if starter else _entered_suit(draft, nodes)
    suited = replace(claim, starter_suit=suit, suits=tuple(suits) if any(suits) else ())
    return without_suits_of(claim.starter, suited) if len(possible) > 1 else suited


def as_stored(claim: Claim, base: Node[Game], memory: Memory) -> Claim:
    """A claim with the suits that were seen, unless a player's word on a flush or nobs is against them."""
    if not any(claim.suits):
        suited = with_suits(claim, base, memory)
    elif len(starters(Draft(base, claim), memory.seen, nodes_of_deal(base, memory.since))) > 1:
        suited = without_suits_of(claim.starter, claim)
    else:
        suited = claim
    if not any((suited.starter_suit, *suited.suits)):
        return suited
    possible = by_points(suited)
    if not claim.suits_known:
        # Nobody was asked, since the ranks cover the claim. So suits can only show that more was missed.
        return next(iter(possible.values())) if len(possible) == 1 else suited
    return suited if points(claim) in possible else replace(claim, starter_suit=None, suits=())
