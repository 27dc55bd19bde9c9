"""Random deals under a camera, at tables that lay their cards any old how, and slip at the pad."""

import os
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from pegboard.common.records import Entered
from pegboard.games.registry import REPORTS
from pegboard.store.journal import Journal
from pegboard.table.cards_in_view import InView
from pegboard_engine.cards import parse_card
from pegboard_engine.cribbage.laying import Laying
from pegboard_engine.cribbage.rules import Rules
from tests.support.outside import cases
from tests.support.play import BareTable, keys_of
from tests.support.watched_games import Watched, measured
from tests.support.wood import Look, Players, events, planted, random_deal

SEEDS = range(int(os.environ.get("PEGBOARD_SEEDS", 1)))
TABLES = [
    {},
    {"players": 3},
    {"players": 4},
    {"variant": "five-card"},
    {"players": 6},
    {"players": 6, "teams": 3},
    {"lowball": True},
]


MUDDLE = ["OK"] * 4 + ["UNDO", "UP", "DOWN", "CHECK", "GO", "J", "1", "2", "5", "P1", "P2", "MENU"]


class Sloppy:
    """It keeps its own scores: what was pegged and not undone, and the doubts that were accepted."""

    def __init__(self, journal, dice, **rules):
        self.journal, self.dice, self.rules = journal, dice, rules | {"target": 999}
        self.table, self.cards = BareTable(**self.rules).table, None
        self.press("1 OK")
        self.scores = list(self.state.scores)

    @property
    def state(self):
        return self.table.view.state

    def press(self, keys):
        """The entries that the keys made."""
        for key in keys_of(keys):
            self.table.press(key)
        return self.store()

    def store(self):
        writes = self.table.take_writes()
        assert self.journal.append(writes)
        return [it for it in writes if isinstance(it, Entered) and it.entry.kind != "seen"]

    def see(self, look):
        self.cards = [InView(parse_card(card), at) for card, at in look.cards.items()]
        self.table.see(self.cards)
        self.store()

    def restart(self):
        self.table = BareTable(saved=self.journal.latest(), **self.rules).table
        self.table.see(self.cards)

    def peg(self, side, points):
        button, other = f"P{side + 1}", f"P{(side + 1) % len(self.scores) + 1}"
        slip = self.dice.randrange(12)
        if slip == 0:
            self.press(f"{points} {other}")
            assert self.press("UNDO") == []
        elif slip == 1:
            assert (self.press(f"{points} K"), bool(self.state.refused)) == ([], True)
        for keys in [button] * points if slip == 2 else [f"{points} {button}"]:
            self.press(keys)
            self.doubted |= {self.state.doubt.lane - 1} if self.state.doubt else set()
        self.scores[side] += points
        if slip == 3 and not self.state.doubt:
            assert self.press("UNDO UP") == []
        elif slip == 4:
            self.restart()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("house", TABLES, ids=str)
def test_on_trust_the_scores_are_what_was_pegged_and_accepted_and_only_miscounts_are_doubted(house, seed):
    dice, rules = Random(f"{seed} {house}"), Rules(**house)
    with closing(Journal.open(None, REPORTS)) as journal:
        table, players = Sloppy(journal, dice, check="challenge", **house), Players(rules, dice.random())
        for dealer in (number % rules.players for number in range(3)):
            deal = random_deal(dice, rules, dealer)
            miscount, side = planted(dice, deal, rules, dealer) if dice.random() < 0.7 else (None, None)
            doubted = table.doubted = set()
            for step in players.script(deal, dealer, miscount):
                table.see(step) if isinstance(step, Look) else table.peg(*step)
                if doubt := table.state.doubt:
                    doubted.add(doubt.lane - 1)
                    if doubt.pegged - doubt.due == miscount[1] and dice.random() < 0.7:
                        table.press("OK")
                        table.scores[side] -= miscount[1]
                    else:
                        table.press("DOWN")
                assert list(table.state.scores) == table.scores
            assert doubted == {side} - {None}
            assert table.state.dealer == (dealer + 1) % rules.players + 1


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("house", TABLES[:-1], ids=str)
def test_where_hands_are_checked_a_right_claim_needs_no_other_key(house, seed):
    dice, rules = Random(f"{seed} {house}"), Rules(**house)
    with closing(Journal.open(None, REPORTS)) as journal:
        table, players = Sloppy(journal, dice, check="hands", **house), Players(rules, dice.random())
        players.habits.throw_in = False
        for dealer in (number % rules.players for number in range(2)):
            deal = random_deal(dice, rules, dealer)
            claims = [it for it in events(deal, rules, dealer) if it[0] in ("hand", "crib")]
            for step in (it for it in players.script(deal, dealer) if isinstance(it, Look)):
                table.see(step)
                if claims and set(deal["crib"]) <= set(step.cards):
                    table.press("1 P1 OK")
                    for _kind, _cards, seat, points in claims:
                        table.restart() if dice.random() < 0.3 else None
                        table.press(f"{points} P{rules.side_of(seat) + 1}")
                        assert table.state.verdict.actual == points
                    claims = []
            assert not claims


@pytest.mark.long
def test_the_outside_games_meet_the_targets_with_every_card_seen():
    games = cases("games")[::4]
    right, wrong = (measured(games, [0], miscounts=it) for it in (False, True))
    assert right["deals"] > 50
    assert [right[it] for it in ("false", "moved", "scores off", "dot off")] == [0] * 4
    assert (wrong["caught"], wrong["false"], wrong["moved"]) == (wrong["deals"], 0, 0)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("check", ["challenge", "hands", "cards"])
def test_in_any_muddle_undo_makes_no_entry_and_a_refusal_changes_nothing(check, seed):
    dice = Random(f"{seed} {check}")
    house = dice.choice(TABLES[:-1]) | {"missed": dice.choice(["lost", "muggins", "given"])}
    rules = Rules(**house)
    with closing(Journal.open(None, REPORTS)) as journal:
        table = Sloppy(journal, dice, check=check, **house)
        players = Players(rules, dice.random(), missed=0.05, misread=0.05, arms=0.3)
        deals = (players.script(random_deal(dice, rules, 0), 0) for _ in range(3))
        for step in (step for deal in deals for step in deal):
            before = table.state.scores
            if isinstance(step, Look):
                table.see(step)
                assert table.state.scores == before or table.table.view.context.game.deal.check != "challenge"
            for key in dice.choices(MUDDLE, k=dice.randrange(3)) if isinstance(step, Look) else [step]:
                before, was_dealer = table.state.scores, table.state.dealer
                entries = table.press(key if isinstance(key, str) else f"{key.points} P{key.side + 1}")
                assert not (entries and key == "UNDO")
                if table.state.refused and isinstance(key, str):
                    assert (entries, table.state.scores, table.state.dealer) == ([], before, was_dealer)
            if dice.random() < 0.05:
                table.restart()


def test_however_much_the_camera_missed_one_look_tries_only_so_many_cards(monkeypatch):
    """A look is taken on the thread that takes the keys."""
    game, tried, lay = {"players": 4, "first_dealer": 0}, [], Laying.lay
    monkeypatch.setattr(Laying, "lay", lambda laying, rank: tried.append(rank) or lay(laying, rank))
    most = 0
    for seed in range(4):
        board, rules = Watched(game, Counter()), Rules(4)
        players = Players(rules, seed, missed=0.08, arms=0.3)
        for step in list(players.script(random_deal(Random(seed), rules, 0), 0, (1, 2))):
            tried.clear()
            board.deal([step])
            most = max(most, len(tried))
    assert 16 < most < 500
