"""`pegboard score` and `pegboard peg`: count a hand or a pile aloud, and check a claim."""

from collections.abc import Sequence
from pathlib import Path

import click

from pegboard.cli.options import PATH, echo_json, with_settings
from pegboard.common.card_text import Face, check_one_deck, read_faces, shown
from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _, ngettext
from pegboard.games.cribbage.coach.written_cards import count_hand, suits_field
from pegboard.games.cribbage.words.count import count_aloud
from pegboard.settings.schema import Settings
from pegboard_engine.cribbage.combinations import Score, total
from pegboard_engine.cribbage.play import check_pile, count_of, score_pile
from pegboard_engine.cribbage.rules import Rules
from pegboard_engine.cribbage.show import CRIB_SIZE

WRONG_CLAIM = 1
NINETEEN = 19

claim_option = click.option(
    "--claim", type=int, metavar="N", help="Check this claim. The exit code is 1 if it is wrong."
)


@click.command()
@click.argument("cards", nargs=-1)
@click.option("--picture", type=PATH, metavar="FILE", help="Read the cards from a photograph.")
@click.option("--starter", required=True, metavar="CARD", help="The card that was cut.")
@click.option("--crib", is_flag=True, help="Count the cards as a crib, whose flush needs the starter too.")
@claim_option
@with_settings
def score(
    cards: Sequence[str],
    picture: Path | None,
    starter: str,
    crib: bool,
    claim: int | None,
    as_json: bool,
    settings: Settings,
) -> int:
    """Count a cribbage hand aloud.

    A card is a rank (A, 2 to 10 or T, J, Q, K) and a suit (C, D, H, S). The court letters of the
    board's language are read too: V, D, R in French and B, V, H in Dutch. Words do as well, as in
    "five of hearts". Without suits, a flush and nobs are not counted.

    With --picture hand.jpg the hand is read from a photograph, which may show the starter too.

    \b
    Examples:
      pegboard score 5H 5C 5S JD --starter 5D
      pegboard score 4C 6D 9H KS --starter 5S --claim 8
      pegboard score 2H 4H 8H QH --starter KS --crib --json
      pegboard score 5H 6H 7H --starter 8S --set cribbage.variant=five-card
      pegboard score 4 4 4 3 --starter 3
    """
    if bool(cards) == bool(picture):
        raise click.UsageError("Give the hand's CARDS, or else --picture FILE.")
    hand, cut = read_faces(" ".join(cards)), read_faces(starter)
    if len(cut) != 1:
        raise PegboardError(f"--starter takes one card, not {len(cut)}: give it as in --starter 5D.")
    size = CRIB_SIZE if crib else settings.rules_of(Rules).hand_size
    if picture:
        hand, cut[0] = _pictured_hand(picture, settings.deck, cut[0], size)
    _check_size(len(hand), size, crib)
    check_one_deck(hand + cut)
    heading = _("Crib {cards}, starter {starter}") if crib else _("Hand {cards}, starter {starter}")
    heading = heading.format(cards=shown(hand), starter=shown(cut))
    scores, suitless = count_hand(hand, cut[0], crib)
    return _report(heading, hand + cut, scores, claim, as_json, suitless)


@click.command()
@click.argument("cards", nargs=-1, required=True)
@click.option("--last", is_flag=True, help="Nobody can lay another card, so this one takes the go.")
@claim_option
@with_settings
def peg(cards: Sequence[str], last: bool, claim: int | None, as_json: bool, settings: Settings) -> int:
    """Score the last card of a pile in the play.

    Give the cards in the order they were laid, since the count was last zero. Suits may be left out.

    \b
    Examples:
      pegboard peg 4 6 5
      pegboard peg K 9 4 5 3 --claim 5
      pegboard peg 7H 8S --last --json
    """
    pile = read_faces(" ".join(cards))
    ranks = [face.rank for face in pile]
    check_pile(ranks)
    heading = _("Pile {cards}, count {count}").format(cards=shown(pile), count=count_of(ranks))
    return _report(heading, pile, score_pile(ranks, last=last), claim, as_json)


def _pictured_hand(picture: Path, deck: str, starter: Face, size: int) -> tuple[list[Face], Face]:
    """The hand and the starter. A picture with one card more than a hand gives the starter's suit."""
    from pegboard.camera import read_picture  # Only a picture needs the extra.

    cards = [Face(each.card.rank, each.card.suit) for each in read_picture(picture, deck)]
    starters = [card for card in cards if card.rank == starter.rank and starter.suit in (None, card.suit)]
    if len(cards) == size + 1 and len(starters) > 1:
        raise PegboardError(
            f"{picture} has {shown(starters)}: give the starter's suit too, as in --starter {starters[0]}."
        )
    if starters and (len(cards) == size + 1 or starter.suit):
        starter = starters[0]
    hand = [card for card in cards if card != starter]
    if len(hand) != size:
        raise PegboardError(
            f"{picture} shows {shown(cards) or 'no cards'}, and {size} are needed besides the starter: "
            "take it again with a corner of each card in view, and no others."
        )
    return hand, starter


def _check_size(size: int, wanted: int, crib: bool) -> None:
    # Three cards are more often a slip than a five-card hand, so the variant has to say so.
    if size == wanted:
        return
    what, cure = "A crib" if crib else "A hand", "give them all, and the starter only after --starter"
    if wanted < CRIB_SIZE:
        what = "A hand in five-card cribbage"
        if size == CRIB_SIZE:
            cure = "add --crib for a crib, or --set cribbage.variant=six-card"
    elif not crib and size == wanted - 1:
        cure = "add the last card, or --set cribbage.variant=five-card"
    raise PegboardError(f"{what} has {wanted} cards, not {size}: {cure}.")


def _report(
    heading: str,
    cards: Sequence[Face],
    scores: Sequence[Score],
    claim: int | None,
    as_json: bool,
    suitless: bool = False,
) -> int:
    if claim is not None and claim < 0:
        raise PegboardError(f"--claim {claim} is below zero: give the points that were claimed.")
    points = total(scores)
    picked = [[cards[index] for index in each.indices] for each in scores]
    if as_json:
        combinations = [
            {"kind": each.kind, "cards": list(map(str, used)), "points": each.points}
            for each, used in zip(scores, picked, strict=True)
        ]
        echo_json({"points": points, "combinations": combinations, "claimed": claim} | suits_field(suitless))
    else:
        click.echo(heading)
        said = count_aloud(scores)
        width = max(map(len, said), default=0)
        for words, used in zip(said, picked, strict=True):
            click.echo(f"  {words:<{width}}   {shown(used)}")
        click.secho(ngettext("{points} point", "{points} points", points).format(points=points), bold=True)
        if suitless:
            click.echo(_("Suits were left out, so a flush and nobs are not counted."))
        if claim is not None:
            click.secho(_verdict(claim, points), fg="green" if claim == points else "red")
    return 0 if claim in (None, points) else WRONG_CLAIM


def _verdict(claim: int, points: int) -> str:
    if claim == points:
        verdict = _("The claim of {claim} is right.")
    elif claim == NINETEEN and points == 0:
        verdict = _("Nineteen is how players say that they have nothing: claim 0.")
    elif claim < points:
        verdict = _("The claim of {claim} is {difference} short.")
    else:
        verdict = _("The claim of {claim} is {difference} over.")
    return verdict.format(claim=claim, difference=abs(claim - points))
