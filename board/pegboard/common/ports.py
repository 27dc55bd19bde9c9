"""Where the parts of the board meet. Each part is handed one of these, and no more."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, Protocol

from pegboard.common.findings import Findings, Health
from pegboard.common.records import SavedGame, Write
from pegboard.common.signals import Frame, Picture, Speech, Tune
from pegboard.common.value import Value

Fault = Literal[
    "storage",
    "damaged",
    "mended",
    "unresumed",
    "track",
    "screen",
    "keys",
    "camera",
    "backed_up",
    "backup_full",
    "no_backup",
]
"""What the screen can warn of: games not being saved, damage to them, a lost part, a stuck key.

That the games are backed up is no fault, but is told in the same way.
"""
CameraState = Literal["none", "looking", "lost"]
"""Whether a live camera is on the table."""


class Outputs(Protocol):
    """The devices, as the core sees them. No call raises, and on a running board none blocks."""

    def show(self, picture: Picture) -> None: ...

    def light(self, frame: Frame) -> None: ...

    def play(self, tune: Tune) -> None: ...

    def say(self, speech: Callable[[], Speech]) -> None:
        """The words are worked out only if there is a speaker to say them."""


class Journal(Protocol):
    """What the core needs of the store's journal. No call raises."""

    def latest(self) -> SavedGame | None:
        """The game last started on this board, whether it has ended or not."""

    def choices(self) -> dict[str, Any]:
        """The newest value of each setting that was ever chosen on the board or the page."""

    def players(self) -> list[str]:
        """The names that the board remembers, the most recently used first."""

    def append(self, writes: Sequence[Write]) -> bool:
        """Store the writes as one. If that fails, keep them for the next call and return False."""


class Host(Protocol):
    """What the menu can ask of the machine."""

    def pair(self) -> str | None:
        """Open the page to the home network. Return an address that pairs a phone, or None if offline."""

    def pairing_guide(self) -> object:
        """A prompt that leads through pairing, if this machine can start a Wi-Fi of its own."""

    def unpair(self) -> None:
        """Revoke every phone, and close the page to the home network."""

    def power_off(self) -> bool:
        """Start to shut the machine down. False if it cannot be done; a mock board just returns True."""

    def health(self) -> Health:
        """Its words are in the language being spoken."""


class NoMachine(Value):
    """A `Host` with no page to pair a phone with, and nothing to shut down."""

    findings: Callable[[], Findings] = dict

    def pair(self) -> None:
        return None

    def pairing_guide(self) -> None:
        return None

    def unpair(self) -> None:
        pass

    def power_off(self) -> bool:
        return True

    def health(self) -> Health:
        return Health(self.findings())


class Shown(Value):
    """What the devices have now. A mock board reads it back from its panel, firmware and buzzer."""

    picture: Picture
    frame: Frame
    tune: Tune
    tunes_played: int
