"""Whist 22 at the table."""

from pegboard.common.i18n import _, ngettext
from pegboard.common.layout import LANES, LAST_HOLE, ROW_HOLES, ROWS
from pegboard.common.value import replace
from pegboard.games.tricks.definition import TrickVariant
from pegboard.table.prompts.options import Choice, Option, number_option
from pegboard.table.screen.text import Text, message
from pegboard.table.screen.track import Mark, Runner, Track
from pegboard_engine.tricks.game import Game
from pegboard_engine.tricks.whist22 import PLAYERS, Rules


class Whist22(TrickVariant[Rules]):
    name = "whist22"
    rules = Rules
    puts_out = True

    def title(self) -> str:
        return _("Whist 22")

    def summary(self, rules: Rules) -> tuple[Text, Text]:
        lives = ngettext("{players} players, {lives} life", "{players} players, {lives} lives", rules.lives)
        stop = _("The last one left wins") if rules.stop == "last-left" else _("Ends when one is out")
        return message(lives, players=rules.players, lives=rules.lives), stop

    def options(self, rules: Rules) -> list[Option]:
        stops = (
            Choice("last-left", _("One left"), _("When one is left")),
            Choice("first-out", _("One out"), _("When one is out")),
        )
        bounce = Choice("bounce", "1 2 3", _("Back up by one"))
        cycles = bounce, Choice("restart", _("The top"), _("Jump to the top"))
        misses = Choice("each", _("Each"), _("A life a trick off")), Choice("one", "1", _("One life in all"))
        return [
            number_option("whist22.players", _("Players"), rules.players, PLAYERS),
            number_option("whist22.lives", _("Lives"), rules.lives, (5, 10, 14, 20), typed=True),
            self.top_option(rules, _("Usual"), range(1, rules.most_cards + 1)),
            Option("whist22.stop", _("It ends"), rules.stop, stops),
            Option("whist22.cycle", _("After 1 card"), rules.cycle, cycles),
            Option("whist22.miss", _("A miss costs"), rules.miss, misses),
        ]

    def pinned(self, rules: Rules) -> Rules:
        return replace(rules, top=rules.top_cards)

    def unit(self) -> str:
        return _("lives")

    def reminder(self, game: Game[Rules]) -> str | None:
        return _("Blind: don't look") if game.round.cards == 1 else None

    def pegs(self, game: Game[Rules]) -> Track:
        """Each player has a row, with a hole lit for each life, from the left."""
        runners, marks = [], []
        for seat, score in enumerate(game.scores):
            lives = min(score, ROW_HOLES - 1)
            # The lower rows are the lanes on their way home, so their holes count from the right.
            lane = seat if seat < LANES else ROWS - 1 - seat
            holes = [life if seat < LANES else LAST_HOLE - life for life in range(1, lives + 1)]
            marks += [Mark(seat, lane, hole) for hole in holes[:-1]]
            runners += [Runner(seat, lane, hole) for hole in holes[-1:]]
        return Track(tuple(runners), tuple(marks))


WHIST22 = Whist22().definition()
