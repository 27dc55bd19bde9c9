"""What every game of bids and tricks shares. Each is a subclass that fills in the rest."""

from abc import ABC, abstractmethod
from functools import partial
from typing import Generic

from pegboard.common.i18n import _
from pegboard.common.keys import BUTTONS
from pegboard.common.value import replace
from pegboard.games.definition import Definition
from pegboard.games.tricks import statistics, stored, words
from pegboard.games.tricks.bids_and_tricks import Asking
from pegboard.games.tricks.corrections import menu_items
from pegboard.games.tricks.standings import Standings, ranked
from pegboard.store.game_type import Reports
from pegboard.table.game_type import Controls, Presenter, RuleChoices
from pegboard.table.prompts.options import Changes, Choice, Option
from pegboard.table.prompts.prompt import Context
from pegboard.table.screen.scene import Scene
from pegboard.table.screen.text import Text
from pegboard.table.screen.track import Track
from pegboard.table.state.codec import Codec
from pegboard.table.state.for_programs import Panels, State
from pegboard.table.state.session import Node
from pegboard_engine.entries import Move
from pegboard_engine.tricks.game import Game, MendRound, R, Took, TrickGame, begin


class TrickVariant(ABC, Generic[R]):
    name: str
    rules: type[R]
    puts_out = False
    """Whether players go out before the end."""

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def summary(self, rules: R) -> tuple[Text, ...]: ...

    @abstractmethod
    def options(self, rules: R) -> list[Option]:
        """The first is the number of players, and the second sets how long the game is."""

    @abstractmethod
    def pinned(self, rules: R) -> R: ...

    @abstractmethod
    def unit(self) -> str:
        """What the scores count."""

    @abstractmethod
    def reminder(self, game: Game[R]) -> str | None:
        """What is unusual about the round in hand."""

    @abstractmethod
    def pegs(self, game: Game[R]) -> Track: ...

    def definition(self) -> Definition[Game[R], R, statistics.Own]:
        schema, decode = stored.SCHEMA, stored.FORMS.entry_of
        codec = Codec(self.name, self.rules, begin, schema, stored.encode, decode, self.pinned)
        figures, course = partial(statistics.figures, codec.resume), partial(statistics.course, codec.resume)
        ranks = partial(statistics.standings, codec.resume) if self.puts_out else None
        return Definition(
            self.title,
            codec,
            RuleChoices(
                self.summary,
                self.options,
                self._players,
                self._start_option,
                self._with_dependents,
                self.sets,
            ),
            Controls(self._prompt, words.refusal, self._standings, self._verdict, menu_items),
            Presenter(
                words.describe,
                words.noun,
                _result,
                self._track,
                _state,
                self._panels,
                words.stage,
                words.announce,
            ),
            Reports(
                self.title, schema, statistics.player, figures, statistics.sections, course, standings=ranks
            ),
        )

    def heading(self, game: Game[R]) -> Text:
        return words.stage(game)

    def sets(self) -> dict[str, tuple[str, Changes]]:
        return {}

    def top_option(self, rules: R, usual: str, tops: range | tuple[int, ...]) -> Option:
        offered = sorted({top for top in (*tops, rules.top) if top and top <= rules.most_cards}, reverse=True)
        choices = (Choice(None, usual), *(Choice(top, str(top)) for top in offered))
        return Option(f"{self.name}.top", _("Most cards"), rules.top, choices, int)

    def _players(self, rules: R) -> Option:
        return self.options(rules)[0]

    def _start_option(self, rules: R) -> Option:
        return replace(self.options(rules)[1], label=_("length"))

    def _with_dependents(self, rules: R, changes: Changes) -> Changes:
        """More players may leave too few cards for the chosen top."""
        players = changes.get(f"{self.name}.players")
        if isinstance(players, int) and rules.top and rules.top * players > rules.deck:
            return {f"{self.name}.top": None, **changes}
        return changes

    def _prompt(self, game: Game[R]) -> Asking:
        return Asking(game.round, Standings(game, self.unit()), self.heading(game), self.reminder(game))

    def _standings(self, node: Node[TrickGame]) -> Standings:
        return Standings(node.game, self.unit())

    def _verdict(self, node: Node[TrickGame]) -> Standings | None:
        round_done = isinstance(node.entry, Took) and len(node.game.played) > len(node.back(1).game.played)
        if isinstance(node.entry, MendRound | Move):
            return Standings(node.game, self.unit(), node)
        return self._standings(node) if round_done else None

    def _track(self, game: Game[R]) -> Track:
        lamps = tuple(lane for lane in range(len(BUTTONS)) if lane == game.round.turn)
        return replace(self.pegs(game), lamps=lamps)

    def _panels(self, context: Context[TrickGame]) -> Panels:
        return Panels(
            sheet=statistics.sheet(context.game) if context.on_table else [], unit=self.unit().capitalize()
        )


def _result(game: TrickGame) -> Scene:
    return Scene(standings=ranked(game), lines=() if any(game.playing) else (_("Least far below 0 wins"),))


def _state(game: TrickGame) -> State:
    # A mend can end the game before a new round has had a bid.
    now = game.played[-1] if game.winners and game.played and not game.round.begun else game.round
    phase, turn = "bids" if now.bidding else "tricks", None if now.turn is None else now.turn + 1
    return State(phase=phase, dealer=now.dealer + 1, turn=turn, round=now.number, cards=now.cards)
