"""Counting and advising on cards that were written down, perhaps without their suits."""

from collections.abc import Sequence
from dataclasses import fields
from itertools import product
from typing import TYPE_CHECKING, Any, TypeVar

from pegboard.common.card_text import Face, has_no_suits, whole_cards
from pegboard.common.value import replace
from pegboard_engine.cards import SUITS, Card
from pegboard_engine.cribbage.combinations import Score
from pegboard_engine.cribbage.rules import Variant
from pegboard_engine.cribbage.show import score_hand, score_ranks

if TYPE_CHECKING:
    from pegboard_engine.analysis.discards import Discard
    from pegboard_engine.analysis.expert import ExpertDiscard

D = TypeVar("D", bound="Discard[Any]")


def count_hand(hand: Sequence[Face], starter: Face, crib: bool) -> tuple[list[Score], bool]:
    """What the hand scores, and whether a flush and nobs were left out for want of suits."""
    faces = [*hand, starter]
    if has_no_suits(hand):
        return score_ranks([face.rank for face in faces]), True
    # A missing suit is no fault if the count is the same whichever it is.
    choices = product(*([Card(rank, each) for each in suit or SUITS] for rank, suit in faces))
    first, *others = (
        score_hand(cards[:-1], cards[-1], crib) for cards in choices if len(set(cards)) == len(cards)
    )
    if any(other != first for other in others):
        whole_cards(faces, "a flush or nobs depends on it")
    return first, False


def rank_throws(
    dealt: Sequence[Face], *, dealer: bool, players: int, variant: Variant
) -> "list[Discard[Any]]":
    """Every throw, best first. Each card is a `Face`, and without suits flushes are left out."""
    from pegboard_engine.analysis.discards import rank_discards, rank_suitless  # Only the coach loads it.

    rank = rank_suitless if has_no_suits(dealt) else rank_discards
    return _as_faces(rank(_cards_or_ranks(dealt), dealer=dealer, players=players, variant=variant))


def experts_throws(
    dealt: Sequence[Face], *, dealer: bool, scores: Sequence[int] | None, target: int
) -> "list[ExpertDiscard[Any]]":
    from pegboard_engine.analysis.expert import rank_expert  # The plain coach does not load it.

    return _as_faces(rank_expert(_cards_or_ranks(dealt), dealer=dealer, scores=scores, target=target))


def _cards_or_ranks(dealt: Sequence[Face]) -> list[Any]:
    if has_no_suits(dealt):
        return [face.rank for face in dealt]
    return whole_cards(dealt, "other cards have theirs")


def _as_faces(options: list[D]) -> list[D]:
    def faces(cards: Sequence[Card | int]) -> tuple[Face, ...]:
        return tuple(Face(card) if isinstance(card, int) else Face(card.rank, card.suit) for card in cards)

    return [replace(option, discard=faces(option.discard), keep=faces(option.keep)) for option in options]


def throw_as_json(option: "Discard[Card]") -> dict[str, object]:
    """Its figures in their order, less the expert's chance of winning where no score was given."""
    cards = {"discard": list(map(str, option.discard)), "keep": list(map(str, option.keep))}
    figures = {field.name: getattr(option, field.name) for field in fields(option) if field.name not in cards}
    return {**cards, **{name: value for name, value in figures.items() if value is not None}}


def suits_field(left_out: bool) -> dict[str, bool]:
    """What a JSON reply adds when it was worked out without suits."""
    return {"suits_left_out": True} if left_out else {}
