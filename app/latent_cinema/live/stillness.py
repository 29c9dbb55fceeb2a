"""Decide when something that does not move has become part of the room."""

import cv2
import numpy as np

from latent_cinema.live.planes import blend_rate, contrast_floor, widen

_RECENT_SECONDS = 0.3
_FORGETTING_SECONDS = 2.0
_DISSOLVE_SECONDS = 2.0
# Pixels. What fades takes its blurred rim with it.
_RIM = 3
# When the lights are switched, screens and doorways keep their own light and would pass for visitors. So
# what appears just after such an upset is suspect, and is taken for the room once nothing moves near it.
_UPSET_SECONDS = 3.0
_CALM_SECONDS = 1.0
_NEAR = (21, 21)
_CALM_MOVEMENT = 0.08


class Stillness:
    """Counts at each pixel the seconds that a figure has been still there."""

    def __init__(self, brightness: np.ndarray, fade_after: float) -> None:
        self.opacity: np.ndarray | None = None
        """uint8, falling from 255 where something is about to become room. None while nothing is."""
        self._fade_after = fade_after
        self._recent = brightness.copy()
        # float64, since a setting of hours is counted in tenths of a second.
        self._still_for = np.zeros(brightness.shape)
        self._since_upset = np.inf
        self._calm_for: np.ndarray | float = 0.0
        self._suspect = np.zeros(brightness.shape, bool)
        self._standing = np.zeros(brightness.shape, bool)

    def faded(self, brightness: np.ndarray, visitors: np.ndarray, upset: bool, elapsed: float) -> np.ndarray:
        """The bool mask of what is room from now on. `upset` is whether the whole view has just changed."""
        change = brightness - self._recent
        self._recent += change * blend_rate(elapsed, _RECENT_SECONDS)
        moving = np.abs(change) > 2 * contrast_floor(brightness)
        faded = self._expired(visitors, moving, elapsed) | self._settled(visitors, moving, upset, elapsed)
        faded = widen(faded & visitors, _RIM) & ~moving
        self._still_for[faded] = 0
        return faded

    def _expired(self, visitors: np.ndarray, moving: np.ndarray, elapsed: float) -> np.ndarray:
        """Movement pauses the count but keeps it, so that a moved bench fades in a busy room too."""
        still_for, still = self._still_for, visitors & ~moving
        np.add(still_for, elapsed, out=still_for, where=still)
        forgotten = still_for * (1 - blend_rate(elapsed, _FORGETTING_SECONDS)) - elapsed
        np.maximum(forgotten, 0, out=still_for, where=~visitors)

        dissolve = min(_DISSOLVE_SECONDS, self._fade_after / 10)
        self.opacity = None
        if still_for.max() > self._fade_after - dissolve:
            left = ((self._fade_after - still_for) / dissolve).clip(0, 1)
            self.opacity = np.where(still, 255 * left, 255).astype(np.uint8)
        return still & (still_for > self._fade_after)

    def _settled(self, visitors: np.ndarray, moving: np.ndarray, upset: bool, elapsed: float) -> np.ndarray:
        if upset and self._since_upset > _UPSET_SECONDS:
            self._standing = widen((self._still_for > _CALM_SECONDS) & ~self._suspect, _RIM)
        self._since_upset = 0 if upset else self._since_upset + elapsed
        self._suspect = visitors & (~self._standing if self._since_upset <= _UPSET_SECONDS else self._suspect)
        if not self._suspect.any():
            self._calm_for = 0.0
            return self._suspect
        calm = cv2.blur(moving.astype(np.float32), _NEAR) < _CALM_MOVEMENT
        self._calm_for = np.where(calm, self._calm_for + elapsed, 0)
        return self._suspect & (self._calm_for > _CALM_SECONDS)
