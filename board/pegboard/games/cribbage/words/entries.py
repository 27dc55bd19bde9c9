"""Cribbage's entries in words."""

from collections.abc import Iterable
from itertools import chain, repeat

from pegboard.common.card_text import Face
from pegboard.common.i18n import _, ngettext, pgettext
from pegboard.common.keys import BUTTONS, Key
from pegboard.games.cribbage.words.count import name_of
from pegboard.games.cribbage.words.spoken_count import spoken_count
from pegboard.table.prompts.entry_words import deals, describe_common, noun_common
from pegboard.table.screen.scene import Cards, Standing
from pegboard.table.screen.text import Message, Text, Who, joined, message, player, team
from pegboard.table.state.session import Node
from pegboard_engine.cribbage import entries
from pegboard_engine.cribbage.entries import Claim, Go, Lay, Mend, Peg, Starter
from pegboard_engine.cribbage.game import Game
from pegboard_engine.entries import Misdeal, NextDeal


def claimant(before: Game, claim: Claim) -> Who:
    """In the show the board knows which partner is counting."""
    call = before.call_of(claim)
    return player(call.seat) if call else team(before, claim.side)


def faces(ranks: Iterable[int], suits: Iterable[str | None] = ()) -> tuple[Face, ...]:
    return tuple(map(Face, ranks, chain(suits, repeat(None))))


def cards_of(claim: Claim) -> Cards:
    starter = None if claim.starter is None else Face(claim.starter, claim.starter_suit)
    return Cards(faces(claim.ranks or (), claim.suits), starter)


def standings(game: Game) -> tuple[Standing, ...]:
    dealer = None if game.winners else game.deal.dealer
    return tuple(Standing(team(game, side, dealer=dealer), score) for side, score in enumerate(game.scores))


def pegs(who: Who, points: int) -> Message:
    text = ngettext("{name} pegs {points}", "{name} peg {points}", len(who.seats))
    return message(text, name=who, points=points)


def pegged(who: Who, points: int) -> Message:
    """The two forms differ only in other languages."""
    text = ngettext("{name} pegged {points}", "{name} pegged {points}", len(who.seats))
    return message(text, name=who, points=points)


def describe(node: Node[Game]) -> Text:
    game = node.game
    if node.base is None:
        return deals(game.deal.dealer)
    match node.entry:
        case Peg(side, points, reason):
            if game.pegged[0].points < points:
                return _("Stinkhole: no point")
            if reason is None:
                return pegged(team(game, side), points)
            text = _("{name}: a go for 1") if reason == "go" else _("{name}: heels for 2")
            return message(text, name=team(game, side))
        case Claim() as claim:
            return _claimed(claim, claimant(node.base.game, claim), *game.pegged)
        case Starter() | Lay() | Go():
            return _laid(node, node.base.game)
        case entries.ToShow():
            return _("On to the hands")
        case NextDeal() | entries.SetDealer():
            return deals(game.deal.dealer)
        case entries.Throw():
            return _("Thrown to the crib")
        case entries.Skip():
            text, full = _("{name}: pegged already"), _("{name} has pegged already")
            return message(text, full=full, name=player(node.base.game.deal.turn or 0))
        case entries.FalseGo():
            return _("False go: it costs 2") if game.rules.lowball else _("False go: others peg 2")
        case Misdeal() | entries.DealAgain():
            return message(_("Again: {name} deals"), name=player(game.deal.dealer))
        case entries.SetCheck():
            return _("Changed from next deal") if game.deal.begun else _("Checking changed")
        case Mend() as mend:
            return describe_mend(game, mend)
    return describe_common(node)


def news_under_a_hand(node: Node[Game]) -> Text:
    """The points of the hand before would read as those of the cards that are showing."""
    return "" if isinstance(node.entry, Claim) else describe(node)


def _claimed(claim: Claim, who: Who, own: Peg, *others: Peg) -> Text:
    if not others:
        text = _("{name}'s crib: {points}") if claim.part == "crib" else _("{name}'s hand: {points}")
        return pegged(who, own.points) if claim.part == "play" else message(text, name=who, points=own.points)
    if others[-1].points < 0:
        return message(
            _("{name} {points}, back {back}"), name=who, points=own.points, back=-others[-1].points
        )
    taken = joined((peg.points for peg in others), "+") if claim.second_muggins else others[0].points
    short = own.points == claim.claimed
    text = _("{name} {points}, muggins {taken}") if short else _("{name} {points}, penalty {taken}")
    return message(text, name=who, points=own.points, taken=taken)


def describe_mend(game: Game, mend: Mend) -> Text:
    name, was = team(game, mend.side), mend.was[mend.side]
    other = next((side for side, points in enumerate(mend.was) if points > 0 and side != mend.side), None)
    if mend.struck:
        return message(_("Struck: {name}'s {points}"), name=name, points=was)
    if other is None or was not in (0, mend.points):
        return message(_("Mended: {name} {points} (was {was})"), name=name, points=mend.points, was=was)
    text = _("Struck: {name}'s {points}") if was == mend.points else _("{name}'s {points} given to {other}")
    return message(text, name=team(game, other), points=mend.was[other], other=name)


def all_laid(game: Game) -> bool:
    return game.deal.laying is not None and not any(game.deal.laying.held)


def boards_last_card(game: Game) -> bool:
    """Whether the board has just scored with a card that the next screen would hide, by a win or the show."""
    hidden = bool(game.winners) or game.deal.call == (0, "hand")
    return game.rules.against_board and hidden and game.scored is not None and game.scored.seat == 1


def just_scored(game: Game) -> bool:
    """Whether the board itself pegged something for the last entry, which it must then explain."""
    return bool(game.scored and game.scored.scores)


def names_of(game: Game) -> list[str]:
    """What the last card or go scored."""
    scores = game.scored.scores if game.scored else ()
    return [_("Last card") if score.kind == "go" and all_laid(game) else name_of(score) for score in scores]


def heels_reminder(game: Game) -> Text | None:
    deal = game.just_played or game.deal
    if not deal.heels_owed or game.deal.check != "hands":
        return None
    return message(_("Heels? {jack}, then {button}"), jack=Key.J, button=BUTTONS[game.sides[deal.dealer]])


def stage(game: Game) -> Text:
    return message(_("Deal {deal}"), deal=game.deal.number)


def _laid(node: Node[Game], before: Game) -> Text:
    scored = node.game.scored
    assert scored is not None
    name = player(scored.seat)
    points = node.game.pegged[0].points
    if scored.scores and not points:
        return _("Stinkhole: no point")
    if len(scored.scores) == 1:
        full = pgettext("in full", "{name}: {what} for {points}")
        what = names_of(node.game)[0]
        return message(_("{name}: {what} for {points}"), full=full, name=name, what=what, points=points)
    if scored.scores:
        return pegged(name, points)
    if isinstance(node.entry, Starter):
        return message(_("The starter is {card}"), card=Face(node.entry.rank))
    if isinstance(node.entry, Lay):
        return message(_("{name} laid {card}"), name=name, card=Face(node.entry.rank))
    assert before.deal.laying is not None
    return message(_("{name} said go"), name=player(before.deal.laying.turn or 0))


def announce(node: Node[Game], everything: bool) -> list[Text] | None:
    entry, scored = node.entry, node.game.scored
    if isinstance(entry, Claim) and entry.ranks is not None:
        # Its verdict says it all.
        return []
    if not (scored and isinstance(entry, Lay | Starter)):
        return None
    if not scored.scores:
        # The board's own cut is said with the next scene, which has its suit.
        return [""] if isinstance(entry, Starter) and node.game.rules.against_board else None
    # The entry's one line has room for the points or the card, but not for both.
    text = _("{name} laid {card}") if isinstance(entry, Lay) else _("The starter is {card}")
    wanted = everything or node.game.rules.against_board
    card = message(text, name=player(scored.seat), card=Face(entry.rank)) if wanted else ""
    count = spoken_count(scored.scores, last_card=all_laid(node.game)) if len(scored.scores) > 1 else ""
    return [card, count, "" if boards_last_card(node.game) else describe(node)]


def noun(node: Node[Game]) -> Text:
    match node.entry:
        case Peg() | Claim():
            own = node.game.pegged[0]
            if isinstance(node.entry, Claim) and (node.base is not node.parent or node.entry.late):
                return _("the check")
            points = 1 if isinstance(node.entry, Peg) and node.entry.tapped else own.points
            return message(_("{name}'s {points}"), name=team(node.game, own.side), points=points)
        case Starter():
            return _("the starter")
        case Lay(rank):
            return message(_("the {card}"), card=Face(rank))
        case entries.Throw():
            return _("the throw")
        case entries.FalseGo():
            return _("the penalty")
        case Go():
            return _("the go")
        case entries.ToShow():
            return _("the show")
        case NextDeal() | entries.SetDealer() | Misdeal() | entries.DealAgain():
            return _("the deal")
        case Mend() | entries.SetCheck() | entries.Skip():
            return _("the change")
    return noun_common(node)
