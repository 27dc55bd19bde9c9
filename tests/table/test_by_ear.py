"""A deal of each game, played by someone who cannot see the board. They know only what it says."""

import re

import pytest

from tests.support.against_board import next_keys
from tests.support.play import BareTable, keys_of

RANK_KEYS = {"ace": "1", "10": "0", "jack": "J", "queen": "Q", "king": "K"}
BUTTONS = {"Ann": "P1", "Bo": "P2"}


class Listener:
    def __init__(self, **changes):
        table = BareTable(**{"voice.say": "all"} | changes)

        def press(script):
            for key in keys_of(script):
                table.press_key(key)
                self.heard = table.state["said"]
            return self.heard

        self.press = press

    def hears(self, pattern):
        return re.search(pattern, self.heard)

    def scores(self):
        said = self.press("DOWN").replace("minus ", "-")
        return {name: int(score) for name, score in re.findall(r"(Ann|Bo|Cy) (-?\d+)", said)}


def key_card(ear, card):
    ear.press(RANK_KEYS.get(card, card))


def count_hands(ear, starter, hands, claims):
    """Answer whatever is asked, until the next deal. Returns the verdicts."""
    verdicts, cards = [], []
    for _key in range(60):
        if asked := ear.hears(r"(\w+)'s (hand|crib)\?"):
            whose = "crib" if asked[2] == "crib" else asked[1]
            cards = hands[whose]
            ear.press(f"{claims[whose]} {BUTTONS[asked[1]]}")
        elif ear.hears("OK: go on"):
            verdicts.append(ear.heard)
            ear.press("OK")
        elif len(verdicts) == 3:
            break
        elif ear.hears("Key the starter"):
            key_card(ear, starter)
        elif asked := ear.hears(r"ey card (\d) of 4"):
            key_card(ear, cards[int(asked[1]) - 1])
        else:
            assert ear.hears("If not, press OK")
            ear.press("OK")
    return verdicts


HANDS = {"Bo": ["4", "6", "9", "king"], "Ann": ["7", "7", "8", "queen"], "crib": ["ace", "2", "2", "10"]}
CLAIMS = {"Bo": 8, "Ann": 8, "crib": 4}


def test_a_deal_of_cribbage_with_the_hands_checked():
    ear = Listener()
    assert ear.press("P1").startswith("Ann deals")
    assert ear.press("2 P1").startswith("Ann pegged 2")
    assert ear.press("UNDO").startswith("Took back Ann's 2")
    assert ear.press("2 P2").startswith("Bo pegged 2")
    assert ear.press("GO P1").startswith("Ann: a go for 1")
    assert ear.hears("OK: count the hands")
    ear.press("OK")

    verdicts = count_hands(ear, "5", HANDS, CLAIMS)

    assert [verdict.split()[0] for verdict in verdicts] == ["1", "Right!", "2"]
    assert ear.scores() == {"Ann": 1 + 8 + 4, "Bo": 2 + 8}
    assert ear.hears("Bo deals")


def test_a_deal_of_cribbage_with_every_card_keyed():
    ear, held = Listener(check="cards"), {name: list(HANDS[name]) for name in BUTTONS}
    ear.press("P1")
    assert ear.hears("Key the starter")
    assert ear.press("6").startswith("The starter is 6")
    assert ear.press("UNDO").startswith("Took back the starter")
    ear.press("5")
    pegged = dict.fromkeys(BUTTONS, 0)
    while turn := ear.hears(r"count, (\d+)\. (\w+): key your card"):
        room = 31 - int(turn[1])
        card = next((card for card in held[turn[2]] if (int(card) if card.isdigit() else 10) <= room), None)
        if card:
            held[turn[2]].remove(card)
        key_card(ear, card or "GO")
        if points := ear.hears(r"(Ann|Bo)(?:: [\w ]+ for| pegged) (\d+)"):
            pegged[points[1]] += int(points[2])
    assert held == {"Ann": [], "Bo": []}

    assert len(count_hands(ear, "5", HANDS, CLAIMS)) == 3
    assert sum(pegged.values()) > 0
    assert ear.scores() == {"Ann": pegged["Ann"] + 8 + 4, "Bo": pegged["Bo"] + 8}


@pytest.mark.parametrize(
    ("game", "scores"),
    [("ascenseur", {"Ann": -1, "Bo": 12, "Cy": 11}), ("whist22", {"Ann": 9, "Bo": 10, "Cy": 10})],
)
def test_a_round_of_a_trick_game(game, scores):
    ear = Listener(game=game, players=3, top=3, **({"order": "down"} if game == "ascenseur" else {}))
    bids, tricks = {"Ann": 1, "Bo": 2, "Cy": 1}, {"Ann": 0, "Bo": 2, "Cy": 1}
    assert "3 cards" in ear.press("P1")
    assert ear.press("3 OK").startswith("Bo bid 3")
    assert ear.press("UNDO").startswith("Took back Bo's 3")
    for _player in bids:
        name = ear.hears(r"(\w+) bids\?")[1]
        assert ear.press(f"{bids[name]} OK").startswith(f"{name} bid {bids[name]}")
    for _player in tricks:
        name = ear.hears(r"(\w+) took( \d)?\?")[1]
        assert ear.press(f"{tricks[name]} OK").startswith(f"{name} took {tricks[name]}")

    assert ear.hears("After round 1")
    assert "Round 2" in ear.press("OK")
    assert ear.scores() == scores


def test_a_whole_game_against_the_board():
    ear, throws = Listener(opponent="easy", seed=2, target=61), 0
    ear.press("P1")
    for _key in range(400):
        if ear.hears(r"(Ann|Board) wins"):
            break
        held = re.findall(r"(\w+) of [a-z]+", (ear.hears("You hold (.*?)\\.") or ["", ""])[1])
        if ear.hears("Throw (two cards|one more card)"):
            key_card(ear, held[0])
            throws += 1
        elif turn := ear.hears(r"The count, (\d+)\..*Your turn"):
            pips = {card: 1 if card == "ace" else int(card) if card.isdigit() else 10 for card in held}
            key_card(ear, next(card for card in held if pips[card] + int(turn[1]) <= 31))
        elif ear.hears("GO: no card fits"):
            ear.press("GO")
        elif ear.hears(r"Your (hand|crib)\?"):
            assert len(re.findall(r" of (?:clubs|diamonds|hearts|spades)", ear.heard)) >= 4, ear.heard
            ear.press("8 P1")
        else:
            assert ear.hears("My turn|OK: go on"), ear.heard
            ear.press("OK")

    assert ear.hears("wins")
    assert throws >= 4


def test_a_listener_hears_that_the_suits_were_not_asked_for():
    assert "A flush would be more." in Listener().press("P1 1 P1 OK 9 P2 5 4 6 9 K")
    assert "would be more" not in Listener().press("P1 1 P1 OK 8 P2 5 7 7 8 2")


def test_against_the_board_no_card_is_read_out_twice_running():
    table, said = BareTable(opponent="fair", seed=1, **{"voice.say": "all"}).press("P1"), []
    while not table.says("4 over"):
        said.append(table.press(next_keys(table.state)).said)

    assert said[1] == "The count, 0. Starter: king of hearts. My turn."
    assert said[-2].startswith("Starter: king of hearts. 3 of clubs. 6 of clubs. 7 of hearts. 10 of clubs.")
    assert said[-1] == "4 over. It is 0. Ann pegs 0. OK: go on."
