"""Ascenseur at the table."""

from itertools import groupby

from pegboard.common.i18n import _, ngettext
from pegboard.common.layout import LANES, LAST_HOLE
from pegboard.common.value import replace
from pegboard.games.tricks.definition import TrickVariant
from pegboard.table.prompts.options import Changes, Choice, Option, number_option, switch_option
from pegboard.table.screen.text import Text, joined, message
from pegboard.table.screen.track import Mark, Runner, Track
from pegboard_engine.tricks.ascenseur import PLAYERS, Rules
from pegboard_engine.tricks.game import Game

_PACKS = 32, 52, 60, 104


class Ascenseur(TrickVariant[Rules]):
    name = "ascenseur"
    rules = Rules

    def title(self) -> str:
        return _("Ascenseur")

    def summary(self, rules: Rules) -> tuple[Text, Text]:
        hands = rules.hands
        turns = [hands[0], *([hands[len(hands) // 2]] if "-" in rules.order else []), hands[-1]]
        rounds = ngettext(
            "{players} players, {rounds} round", "{players} players, {rounds} rounds", len(hands)
        )
        cards = message(_("Cards: {cards}"), cards=joined(turns, " → "))
        return message(rounds, players=rules.players, rounds=len(hands)), cards

    def options(self, rules: Rules) -> list[Option]:
        shorter = tuple(top for top in (10, 7, 5, 3) if rules.bottom <= top < rules.most_cards)
        per_trick, cost = rules.per_trick, rules.miss_cost
        orders = (
            Choice("up-down", "↑↓", _("Up, then down")),
            Choice("down-up", "↓↑", _("Down, then up")),
            Choice("up", "↑", _("Only up")),
            Choice("down", "↓", _("Only down")),
        )
        turns = Choice(False, _("Once")), Choice(True, _("Twice"))
        misses = (
            Choice("minus", -cost, message(_("{points} a trick off"), points=-cost)),
            Choice("zero", "0", _("Scores nothing")),
            Choice("tricks", f"+{per_trick}", message(_("+{points} a trick taken"), points=per_trick)),
            Choice("bid", _("-bid"), _("Loses the bid")),
        )
        hooks = [Choice(1, _("Always")), Choice(0, _("Never"))]
        for cards in sorted({2, 3, 4, rules.hook_from} - {0, 1}):
            hooks.append(Choice(cards, f"{cards}+", message(_("From {cards} cards"), cards=cards)))
        costs = [Choice(None, _("Usual"), _("As a trick is worth"))]
        costs += [Choice(points, -points) for points in sorted({1, 2, 5, 10, cost})]
        return [
            number_option("ascenseur.players", _("Players"), rules.players, PLAYERS),
            self.top_option(rules, _("All"), shorter),
            Option("ascenseur.order", _("Hands go"), rules.order, orders),
            Option("ascenseur.repeat_turn", _("Turning round"), rules.repeat_turn, turns),
            number_option("ascenseur.bonus", _("Exact bid bonus"), rules.bonus, (0, 5, 10, 20), typed=True),
            Option("ascenseur.miss", _("A missed bid"), rules.miss, misses),
            Option("ascenseur.hook_from", _("Dealer's hook"), rules.hook_from, tuple(hooks), int),
            number_option("ascenseur.per_trick", _("Points a trick"), per_trick, (1, 2, 5, 10), typed=True),
            number_option("ascenseur.bottom", _("Fewest cards"), rules.bottom, (1,), typed=True),
            number_option("ascenseur.deck", _("Cards in the pack"), rules.deck, _PACKS, typed=True),
            Option("ascenseur.per_miss", _("Each trick off"), rules.per_miss, tuple(costs), int),
            number_option("ascenseur.penalty", _("Any miss costs"), rules.penalty, (0, 5, 10), typed=True),
            switch_option("ascenseur.always_trump", _("Always a trump"), rules.always_trump),
        ]

    def sets(self) -> dict[str, tuple[str, Changes]]:
        wizard = {"per_trick": 10, "bonus": 20, "deck": 60, "order": "up", "hook_from": 0}
        return {"wizard": ("Wizard", {f"ascenseur.{rule}": value for rule, value in wizard.items()})}

    def pinned(self, rules: Rules) -> Rules:
        return replace(rules, top=rules.top_cards)

    def unit(self) -> str:
        return _("points")

    def heading(self, game: Game[Rules]) -> Text:
        text, full = _("Round {round}/{rounds}"), _("Round {round} of {rounds}")
        return message(text, full=full, round=game.round.number, rounds=len(game.rules.hands))

    def reminder(self, game: Game[Rules]) -> str | None:
        if not game.rules.deals_every_card(game.round.cards):
            return None
        return _("Trump: dealer's last card") if game.rules.always_trump else _("No trump this round")

    def pegs(self, game: Game[Rules]) -> Track:
        """Each peg is in the hole of its score, until someone would be off the track.

        Then the track slides to hold them all, and shrinks if it must. A grey line marks zero once it has
        left the start. Nobody is ever shown behind a player whom they lead.
        """
        scores = game.scores
        low, high = min(scores), max(scores)
        first = low if low < 0 else max(0, min(low, high - LAST_HOLE))
        scale = min(1.0, LAST_HOLE / max(high - first, 1))
        zero = round(-first * scale)
        marks = tuple(Mark(None, lane, zero) for lane in range(LANES)) if 0 < zero <= LAST_HOLE else ()
        return Track(_spread(scores, [round((score - first) * scale) for score in scores]), marks)


def _spread(scores: tuple[int, ...], wanted: list[int]) -> tuple[Runner, ...]:
    """Give every seat a place of its own. Only three fit abreast, so a larger tie takes the next hole too."""
    ranked = sorted(range(len(scores)), key=scores.__getitem__)
    ties = [list(seats) for _score, seats in groupby(ranked, scores.__getitem__)]
    abreast = [tie[index : index + LANES] for tie in ties for index in range(0, len(tie), LANES)]
    runners, hole = [], -1
    for index, seats in enumerate(abreast):
        room_for_the_rest = LAST_HOLE - (len(abreast) - 1 - index)
        hole = min(max(wanted[seats[0]], hole + 1), room_for_the_rest)
        free = list(range(LANES))
        for seat in seats:
            lane = seat % LANES if seat % LANES in free else free[-1]
            free.remove(lane)
            runners.append(Runner(seat, lane, hole))
    return tuple(sorted(runners, key=lambda runner: runner.colour))


ASCENSEUR = Ascenseur().definition()
