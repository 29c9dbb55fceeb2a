"""Fits each camera frame to the dictionaries, by the solver that fitted the film."""

import cv2
import numpy as np

from latent_cinema.live.feed import Observation
from latent_cinema.maths.pictures import resized
from latent_cinema.maths.weights import Fitter
from latent_cinema.precompute.score import Score


class LiveFitter:
    def __init__(self, score: Score, fit: str) -> None:
        """`fit` is `foreground` or `frame`."""
        self._size = score.thumbnails.shape[2], score.thumbnails.shape[1]
        self._ink, self._foreground_only = score.ink, fit == "foreground"
        self._fitter = Fitter(
            score.thumbnails, score.sizes, ink=score.ink, solver=score.meta["analysis"]["solver"]
        )

    def weights(self, seen: Observation) -> np.ndarray:
        """float32 (K,)"""
        picture = resized(cv2.cvtColor(seen.picture, cv2.COLOR_RGB2GRAY), self._size)
        if self._foreground_only:  # on a ground of nothing, which under ink is white
            matte = resized(seen.matte, self._size)
            kept = cv2.multiply(~picture if self._ink else picture, matte, scale=1 / 255)
            picture = 255 - kept if self._ink else kept
        return self._fitter.fit(picture[None])[0][0]
