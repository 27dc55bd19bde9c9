"""What programs and the page are told of the table. docs/commands.md describes the state's fields."""

from msgspec import Struct

from pegboard.common.sheet import SheetRow


class Figures(Struct):
    claimed: int | None
    actual: int


class Sums(Struct):
    lane: int
    pegged: int
    due: int


class State(Struct, kw_only=True):
    """The same fields in every game, so that a program need not ask which it is."""

    game: str = ""
    scores: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    back_pegs: tuple[int, ...] | None = None
    count: int | None = None
    game_points: tuple[int, ...] | None = None
    round: int | None = None
    cards: int | None = None
    hand: tuple[str, ...] | None = None
    phase: str
    dealer: int | None
    turn: int | None
    verdict: Figures | None = None
    doubt: Sums | None = None
    refused: str | None = None
    said: str | None = None
    screen: tuple[str, ...] = ()
    seen: tuple[str, ...] = ()


class SideShown(Struct):
    label: str
    colour: str
    score: int
    seats: list[int]


class EntryShown(Struct):
    text: str
    scores: tuple[int, ...]


class OptionShown(Struct):
    name: str
    label: str
    value: object
    choices: list[dict[str, object]]
    typed: bool
    """Whether any number may be given, besides the choices."""
    group: str
    """Where the Set-up tab has it: "first", or folded away under "rules" or "voice"."""


class Panels(Struct):
    """The parts of the page that only some games fill."""

    goal: int | None = None
    finish: int | None = None
    """The goal, if it is within one lap of the track."""
    skunk_lines: tuple[int, ...] = ()
    verdict: Struct | None = None
    sheet: list[SheetRow] | None = None
    unit: str = ""
    """What the sheet's scores count."""
    coach: Struct | None = None
    review: str | None = None
    """The game's id, once it has a review."""
    way: str | None = None
    """For a game that is pegged: how it is checked, or "board" against the board."""
    dealt: Struct | None = None


class Details(Struct):
    """What the page shows of any game, besides the state."""

    title: str
    summary: str
    sides: list[SideShown]
    entries: list[EntryShown]
    players: list[str]
    """By seat, as the board calls them."""
    by_sight: bool
    """Whether a camera can follow this kind of game."""
