"""How brightly each atom glows."""

import numpy as np

EASE_SECONDS = 0.2
"""A tile's glow is spread over this long to either side, so that the wall breathes and never strobes."""
_FLOOR = 0.14
_KNEE = 0.22
"""The weight at which a tile is about two thirds lit. Most weights are under it."""


def lit(weights: np.ndarray) -> np.ndarray:
    """From weights to 0..1, steeply at first."""
    return 1 - np.exp(-((weights / _KNEE) ** 0.75))


def eased(weights: np.ndarray, row: int, rate: float) -> np.ndarray:
    """`lit` of the rows (T, K) round this one, across the loop's seam. It depends on no earlier drawing."""
    reach = round(EASE_SECONDS * rate)
    offsets = np.arange(-reach, reach + 1)
    window = np.cos(offsets * np.pi / (2 * reach + 2)) ** 2
    return window @ lit(weights[(row + offsets) % len(weights)]) / window.sum()


def glow(lights: np.ndarray, brightness: float) -> np.ndarray:
    """What multiplies each tile, with a faint floor so that the whole dictionary is always there."""
    return np.minimum(brightness * (_FLOOR + (1 - _FLOOR) * lights), 1)
