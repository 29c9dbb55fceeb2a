"""How far each pixel is from the background, measured against what that pixel usually does."""

from dataclasses import dataclass

import cv2
import numpy as np

from latent_cinema.live.planes import BLACK_GUARD, WHITE, blend_rate, contrast_floor, middle, quantile, square

# Brightness, then two orthonormal axes of colour.
_OPPONENT = np.array([[1 / 3, 1 / 3, 1 / 3], [0.707, 0, -0.707], [-0.408, 0.816, -0.408]], np.float32)
_DEVIATIONS = 3.5
_COLOUR_FLOOR, _COLOUR_FLOOR_SLOPE = 2.5, 0.03
# Fractions of the background's brightness that a shadow may take away, and that any light may add or take
# away where the room's texture still shows.
_SHADOW = 0.27
_RELIT_TEXTURE = 0.5
_STEEP = 20
_EDGE_DEVIATIONS = 6.0
_EDGE_COLOUR_SHARE = 0.1
# A frame is judged by its calmest part, since a visitor may have just covered all the rest. If even that
# scores above `_CALM_SCORE`, the whole frame is noisier than usual, and all scores shrink.
_CALM_SHARE, _CALM_SCORE = 0.2, 0.27
_NOISE_SECONDS = 5.0
_SCATTER = np.s_[::5, ::5]


@dataclass(frozen=True, repr=False)
class Residual:
    """A frame less its background. `frame` and `background` are planes; the rest is (height, width)."""

    frame: np.ndarray
    background: np.ndarray
    brightness: np.ndarray
    """The frame's."""
    expected: np.ndarray
    """The background's brightness."""
    brightness_square: np.ndarray
    colour_square: np.ndarray
    """What is left of the difference in colour once the background is dimmed to match."""
    size: np.ndarray
    """Both together, in grey levels."""

    @classmethod
    def between(cls, frame: np.ndarray, background: np.ndarray) -> "Residual":
        background = background.clip(0, WHITE)
        seen, expected = (
            (_OPPONENT @ each.reshape(3, -1)).reshape(each.shape) for each in (frame, background)
        )
        colour = expected[1:]
        colour *= ((seen[0] + BLACK_GUARD) / (expected[0] + BLACK_GUARD)).clip(0.5, 1.5)
        colour -= seen[1:]
        colour *= colour
        squares = np.square(seen[0] - expected[0]), colour[0] + colour[1]
        return cls(frame, background, seen[0], expected[0], *squares, np.sqrt(squares[0] + squares[1]))


class Noise:
    """Each pixel's usual squared residual in brightness and in colour: sensor noise, leaves, a screen."""

    def __init__(self, first: list[Residual]) -> None:
        # The median of a squared normal error is about half its mean.
        self._brightness = 2 * cv2.blur(middle([each.brightness_square for each in first]), (3, 3))
        self._colour = 2 * cv2.blur(middle([each.colour_square for each in first]), (3, 3))
        self._allowed = self._scores = self._brightness, self._colour

    def score(self, residual: Residual, same_texture: np.ndarray | float, hidden: np.ndarray) -> np.ndarray:
        """float32 (height, width), where 1 is as far as the room itself is expected to stray."""
        expected, in_view = residual.expected, ~hidden[_SCATTER]
        blur = _edge_allowance(residual, in_view)
        brightness = np.square(contrast_floor(expected))
        brightness += _DEVIATIONS**2 * self._brightness
        brightness += blur
        colour = np.square(_COLOUR_FLOOR + _COLOUR_FLOOR_SLOPE * expected)
        colour += _DEVIATIONS**2 * self._colour
        colour += _EDGE_COLOUR_SHARE * blur
        self._allowed = brightness, colour

        light = (residual.brightness < expected) * np.float32(_SHADOW)
        light += _RELIT_TEXTURE * same_texture
        light *= expected
        light *= light
        light += brightness
        self._scores = residual.brightness_square / light, residual.colour_square / colour
        score = np.add(*self._scores)
        np.sqrt(score, out=score)
        if in_view.mean() > 0.1:
            score /= max(1, quantile(score[_SCATTER][in_view], _CALM_SHARE) / _CALM_SCORE)
        return score

    def learn(self, hidden: np.ndarray, flickered: np.ndarray, elapsed: float, age: float) -> None:
        """Take in the residual last scored, and the seconds of `flickered` that were hidden earlier.

        A square counts at most as what was allowed, so the allowance keeps growing only at a pixel that
        exceeds it more than about one time in `_DEVIATIONS ** 2`. A young model changes its mind faster.
        """
        rate = blend_rate(elapsed, min(_NOISE_SECONDS, age / 2))
        in_view = (~hidden).view(np.uint8)
        late = flickered * (rate / elapsed)
        for usual, score, allowed in zip(
            (self._brightness, self._colour), self._scores, self._allowed, strict=True
        ):
            # The small constant keeps a noiseless source from decaying into slow denormal numbers.
            cv2.accumulateWeighted(score.clip(1e-6, 1) * allowed, usual, rate, in_view)
            cv2.accumulateProduct(late, allowed, usual)
            np.clip(usual, 0, WHITE**2, out=usual)


def _edge_allowance(residual: Residual, in_view: np.ndarray) -> np.ndarray:
    """Shake and refocusing disturb all the room's edges at once, each in proportion to its height."""
    height: np.ndarray = cv2.morphologyEx(residual.expected, cv2.MORPH_GRADIENT, square(3))
    steep = in_view & (height[_SCATTER] > _STEEP)
    if steep.sum() < 20:
        return np.zeros_like(height)
    disturbance = quantile(
        np.sqrt(residual.brightness_square[_SCATTER][steep]) / height[_SCATTER][steep], _CALM_SHARE
    )
    height *= _EDGE_DEVIATIONS * disturbance
    return np.square(height, out=height)
