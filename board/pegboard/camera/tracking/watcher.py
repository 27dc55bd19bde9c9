"""Takes frames with their times, reads the parts that changed, and says when the cards in view do."""

from typing import TypeVar

import numpy as np
from PIL import Image

from pegboard.camera.pictures import open_picture
from pegboard.camera.reader.cards import Found
from pegboard.camera.reader.find import Spot
from pegboard.camera.reader.index import LETTERS, LOPSIDED, pyramid
from pegboard.camera.reader.name import Index
from pegboard.camera.reader.read import Lens, Reading, around, reslanted, unmirrored
from pegboard.camera.reader.search import search, sure
from pegboard.camera.tracking.glance import SHRINK, Changes, is_dark
from pegboard.camera.tracking.scene import Scene
from pegboard.camera.tracking.tracks import Tracks
from pegboard.camera.values import WHOLE, Box, Region, Seen, overlaps
from pegboard.common.i18n import _

LOOK_EVERY = 0.3
"""Seconds between looks: every second frame. While a card is coming or going, every frame is looked at."""
FIRST_SURVEY, LAST_SURVEY = 2.0, 16.0
"""Seconds between readings of the whole picture, changed or not. They double from the first to the last."""
FIRST_LENS, LAST_LENS = 0.7, 8.0
"""Seconds between tries of other lenses. They double while the lens in use reads cards."""
PLACES_EVERY = 1.0
"""Seconds between two tellings of the same cards in other places."""
FIRST_WORD = 2.0
"""Seconds for which the first telling waits for cards that are coming, or the table would seem cleared."""
MARGIN = 16
"""Pixels round a change in which an index may have changed with it."""
Frame = bytes | Image.Image
Located = TypeVar("Located", Spot, Index)


class Watcher:
    def __init__(self, deck: str = "en", region: Region = WHOLE) -> None:
        self.deck, self.region = deck, region
        self.frame: Frame = b""
        self.reading: Reading | None = None
        """The newest, with the indices of earlier ones where nothing has changed."""
        self.pixels_read = 0
        self._tracks, self._changes = Tracks(), Changes()
        self._lens, self._mirror_known = Lens(), False
        self._tried: list[Spot] = []
        self._told: tuple[Seen, ...] | None = None
        self._started_at: float | None = None
        self._looked_at = self._told_at = self._surveyed_at = self._tried_at = float("-inf")
        self._survey_after, self._lens_after = FIRST_SURVEY / 2, FIRST_LENS

    @property
    def found(self) -> list[Found]:
        return [each.found for each in self._tracks.told]

    @property
    def cards(self) -> tuple[Seen, ...]:
        """The cards in view, in the order that they came."""
        reading = self.reading
        return tuple(reading.seen(each.card, each.place) for each in self._tracks.told) if reading else ()

    def wants(self, now: float) -> bool:
        """Whether a frame of this time is worth taking."""
        just_missed = any(now - each.there_at < 1 for each in self._tracks.missed)
        return now - self._looked_at >= LOOK_EVERY or just_missed or bool(self._tracks.coming)

    def take(self, frame: Frame, now: float) -> bool:
        """Whether there is news of the cards in view. It refuses bytes that are no picture."""
        self._look(frame, now)
        self._started_at = now if self._started_at is None else self._started_at
        cards, told = self.cards, self._told
        if told is None:
            news = not self._tracks.coming or now - self._started_at >= FIRST_WORD
        else:
            moved = cards != told and now - self._told_at >= PLACES_EVERY
            news = moved or {each.card for each in cards} != {each.card for each in told}
        if news:
            self._told, self._told_at = cards, now
        return news

    def _look(self, frame: Frame, now: float) -> None:
        glance = np.asarray(self._lens.straighten(_small(frame)), np.float32)
        size = SHRINK * glance.shape[1], SHRINK * glance.shape[0]
        whole = self._lens.box(self.region, size)
        # A card that is coming or missed is read again, even if nothing changed.
        open_cases = self._tracks.coming + self._tracks.missed
        wanted = [
            around(corner.middle, abs(corner.reach)) for each in open_cases for corner in each.found.corners
        ]
        if now >= self._surveyed_at + self._survey_after:
            wanted, self._surveyed_at = [whole], now
            self._survey_after = min(2 * self._survey_after, LAST_SURVEY)
        changed = self._changes.boxes(glance, wanted)
        grown = [
            (left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN)
            for left, top, right, bottom in changed
        ]
        if (boxes := overlaps(grown, [whole])) or open_cases or self._other_lens_is_due(now):
            picture = decoded(frame)
            self.reading = reading = self._read(picture, boxes)
            if self._other_lens_is_due(now):
                self.reading = reading = self._try_other_lenses(picture, reading)
                self._tried_at = now
            if self._tracks.told and not self._mirror_known:
                self._mirror_known = any(
                    LETTERS[it.letters.argmax()] in LOPSIDED for it in sure(reading.indices)
                )
            found = [] if reading.colourless else reading.cards(self.deck)
            # With the lamp off, the cards are still there.
            if found or not is_dark(glance, whole):
                box = self._lens.box(self.region, reading.levels[0].size)
                self._tracks.take(found, Scene(reading.levels), box, now, min(now - self._looked_at, 1))
        self._changes.note(glance, changed)
        self.frame, self._looked_at = frame, now

    def _read(self, picture: Image.Image, boxes: list[Box]) -> Reading:
        levels, last = pyramid(self._lens.straighten(picture)), self.reading
        self.pixels_read += sum((right - left) * (bottom - top) for left, top, right, bottom in boxes)
        if not last or last.levels[0].size != levels[0].size:
            return Reading(self._lens, levels, *search(levels, boxes, []))
        candidates, indices = search(levels, boxes, _outside(last.indices, boxes))
        return Reading(self._lens, levels, candidates + _outside(last.candidates, boxes), indices)

    def _other_lens_is_due(self, now: float) -> bool:
        """Whether a mark stays unread. Each is tried only once, since a patterned cloth always has some."""
        return (
            now >= self._tried_at + (self._lens_after if self._tracks.told else FIRST_LENS)
            and self.reading is not None
            and any(
                all(abs(it.middle - old.middle) > abs(old.reach) / 4 for old in self._tried)
                for it in self.reading.doubts()
            )
        )

    def _try_other_lenses(self, picture: Image.Image, reading: Reading) -> Reading:
        self._tried = reading.doubts()
        if not self._mirror_known:
            reading = unmirrored(picture, reading, self.region)
        reading = reslanted(picture, reading, self.region)
        serves = reading.lens == self._lens and self._tracks.told
        self._lens = reading.lens
        self._lens_after = min(2 * self._lens_after, LAST_LENS) if serves else FIRST_LENS
        return reading


def decoded(frame: Frame) -> Image.Image:
    return open_picture(frame, _("The camera's picture")) if isinstance(frame, bytes) else frame


def _small(frame: Frame) -> Image.Image:
    """A JPEG is decoded at this size, which is all that a still table costs."""
    if isinstance(frame, bytes):
        return open_picture(frame, _("The camera's picture"), shrink=SHRINK, mode="L")
    return frame.convert("L").reduce(SHRINK)


def _outside(earlier: list[Located], boxes: list[Box]) -> list[Located]:
    return [each for each in earlier if not overlaps([around(each.middle, 1)], boxes)]
