"""Find what comes and goes without lasting: leaves, glints on water, a screen."""

import cv2
import numpy as np

from latent_cinema.live.figures import ESTABLISHED_SECONDS, Figures
from latent_cinema.live.planes import blend_rate, widen

_VERDICT_SECONDS = 1.5 * ESTABLISHED_SECONDS
_RESTLESS_SECONDS = 10.0
_NEIGHBOURHOOD = (41, 41)
# The share of the time and of the neighbourhood that flicker must fill.
_RESTLESS_SHARE = 0.004


class Flicker:
    """A new figure may be flicker or a visitor's first step, so its trail is kept until that is known.

    Otherwise a busy doorway would be learnt as noise.
    """

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.restless = np.zeros(shape, bool)
        """Where flicker is common."""
        self._covered_for = np.zeros(shape, np.float32)
        self._waited = np.zeros(shape, np.float32)
        self._share = np.zeros(shape, np.float32)

    def update(self, figures: Figures, elapsed: float) -> np.ndarray:
        """The seconds for which each pixel was covered by figures that have now proved to be flicker."""
        self._covered_for += figures.newcomers * np.float32(elapsed)
        trail = self._covered_for > 0
        if trail.any() and figures.established.any():
            count, labels = cv2.connectedComponents(widen(trail | figures.established, 1).view(np.uint8))
            lasted = np.zeros(count, bool)
            lasted[labels[figures.established]] = True
            trail &= ~lasted.take(np.asarray(labels))
        self._waited += elapsed
        proved = trail & (self._waited > _VERDICT_SECONDS)
        flickered = self._covered_for * proved
        trail &= ~proved
        self._covered_for *= trail
        self._waited *= trail

        # The small constant keeps a calm room's share from decaying into slow denormal numbers.
        share: np.ndarray = cv2.blur(flickered, _NEIGHBOURHOOD) / elapsed + 1e-9
        cv2.accumulateWeighted(share, self._share, blend_rate(elapsed, _RESTLESS_SECONDS))
        self.restless = self._share > _RESTLESS_SHARE
        return flickered
