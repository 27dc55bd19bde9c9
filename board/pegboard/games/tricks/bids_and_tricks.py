"""Asking each player in turn for a bid, and then for the tricks taken."""

from pegboard.common.i18n import _, pgettext
from pegboard.common.keys import Key
from pegboard.common.value import replace
from pegboard.games.tricks.standings import Standings, scores_shown
from pegboard.games.tricks.words import cards_dealt
from pegboard.table.prompts.lists import enter_number
from pegboard.table.prompts.prompt import (
    Commit,
    Context,
    Outcome,
    Refused,
    TakesNumber,
    refuse_stray,
    typed_with,
)
from pegboard.table.screen.scene import Hint, Scene, Standing, offer
from pegboard.table.screen.text import Text, Who, message, player
from pegboard_engine.tricks.bidding import Round
from pegboard_engine.tricks.game import Bid, Took, TrickGame


class Asking(TakesNumber[TrickGame]):
    round: Round
    standings: Standings
    heading: Text
    reminder: str | None

    @property
    def _offered(self) -> int | None:
        """The last player's tricks are whatever is left."""
        now = self.round
        return now.tricks_left if not now.bidding and now.turn == now.order[-1] else None

    def press(self, key: Key, context: Context[TrickGame]) -> Outcome[TrickGame]:
        if key.digit is not None:
            return replace(self, typed=typed_with(self.typed, key))
        if key in (Key.CHECK, Key.DOWN) and not self.typed:
            return self.standings
        if key is not Key.OK:
            raise refuse_stray(key, _("Key a number, then OK. CHECK shows the scores."))
        number = int(self.typed) if self.typed else self._offered
        if number is None:
            raise Refused(_("How many?"), _("Key a number, then OK. For none, key 0."))
        return Commit(Bid(number) if self.round.bidding else Took(number))

    def scene(self, context: Context[TrickGame]) -> Scene:
        now = self.round
        return Scene(
            title=self.heading,
            aside=cards_dealt(now.cards),
            standings=tuple(
                Standing(Who((seat,), now.dealer), self._figures(seat), seat == now.turn)
                for seat in sorted(now.order)
            ),
            news=self._news(),
            ask=self._question(),
            typed=self.typed,
            offered=self._offered,
            hints=self._hints(),
        )

    def _figures(self, seat: int) -> Text:
        if not self.round.begun:
            return scores_shown(self.standings.game, pgettext("in a narrow column", "out"))[seat]
        bid, tricks = self.round.bids[seat], self.round.tricks[seat]
        return "-" if bid is None else str(bid) if tricks is None else f"{tricks}/{bid}"

    def _question(self) -> Text:
        now, name = self.round, player(self.round.turn or 0)
        if now.forbidden is not None:
            full = _("{name} bids? Not {number}")
            return message(_("{name}: not {number}"), full=full, name=name, number=now.forbidden)
        if now.bidding:
            return message(_("{name} bids"), full=_("{name} bids?"), name=name)
        if self._offered is None or self.typed:
            return message(_("{name} took"), full=_("{name} took?"), name=name)
        return message(_("{name} took"), full=_("{name} took {number}?"), name=name, number=self._offered)

    def _news(self) -> Text:
        now = self.round
        if not now.begun:
            text, full = _("{name} deals. Above: {unit}"), _("{name} deals")
            return message(text, full=full, name=player(now.dealer), unit=self.standings.unit)
        over = now.total_bid - now.cards
        text = _("even") if over == 0 else _("{number} over") if over > 0 else _("{number} under")
        balance = message(text, number=abs(over))
        if now.bidding:
            text = _("Bids: {total} of {cards}, {balance}")
            full = pgettext("in full", "Bids: {total} of {cards}, {balance}")
            return message(text, full=full, total=now.total_bid, cards=now.cards, balance=balance)
        if now.turn == now.order[0]:
            text, full = (
                _("{name} leads. Bids {balance}"),
                pgettext("in full", "{name} leads. Bids {balance}"),
            )
            return message(text, full=full, name=player(now.order[0]), balance=balance)
        return message(_("Tricks left: {left} of {cards}"), left=now.tricks_left, cards=now.cards)

    def _hints(self) -> tuple[Hint, ...]:
        now, enter = self.round, enter_number()
        if self.typed:
            return (enter,)
        if self._offered is not None:
            return (offer(Key.OK, enter.text, _("OK takes what is left")),)
        if now.forbidden is not None:
            return Hint(message(_("Bids may not total {cards}"), cards=now.cards)), enter
        if self.reminder and (now.bidding or now.turn == now.order[0]):
            return Hint(self.reminder), enter
        if now.bidding:
            return offer(Key.OK, enter.text, _("Bid, OK")), offer(Key.CHECK, _("scores"))
        return (offer(Key.OK, enter.text, _("After play: tricks, OK")),)
