"""Why the rules refuse an entry, and what to do instead."""

from pegboard.common.card_text import Face
from pegboard.common.i18n import _
from pegboard.table.prompts.prompt import Refused
from pegboard.table.screen.text import player
from pegboard_engine.cribbage.entries import Why
from pegboard_engine.errors import IllegalEntry


def refusal(error: IllegalEntry) -> Refused:
    assert isinstance(error.reason, Why)
    figures = error.figures
    title, advice = _words()[error.reason]
    name, card = player(figures.get("seat", 0)), Face(figures.get("rank", 1))
    return Refused(title, advice, **figures, name=name, card=card, button=f"P{figures.get('side', 0) + 1}")


def _words() -> dict[Why, tuple[str, str]]:
    not_now = _("Not now"), _("That does not fit this part of the deal.")
    return {
        Why.GAME_OVER: (_("Game over"), _("OK starts another. {undo} takes back the last entry.")),
        Why.WRONG_PHASE: not_now,
        Why.NOT_A_HAND: not_now,
        Why.NO_SUCH_SIDE: (_("No {button}"), _("This game has only two lanes. Use P1 or P2.")),
        Why.NOT_YOUR_HAND: (_("Not yours"), _("{name} counts now. Wrong dealer? See MENU, The deal.")),
        Why.NO_SUCH_TOTAL: (_("No {points}"), _("No hand makes {points}. Count again, and key it.")),
        Why.NO_CARD_PEGS: (_("No {points}"), _("No card pegs {points}. Key the right points.")),
        Why.FIFTH_CARD: (_("A fifth {card}"), _("A deck has only four. Key another card, or {undo} a slip.")),
        Why.PAST_31: (_("Past 31"), _("The count is {count}. GO if no card fits, or {undo} a wrong card.")),
        Why.PILE_PAST_31: (
            _("Past 31"),
            _("The count is {count}. OK if that is all, or {undo} a wrong card."),
        ),
        Why.CANNOT_GO: (_("No go yet"), _("At {count}, any card fits. Key yours, or {undo} a wrong card.")),
        Why.NO_NOBS: (_("No nobs"), _("Nobs needs a jack in the hand, and none as the starter.")),
        Why.NO_FLUSH: (_("No flush"), _("Two cards of one rank cannot be of one suit.")),
        Why.OWN_MUGGINS: (_("Not yours"), _("Only an opponent can call muggins. OK if nobody does.")),
        Why.NOT_THE_DEALER: (
            _("Not yours"),
            _("Heels is for the dealer, {name}. Wrong dealer? See MENU, The deal."),
        ),
        Why.BEHIND_START: (_("Too far"), _("That peg can go back {score} at most.")),
    }
