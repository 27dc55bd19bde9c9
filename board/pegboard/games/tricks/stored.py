"""The trick games' entries as they are stored, where seats count from 1. See docs/storage.md."""

from pegboard.common.entry_data import Count, EntryData, Schema, Seat
from pegboard.table.state.stored_forms import StoredForms
from pegboard_engine.entries import Entry, Misdeal, NextDeal
from pegboard_engine.tricks.game import Bid, MendRound, Took, TrickGame


class InRound(EntryData):
    round: Count
    cards: Count
    dealer: Seat


class BidData(InRound):
    kind = "bid"
    seat: Seat
    number: Count


class TricksData(InRound):
    kind = "tricks"
    seat: Seat
    number: Count
    bid: Count | None = None


class NextDealData(InRound):
    kind = "next-deal"


class MisdealData(InRound):
    kind = "misdeal"
    seat: Seat


class MendRoundData(EntryData):
    kind = "mend-round"
    round: Count
    bids: tuple[Count | None, ...]
    tricks: tuple[Count | None, ...]


FORMS = StoredForms(
    {Bid: BidData, Took: TricksData, NextDeal: NextDealData, Misdeal: MisdealData, MendRound: MendRoundData}
)
SCHEMA = Schema(*FORMS.forms.values())


def encode(entry: Entry, before: TrickGame) -> EntryData:
    now, seat = before.round, before.round.turn or 0
    where = {"round": now.number, "cards": now.cards, "dealer": now.dealer + 1}
    return FORMS.data_of(entry, **where, seat=seat + 1, bid=now.bids[seat])
