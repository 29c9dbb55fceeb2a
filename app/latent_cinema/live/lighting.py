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

    def relight(self, background: np.ndarray, frame: np.ndarray, hidden: np.ndarray) -> np.ndarray:
        """Multiply `background` by the field, in place. Returns how surely each pixel shows the room's own
        texture, from 0 to 1. `hidden` is a bool mask of where the room may not be in view.
        """
        size = frame.shape[:0:-1]
        seen, expected = _halve(frame), _halve(background).clip(0, WHITE)
        same_texture = _same_texture(cv2.extractChannel(seen, 1), cv2.extractChannel(expected, 1))
        log_ratio = np.log((_cells(seen) + BLACK_GUARD) / (_cells(expected) + BLACK_GUARD))
        in_view = np.square(np.square(1 - _cells(hidden[::2, ::2].astype(np.float32))))
        textured = np.square(np.maximum(_cells(same_texture) - _CHANCE_MATCH, 0) / (1 - _CHANCE_MATCH))
        plausible = np.abs(log_ratio[..., 1]) < _LARGEST_CHANGE

        for _ in range(_STEPS):
            deviation = np.square(log_ratio - self._log_gain) @ np.full(3, 1 / 3, np.float32)
            weight = np.maximum(in_view / np.square(1 + deviation / _TRUSTED_DEVIATION**2), textured)
            # This lets the field climb a gentle slope into what was taken for a visitor, but not a step.
            weight += _FOLLOWED_WEIGHT * np.square(np.maximum(1 - deviation / _FOLLOWED_DEVIATION**2, 0))
            weight *= plausible
            total = _smooth(weight) + _NO_CHANGE_WEIGHT
            self._log_gain = _smooth(log_ratio * weight[..., None]) / total[..., None]

        background += BLACK_GUARD
        for plane, gain in zip(background, cv2.split(np.exp(self._log_gain)), strict=True):
            plane *= cv2.resize(gain, size)
        background -= BLACK_GUARD
        return cv2.resize(same_texture, size)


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


def _smooth(cells: np.ndarray) -> np.ndarray:
    return cv2.GaussianBlur(cells, (0, 0), _SMOOTHING)
