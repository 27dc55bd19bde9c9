"""A picture's bits in the order that a panel wants them.

A picture is rows of pixels. A panel takes pages: bands of eight rows, with a byte for each column and the top
row in bit 0. Both are made of the same tiles of 8 by 8 pixels, so each tile is flipped about its diagonal.
One long integer flips them all at once, several times quicker than Pillow does.
"""

from array import array

from pegboard.common.signals import HEIGHT, WIDTH

PAGES, _TILES_ACROSS = HEIGHT // 8, WIDTH // 8
_REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
# Single pixels, then squares of 2 and of 4, cross the diagonal: how far they move, and which they are.
_SWAPS = [
    (distance, int(tile * PAGES * _TILES_ACROSS, 16))
    for distance, tile in ((7, "00AA00AA00AA00AA"), (14, "0000CCCC0000CCCC"), (28, "00000000F0F0F0F0"))
]


def to_pages(bits: bytes) -> bytes:
    tiles = _flipped(_dealt(bits.translate(_REVERSED_BITS), _TILES_ACROSS))
    return _dealt(array("Q", tiles), PAGES)


def from_pages(pages: bytes) -> bytes:
    tiles = _flipped(_dealt(array("Q", pages), _TILES_ACROSS))
    return _dealt(tiles, HEIGHT).translate(_REVERSED_BITS)


def upside_down(bits: bytes) -> bytes:
    return bits[::-1].translate(_REVERSED_BITS)


def _dealt(items: "bytes | array[int]", piles: int) -> bytes:
    """The items dealt out like cards, and the piles put end to end."""
    return b"".join([items[pile::piles] for pile in range(piles)])


def _flipped(tiles: bytes) -> bytes:
    pixels = int.from_bytes(tiles, "little")
    for distance, movers in _SWAPS:
        differing = (pixels ^ pixels >> distance) & movers
        pixels ^= differing | differing << distance
    return pixels.to_bytes(len(tiles), "little")
