"""Finding a claim's starter, hand and suits among the cards that were seen."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from pegboard.common.card_text import Face
from pegboard.common.value import Value, replace
from pegboard.games.cribbage.claims.draft import Draft
from pegboard.games.cribbage.sight.account import Account, accounts, starter_of
from pegboard.games.cribbage.sight.entered import Nodes, entered, held_in, holder, nodes_of_deal, starters_in
from pegboard.games.cribbage.sight.memory import Memory
from pegboard.games.cribbage.sight.sightings import Sighting, Sightings, groups
from pegboard.games.cribbage.words.entries import faces
from pegboard_engine.cards import JACK, SUITS
from pegboard_engine.cribbage.claims import count_claim
from pegboard_engine.cribbage.combinations import total
from pegboard_engine.cribbage.entries import Claim
from pegboard_engine.cribbage.show import CRIB_SIZE
from pegboard_engine.errors import IllegalEntry


class Reading(Value):
    starter: Face | None
    cards: tuple[Face, ...]
    """Any that the referee saw played, then those that could be the rest of the hand."""
    wholes: list[Draft]
    """The claim with all its cards. There may be several hands in view, and the likeliest is first."""
    sure: bool
    """Whether the cards can only be the claimant's, and were always read the same."""
    spare: tuple[Face, ...]
    """Free cards in view, where the referee has the whole hand. It may have misread one in the play."""
    twins: bool = False
    """Whether two cards of the starter's rank came together, so that either may be the starter."""


def read(draft: Draft, memory: Memory) -> Reading:
    seen, nodes = memory.seen, nodes_of_deal(draft.base, memory.since)
    readings = [_reading(draft, each, seen, nodes) for each in _starters(draft, seen, nodes)]
    first, *others = readings or [_reading(draft, None, seen, nodes)]
    if not others:
        return first
    counts = {tuple(tuple(by_points(whole.claim)) for whole in it.wholes) for it in (first, *others)}
    unsuited = [replace(whole, claim=_without_twins(whole.claim)) for whole in first.wholes]
    return replace(first, wholes=first.wholes if len(counts) == 1 else unsuited, twins=True)


def _starters(draft: Draft, seen: Sightings, nodes: Nodes) -> Sequence[Sighting]:
    """The cards that could be the starter. Once its rank is known, they are of that rank."""
    rank, lone = draft.claim.starter, starter_of(seen, draft.game.rules, claimed=True)
    if lone is None and draft.game.deal.check == "challenge":
        # The starter of the last CHECK still serves, while it is in view.
        last = next(starters_in(draft.base.in_force()), None)
        lone = next((each for each in seen.in_view if each.card == last), None)
    if lone and rank in (None, lone.rank):
        return [lone]
    held, named = set(held_in(nodes)), set(starters_in(nodes))
    cards = [each for each in seen.cards if each.rank == rank and each.card not in held]
    if sure := [each for each in cards if each.card in named]:
        return sure[-1:]
    free = [each for each in entered(nodes, seen, None)[1] if not each.left]
    if not cards or (len(free) == draft.game.size_of(draft.claim.part) and cards[0].look >= free[0].look):
        # Just a hand is in view, so the starter is not.
        return []
    cards = cards if cards[0].left else [each for each in cards if each.look == cards[0].look]
    return [each for each in cards if not each.left] or cards


def _reading(draft: Draft, starter: Sighting | None, seen: Sightings, nodes: Nodes) -> Reading:
    claim, game = draft.claim, draft.game
    played, free = entered(nodes, seen, starter)
    call = game.call_of(claim)
    own = tuple(each.card for each in played if call == (each.seat, "hand"))
    wanted = game.size_of(claim.part) - len(own)
    if call and own:
        # In five-card both players may have laid out what they did not play.
        rest = [it for it in free if wanted and not it.left and holder(it, played) in (None, call.seat)]
    else:
        rest = _claimants(draft, seen, free)
    cut = starter.card if starter else _entered_starter(draft, nodes)
    hands: Sequence[Sequence[Sighting]] = [rest] if len(rest) == wanted else groups(rest)
    if call and call.part == "hand" and not own and len(rest) > wanted and wanted not in map(len, hands):
        # The places do not divide the cards, so offer each hand that the play allows.
        owners = (account.owners for account in _seen_played(draft, seen))
        hands = list(dict.fromkeys(tuple(it for it in rest if of.get(it.code) == call.seat) for of in owners))
    full = [(*own, *(each.card for each in hand)) for hand in hands if len(hand) == wanted]
    wholes = [whole for hand in full if cut and (whole := _whole(draft, cut, hand))]
    wholes.sort(key=lambda whole: len(full) > 1 and claim.claimed not in by_points(whole.claim))
    reread = claim.claimed is None and any(each.was for each in (*rest, starter) if each)
    spare = tuple(each.card for each in free if not (wanted or each.left))
    cards = *own, *(each.card for each in rest)
    return Reading(cut, cards, wholes, len(rest) == wanted and not reread, spare)


def _entered_starter(draft: Draft, nodes: Nodes) -> Face | None:
    """On trust, an earlier entry may be of another deal, so it lends no suit."""
    rank, earlier = draft.claim.starter, [] if draft.game.deal.check == "challenge" else nodes
    suited = (card for card in starters_in(reversed(earlier)) if card.rank == rank and card.suit)
    return next(suited, Face(rank)) if rank else None


def _claimants(draft: Draft, seen: Sightings, free: list[Sighting]) -> list[Sighting]:
    """The hand as the play showed it. Failing that, the free cards in view that are nobody else's."""
    game, claim, size = draft.game, draft.claim, draft.game.size_of(draft.claim.part)
    call = game.call_of(claim)
    seats = [call.seat] if call else [seat for seat, side in enumerate(game.sides) if side == claim.side]
    own = {"crib"} if claim.part == "crib" else set(seats)
    owners = [account.owners for account in _seen_played(draft, seen)]
    could_be = {each.code: {owner.get(each.code) for owner in owners} or {None} for each in free}
    theirs = [each for each in free if could_be[each.code] <= own]
    in_view = [each for each in free if not each.left and could_be[each.code] & {*own, None}]
    if len(theirs) == size and (claim.part == "hand" or len(in_view) != size):
        return theirs
    if len(in_view) % size == 1:
        # One may be the starter, misread.
        lone = starter_of(seen, game.rules)
        in_view = [each for each in in_view if each is not lone]
    # On trust nobody says which points were a hand. So prefer a whole hand laid since the last entry.
    since = [each for each in in_view if each.entry >= draft.base.number]
    return since if game.deal.check == "challenge" and len(since) == size else in_view


def _seen_played(draft: Draft, seen: Sightings) -> Sequence[Account]:
    """The accounts of a play that the referee did not enter."""
    rules, deal = draft.game.rules, draft.game.deal
    found = (
        () if deal.check == "cards" else accounts(seen, rules, deal.dealer, over=not rules.dealing.one_count)
    )
    # Hands that are laid out one card at a time in the show look just like a play.
    first = min((step.seen.entry for it in found[:1] for step in it.steps if step.seen), default=0)
    then = next((node for node in draft.base.in_force() if node.number <= first), None)
    return () if then and then.game.deal.call else found


def _whole(draft: Draft, starter: Face, hand: Sequence[Face]) -> Draft | None:
    """The claim with these cards, unless one deck could not hold them."""
    ranks, suits = zip(*hand, strict=True)
    claim = replace(draft.claim, starter=starter.rank, starter_suit=starter.suit, ranks=ranks, suits=suits)
    try:
        return draft.with_claim(claim)
    except IllegalEntry:
        return None


def with_suits(draft: Draft, memory: Memory) -> Claim:
    """A hand whose ranks are known, with the suits that its cards were played with, or show now."""
    claim, reading = draft.claim, read(draft, memory)
    if not any(claim.suits):
        cards, lacking = reading.cards, Counter(draft.ranks) - Counter(card.rank for card in reading.cards)
        # A spare card lends its suit only if it cannot be of the crib.
        if len(reading.spare) < CRIB_SIZE - 1 or len(reading.spare) == CRIB_SIZE + lacking.total():
            cards += tuple(card for card in reading.spare if card.rank in lacking)
        # With more of a rank in view than the hand holds, a suit would be a guess.
        seen = {rank: [card.suit for card in cards if card.rank == rank] for rank in draft.ranks}
        sure = {rank: iter(suits) for rank, suits in seen.items() if len(suits) <= draft.ranks.count(rank)}
        suits = tuple(next(sure[rank], None) if rank in sure else None for rank in draft.ranks)
        suit = reading.starter and reading.starter.suit
        claim = replace(claim, starter_suit=suit, suits=suits if any(suits) else ())
    return _without_twins(claim) if reading.twins else claim


def _without_twins(claim: Claim) -> Claim:
    """Forget the suits of the starter's rank."""
    hand = faces(claim.ranks or (), claim.suits) if claim.suits else ()
    suits = tuple(None if rank == claim.starter else suit for rank, suit in hand)
    return replace(claim, starter_suit=None, suits=suits)


def as_stored(draft: Draft, memory: Memory) -> Claim:
    """A claim with the suits that were seen, unless a player's word on a flush or nobs is against them."""
    claim = with_suits(draft, memory)
    if claim.recounts:
        # A new starter does not recount a hand that was read and found right: nobody vouched for its cards.
        claims = {it.number: it.entry for it in draft.base.in_force() if isinstance(it.entry, Claim)}
        spared = {number for number, it in claims.items() if any(it.suits) and it.claimed == points(it)}
        claim = replace(claim, recounts=tuple(mend for mend in claim.recounts if mend.entry not in spared))
    if not any(claim.suits):
        return claim
    possible = by_points(claim)
    if not claim.suits_known:
        # Nobody was asked, since the ranks cover the claim. So suits can only show that more was missed.
        return next(iter(possible.values())) if len(possible) == 1 else claim
    return claim if points(claim) in possible else replace(claim, starter_suit=None, suits=())


def points(claim: Claim) -> int:
    return total(count_claim(claim))


def by_points(claim: Claim) -> dict[int, Claim]:
    """The claim with each flush and nobs that its suits allow. With every suit seen there is just one."""
    cards, answers = (
        faces((claim.starter or 0, *(claim.ranks or ())), (claim.starter_suit, *claim.suits)),
        set(),
    )
    for starter, *hand in product(*([(rank, each) for each in suit or SUITS] for rank, suit in cards)):
        suits = {suit for _rank, suit in hand}
        if len({starter, *hand}) == len(cards):
            suited = len(hand) + (starter[1] in suits) if len(suits) == 1 else 0
            answers.add((suited, (JACK, starter[1]) in hand))
    claims = (
        replace(claim, suited=suited, nobs=nobs, suits_known=True) for suited, nobs in sorted(answers)[::-1]
    )
    return {points(each): each for each in claims}
