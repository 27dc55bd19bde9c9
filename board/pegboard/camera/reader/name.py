"""Says what each candidate is, looking again at those that are in doubt."""

import cmath
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image

from pegboard.camera.reader.find import Spot
from pegboard.camera.reader.index import NOTHING, UPSIDE_DOWN, Chances, cut, run

CERTAIN, HOPELESS = 0.97, 0.97
MIRRORED = 0.9
AT_ONCE = 16
# A step in reaches, and a change of size and angle, for each further look at an index in doubt.
OTHER_LOOKS = ((0.04 + 0.03j, 1.07 + 0.04j), (-0.04 - 0.03j, 0.94 - 0.04j))


@dataclass(frozen=True)
class Index:
    middle: complex
    reach: complex
    letters: Chances
    """Of each letter, then of its being nothing, and of its being upside down."""
    suits: Chances

    @cached_property
    def chance(self) -> float:
        return float(self.letters[:NOTHING].max() * self.suits.max())


def name(levels: list[Image.Image], candidates: list[Spot]) -> list[Index]:
    """The candidates that may be indices, each where the namer puts it."""
    named, doubtful = [], _look(levels, [(each.middle, each.reach) for each in candidates])
    for _again in range(2):
        named += [index for index in doubtful if index.chance >= CERTAIN]
        doubtful = [
            index for index in doubtful if index.chance < CERTAIN and index.letters[NOTHING] < HOPELESS
        ]
        doubtful = _look(levels, [(index.middle, index.reach) for index in doubtful])
    for index in doubtful:
        if index.chance >= CERTAIN:
            named.append(index)
        elif index.letters[:NOTHING].sum() > 0.2:
            poses = [(index.middle + step * index.reach, index.reach * turn) for step, turn in OTHER_LOOKS]
            looks = [index, *_look(levels, poses)]
            letters = np.mean([each.letters for each in looks], 0)
            suits = np.mean([each.suits for each in looks], 0)
            named.append(Index(index.middle, index.reach, letters, suits))
    return named


def read_in_a_mirror(levels: list[Image.Image], candidates: list[Spot]) -> int:
    """How many of them are indices when they are turned over, left to right."""
    cuts = np.stack([cut(levels, each.middle, each.reach)[:, ::-1] for each in candidates])
    return int((_chances(run("namer", cuts)[0])[:, :NOTHING].max(1) > MIRRORED).sum())


def _look(levels: list[Image.Image], poses: list[tuple[complex, complex]]) -> list[Index]:
    looks = []
    for first in range(0, len(poses), AT_ONCE):
        some = poses[first : first + AT_ONCE]
        letters, suits, errors = run("namer", np.stack([cut(levels, *pose) for pose in some]))
        for (middle, reach), letter, suit, error in zip(
            some, _chances(letters), _chances(suits), errors, strict=True
        ):
            if letter.argmax() == UPSIDE_DOWN:
                looks.append(Index(middle, -reach, letter, suit))
            else:
                step, turn = complex(*error[:2]), cmath.exp(complex(*error[2:]))
                looks.append(Index(middle + step * reach, reach * turn, letter, suit))
    return looks


def _chances(scores: Chances) -> Chances:
    odds = np.exp(scores - scores.max(1, keepdims=True))
    chances: Chances = odds / odds.sum(1, keepdims=True)
    return chances
