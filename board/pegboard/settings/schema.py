"""Every setting, with its default."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

from pegboard.common.value import Value
from pegboard.settings.camera import Camera
from pegboard.settings.hardware import Display, Leds, Pins
from pegboard_engine.game import R, Rules

MAX_SEATS = 8
Folder = Annotated[str, Meta(pattern=r"^[^\x00-\x1f]{0,1000}$", description='"auto", "off", or a folder')]


class Sound(Value):
    on: bool = True
    keys: bool = True
    """Whether each key clicks."""


class Voice(Value):
    say: Literal["off", "scores", "all"] = "scores"
    volume: Annotated[int, Meta(ge=1, le=5)] = 4
    device: Annotated[str, Meta(pattern=r"^[ -~]{1,200}$", description='"auto", or an ALSA device')] = "auto"


class Web(Value):
    on: bool = True
    port: Annotated[int, Meta(ge=0, le=65535)] = 8121
    network: bool = False
    """Whether paired phones on the home network are let in, besides loopback."""


class Backup(Value):
    folder: Folder = "auto"
    """By default, the USB stick of a built board."""


class Settings(Value):
    language: Literal["en", "fr", "nl"] = "en"
    game: str = "cribbage"
    names: Annotated[tuple[str, ...], Meta(max_length=MAX_SEATS)] = ()
    pins: Pins = Pins()
    display: Display = Display()
    leds: Leds = Leds()
    sound: Sound = Sound()
    voice: Voice = Voice()
    web: Web = Web()
    camera: Camera = Camera()
    backup: Backup = Backup()
    rules: Mapping[str, Rules] = {}
    """Each game's rules, by its name. In a file, each is a table of that name."""
    given: frozenset[str] = frozenset()
    """The names of those that were set, even to their defaults."""

    @property
    def deck(self) -> str:
        """Whose letters the court cards have."""
        return self.language if self.camera.deck == "auto" else self.camera.deck

    def rules_of(self, game: type[R]) -> R:
        return next(rules for rules in self.rules.values() if isinstance(rules, game))
