"""The view of one moment. Each part is worked out when an output first asks for it."""

from collections.abc import Iterator
from functools import cached_property
from itertools import cycle, islice

from pegboard.common.i18n import _, speaking
from pegboard.common.keys import Key
from pegboard.common.value import Value, replace
from pegboard.table.flow.moment import Moment
from pegboard.table.game_type import Games, Presenter
from pegboard.table.prompts.prompt import Context, Notice, Prompt, Refused
from pegboard.table.screen.scene import Hint, Scene, Standing, go_on, offer
from pegboard.table.screen.text import Text, message, written
from pegboard.table.screen.track import Track
from pegboard.table.state.snapshot import State
from pegboard_engine.game import Game

_LINES_A_PAGE, _LARGE_ROWS_A_PAGE = 5, 2


class View(Value, dict=True):
    """It holds only values that never change, so any thread may read it, at any later time."""

    games: Games
    context: Context[Game]
    moment: Moment
    prompt: Prompt[Game]
    """The moment's prompt, or what a camera has put in its place."""
    refused: Refused | None
    scores_called: bool
    can_redo: bool
    warning: Text | None
    warning_hints: tuple[Hint, ...]
    warning_scene: Scene | None
    seen: tuple[str, ...]

    @property
    def presenter(self) -> Presenter[Game]:
        return self.games[self.context.name].presenter

    @property
    def covered(self) -> bool:
        """Whether something stands in front of the prompt until the next key."""
        return bool(self.warning_scene or self.refused or self.scores_called or self.moment.notice)

    @property
    def shows_warning(self) -> bool:
        """Whether a warning has its own line. Until it has had one, no key puts it away."""
        return bool(self.warning and (self.warning_scene or self.scene.news is self.warning))

    @cached_property
    def scene(self) -> Scene:
        with speaking(self.context.settings.language):
            if self.warning_scene:
                return self.warning_scene
            if self.refused:
                # Without this a player reaches for UNDO, which would take back the good entry before.
                again = (Hint(_("Not entered. Key it again")),) if self.refused.number_cleared else ()
                return Scene(
                    title=self.refused.title, lines=(self.refused.advice,), hints=again or self._way_on()
                )
            if self.scores_called:
                return Scene(standings=self._scores(), hints=self._way_on())
            if self.moment.notice:
                page = next(islice(cycle(pages_of(self.moment.notice, self.context)), self.moment.page, None))
                return replace(page, hints=(*self.warning_hints, *page.hints)) if self.warning_hints else page
            return self.asked

    @cached_property
    def asked(self) -> Scene:
        """The prompt's scene, even while it is covered."""
        with speaking(self.context.settings.language):
            scene = self.prompt.scene(self.context)
            if scene.news is not None and (alert := self.took_back() or self.warning):
                scene = replace(scene, news=alert, urgent=True)
            if self.can_redo:
                # UP now redoes, so its usual meaning needs GO first.
                ups = [Hint(it.text, (Key.GO, Key.UP)) for it in scene.hints if it.keys == (Key.UP,)]
                others = [it for it in scene.hints if it.keys != (Key.UP,)]
                scene = replace(scene, hints=(offer(Key.UP, _("puts it back")), *ups, *others))
            return scene

    @cached_property
    def state(self) -> State:
        game, notice, names = self.context.game, self.moment.notice, self.context.names
        state = self.presenter.state(game)
        state.game, state.scores, state.seen = self.context.name, game.scores, self.seen
        state.winners = tuple(side + 1 for side in game.winners)
        state.verdict = notice.figures if notice else None
        state.doubt = None if self.covered else self.prompt.doubt
        if self.refused:
            title, advice = written(self.refused.title, names), written(self.refused.advice, names)
            state.refused = f"{title} {advice}" if title.endswith(("?", "!")) else f"{title}. {advice}"
        if not self.context.on_table:
            state.phase, state.dealer, state.turn, state.hand = "start", None, None, None
        elif game.winners:
            state.phase, state.turn = "over", None
        return state

    def track(self) -> Track:
        track = self.presenter.track(self.context.game)
        if self.context.game.winners or not self.context.on_table:
            track = replace(track, lamps=())
        return track if self.moment.notice else self.prompt.track(self.context, track)

    def took_back(self) -> Text | None:
        latest, node = self.moment.latest, self.moment.took_back
        if latest is None or node is None:
            return None
        noun = self.games[latest.start.game].presenter.noun
        return message(_("Took back {entry}"), entry=noun(node) if node.parent else _("the start"))

    def _way_on(self) -> tuple[Hint, ...]:
        """What leads back to the prompt that is covered."""
        asked = self.asked
        # A question about cards that are now hidden is no help, but the keys that answer it are.
        if (
            asked.ask
            and asked.typed is None
            and not (asked.cards and asked.hints[1:] and asked.hints[0].keys)
        ):
            return (Hint(asked.ask),)
        return asked.hints[:2] or tuple(offer(it.key, it.label) for it in asked.answers if it.key)

    def _scores(self) -> tuple[Standing, ...]:
        game, turn = self.context.game, self.state.turn
        to_play = None if turn is None else game.sides[turn - 1]
        return tuple(
            Standing(self.context.side(side), score, side == to_play)
            for side, score in enumerate(game.scores)
        )


def pages_of(notice: Notice[Game], context: Context[Game]) -> Iterator[Scene]:
    """The notice's scenes, each made only when it is reached. Too many rows run on to further pages."""
    large = context.settings.display.large_print
    for scene in notice.scenes():
        if large and scene.cards and scene.title:
            # The result stays large, and the cards, which the players have in front of them, come next.
            yield replace(scene, cards=None)
            scene = Scene(cards=scene.cards, hints=scene.hints)
        size = _LARGE_ROWS_A_PAGE if large else _LINES_A_PAGE - bool(scene.title)
        for top in range(0, len(scene.rows) or 1, size):
            more = (offer(Key.DOWN, _("more")), go_on()) if top + size < len(scene.rows) else None
            yield replace(scene, rows=scene.rows[top : top + size], hints=more or scene.hints)
