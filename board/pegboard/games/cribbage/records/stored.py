"""Cribbage's entries as they are stored, where seats and sides count from 1. See docs/storage.md."""

from collections.abc import Iterator
from typing import Annotated

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType, field

from pegboard.common.entry_data import (
    CloseData,
    Count,
    EndData,
    EntryData,
    MatchData,
    MoveData,
    Number,
    Schema,
    Seat,
    SeenData,
    Side,
)
from pegboard.common.records import EntryRecord, GameRecord
from pegboard.store.course import Line, readable
from pegboard_engine.cribbage.claims import count_claim
from pegboard_engine.cribbage.combinations import total
from pegboard_engine.cribbage.entries import (
    Claim,
    DealAgain,
    FalseGo,
    Go,
    Lay,
    Mend,
    Part,
    Peg,
    Reason,
    SetCheck,
    SetDealer,
    Skip,
    Starter,
    Throw,
    ToShow,
)
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.rules import Check, Rules
from pegboard_engine.entries import Entry, Misdeal, NextDeal

Rank = Annotated[int, Meta(ge=1, le=13)]
Suit = Annotated[str, Meta(pattern=r"\A[CDHS]\Z")]


class Facts(Struct):
    """The deal that an entry was made in, and what it gained. The last three are for an entry that wins."""

    deal: Count
    dealer: Seat
    check: Check
    gains: tuple[Number, ...]
    skunk: int | UnsetType = UNSET
    game_points: int | UnsetType = UNSET
    match_points: tuple[int, ...] | UnsetType = field(default=UNSET, name="tally")


class PegData(EntryData, omit_defaults=True):
    kind = "peg"
    side: Side = field(name="lane")
    points: Count
    reason: Reason | None = None
    tapped: bool = False


class MendData(EntryData, omit_defaults=True):
    kind = "mend"
    entry: int
    of_deal: Count
    was: tuple[Number, ...]
    side: Side = field(name="lane")
    points: Count
    struck: bool
    hand_of: Seat | None = None
    crib: bool = False


class Combination(Struct, kw_only=True):
    kind: str
    ranks: tuple[Rank, ...] = ()
    points: Annotated[int, Meta(ge=0, le=29)]


class ClaimData(EntryData, kw_only=True):
    kind = "claim"
    side: Side = field(name="lane")
    seat: Seat | None = None
    part: Part
    claimed: Count | None = None
    starter: Rank | None = None
    ranks: Annotated[tuple[Rank, ...], Meta(max_length=16)] | None = None
    suited: Count = 0
    nobs: bool = False
    suits_known: bool = True
    last: bool = False
    muggins: PegData | None = None
    actual: Count | None = None
    combinations: Annotated[tuple[Combination, ...], Meta(max_length=32)] = ()
    recounts: Annotated[tuple[MendData, ...], Meta(max_length=999)] | UnsetType = UNSET
    first_try: Count | UnsetType = UNSET
    suits: Annotated[tuple[Suit | None, ...], Meta(max_length=4)] | UnsetType = UNSET
    starter_suit: Suit | UnsetType = UNSET
    second_muggins: PegData | UnsetType = UNSET

    @property
    def late(self) -> bool:
        return any(mend.struck for mend in self.recounts or ())

    def __post_init__(self) -> None:
        if self.suits and len(self.suits) != len(self.ranks or ()):
            raise ValueError("it needs a suit, or null, for each rank")


class StarterData(EntryData, omit_defaults=True):
    kind = "starter"
    rank: Rank
    suit: Suit | None = None


class CardData(EntryData, omit_defaults=True):
    kind = "card"
    seat: Seat | None
    rank: Rank
    suit: Suit | None = None


class GoData(EntryData, omit_defaults=True):
    kind = "go"
    seat: Seat | None
    implied: bool = False


class ShowData(EntryData):
    kind = "show"


class NextDealData(EntryData, omit_defaults=True):
    kind = "next-deal"
    implied: bool = False


class MisdealData(EntryData):
    kind = "misdeal"
    seat: Seat


class DealAgainData(EntryData):
    kind = "deal-again"
    seat: Seat
    as_deal: Count
    first: int
    taken: tuple[Number, ...]


class ThrowData(EntryData):
    kind = "throw"
    indices: tuple[tuple[Count, Count], ...]


class SkipData(EntryData):
    kind = "skip"


class FalseGoData(EntryData):
    kind = "false-go"


class DealerData(EntryData):
    kind = "dealer"
    seat: Seat


class CheckingData(EntryData, omit_defaults=True):
    kind = "checking"
    to: Check
    was: Check | None = None


SCHEMA = Schema(
    *(PegData, ClaimData, StarterData, CardData, GoData, ShowData),
    *(NextDealData, MisdealData, DealerData, CheckingData, MendData),
    *(DealAgainData, SkipData, FalseGoData, ThrowData),
    facts=Facts,
)


def facts(entry: Entry, before: Game, after: Game) -> Facts:
    deal = before.deal_of(entry)
    gains = tuple(now - was for was, now in zip(before.scores, after.scores, strict=True))
    made = Facts(deal.number, deal.dealer + 1, deal.check, gains)
    if after.winners:
        made.skunk, made.game_points, made.match_points = after.skunk, after.game_points, after.match_points
    return made


def encode(entry: Entry, before: Game) -> EntryData:
    laying = before.deal.laying
    seat = (laying.turn or 0) + 1 if laying else None
    match entry:
        case Peg(side, points, reason, tapped):
            return PegData(side + 1, points, reason, tapped)
        case Claim():
            return _claim_data(entry, before)
        case Starter(rank, suit):
            return StarterData(rank, suit)
        case Lay(rank, suit):
            return CardData(seat, rank, suit)
        case Go(implied):
            return GoData(seat, implied)
        case ToShow():
            return ShowData()
        case NextDeal(implied):
            return NextDealData(implied)
        case Misdeal(dealer):
            return MisdealData(dealer + 1)
        case SetDealer(dealer):
            return DealerData(dealer + 1)
        case SetCheck(check, was):
            return CheckingData(check, was)
        case Mend():
            return _mend_data(entry)
        case DealAgain(dealer, deal, first, taken):
            return DealAgainData(dealer + 1, deal, first, taken)
        case Throw(indices):
            return ThrowData(tuple((low + 1, high + 1) for low, high in indices))
        case Skip():
            return SkipData()
        case FalseGo():
            return FalseGoData()
    raise TypeError(f"{entry!r} has no stored form")


def decode(data: EntryData) -> Entry:
    match data:
        case PegData(side, points, reason, tapped):
            return Peg(side - 1, points, reason, tapped)
        case ClaimData():
            suits = data.suited, data.nobs, data.suits_known
            return Claim(
                data.side - 1,
                data.part,
                data.claimed,
                data.starter,
                data.ranks,
                *suits,
                data.last,
                _call(data.muggins),
                tuple(map(_mend, data.recounts or ())),
                None if data.first_try is UNSET else data.first_try,
                suits=data.suits or (),
                starter_suit=data.starter_suit or None,
                second_muggins=_call(data.second_muggins or None),
            )
        case StarterData(rank, suit):
            return Starter(rank, suit)
        case CardData(rank=rank, suit=suit):
            return Lay(rank, suit)
        case GoData(implied=implied):
            return Go(implied)
        case ShowData():
            return ToShow()
        case NextDealData(implied):
            return NextDeal(implied)
        case MisdealData(seat):
            return Misdeal(seat - 1)
        case DealerData(seat):
            return SetDealer(seat - 1)
        case CheckingData(check, was):
            return SetCheck(check, was)
        case MendData():
            return _mend(data)
        case DealAgainData(seat, deal, first, taken):
            return DealAgain(seat - 1, deal, first, taken)
        case ThrowData(indices):
            return Throw(tuple((low - 1, high - 1) for low, high in indices))
        case SkipData():
            return Skip()
        case FalseGoData():
            return FalseGo()
    raise TypeError(f"{data!r} is no entry of cribbage")


def with_facts(line: Line) -> Iterator[tuple[EntryRecord, EntryData, Facts | None]]:
    """The entries in force. Those that every game has belong to no deal."""
    for entry, data in readable(SCHEMA, line):
        in_deal = not isinstance(data, MoveData | MatchData | EndData | CloseData | SeenData)
        yield entry, data, msgspec.convert(entry.data, Facts) if in_deal else None


def rules_of(start: GameRecord) -> Rules | None:
    """None for rules that no board would have played by."""
    try:
        return msgspec.convert(start.rules, Rules)
    except msgspec.ValidationError:
        return None


def _mend_data(mend: Mend) -> MendData:
    hand_of = None if mend.hand_of is None else mend.hand_of + 1
    return MendData(
        mend.entry, mend.deal, mend.was, mend.side + 1, mend.points, mend.struck, hand_of, mend.crib
    )


def _mend(data: MendData) -> Mend:
    hand_of = None if data.hand_of is None else data.hand_of - 1
    return Mend(
        data.entry, data.of_deal, data.was, data.side - 1, data.points, data.struck, hand_of, data.crib
    )


def _call_data(call: Peg | None) -> PegData | None:
    return None if call is None else PegData(call.side + 1, call.points)


def _call(data: PegData | None) -> Peg | None:
    return None if data is None else Peg(data.side - 1, data.points)


def _claim_data(claim: Claim, before: Game) -> ClaimData:
    call, alone = before.call_of(claim), before.rules.players == before.rules.side_count
    return counted(claim, call.seat + 1 if call else claim.side + 1 if alone else None)


def counted(claim: Claim, seat: int | None) -> ClaimData:
    scores, cards = count_claim(claim), (*(claim.ranks or ()), claim.starter or 0)
    return ClaimData(
        side=claim.side + 1,
        seat=seat,
        part=claim.part,
        claimed=claim.claimed,
        starter=claim.starter,
        ranks=claim.ranks,
        suited=claim.suited,
        nobs=claim.nobs,
        suits_known=claim.suits_known,
        last=claim.last,
        muggins=_call_data(claim.muggins),
        second_muggins=_call_data(claim.second_muggins) or UNSET,
        actual=None if claim.ranks is None else total(scores),
        combinations=tuple(
            Combination(kind=kind, ranks=tuple(cards[index] for index in indices), points=points)
            for kind, indices, points in scores
        ),
        recounts=tuple(map(_mend_data, claim.recounts)) or UNSET,
        suits=claim.suits or UNSET,
        starter_suit=claim.starter_suit or UNSET,
        first_try=UNSET if claim.first_try is None else claim.first_try,
    )
