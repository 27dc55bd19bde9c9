"""A setting as the menu and the page offer it."""

from collections.abc import Callable, Iterable, Mapping

from pegboard.common.i18n import _
from pegboard.common.value import Value
from pegboard.table.screen.text import Text

Changes = Mapping[str, object]
"""New values of settings, by dotted name."""


class Choice(Value):
    value: object
    label: Text
    """Short enough to stand beside the option's name."""
    explained: Text = ""
    """A line of its own, where the label is not enough."""
    warning: Text = ""
    """What choosing it would lose, if that must be asked first."""


class Option(Value):
    name: str
    """The setting's dotted name."""
    label: Text
    value: object
    choices: tuple[Choice, ...]
    """The value is always among them."""
    from_number: Callable[[int], object] | None = None
    """If any number may be keyed: the value that it stands for."""

    @property
    def index(self) -> int:
        return [choice.value for choice in self.choices].index(self.value)

    @property
    def chosen(self) -> Choice:
        return self.choices[self.index]

    @property
    def next_value(self) -> object:
        return self.choices[(self.index + 1) % len(self.choices)].value


def switch_option(name: str, label: Text, value: bool) -> Option:
    return Option(name, label, value, (Choice(True, _("On")), Choice(False, _("Off"))))


def number_option(name: str, label: str, value: int, usual: Iterable[int], *, typed: bool = False) -> Option:
    choices = tuple(Choice(number, str(number)) for number in sorted({value, *usual}))
    return Option(name, label, value, choices, int if typed else None)
