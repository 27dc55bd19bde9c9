"""The view of one moment. Each part is worked out when an output first asks for it."""

from functools import cached_property
from itertools import cycle, islice

from pegboard.common.i18n import _, speaking
from pegboard.common.keys import Key
from pegboard.common.value import Value, replace
from pegboard.table.flow.moment import Moment
from pegboard.table.game_type import Games, Presenter
from pegboard.table.prompts.prompt import Context, Prompt, Refused
from pegboard.table.screen.scene import Hint, Scene, Standing, offer, with_key
from pegboard.table.screen.text import Text, message
from pegboard.table.screen.track import Track
from pegboard.table.screen.warnings import Warnings
from pegboard.table.state.for_programs import State, Sums
from pegboard_engine.game import Game


class View(Value, dict=True):
    """It holds only values that never change, so any thread may read it, at any later time."""

    games: Games
    context: Context[Game]
    moment: Moment
    prompt: Prompt[Game]
    """The moment's prompt, or what a camera has put in its place."""
    warnings: Warnings
    refused: Refused | None
    scores_called: bool
    can_redo: bool
    seen: tuple[str, ...]

    @property
    def presenter(self) -> Presenter[Game]:
        return self.games[self.context.name].presenter

    @property
    def covered(self) -> bool:
        """Whether something stands in front of the prompt until the next key."""
        return bool(self.warnings.fills_screen or self.refused or self.scores_called or self.moment.notice)

    @property
    def doubt(self) -> Sums | None:
        return None if self.covered else self.prompt.doubt

    @cached_property
    def warning(self) -> Text | None:
        with speaking(self.context.settings.language):
            return self.warnings.line()

    @property
    def shows_warning(self) -> bool:
        """Whether a warning has its own line. Until it has had one, no key puts it away."""
        return bool(self.warnings.unread) and (self.warnings.fills_screen or self.scene.news is self.warning)

    @cached_property
    def scene(self) -> Scene:
        with speaking(self.context.settings.language):
            if self.warnings.fills_screen:
                return self.warnings.scene()
            if self.refused:
                # Without this a player reaches for UNDO, which would take back the good entry before.
                again = (Hint(_("Not entered. Key again")),) if self.refused.number_cleared else ()
                return Scene(
                    title=self.refused.title, lines=(self.refused.advice,), hints=again or self._way_on()
                )
            if self.scores_called:
                return Scene(standings=self._scores(), hints=self._way_on())
            if self.moment.notice:
                pages = self.moment.notice.pages(self.context.settings.display.large_print)
                page = next(islice(cycle(pages), self.moment.page, None))
                if self.warnings.gravest == "camera" and self.warning:
                    # The next hand is laid out while a verdict shows, so this cannot wait for a key.
                    return replace(page, hints=(Hint(self.warning), *page.hints))
                return page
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
                redo = offer(Key.UP, _("put it back"), with_key(Key.UP, _("puts it back")))
                scene = replace(scene, hints=(redo, *ups, *others))
            return scene

    @cached_property
    def state(self) -> State:
        game, notice = self.context.game, self.moment.notice
        state = self.presenter.state(game)
        state.game, state.scores, state.seen = self.context.name, game.scores, self.seen
        state.winners = tuple(side + 1 for side in game.winners)
        state.verdict = notice.figures if notice else None
        state.doubt = self.doubt
        state.refused = self.refused.in_words(self.context.names) if self.refused else None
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
