"""One card through time: where it lies, and how much evidence there is for it."""

from pegboard.camera.reader.cards import Found
from pegboard.camera.reader.find import Spot
from pegboard.camera.tracking.scene import Look, Scene, unlike

ENOUGH = 1.0
"""The evidence that a card needs before it is told."""
WORTH = (0.85, 1.05, 1.7, 2.6)
"""The evidence in one second of agreeing readings. A card starts at WORTH[1]. It goes up a step if it is
whole, up another if it lies calm, and down one for each card that has just flashed past, as in a shuffle."""
NEAR, FAR = 1.0, 2.5
"""In reaches: the index itself, and the part round it that must not change for a card to lie calm."""
SAME, CALM = 0.12, 0.15
"""The share of the pixels that may differ, within NEAR and within FAR."""
STEADY = 1.5
"""In reaches. A card that moves less keeps the place that it was told in."""


class Track:
    def __init__(self, found: Found, scene: Scene, now: float, bare: Look | None) -> None:
        self.card, self.found, self.place = found.card, found, found.centre
        self.bare = bare
        """The thumbnail before the card came."""
        self.evidence, self.born = 0.0, now
        self.told_at: float | None = None
        self._note(scene, now)

    @property
    def reach(self) -> float:
        return abs(self.found.corners[0].reach)

    def step_to(self, found: Found) -> complex:
        """How far the card has moved. A corner is used if it can be, since a centre may be a guess."""
        steps = [
            new.middle - old.middle
            for new in found.corners
            for old in self.found.corners
            if abs(new.reach / old.reach - 1) < 0.4
        ]
        return min(steps, key=abs, default=found.centre - self.found.centre)

    def move(self, step: complex, turn: complex = 1) -> None:
        """`turn` is about the picture's corner, and may change the size too."""
        corners = [Spot(it.chance, it.middle * turn + step, it.reach * turn) for it in self.found.corners]
        self.found = Found(self.card, self.found.centre * turn + step, tuple(corners))

    def hit(self, found: Found, scene: Scene, now: float, seconds: float, rivals: int) -> None:
        step = self.step_to(found)
        self.move(step)
        if self.told_at is None:
            # It may have turned with the camera, or only seem to have by the noise of a reading.
            old = self.found.corners[0]
            poses = [old, *(each for each in found.corners if _at(old, each))]
            calm = any(unlike(scene.look(it.middle, FAR * it.reach), self._far) < CALM for it in poses)
            self.evidence += seconds * WORTH[max(0, 1 + calm + found.whole - rivals)]
        # Spots that are covered now are remembered, and so is the centre that they gave.
        hidden = [old for old in self.found.corners if not any(_at(old, new) for new in found.corners)]
        none_new = len(hidden) + len(found.corners) == len(self.found.corners)
        if hidden and none_new and abs(step) < 2 * self.reach:
            found = Found(self.card, self.found.centre, (*found.corners, *hidden))
        self.found = found
        self._note(scene, now)

    def settle(self) -> None:
        if self.told_at is None or abs(self.found.centre - self.place) > STEADY * self.reach:
            self.place = self.found.centre

    def looks_the_same(self, scene: Scene) -> bool:
        corner = self.found.corners[0]
        return unlike(scene.look(corner.middle, NEAR * corner.reach), self._near) < SAME

    def left_bare(self, scene: Scene) -> bool:
        places = [self.found.centre, *(each.middle for each in self.found.corners)]
        return 2 * sum(scene.is_bare(place, self.bare) for place in places) > len(places)

    def covers(self, other: "Track") -> bool:
        """Whether every corner of the other lies under this card."""
        own, centre = self.found.corners[0], self.found.centre
        half = (own.middle - centre) / own.reach
        along, across = max(abs(half.real), 2) + 0.9, max(abs(half.imag), 1.5) + 0.6
        steps = [(each.middle - centre) / own.reach for each in other.found.corners]
        return all(abs(step.real) < along and abs(step.imag) < across for step in steps)

    def _note(self, scene: Scene, now: float) -> None:
        self.read_at = self.there_at = now
        self.thumbnail = scene.thumbnail
        corner = self.found.corners[0]
        self._near, self._far = (scene.look(corner.middle, each * corner.reach) for each in (NEAR, FAR))


def _at(one: Spot, other: Spot) -> bool:
    return abs(one.middle - other.middle) < abs(one.reach)
