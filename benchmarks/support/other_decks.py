"""Whole decks by other artists, from Debian's `gnome-cards-data`, as a poor camera would see them."""

import io
import math
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from benchmarks.support.pictures import drawn
from pegboard_engine.cards import RANK_LETTERS

SHEETS = Path("/usr/share/aisleriot/cards")
DECKS = {
    "en": "anglo anglo_modern anglo_modern_4_color anglo_poker atlasnye bellot dondorf neoclassical orell "
    "ornamental paris plastic simplistic tango tigullio",
    "fr": "ancient_french",
    "de": "atlasnye_skat berlin lattmann rheinland",
}
"""Those with the four usual suits, and each pip below its rank."""
SIZE, CARD = (1280, 720), (250, 350)
HEIGHTS = (130, 230)
"""Of a card in the picture, in pixels."""
CARDS = [rank + suit for suit in "CDHS" for rank in RANK_LETTERS]


def installed() -> bool:
    return SHEETS.is_dir() and shutil.which("rsvg-convert") is not None


def faces(deck: str) -> dict[str, Image.Image]:
    """A sheet is 13 cards by 5."""
    width, height = CARD
    command = ["rsvg-convert", "-w", str(13 * width), "-h", str(5 * height), "-b", "white"]
    png = subprocess.run([*command, SHEETS / f"{deck}.svgz"], check=True, capture_output=True).stdout
    sheet, outline = Image.open(io.BytesIO(png)), Image.new("L", CARD)
    ImageDraw.Draw(outline).rounded_rectangle((1, 1, width - 2, height - 2), 14, 255)
    cut = {}
    for number, card in enumerate(CARDS):
        left, top = number % 13 * width, number // 13 * height
        cut[card] = sheet.crop((left, top, left + width, top + height)).convert("RGB")
        cut[card].putalpha(outline)
    return cut


def pictures(deck: dict[str, Image.Image], dice: Random) -> Iterator[tuple[list[str], bytes]]:
    """The deck shuffled and shown once, in JPEGs that each have two cards apart and a fan."""
    cards = dice.sample(CARDS, len(CARDS))
    for first in range(0, len(cards), 7):
        shown, height = cards[first : first + 7], dice.uniform(*HEIGHTS)
        table = Image.new("RGB", SIZE, tuple(dice.randint(20, 200) for _ in range(3)))
        for card, at in zip(shown[:2], (300 + 215j, 300 + 505j), strict=False):
            _lay(table, deck[card], height, at, dice.uniform(0, math.tau))
        turn = dice.uniform(0, math.tau)
        for place, card in enumerate(shown[2:], -2):
            angle = turn + 0.17 * place
            centre = 820 + 360j + 0.95 * height * (_upwards(angle) - _upwards(turn))
            _lay(table, deck[card], height, centre, angle)
        yield shown, _photographed(table, dice)


def _upwards(angle: float) -> complex:
    return complex(math.sin(angle), -math.cos(angle))


def _lay(table: Image.Image, face: Image.Image, height: float, centre: complex, angle: float) -> None:
    turned = face.rotate(-math.degrees(angle), Image.Resampling.BICUBIC, expand=True)
    width, height = (round(side * height / CARD[1]) for side in turned.size)
    turned = turned.resize((width, height), Image.Resampling.BOX)
    table.paste(turned, (round(centre.real - width / 2), round(centre.imag - height / 2)), turned)


def _photographed(table: Image.Image, dice: Random) -> bytes:
    """At a slant, soft, unevenly lit by a warm lamp, and grainy."""
    width, height = SIZE
    wider, deeper = dice.uniform(0, 0.2) * width, dice.uniform(0, 0.15) * height
    corners = (-wider, -deeper, 0, height + deeper, width, height + deeper, width + wider, -deeper)
    ground = table.getpixel((0, 0))
    table = table.transform(SIZE, Image.Transform.QUAD, corners, Image.Resampling.BICUBIC, fillcolor=ground)
    pixels = np.asarray(table.filter(ImageFilter.GaussianBlur(dice.uniform(0, 0.8))), np.float32)
    light = np.linspace(dice.uniform(0.5, 1), dice.uniform(0.5, 1), width)[:, None]
    warmth = dice.uniform(0, 0.25)
    grain = np.random.default_rng(dice.getrandbits(32)).normal(0, dice.uniform(1, 4), (height, width, 1))
    lit = pixels * light * (1, 1 - warmth / 3, 1 - warmth) + grain
    picture = Image.fromarray(lit.clip(0, 255).astype(np.uint8))
    return bytes(drawn.encoded(picture, quality=dice.randint(70, 90)))
