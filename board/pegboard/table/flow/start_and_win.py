"""The start screen and the win screen."""

from collections.abc import Iterator

from pegboard.common.i18n import _, ngettext
from pegboard.common.keys import BUTTONS, Key
from pegboard.common.value import replace
from pegboard.table.game_type import Games
from pegboard.table.prompts.entry_words import deals
from pegboard.table.prompts.options import Choice, Option
from pegboard.table.prompts.prompt import (
    Begin,
    Choose,
    Commit,
    Context,
    Outcome,
    Prompt,
    Refused,
    refuse_stray,
)
from pegboard.table.screen.scene import Hint, Scene, Touch, go_back, offer
from pegboard.table.screen.text import Text, joined, message, player, team
from pegboard.table.screen.track import Track
from pegboard.table.state.session import Close
from pegboard_engine.game import Game


class Start(Prompt[Game]):
    games: Games
    seat: int | None = None
    """As typed, from 1."""

    @property
    def typing(self) -> bool:
        return self.seat is not None

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        if key.digit is not None:
            return Start(self.games, self._seat(key.digit, context) + 1)
        if key.lane is not None:
            return Begin(self._seat(key.lane + 1, context))
        if key is Key.OK and self.seat is not None:
            return Begin(self._seat(self.seat, context))
        choices, rules = self.games[context.name].choices, context.game.rules
        if key is Key.CHECK:
            option = choices.start_option(rules)
            return Choose({option.name: option.next_value})
        if key not in (Key.UP, Key.DOWN):
            raise refuse_stray(key, _("Cut for deal: low card deals. Then the dealer starts."))
        players = choices.players(rules)
        numbers, wanted = sorted(_table_sizes(players)), _stepped(players, key)
        if wanted not in numbers:
            advice = (
                _("This game is for {least} to {most} players.")
                if len(numbers) > 1
                else _("This game is for {least}. MENU, New game has the others.")
            )
            raise Refused(_("Not for {number}"), advice, number=wanted, least=numbers[0], most=numbers[-1])
        return Choose({players.name: wanted})

    def uses_up(self) -> bool:
        return True

    def _seat(self, number: int, context: Context[Game]) -> int:
        seats = context.game.rules.players
        if not 1 <= number <= seats:
            advice = _("The seats are 1 to {seats}. ↑ and ↓ change the players.")
            raise Refused(_("No seat {number}"), advice, number=number, seats=seats)
        return number - 1

    def scene(self, context: Context[Game]) -> Scene:
        game_type = self.games[context.name]
        choices, rules, match_points = game_type.choices, context.game.rules, context.game.match_points
        title = (
            joined((game_type.title(), joined(match_points, "-"))) if any(match_points) else game_type.title()
        )
        if self.seat is not None and self.seat <= rules.players:
            hints = offer(Key.OK, _("start")), go_back()
            return Scene(title=title, ask=deals(self.seat - 1), typed=str(self.seat), hints=hints)
        has_buttons = rules.players <= len(BUTTONS)
        return Scene(
            title=title,
            lines=choices.summary(rules),
            news=self._who_deals(context),
            ask=_("Dealer: your button") if has_buttons else _("Dealer's seat, then OK"),
            touch=Touch("dealer", _("Who deals first?")),
            hints=(
                *_other_sizes(choices.players(rules)),
                offer(Key.CHECK, choices.start_option(rules).label),
            ),
        )

    def _who_deals(self, context: Context[Game]) -> Text:
        game_type, rematch = self.games[context.name], context.rematch
        if rematch and (seat := game_type.controls.next_dealer(rematch.last.head.game)) is not None:
            return message(_("{name} lost, so deals"), name=player(rematch.seats[seat]))
        return game_type.choices.first_deal(context.game.rules) or _("Cut: low card deals")


def _table_sizes(players: Option) -> dict[int, Choice]:
    return {choice.value: choice for choice in players.choices if isinstance(choice.value, int)}


def _stepped(players: Option, key: Key) -> int:
    assert isinstance(players.value, int)
    step = 1 if key is Key.UP else -1
    # Cribbage goes from four to six.
    further = (players.value + step, players.value + 2 * step)
    return next((size for size in further if size in _table_sizes(players)), further[0])


def _other_sizes(players: Option) -> Iterator[Hint]:
    for key in (Key.DOWN, Key.UP):
        if size := _table_sizes(players).get(_stepped(players, key)):
            yield offer(key, size.explained or message(_("{players} players"), players=size.label))


class Over(Prompt[Game]):
    games: Games

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        if key is Key.OK:
            return Commit(Close())
        if key is Key.CHECK:
            return self.games[context.name].controls.check(context.head)
        raise Refused(_("Game over"), _("OK starts another. {undo} takes back the last entry."))

    def scene(self, context: Context[Game]) -> Scene:
        game = context.game
        who = team(game, *game.winners)
        wins = ngettext("{name} wins", "{name} win", len(who.seats))
        title = message(wins if len(game.winners) == 1 else _("A shared win"), full=wins, name=who)
        result = self.games[context.name].presenter.result(game)
        return replace(result, title=title, news="", hints=(offer(Key.OK, _("next game")), *result.hints))

    def track(self, context: Context[Game], usual: Track) -> Track:
        return replace(usual, honour=context.game.winners)
