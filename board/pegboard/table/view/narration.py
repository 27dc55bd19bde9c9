"""What is said after a key: the entry that it made, and then whatever has changed in the scene."""

from collections.abc import Iterator

from pegboard.common.i18n import _, speaking
from pegboard.common.value import Value, replace
from pegboard.table.prompts.entry_words import deals
from pegboard.table.prompts.prompt import Notice
from pegboard.table.screen.cue import Cue
from pegboard.table.screen.scene import Hint, Scene
from pegboard.table.screen.speech import changes, listed, phrases_of, sentences
from pegboard.table.screen.text import Text, message, player
from pegboard.table.view.view import View
from pegboard_engine.game import Game


class Step(Value):
    """What one key, or one change in the cards in view, led to."""

    before: View
    now: View
    cue: Cue
    heard: View | None
    """The last view whose prompt was read out. None if the listener must be told everything afresh."""
    by_touch: bool = False
    """Whether the listener has the page's buttons in place of the pad."""

    @property
    def moved_on(self) -> bool:
        """Whether an entry was made, taken back or put back."""
        was, latest = self.before.moment.latest, self.now.moment.latest
        return (was and (was.head, was.withdrawn)) != (latest and (latest.head, latest.withdrawn))

    @property
    def pegged(self) -> bool:
        was, now = self.before.context, self.now.context
        return was.session.start.uuid == now.session.start.uuid and was.game.scores != now.game.scores

    def said(self) -> str:
        """As much as the voice is set to say."""
        level = self.now.context.settings.voice.say
        return "" if level == "off" else self.told(everything=level == "all")

    def told(self, everything: bool = True) -> str:
        names = replace(self.now.context.names, by_touch=self.by_touch)
        with speaking(names.language):
            return sentences(self._texts(everything), names)

    def _texts(self, everything: bool) -> Iterator[Text]:
        now, scene = self.now, self._scene(self.now)
        over = now.context.on_table and now.context.game.winners
        if now.scores_called:
            yield from (listed(scene.standings), _whose_turn(now))
            if everything:
                yield from (it.text for it in phrases_of(self._worded(now.asked)) if it.asks)
                yield from (hint.worded for hint in scene.hints)
        elif now.refused:
            yield from _whole(scene) if everything else ()
        else:
            # A peg and then the deal's sum would both be said as "Ann pegged".
            yield from self._entry(everything) if self.before.doubt or not now.doubt else ()
            if now.moment.notice:
                yield from self._notice(now.moment.notice, everything)
                yield now.asked.title if over and self.moved_on else ""
                yield from (hint.worded for hint in scene.hints if everything)
            elif now.doubt and now.doubt != self.before.doubt:
                yield from _whole(scene)
            elif everything:
                yield from self._prompt()
            elif over and not now.moment.trail and (self.moved_on or self.before.moment.notice):
                yield from _whole(replace(scene, news=None, hints=()))

    def _worded(self, scene: Scene) -> Scene:
        return scene.without_pad() if self.by_touch else scene

    def _scene(self, view: View) -> Scene:
        if self.by_touch and (view.refused or view.scores_called):
            # The page shows these beside the prompt, which is then the way on.
            asked = view.asked.without_pad()
            return replace(view.scene, hints=(Hint(asked.ask),) if asked.ask else asked.hints)
        return self._worded(view.scene)

    def _entry(self, everything: bool) -> list[Text]:
        now, head = self.now, self.now.context.head
        if not (everything or self.pegged):
            return []
        if self.cue is Cue.UNDONE:
            return [now.took_back() or _("Undone")]
        if not (self.moved_on and now.context.on_table):
            return []
        own = now.presenter.announce(head, everything)
        # A game may leave an entry to its verdict, but a redo can put the entry back without one.
        return own if own or (own is not None and now.moment.notice) else [now.presenter.describe(head)]

    def _notice(self, notice: Notice[Game], everything: bool) -> list[Text]:
        own = notice.aloud(self.now.moment.page, everything)
        if own is None:
            return _whole(replace(self.now.scene, hints=()))
        # Cards that were read out with the question are not read again with its answer.
        cards = self.now.scene.cards
        just_heard = self.heard is self.before and self.before.scene.cards == cards
        known = _whole(Scene(cards=cards)) if just_heard else []
        return [text for text in own if text not in known]

    def _prompt(self) -> list[Text]:
        now, scene = self.now, self._scene(self.now)
        told = [now.took_back(), now.presenter.describe(now.context.head) if now.context.on_table else None]
        if scene.news in told:
            # It was said when the entry was made, or taken back.
            scene = replace(scene, news=None)
        heard = self._scene(self.heard) if self.heard and not self.before.covered else Scene()
        texts = changes(scene, heard, ask_again=self.moved_on or self.cue is Cue.UNDONE)
        dealer = now.state.dealer
        if dealer and self.heard and self.heard.state.dealer not in (None, dealer):
            # On the screen only a dot moves.
            texts.insert(0, deals(dealer - 1))
        return texts or changes(scene, heard, ask_again=True) or _whole(scene)


def _whole(scene: Scene) -> list[Text]:
    return [phrase.text for phrase in phrases_of(scene)]


def _whose_turn(view: View) -> Text:
    """While points are pegged on trust the board cannot know, so it names the dealer."""
    turn, dealer = view.state.turn, view.state.dealer
    if turn is not None:
        return message(_("{name}'s turn"), name=player(turn - 1))
    return "" if dealer is None or view.state.winners else deals(dealer - 1)
