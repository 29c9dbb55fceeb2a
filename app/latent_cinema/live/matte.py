"""From the model's coarse mask to a soft, steady matte at the picture's size."""

import math

import cv2
import numpy as np

from latent_cinema.live.planes import blend_rate, square, widen

# An edge pixel is half covered when its residual is this share of the largest one near it.
_HALF_COVERED = 0.35
_EDGE = square(5)
_MOVED = 10
_STEADYING_SECONDS = 0.08
_GUIDE_WINDOW = (3, 3)
# Variance in grey levels squared. Fainter detail in the picture does not shape the edge.
_GUIDE_FLAT = 100.0
_CRISPNESS = 1.5


def coverage(visitors: np.ndarray, residual_size: np.ndarray) -> np.ndarray:
    """uint8: the bool mask `visitors`, with its rim cut back to where the visitor really ends.

    A threshold near the noise also passes the blur around a strong edge, which would show as a halo.
    """
    mask = visitors.view(np.uint8) * np.uint8(255)
    size = cv2.convertScaleAbs(residual_size)
    rim = cv2.divide(size, cv2.dilate(size, _EDGE), scale=128 / _HALF_COVERED)
    return cv2.medianBlur(cv2.max(cv2.erode(mask, _EDGE), cv2.min(mask, rim)), 3)


class MatteFinisher:
    """Averages over time only where the picture is still, so that edges neither shimmer nor trail."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._grey: np.ndarray = np.zeros(shape, np.uint8)
        self._matte = np.zeros(shape, np.float32)

    def finish(
        self, coarse: np.ndarray, small: np.ndarray, picture: np.ndarray, elapsed: float
    ) -> np.ndarray:
        """The uint8 matte of the RGB `picture`, from the uint8 matte `coarse` of its shrunk copy `small`."""
        grey = cv2.cvtColor(small, cv2.COLOR_RGB2GRAY)
        moved = widen(cv2.absdiff(grey, self._grey) > _MOVED, 1).view(np.uint8)
        self._grey = grey
        cv2.accumulateWeighted(coarse, self._matte, blend_rate(elapsed, _STEADYING_SECONDS))
        cv2.accumulateWeighted(coarse, self._matte, 1, moved)
        # Dropping what rounds to zero keeps the running mean clear of slow denormal numbers.
        cv2.threshold(self._matte, 1, 0, cv2.THRESH_TOZERO, self._matte)

        matte = np.zeros(picture.shape[:2], np.uint8)
        if boxes := _boxes_round(self._matte, matte.shape):
            box, large_box = boxes
            matte[large_box] = _guided_enlargement(
                self._matte[box], grey[box].astype(np.float32), picture[large_box]
            )
        return matte


def _boxes_round(matte: np.ndarray, large_shape: tuple[int, ...]) -> list[tuple[slice, ...]]:
    """The part of a matte worth enlarging, and the same part of the large picture; or nothing."""
    x, y, width, height = cv2.boundingRect((matte > 0).view(np.uint8))
    if not width:
        return []
    small_box, large_box = [], []
    for start, length, small, large in zip((y, x), (height, width), matte.shape, large_shape, strict=True):
        # The box ends only where the two grids of pixels meet, or the matte would slip.
        step = small // math.gcd(small, large)
        first = max(0, (start - _GUIDE_WINDOW[0]) // step * step)
        last = min(small, math.ceil((start + length + _GUIDE_WINDOW[0]) / step) * step)
        small_box.append(slice(first, last))
        large_box.append(slice(first * large // small, last * large // small))
    return [tuple(small_box), tuple(large_box)]


def _guided_enlargement(matte: np.ndarray, grey: np.ndarray, picture: np.ndarray) -> np.ndarray:
    """A guided filter: the matte as a local linear function of grey, fitted small and applied large."""
    grey_mean, matte_mean, grey_square, product = (
        cv2.blur(values, _GUIDE_WINDOW) for values in (grey, matte, grey * grey, grey * matte)
    )
    slope = (product - grey_mean * matte_mean) / (grey_square - grey_mean**2 + _GUIDE_FLAT)
    offset = matte_mean - slope * grey_mean
    size = picture.shape[1::-1]
    sloped: np.ndarray = cv2.resize(slope, size)
    sloped *= cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    shift = 127.5 * (1 - _CRISPNESS)
    return cv2.addWeighted(sloped, _CRISPNESS, cv2.resize(offset, size), _CRISPNESS, shift, dtype=cv2.CV_8U)
