"""Light that the basis has never seen: a lamp, a cloud, a soft shadow. It is smooth and keeps the texture."""

import cv2
import numpy as np

from latent_cinema.live.planes import BLACK_GUARD, WHITE

_TEXTURE_WINDOW = (5, 5)
# Variance in grey levels squared. Flatter patches correlate with nothing.
_FLAT = 2.0
_SAME_TEXTURE_FROM, _SAME_TEXTURE_SPAN = 0.75, 0.15
# The share of a cell in which a visitor's texture may match the room's by chance.
_CHANCE_MATCH = 0.25
# In pixels of the half-size picture, and in cells.
_CELL = 4
_SMOOTHING = 2.0
# Differences of log brightness between a cell and the field around it.
_LARGEST_CHANGE = 0.9
_TRUSTED_DEVIATION = 0.08
_FOLLOWED_DEVIATION = 0.15
_FOLLOWED_WEIGHT = 0.3
# Far from any trusted cell, such as in the middle of a visitor, the field returns to no change.
_NO_CHANGE_WEIGHT = 0.02
_STEPS = 2


class LocalLight:
    """A coarse field of gains for each colour, carried from frame to frame."""

    def __init__(self) -> None:
        self._log_gain: np.ndarray | float = 0.0
        self._drawn_in = np.zeros((1, 1, 3), np.float32)

    def relight(self, background: np.ndarray, frame: np.ndarray, hidden: np.ndarray) -> np.ndarray:
        """Multiply `background` by the field, in place. Returns how surely each pixel shows the room's own
        texture, from 0 to 1. `hidden` is a bool mask of where the room may not be in view.
        """
        seen, expected = _halve(frame), _halve(background).clip(0, WHITE)
        same_texture = _same_texture(cv2.extractChannel(seen, 1), cv2.extractChannel(expected, 1))
        log_ratio = np.log((_cells(seen) + BLACK_GUARD) / (_cells(expected) + BLACK_GUARD))
        in_view = np.square(np.square(1 - _cells(hidden[::2, ::2].astype(np.float32))))
        textured = np.square(np.maximum(_cells(same_texture) - _CHANCE_MATCH, 0) / (1 - _CHANCE_MATCH))
        plausible = np.abs(log_ratio[..., 1]) < _LARGEST_CHANGE

        for _ in range(_STEPS):
            deviation = np.square(log_ratio - self._log_gain) @ np.full(3, 1 / 3, np.float32)
            trusted = in_view / np.square(1 + deviation / _TRUSTED_DEVIATION**2)
            # This lets the field climb a gentle slope into what was taken for a visitor, but not a step.
            followed = _FOLLOWED_WEIGHT * np.square(np.maximum(1 - deviation / _FOLLOWED_DEVIATION**2, 0))
            weight = (np.maximum(trusted, textured) + followed) * plausible
            self._log_gain = field = _spread(log_ratio, weight)
        self._drawn_in = field - _spread(log_ratio, weight * in_view)
        _apply(field, background)
        return cv2.resize(same_texture, frame.shape[:0:-1])

    def from_outside(self, background: np.ndarray) -> np.ndarray:
        """The last relit background, lit only by what was in view: fit to be learnt behind a visitor.

        Whatever the field has drawn from a visitor's own pixels would pile up for as long as they stand.
        """
        background = background.copy()
        _apply(-self._drawn_in, background)
        return background


def _spread(values: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """The local weighted mean of `values`, (rows, columns, 3)."""
    sums = cv2.GaussianBlur(np.dstack([values * weight[..., None], weight]), (0, 0), _SMOOTHING)
    return sums[..., :3] / (sums[..., 3:] + _NO_CHANGE_WEIGHT)


def _apply(log_gain: np.ndarray, planes: np.ndarray) -> None:
    planes += BLACK_GUARD
    for plane, gain in zip(planes, cv2.split(np.exp(log_gain)), strict=True):
        plane *= cv2.resize(gain, plane.shape[::-1])
    planes -= BLACK_GUARD


def _same_texture(seen: np.ndarray, expected: np.ndarray) -> np.ndarray:
    seen_mean, expected_mean, seen_square, expected_square, product = (
        cv2.blur(values, _TEXTURE_WINDOW)
        for values in (seen, expected, seen * seen, expected * expected, seen * expected)
    )
    seen_variance, expected_variance = seen_square - seen_mean**2, expected_square - expected_mean**2
    correlation = (product - seen_mean * expected_mean) / np.sqrt(
        (seen_variance + _FLAT) * (expected_variance + _FLAT)
    )
    return ((correlation - _SAME_TEXTURE_FROM) / _SAME_TEXTURE_SPAN).clip(0, 1)


def _halve(planes: np.ndarray) -> np.ndarray:
    """Interleaved, (height / 2, width / 2, 3) rounded up."""
    size = (planes.shape[2] + 1) // 2, (planes.shape[1] + 1) // 2
    return cv2.merge([cv2.resize(plane, size) for plane in planes])


def _cells(half_size: np.ndarray) -> np.ndarray:
    height, width = half_size.shape[:2]
    columns, rows = -(-width // _CELL), -(-height // _CELL)
    return cv2.resize(cv2.resize(half_size, (2 * columns, 2 * rows)), (columns, rows))
