"""The kinds of page that menus are made of."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeAlias

from pegboard.common.i18n import _
from pegboard.common.keys import Key
from pegboard.common.value import Value, replace
from pegboard.table.prompts.options import Choice, Option
from pegboard.table.prompts.prompt import (
    Choose,
    Context,
    Outcome,
    Prompt,
    Refused,
    Request,
    Stay,
    TakesNumber,
    refuse_stray,
    typed_with,
)
from pegboard.table.screen.scene import Answer, Hint, Scene, go_back, offer, yes_or_no
from pegboard.table.screen.text import Text
from pegboard_engine.game import G_contra, Game


class Item(Value, Generic[G_contra]):
    label: Text
    outcome: Outcome[G_contra] | Refused
    """What OK on it leads to."""
    value: Text = ""
    ticked: bool = False
    title: Text = ""
    hint: Hint | None = None
    """These two replace the list's own while the cursor is on this item."""


Menu: TypeAlias = tuple[Text, Sequence[Item[G_contra]]]
"""A title, and the items under it."""


class Page(Prompt[G_contra]):
    """A page of the menu. Unless it has keys of its own, any key leaves it."""

    in_menu: ClassVar[bool] = True

    def press(self, key: Key, context: Context[G_contra]) -> Outcome[G_contra]:
        return Request.BACK


class Listing(Page[G_contra]):
    """A list to move through. It is built afresh for each key, so it follows the game and the language."""

    build: Callable[[Context[G_contra]], Menu[G_contra]]
    cursor: int = 0

    def press(self, key: Key, context: Context[G_contra]) -> Outcome[G_contra]:
        _title, items = self.build(context)
        cursor = min(self.cursor, len(items) - 1)
        if key in (Key.UP, Key.DOWN):
            return Stay(replace(self, cursor=(cursor + (1 if key is Key.DOWN else -1)) % len(items)))
        if key is not Key.OK:
            raise refuse_stray(key, _("This is the menu. ↑ ↓ and OK choose. MENU leaves it."))
        outcome = items[cursor].outcome
        if isinstance(outcome, Refused):
            raise outcome
        return outcome

    def scene(self, context: Context[G_contra]) -> Scene:
        title, items = self.build(context)
        cursor = min(self.cursor, len(items) - 1)
        hint = items[cursor].hint
        return Scene(
            title=items[cursor].title or title,
            answers=tuple(Answer(item.label, None, item.value, item.ticked) for item in items),
            cursor=cursor,
            hints=(hint,) if hint else (offer(Key.OK, _("choose"), _("↑↓ then OK")), go_back()),
        )


class Choices(Listing[G_contra]):
    holds_choices: ClassVar[bool] = True


class Number(Page[G_contra], TakesNumber[G_contra]):
    title: Text
    question: Text
    then: Callable[[int], Outcome[G_contra]]
    digits: int = 2
    offered: int | None = None

    def press(self, key: Key, context: Context[G_contra]) -> Outcome[G_contra]:
        if key.digit is not None:
            return replace(self, typed=typed_with(self.typed, key, self.digits))
        number = int(self.typed) if self.typed else self.offered
        if key is Key.OK and number is not None:
            return self.then(number)
        raise refuse_stray(key, _("Key a number, then OK. {undo} goes back."))

    def scene(self, context: Context[G_contra]) -> Scene:
        hints = (enter_number(),)
        return Scene(title=self.title, ask=self.question, typed=self.typed, offered=self.offered, hints=hints)


class Confirm(Page[Game]):
    question: Text
    text: Text
    outcome: Outcome[Game]

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        return self.outcome if key is Key.OK else Request.BACK

    def scene(self, context: Context[Game]) -> Scene:
        return yes_or_no(self.question, self.text)


def enter_number() -> Hint:
    return offer(Key.OK, _("enter it"), _("A number, then OK"))


def fixed(title: Text, items: Sequence[Item[G_contra]], cursor: int = 0) -> Listing[G_contra]:
    """A list that nothing can change while it is open."""
    return Listing(lambda _context: (title, items), cursor)


def option_item(option: Option) -> Item[Game]:
    def choose(value: object) -> Choose:
        return Choose({option.name: value})

    def asked(choice: Choice) -> Outcome[Game]:
        chosen = choose(choice.value)
        return Confirm(choice.label, choice.warning, chosen) if choice.warning else chosen

    items: list[Item[Game]] = [
        Item(choice.explained or choice.label, asked(choice), ticked=choice.value == option.value)
        for choice in option.choices
    ]
    if from_number := option.from_number:
        typed: Number[Game] = Number(
            option.label, _("How many?"), lambda number: choose(from_number(number)), digits=3
        )
        items.append(Item(_("Another number"), typed))
    return Item(option.label, fixed(option.label, items, option.index), option.chosen.label)
