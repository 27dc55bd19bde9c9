"""The games that other programs scored, played by sight: first with a sure camera, and then a poor one."""

import os
import random

import pytest

from pegboard.common.keys import Key
from pegboard_engine.cards import DECK, parse_card, pips
from tests.support.outside import cases
from tests.support.play import BareTable, keys_of
from tests.support.seeing import cards_laid, claims, pegs_on_trust, rank_keys, see

LETTERS = str.maketrans("♣♦♥♠", "CDHS")
LONG = int(os.environ.get("PEGBOARD_SEEDS", 0))
"""For a longer trial: every game, with this many seeds."""


class Players:
    """They never slip, leave every card where it lies, and do what the screen asks of them."""

    def __init__(self, game, check, errors=0, seed=0, **rules):
        self.game, self.check, self.errors, self.chance = game, check, errors, random.Random(f"{seed} {game}")
        self.table = BareTable(players=game["players"], check=check, **rules)
        self.presses, self.asked, self.read = 0, 0, {}

    @property
    def over(self):
        return self.table.phase == "over"

    def press(self, script):
        for key in keys_of(script):
            if not self.over:
                self.table.press_key(key)
                self.presses += 1
                assert self.table.refused is None

    def show(self, *cards):
        for card in cards:
            slip = self.chance.random()
            wrong = self.chance.choice([card[0] + self.chance.choice("CDHS"), str(self.chance.choice(DECK))])
            self.read[card] = card if slip >= self.errors else wrong if slip < self.errors / 2 else None
        see(self.table, " ".join(dict.fromkeys(filter(None, self.read.values()))))

    def play(self):
        self.press(f"{self.game['first_dealer'] + 1} OK")
        self.presses = 0
        for number, deal in enumerate(self.game["deals"]):
            self.read = {}
            self.show()
            if self.check == "cards":
                self.referee(number, deal)
            else:
                self.on_trust(number, deal)
            for button, cards, points in claims(self.game, number):
                if not self.over:
                    self.claim(button, deal["starter"], cards, points)
            assert self.table.scores == deal["scores_after"]
        assert self.over
        return self

    def on_trust(self, number, deal):
        self.show(deal["starter"])
        for keys in pegs_on_trust(self.game, number):
            self.press(keys if self.check == "hands" else " ".join(keys.split()[:2]))
        if self.check == "hands":
            self.press("OK")

    def referee(self, number, deal):
        for card, _seat, gos in [(deal["starter"], None, 0), *cards_laid(self.game, number)]:
            self.press("GO " * gos)
            before = self.head
            if self.over:
                return
            self.show(card)
            if self.head is not before and (self.read[card] or "?")[0] != card[0]:
                self.table.press("UNDO")
            if self.head is before:
                while self.table.count + pips(parse_card(card).rank) > 31 and not self.over:
                    self.press("GO")
                self.press(rank_keys([card]))

    @property
    def head(self):
        return self.table.table.keeper.now.latest.head

    def claim(self, button, starter, cards, points):
        table, side = self.table, Key(button).lane
        expected = min(121, table.scores[side] + points)
        self.show(*(card for card in cards if card not in self.read))
        self.press(f"{points} {button}")
        if self.check == "challenge" and not self.over:
            self.press("CHECK " + ("2" if cards in [deal["crib"] for deal in self.game["deals"]] else "1"))
        while table.verdict is None and not self.over:
            self.answer(starter, cards)
        assert table.scores[side] == expected
        if table.verdict and table.winners:
            table.press("OK")

    def answer(self, starter, cards):
        """Nobody here ever says that the cards are right, unless muggins shows them rightly."""
        table = self.table
        self.asked += 1
        if table.says("Are these the cards?"):
            self.press("CHECK")
        elif table.says("Muggins?"):
            shown = sorted(table.screen[1].replace("10", "T").translate(LETTERS).split())
            right = shown == sorted([f"[{starter}]", *cards])
            self.press("CHECK" if table.says("key them") and not right else "OK")
        elif table.says("Key the starter"):
            self.press(rank_keys([starter]))
        elif table.says("If not, press OK"):
            suits = {card[1] for card in cards}
            flush = 4 + (starter[1] in suits) if len(suits) == 1 else ""
            self.press(f"{flush} {'J' if 'J' + starter[1] in cards else ''} OK")
        else:
            self.press(rank_keys(cards))


@pytest.mark.parametrize(("check", "most"), [("hands", 15), ("cards", 7), ("challenge", None)])
@pytest.mark.long
def test_every_game_plays_to_its_scores_with_few_presses(check, most):
    games = cases("games")
    played = [Players(game, check).play() for game in (games if LONG else games[::4] + games[-1:])]
    for_two = [each for each in played if each.game["players"] == 2]
    presses = sum(each.presses for each in for_two) / sum(len(each.game["deals"]) for each in for_two)

    print(f"{check}: {presses:.2f} presses a deal")
    assert {each.game["players"] for each in played} == {2, 3, 4}
    assert sum(each.asked for each in played) == 0
    assert most is None or presses <= most


@pytest.mark.parametrize("check", ["hands", "cards", "challenge"])
@pytest.mark.parametrize("rules", [{"overclaim": "penalty"}, {"missed": "muggins"}], ids=str)
@pytest.mark.long
def test_with_cards_misread_or_missed_no_right_claim_is_scored_wrongly(check, rules):
    games = cases("games")[:: 1 if LONG else 13]
    played = [Players(game, check, 0.15, seed, **rules).play() for game in games for seed in range(LONG or 1)]
    assert sum(each.asked for each in played) > 5
