"""A scene on the board's 128 by 64 pixels."""

from functools import lru_cache

from msgspec.structs import replace

from pegboard.common.i18n import speaking
from pegboard.common.names import visible
from pegboard.common.signals import HEIGHT, WIDTH
from pegboard.common.value import Value
from pegboard.display.font import SMALL, glyph
from pegboard.display.usual_print import usual_print
from pegboard.table.screen.names import Names
from pegboard.table.screen.scene import Scene


class Drawn(Value):
    turns: tuple[bytes, ...]
    """One picture. Or, where large print needs more room, several that take turns."""
    lines: list[str]
    """The text of them all."""
    clipped: list[str]
    """What did not fit. The tests hold this empty, for every screen in every language."""

    @property
    def bits(self) -> bytes:
        return self.turns[0]


def render(scene: Scene, names: Names, large: bool = False) -> Drawn:
    with speaking(names.language):
        if large:
            from pegboard.display.large_print import large_print  # Most boards never load it.

            canvases = large_print(scene, _drawable(names))
        else:
            canvases = [usual_print(scene, _drawable(names))]
    return Drawn(
        tuple(canvas.bits.to_bytes(WIDTH * HEIGHT // 8) for canvas in canvases),
        [line.replace("\N{NO-BREAK SPACE}", " ") for canvas in canvases for line in canvas.lines if line],
        [text for canvas in canvases for text in canvas.clipped],
    )


@lru_cache(maxsize=8)
def _drawable(names: Names) -> Names:
    """Names without their invisible marks. Those that the fonts draw alike, as "??", get their seats."""
    given = [visible(name) for name in names.given]
    looks = [[glyph(SMALL, letter) for letter in name] for name in given]
    told_apart = (
        f"{seat}{name}" if name and looks.count(look) > 1 else name
        for seat, (name, look) in enumerate(zip(given, looks, strict=True), 1)
    )
    return replace(names, given=tuple(told_apart))
