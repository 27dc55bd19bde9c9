"""What the track of LEDs is to show."""

from pegboard.common.value import Value


class Runner(Value):
    """A player's pegs. Past the last hole they lap."""

    colour: int
    lane: int
    front: int
    back: int | None = None


class Mark(Value):
    """A hole lit more faintly than any peg. With no colour it is grey."""

    colour: int | None
    lane: int
    hole: int


class Track(Value):
    runners: tuple[Runner, ...] = ()
    marks: tuple[Mark, ...] = ()
    lamps: tuple[int, ...] = ()
    """The lanes whose lamp is lit."""
    honour: tuple[int, ...] = ()
    """The colours that have earned a lap of honour."""
