"""Compares pictures, and leaves the evidence when they differ."""

from pathlib import Path

import numpy as np
from PIL import Image

FAILURES = Path(__file__).parents[2] / "test-failures"


def assert_same_picture(actual, expected, name, levels=0):
    """No pixel may differ by more than `levels`. Both, and their difference, are saved if one does."""
    assert actual.shape == expected.shape
    difference = np.abs(actual.astype(float) - expected)
    if difference.max() > levels:
        FAILURES.mkdir(exist_ok=True)
        side_by_side = np.hstack([actual, expected, difference * 255 / difference.max()])
        Image.fromarray(side_by_side.round().astype(np.uint8)).save(FAILURES / f"{name}.png")
        raise AssertionError(f"{name} is off by {difference.max():.1f} levels: see {FAILURES / name}.png")


def within(picture, rect):
    return picture[rect.y : rect.y + rect.height, rect.x : rect.x + rect.width]
