"""Decide when something that does not move has become part of the room."""

import numpy as np

from latent_cinema.live.planes import blend_rate, contrast_floor, widen

_RECENT_SECONDS = 0.3
_FORGETTING_SECONDS = 2.0
# When the lights are switched, screens and doorways keep their own light and would pass for visitors.
# For a few seconds after such an upset, whatever is new and does not move is taken for the room.
_SETTLING_SECONDS = 3.0
_STILL_WHILE_SETTLING = 1.0


class Stillness:
    """Counts at each pixel the seconds that a figure has been still there."""

    def __init__(self, brightness: np.ndarray, fade_after: float) -> None:
        self._fade_after = fade_after
        self._recent = brightness.copy()
        # float64, since a setting of hours is counted in tenths of a second.
        self._still_for = np.zeros(brightness.shape)
        self._settling_for = 0.0
        self._there_before = np.zeros(brightness.shape, bool)

    def faded(self, brightness: np.ndarray, visitors: np.ndarray, upset: bool, elapsed: float) -> np.ndarray:
        """The bool mask of what has been still for long enough. Passers-by pause the count but keep it."""
        change = brightness - self._recent
        self._recent += change * blend_rate(elapsed, _RECENT_SECONDS)
        still = visitors & (np.abs(change) < 2 * contrast_floor(brightness))
        np.add(self._still_for, elapsed, out=self._still_for, where=still)
        forgotten = self._still_for * (1 - blend_rate(elapsed, _FORGETTING_SECONDS)) - elapsed
        np.maximum(forgotten, 0, out=self._still_for, where=~visitors)

        self._settling_for = _SETTLING_SECONDS if upset else self._settling_for - elapsed
        faded = self._still_for > self._fade_after
        if self._settling_for > 0:
            faded |= (self._still_for > _STILL_WHILE_SETTLING) & ~widen(self._there_before, 3)
        else:
            self._there_before = visitors
        return faded & still
