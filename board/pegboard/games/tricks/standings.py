"""The verdict on a round: its gains, and the standings."""

from pegboard.common.i18n import _
from pegboard.common.keys import Key
from pegboard.common.value import replace
from pegboard.table.prompts.prompt import Notice
from pegboard.table.screen import speech
from pegboard.table.screen.scene import Row, Scene, Standing, go_on, offer
from pegboard.table.screen.text import Text, joined, message, player
from pegboard.table.state.session import Node
from pegboard_engine.tricks.game import MendRound, TrickGame

_MOST_IN_ONE_LIST = 4


def scores_shown(game: TrickGame, out: str = "") -> list[Text]:
    """Each seat's score, or "out". If the last players went out together, their figures decide the win."""
    last = () if any(game.playing) else game.round.order
    shown: list[Text] = []
    for seat, (points, plays) in enumerate(zip(game.points, game.playing, strict=True)):
        below = (
            message(_("out {points}"), full=_("out, on {points}"), points=points) if seat in last else None
        )
        shown.append(points if plays else below or out or _("out"))
    return shown


def ranked(game: TrickGame) -> tuple[Standing, ...]:
    scores = scores_shown(game)
    return tuple(Standing(player(seat), scores[seat]) for seat in game.ranking)


class Standings(Notice[TrickGame]):
    game: TrickGame
    unit: str
    """What the scores count."""
    correction: Node[TrickGame] | None = None
    """A mend or a move. What it changed is shown, in place of the last round's gains."""

    def scenes(self) -> list[Scene]:
        game, played, scores = self.game, self.game.played, scores_shown(self.game)
        last = game.gains(played[-1]) if played else ()
        gains = {seat: gain for seat, gain in enumerate(last) if seat in played[-1].order}
        if self.correction:
            changes = zip(game.scores, self.correction.back(1).game.scores, strict=True)
            gains = {seat: now - was for seat, (now, was) in enumerate(changes) if now != was}
        for seat, gain in gains.items():
            signed = f"+{gain}" if gain > 0 else gain
            scores[seat] = message("{score} ({gain})", score=scores[seat], gain=signed)
        rows = tuple(Row(player(seat), scores[seat]) for seat in game.ranking)
        aside = "" if self.correction else self.unit
        listed = Scene(title=self._title, aside=aside, rows=rows, hints=(go_on(),))
        if len(rows) <= _MOST_IN_ONE_LIST:
            return [listed]
        # Everyone at once, and then as a list with room for whole names and gains.
        hints = offer(Key.DOWN, _("as a list")), go_on()
        return [replace(listed, standings=ranked(game), rows=(), hints=hints), listed]

    def aloud(self, page: int, everything: bool) -> list[Text]:
        title = self._title if self.correction else joined((self._title, self.unit))
        return [title, speech.listed(ranked(self.game))]

    @property
    def _title(self) -> Text:
        if self.correction and isinstance(mend := self.correction.entry, MendRound):
            return message(_("Round {round} mended"), round=mend.round)
        rounds = len(self.game.played)
        return message(_("After round {round}"), round=rounds) if rounds else _("Before round 1")
