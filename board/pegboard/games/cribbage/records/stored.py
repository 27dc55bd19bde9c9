"""Cribbage's entries as they are stored, where seats and sides count from 1. See docs/storage.md."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType, field

from pegboard.common.card_text import Face
from pegboard.common.entry_data import Count, EntryData, Number, Schema, Seat, Side
from pegboard.common.records import EntryRecord, GameRecord
from pegboard.store.course import Line, readable
from pegboard.table.state.stored_forms import StoredForms
from pegboard_engine.cribbage import entries
from pegboard_engine.cribbage.claims import count_claim
from pegboard_engine.cribbage.combinations import total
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
    reason: entries.Reason | None = None
    tapped: bool = False


class MendData(EntryData, omit_defaults=True):
    kind = "mend"
    entry: int
    deal: Count = field(name="of_deal")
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
    part: entries.Part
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

    @property
    def cards(self) -> list[Face]:
        return [
            Face(rank, self.suits[at] if self.suits else None) for at, rank in enumerate(self.ranks or ())
        ]

    @property
    def all_ranks(self) -> tuple[int | None, ...]:
        """The starter and the sorted hand, by which a keyed hand is matched with one that a camera saw."""
        return self.starter, *sorted(self.ranks or ())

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
    deal: Count = field(name="as_deal")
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


_FORMS: dict[type[Entry], type[EntryData]] = {
    entries.Peg: PegData,
    entries.Claim: ClaimData,
    entries.Mend: MendData,
    entries.Starter: StarterData,
    entries.Lay: CardData,
    entries.Go: GoData,
    entries.ToShow: ShowData,
    entries.DealAgain: DealAgainData,
    entries.Throw: ThrowData,
    entries.Skip: SkipData,
    entries.FalseGo: FalseGoData,
    entries.SetDealer: DealerData,
    entries.SetCheck: CheckingData,
    NextDeal: NextDealData,
    Misdeal: MisdealData,
}
FORMS = StoredForms(_FORMS)
SCHEMA = Schema(*_FORMS.values(), facts=Facts)


def facts(entry: Entry, before: Game, after: Game) -> Facts:
    deal = before.deal_of(entry)
    gains = tuple(now - was for was, now in zip(before.scores, after.scores, strict=True))
    made = Facts(deal.number, deal.dealer + 1, deal.check, gains)
    if after.winners:
        made.skunk, made.game_points, made.match_points = after.skunk, after.game_points, after.match_points
    return made


def encode(entry: Entry, before: Game) -> EntryData:
    if isinstance(entry, entries.Claim):
        call, alone = before.call_of(entry), before.rules.players == before.rules.side_count
        return counted(entry, call.seat + 1 if call else entry.side + 1 if alone else None)
    laying = before.deal.laying
    return FORMS.data_of(entry, seat=(laying.turn or 0) + 1 if laying else None)


def counted(claim: entries.Claim, seat: int | None) -> ClaimData:
    """A claim is stored with its count, so that no report need count it again."""
    scores, cards = count_claim(claim), (*(claim.ranks or ()), claim.starter or 0)
    combinations = tuple(
        Combination(kind=kind, ranks=tuple(cards[index] for index in indices), points=points)
        for kind, indices, points in scores
    )
    actual = None if claim.ranks is None else total(scores)
    data = FORMS.data_of(claim, seat=seat, actual=actual, combinations=combinations)
    assert isinstance(data, ClaimData)
    return data


def rules_of(start: GameRecord) -> Rules | None:
    """None for rules that no board would have played by."""
    try:
        return msgspec.convert(start.rules, Rules)
    except msgspec.ValidationError:
        return None


def with_facts(line: Line) -> Iterator[tuple[EntryRecord, EntryData, Facts | None]]:
    """The entries in force. One that any game can have, such as a moved peg, has no facts."""
    for entry, data in readable(SCHEMA, line):
        yield entry, data, msgspec.convert(entry.data, Facts) if type(data) in FORMS.entries else None


class Step(NamedTuple):
    entry: EntryRecord
    data: EntryData
    facts: Facts
    mend: MendData | None
    """The newest, if it has been mended."""


def not_misdealt(line: Line) -> list[Step]:
    """The entries that count."""
    kept: list[tuple[EntryRecord, EntryData, Facts]] = []
    mends: dict[int, MendData] = {}
    for entry, data, facts in with_facts(line):
        if isinstance(data, MendData):
            mends[data.entry] = data
        elif facts:
            if isinstance(data, MisdealData):
                kept = [each for each in kept if each[2].deal != facts.deal]
            while isinstance(data, DealAgainData) and kept and kept[-1][0].number >= data.first:
                kept.pop()
            if isinstance(data, ClaimData):
                mends |= {mend.entry: mend for mend in data.recounts or ()}
            kept.append((entry, data, facts))
    return [Step(entry, data, facts, mends.get(entry.number)) for entry, data, facts in kept]


def gain_of(side: int, claim: ClaimData, facts: Facts) -> int:
    """What a claim gave this side. A late check also counts the earlier points that it replaced."""
    struck = (mend.was for mend in claim.recounts or () if mend.struck)
    return sum(sum(by_side[side - 1 : side]) for by_side in (facts.gains, *struck))
