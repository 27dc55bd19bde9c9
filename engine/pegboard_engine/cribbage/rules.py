"""The choices that a table makes before a game of cribbage."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from pegboard_engine.errors import RulesError, check_range

Check = Literal["challenge", "hands", "cards"]
Missed = Literal["lost", "muggins", "given"]
Variant = Literal["six-card", "five-card"]

MAX_TARGET = 999
MAX_GAME_POINTS = 99
MAX_SEED = 2**53 - 1
ODDS_REACH = 121
"""The table of odds starts this many points from the goal."""


class Dealing(NamedTuple):
    """All that one variant does differently from another."""

    players: tuple[int, ...]
    dealt_to_two: int
    kept: int
    goal: int
    for_last: int
    """What the first non-dealer starts with."""
    one_count: bool
    """Whether the play stops at the first go or 31."""


VARIANTS = {
    "six-card": Dealing((2, 3, 4, 6), dealt_to_two=6, kept=4, goal=121, for_last=0, one_count=False),
    "five-card": Dealing((2,), dealt_to_two=5, kept=3, goal=61, for_last=3, one_count=True),
}


@dataclass(frozen=True, slots=True)
class Rules:
    players: int = 2
    check: Check = "hands"
    variant: Variant = "six-card"
    target: int | None = None
    """None is the variant's own: 121, or 61 in five-card."""
    missed: Missed = "lost"
    overclaim: Literal["corrected", "penalty"] = "corrected"
    game_points: tuple[int, ...] = (1, 2, 2)
    """For a win, a skunk, a double skunk and, at a table that plays one, a triple skunk."""
    match: int = 0
    head_start: tuple[int, ...] = ()
    stinkhole: bool = False
    """Whether a player who needs one point takes nothing for heels or a go."""
    opponent: Literal["none", "easy", "fair", "expert"] = "none"
    """How well the board plays seat 2, if it does."""
    seed: int | None = None
    """What the board's deals are shuffled by."""
    learners: tuple[int, ...] = ()
    """The seats, from 1, that get a second try at a short claim and then the points that they missed."""
    teams: int = 2
    """How many teams six players make."""
    tournament: bool = False
    """The American Cribbage Congress's rules for muggins (10.4) and a false claim of game (8.4)."""
    lowball: bool = False
    """Whether the first side to reach the target loses."""

    def __post_init__(self) -> None:
        if self.players not in VARIANTS["six-card"].players:
            raise RulesError("{players} is out of range: cribbage is for 2 to 4, or 6.", players=self.players)
        if self.players not in self.dealing.players:
            raise RulesError(
                "{variant} is for two, but {players}: change one of them.",
                variant=self.variant,
                players=self.players,
            )
        check_range("target", self.goal, 1, MAX_TARGET)
        if len(self.game_points) not in (3, 4) or not all(
            0 <= n <= MAX_GAME_POINTS for n in self.game_points
        ):
            raise RulesError(
                f"{{game_points}} needs three numbers from 0 to {MAX_GAME_POINTS}, "
                "for a win, a skunk and a double skunk. A fourth is for a triple skunk.",
                game_points=self.game_points,
            )
        check_range("match", self.match, 0, MAX_GAME_POINTS)
        self._check_teams()
        self._check_lowball()
        self._check_head_start()
        self._check_who_plays()

    def _check_teams(self) -> None:
        check_range("teams", self.teams, 2, 3)
        if self.teams == 3 and self.players % 3:
            raise RulesError(
                "{teams} is for six, but {players}: change one of them.",
                teams=self.teams,
                players=self.players,
            )

    def _check_lowball(self) -> None:
        unwanted = "gives points to an opponent, and nobody wants them"
        for clashes, rule, reason in (
            (self.side_count > 2, "teams" if self.players == 6 else "players", "makes more than two sides"),
            (self.missed == "muggins", "missed", unwanted),
            (self.overclaim == "penalty", "overclaim", unwanted),
            (self.tournament, "tournament", unwanted),
            (self.against_board, "opponent", "does not know lowball"),
        ):
            if self.lowball and clashes:
                raise RulesError(
                    f"{{lowball}} does not go with {{{rule}}}, which {reason}: change one of them.",
                    lowball=self.lowball,
                    **{rule: getattr(self, rule)},
                )

    def _check_who_plays(self) -> None:
        if self.against_board and not self.has_odds():
            raise RulesError(
                "{opponent} plays six-card cribbage for two, but {players} and {variant}: change one.",
                opponent=self.opponent,
                players=self.players,
                variant=self.variant,
            )
        check_range("seed", self.seed or 0, 0, MAX_SEED)
        if not all(1 <= seat <= self.players for seat in self.learners):
            raise RulesError(
                f"{{learners}} does not go with {{players}}: give seats from 1 to {self.players}.",
                learners=self.learners,
                players=self.players,
            )

    def _check_head_start(self) -> None:
        if any(self.head_start[self.side_count :]):
            raise RulesError(
                f"{{head_start}} has too many lanes: {{players}} play on {self.side_count}.",
                head_start=self.head_start,
                players=self.players,
            )
        if any(points < 0 for points in self.head_start):
            raise RulesError("{head_start} is below zero: use 0 or more.", head_start=self.head_start)
        if max(self.head_start, default=0) + self.three_for_last >= self.goal:
            extra = " with five-card's 3 for last" if self.three_for_last else ""
            raise RulesError(
                f"{{head_start}}{extra} reaches {{target}}: lower the one or raise the other.",
                head_start=self.head_start,
                target=self.goal,
            )

    @property
    def against_board(self) -> bool:
        return self.opponent != "none"

    @property
    def when_missed(self) -> Missed:
        """What becomes of missed points. A lowball player is given them, or would gain by missing."""
        return "given" if self.lowball else self.missed

    @property
    def dealing(self) -> Dealing:
        return VARIANTS[self.variant]

    @property
    def name(self) -> str:
        """For an error's message."""
        return f"cribbage for {self.players}" if len(self.dealing.players) > 1 else f"{self.variant} cribbage"

    @property
    def goal(self) -> int:
        """The score that ends the game."""
        return self.dealing.goal if self.target is None else self.target

    @property
    def side_count(self) -> int:
        return 3 if self.players == 3 else self.teams

    @property
    def in_legs(self) -> bool:
        """Whether a match counts its games alone, as English leagues do."""
        return self.match > 0 and set(self.game_points) == {1}

    @property
    def has_coach(self) -> bool:
        """Throws are ranked for players who want points, and who each throw to the crib."""
        return not self.lowball and self.players != 6

    @property
    def has_review(self) -> bool:
        return self.players == 2 and not self.lowball

    @property
    def hand_size(self) -> int:
        """The cards that a player keeps."""
        return self.dealing.kept

    @property
    def dealt(self) -> int:
        """The cards that a player is dealt."""
        return self.dealing.dealt_to_two if self.players == 2 else self.hand_size + 1

    @property
    def three_for_last(self) -> int:
        return self.dealing.for_last

    def has_odds(self, scores: tuple[int, ...] = ()) -> bool:
        """Whether the table of odds covers this game, and these scores in it. Only two are dealt six."""
        in_reach = all(score >= 0 and 0 < self.goal - score <= ODDS_REACH for score in scores)
        return self.dealt == 6 and self.has_coach and in_reach

    def side_of(self, seat: int) -> int:
        return seat % self.side_count
