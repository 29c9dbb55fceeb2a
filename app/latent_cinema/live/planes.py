"""The model's pictures: float32 planes (3, height, width) of red, green and blue from 0 to 255.

Planes and not interleaved pixels, since a grey map then broadcasts over them at full speed.
"""

import math

import cv2
import numpy as np

WHITE = 255.0
# Added to both sides of a ratio of brightness, so that the noise in black does not look like a change.
BLACK_GUARD = 10.0


def to_planes(picture: np.ndarray) -> np.ndarray:
    """From uint8 (height, width, 3)."""
    return np.array(cv2.split(picture), np.float32)


def to_picture(planes: np.ndarray) -> np.ndarray:
    """To uint8 (height, width, 3)."""
    return cv2.merge([cv2.convertScaleAbs(plane) for plane in planes.clip(0, WHITE)])


def square(side: int) -> np.ndarray:
    """A kernel for morphology."""
    return np.ones((side, side), np.uint8)


def widen(mask: np.ndarray, pixels: int) -> np.ndarray:
    """A bool mask grown by `pixels` on every side."""
    return cv2.dilate(mask.view(np.uint8), square(2 * pixels + 1)).view(bool)


def contrast_floor(brightness: np.ndarray) -> np.ndarray:
    """The least change of grey level that can mean a visitor, however quiet the camera is."""
    return 4 + 0.07 * brightness


def blend_rate(elapsed: float, time_constant: float) -> float:
    """How far a running mean moves in `elapsed` seconds, so that it behaves alike at any frame rate."""
    return 1 - math.exp(-elapsed / time_constant)


def quantile(values: np.ndarray, share: float) -> float:
    """The value that `share` of a non-empty vector lies under, at a tenth of `np.quantile`'s overhead."""
    rank = int(share * len(values))
    return float(np.partition(values, rank)[rank])


def median(values: np.ndarray) -> float:
    return quantile(values, 0.5)


def middle(pictures: list[np.ndarray]) -> np.ndarray:
    """Each pixel's median over an odd number of pictures: what it shows when nobody is walking past."""
    return np.sort(pictures, axis=0)[len(pictures) // 2].copy()
