"""The two networks, and what they and their training agree on.

A place in a picture is a complex number, x + yj, in pixels from its top left corner. An index has a `middle`,
halfway between its rank and its pip, and a `reach`, the step from the rank to the pip.
"""

import math
import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Chances = NDArray[np.float32]
Places = NDArray[np.complex64]

WEIGHTS = Path(__file__).with_name("weights")
LETTERS = "A23456789TJQK1VDRBH"
LOPSIDED = "2345679TJKDRB"
"""The letters that a mirror changes. The namer must turn those down, though a 6 is then much like an 8."""
SUITS = "CDHS"
NOTHING = len(LETTERS)
UPSIDE_DOWN = NOTHING + 1

CELL = 8
"""The finder answers once for each square of this many pixels."""
USUAL_REACH = 10.0

CUT_WIDTH, CUT_HEIGHT = 32, 40
CUT_REACH = 15.0
"""An index is turned upright and cut out at this size."""
LARGEST_REACH = 26
"""A larger one is cut from a smaller level of the pyramid."""
OUTSIDE = (128, 128, 128)
SMALLEST_SIDE = 32


@cache
def load(name: str) -> Any:
    # onnxruntime reports its use to its maker unless this is set before it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(WEIGHTS / f"{name}.onnx", options, ["CPUExecutionProvider"])


def run(name: str, pixels: NDArray[np.uint8]) -> list[NDArray[np.float32]]:
    answers: list[NDArray[np.float32]] = load(name).run(None, {"pixels": pixels})
    return answers


def pyramid(picture: Image.Image) -> list[Image.Image]:
    """The picture, then at half its size, at a quarter, and so on."""
    levels = [picture]
    while min(levels[-1].size) >= 2 * SMALLEST_SIDE:
        levels.append(levels[-1].reduce(2))
    return levels


def cut(levels: list[Image.Image], middle: complex, reach: complex) -> NDArray[np.uint8]:
    number = min(max(0, math.ceil(math.log2(abs(reach) / LARGEST_REACH))), len(levels) - 1)
    transform = cut_transform(middle / 2**number, reach / 2**number)
    size, affine = (CUT_WIDTH, CUT_HEIGHT), Image.Transform.AFFINE
    return np.asarray(
        levels[number].transform(size, affine, transform, Image.Resampling.BILINEAR, fillcolor=OUTSIDE)
    )


def cut_transform(middle: complex, reach: complex) -> tuple[float, float, float, float, float, float]:
    """The affine map from a place in the cut to its place in the picture."""
    down = reach / CUT_REACH
    right = down * -1j
    corner = middle - right * CUT_WIDTH / 2 - down * CUT_HEIGHT / 2
    return right.real, down.real, corner.real, right.imag, down.imag, corner.imag


def likely_cells(cells: NDArray[np.float32], least: float) -> tuple[Chances, Places, Places]:
    """The chance, middle and reach from each of the finder's cells whose chance is above `least`."""
    rows, columns = np.nonzero(cells[0] > np.log(least / (1 - least)))
    odds, right, down, across, along, size = cells[:, rows, columns]
    middles = (columns + 0.5 + right + 1j * (rows + 0.5 + down)) * CELL
    reaches = np.exp(size + 1j * np.arctan2(along, across)) * USUAL_REACH
    return 1 / (1 + np.exp(-odds)), middles, reaches
