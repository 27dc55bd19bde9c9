"""A table with given cards on it, as a picture, and as a video in which a hand lays them.

video = Video()
video.lay("5D", at=STARTER).rest(1)
video.lay("4H 6C 9S KD", at=NEAR).rest(1).pass_hand().rest(1).clear().rest(1)
video.save(folder / "deal.mjpeg")  # for `camera.source`, or Chromium's --use-file-for-fake-video-capture
"""

import io
import math
from functools import cache
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw

from pegboard.camera.values import DECKS
from tools.reader.pips import draw_pip
from tools.reader.strokes import Lettering

SIZE = (1280, 720)
CARD = (104, 146)
BAIZE, PAPER, SKIN = (36, 96, 62), (244, 242, 235), (214, 164, 134)
INKS = {"C": (28, 28, 32), "S": (28, 28, 32), "D": (200, 30, 40), "H": (200, 30, 40)}
# Where a row of cards starts, from 0 to 1. Four fit at each, with room between the rows.
STARTER, NEAR, FAR, CRIB, LEFT = (0.08, 0.5), (0.3, 0.82), (0.3, 0.18), (0.66, 0.5), (0.24, 0.5)
RATE, FILE_RATE = 5, 30


class Laid(NamedTuple):
    """A card as `5H`, its centre from 0 to 1, and its angle in degrees."""

    card: str
    x: float
    y: float
    angle: float = 0


def row(cards, at=(0.3, 0.5), step=0.092):
    """Side by side, each a little askew. A `step` of 0.03 overlaps them."""
    return [
        Laid(card, at[0] + place * step, at[1], Random(card).uniform(-7, 7))
        for place, card in enumerate(cards.split())
    ]


def _rank(letter):
    if letter != "T":
        return Lettering().draw(letter)
    one, zero = Lettering().draw("I"), Lettering().draw("0")
    ten = Image.new("L", (one.width + 8 + zero.width, zero.height))
    ten.paste(one)
    ten.paste(zero, (one.width + 8, 0))
    return ten


@cache
def _face(card, deck, angle):
    """Drawn twice too large, turned, and shrunk."""
    letters = dict(zip("JQK", DECKS[deck], strict=True)) | ({"A": "1"} if deck == "fr" else {})
    width, height = 2 * CARD[0], 2 * CARD[1]
    face = Image.new("RGBA", (width, height))
    draw = ImageDraw.Draw(face)
    draw.rounded_rectangle((0, 0, width - 1, height - 1), 12, PAPER, (150, 150, 150), 2)
    if card[0] in "JQK":
        draw.rectangle((44, 36, width - 45, height - 37), (226, 196, 110), (50, 60, 140), 2)
    rank, pip = _rank(letters.get(card[0], card[0])), draw_pip(card[1], Random(1))
    rank = rank.resize((round(32 * rank.width / rank.height), 32), Image.Resampling.LANCZOS)
    for shape, x, y in (
        (rank, 22, 14),
        (pip.resize((21, 24)), 22, 52),
        (pip.resize((44, 50)), width // 2, 60),
    ):
        left = x - shape.width // 2
        face.paste(INKS[card[1]], (left, y), shape)
        face.paste(INKS[card[1]], (width - left - shape.width, height - y - shape.height), shape.rotate(180))
    return face.rotate(angle, Image.Resampling.BICUBIC, expand=True).reduce(2)


def table(cards, deck="en", size=SIZE):
    """`cards` is text, as `5H JD`, or a list of `Laid`."""
    picture = Image.new("RGB", size, BAIZE)
    for laid in row(cards) if isinstance(cards, str) else cards:
        face = _face(laid.card, deck, laid.angle)
        corner = round(laid.x * size[0] - face.width / 2), round(laid.y * size[1] - face.height / 2)
        picture.paste(face, corner, face)
    return picture


def with_hand(picture, x, y):
    """An arm from the near edge, whose palm is at x, y and hides a card there."""
    picture = picture.copy()
    draw, x, y = ImageDraw.Draw(picture), x * picture.width, y * picture.height
    draw.line((x, y, x + 120, picture.height + 200), SKIN, 110)
    draw.ellipse((x - 95, y - 105, x + 95, y + 105), SKIN)
    for finger in (-66, -22, 22, 66):
        draw.line((x + finger * 0.8, y, x + finger * 1.2, y - 190), SKIN, 34)
    return picture


def with_shadow(picture, left, right):
    picture, box = (
        picture.copy(),
        (round(left * picture.width), 0, round(right * picture.width), picture.height),
    )
    picture.paste(picture.crop(box).point(lambda level: level * 0.45), box)
    return picture


def slanted(picture, degrees, nearer=1):
    """As a camera with a 66° lens sees it from so far above the table's plane, aimed at its middle."""
    (width, height), tilt = picture.size, math.radians(degrees)
    lean = math.cos(tilt) / math.sin(tilt) / (0.77 * width)
    # From a point of the view to its point on the table, with the view drawn twice too large.
    across, down, depth = 1 / nearer, 1 / nearer / math.sin(tilt), 1 - lean * height / 2
    row_x = across / 2, width * lean / 4, width / 2 * (depth - across)
    row_y = 0, down / 2 + height * lean / 4, height / 2 * (depth - down)
    mapping = [part / depth for part in (*row_x, *row_y, 0, lean / 2)]
    kind, smooth = Image.Transform.PERSPECTIVE, Image.Resampling.BILINEAR
    return picture.transform((2 * width, 2 * height), kind, mapping, smooth, fillcolor=BAIZE).reduce(2)


def blackened(picture):
    """A black deck: paper goes black, black print white, and red print gold."""
    return picture.convert("RGB").convert("RGB", (0, -0.86, 0, 240, -0.23, -0.63, 0, 240, -0.9, 0.04, 0, 240))


def from_afar(picture, share):
    small = picture.resize([round(side * share) for side in picture.size], Image.Resampling.LANCZOS)
    wide = Image.new("RGB", picture.size, BAIZE)
    wide.paste(small, (picture.width // 4, picture.height // 4))
    return wide


def encoded(picture, kind="JPEG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **{"quality": 85, **options})
    return file.getvalue()


class Video:
    """`frames` holds five JPEGs a second. Each method adds some, and returns the video."""

    def __init__(self, deck="en"):
        self.deck, self.laid, self.frames = deck, [], []

    @property
    def seconds(self):
        return len(self.frames) / RATE

    def picture(self):
        return table(self.laid, self.deck)

    def show(self, picture, seconds=1 / RATE):
        self.frames += [encoded(picture)] * round(seconds * RATE)
        return self

    def rest(self, seconds=1):
        return self.show(self.picture(), seconds)

    def lay(self, cards, at=NEAR, step=0.092):
        self._reach(*at, 0.5)
        self.laid += row(cards, at, step)
        return self._reach(*at, 1, 0.5)

    def clear(self, cards=None):
        """Takes away these cards, or all of them."""
        self._reach(0.5, 0.5, 0.5)
        self.laid = [laid for laid in self.laid if cards and laid.card not in cards.split()]
        return self._reach(0.5, 0.5, 1, 0.5)

    def pass_hand(self, y=0.5):
        for x in (0.1, 0.3, 0.5, 0.7, 0.9):
            self.show(with_hand(self.picture(), x, y))
        return self

    def cover(self, card, seconds):
        laid = next(laid for laid in self.laid if laid.card == card)
        return self.show(with_hand(self.picture(), laid.x, laid.y), seconds)

    def shade(self, seconds):
        return self.show(with_shadow(self.picture(), 0, 0.45), seconds)

    def deal(self, starter, *hands, seconds=1):
        """The starter, then each hand in its turn and place, and last the table is cleared."""
        self.lay(starter, STARTER).rest(seconds)
        for hand, at in zip(hands, (NEAR, FAR, CRIB, LEFT, (0.66, 0.82)), strict=False):
            self.lay(hand, at, 0.085).rest(seconds)
        return self.clear().rest(seconds)

    def save(self, file):
        """As Motion JPEG at the 30 frames a second that Chromium assumes. Its name must end in `.mjpeg`."""
        with file.open("wb") as stream:
            stream.writelines(frame * (FILE_RATE // RATE) for frame in self.frames)
        return file

    def _reach(self, x, y, *shares):
        for share in shares:
            self.show(with_hand(self.picture(), x, 1.2 + (y - 1.2) * share))
        return self
