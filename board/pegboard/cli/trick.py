"""`pegboard trick`: who takes a trick."""

import re

import click

from pegboard.cli.options import echo_json, with_settings
from pegboard.common.card_text import read_faces, read_trump, shown, whole_cards, words_in
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _
from pegboard.settings.schema import Settings
from pegboard_engine.tricks import tarot_winner, trick_winner
from pegboard_engine.tricks.ascenseur import Rules

_NUMBER_OR_EXCUSE = re.compile(r"\d+|E\d*")
_TAROT_ONLY = re.compile(r"1[1-9]|2[01]|E\d*")
_EXCUSE = re.compile(r"\b(?:EXCUSE|EXCUUS|FOOL|E) ?(0|22|)\b")


@click.command()
@click.argument("cards", nargs=-1, required=True)
@click.option("--trump", metavar="SUIT", help="The trump suit: C, D, H, S or its name. The default is none.")
@with_settings
def trick(cards: tuple[str, ...], trump: str | None, as_json: bool, settings: Settings) -> None:
    """Say who takes a trick. Give the cards in the order played.

    Whist 22 cards are 1 to 21, and the Excuse as E0 or E22.

    \b
    Examples:
      pegboard trick 9H AH 2S --trump S
      pegboard trick 21 E22 7
      pegboard trick 9H AH 9H --set ascenseur.deck=104
    """
    suit = None if trump is None else read_trump(trump)
    words = _EXCUSE.sub(r"E\1 ", " ".join(words_in(" ".join(cards)))).split()
    if words and (_TAROT_ONLY.fullmatch(words[0]) or all(map(_NUMBER_OR_EXCUSE.fullmatch, words))):
        if "E" in words:
            raise PegboardError("The Excuse is worth 0 or 22, as its player chooses: write E0 or E22.")
        index = tarot_winner(words)
        if suit:
            raise PegboardError("Whist 22 cards have no suits: leave out --trump, or give each card a suit.")
        card, why = words[index], _("It is the highest.")
    else:
        packs = settings.rules_of(Rules).packs
        played = whole_cards(read_faces(" ".join(cards), packs), "the answer depends on it")
        index = trick_winner(played, suit, packs=packs)
        card, trumped = shown([played[index]]), played[index].suit == suit
        why = _("It is the highest trump.") if trumped else _("It is the highest of the suit led.")
    if as_json:
        echo_json({"winner": index + 1})
    else:
        click.echo(_("Card {place} takes the trick: {card}.").format(place=index + 1, card=card) + f" {why}")
