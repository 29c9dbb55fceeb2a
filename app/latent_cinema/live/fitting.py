"""Fits each camera frame to the dictionaries, by the solver that fitted the film."""

import cv2
import numpy as np

from latent_cinema.live.feed import Observation
from latent_cinema.maths.pictures import resized
from latent_cinema.maths.weights import Fitter, as_vectors
from latent_cinema.precompute.score import Score

_WHOLE_VISITOR = 0.02
"""With less of the view than this in the matte, the fit fades to that of the room, so the wall is never dark."""
_EXPOSURE = 0.85
"""A visitor's ghost has this share of the light of the dictionaries' average atom."""


class LiveFitter:
    def __init__(self, score: Score, fit: str) -> None:
        """`fit` is `foreground` or `frame`."""
        self._size = score.thumbnails.shape[2], score.thumbnails.shape[1]
        self._ink, self._foreground_only = score.ink, fit == "foreground"
        self._dictionary = score.dictionary
        self._light = as_vectors(score.thumbnails, score.ink).mean(axis=1)
        self._fitter = Fitter(
            score.thumbnails, score.sizes, ink=score.ink, solver=score.meta["analysis"]["solver"]
        )

    def weights(self, seen: Observation) -> np.ndarray:
        """float32 (K,)"""
        picture = resized(cv2.cvtColor(seen.picture, cv2.COLOR_RGB2GRAY), self._size)
        matte = resized(seen.matte, self._size)
        share = min(float(matte.mean()) / 255 / _WHOLE_VISITOR, 1) if self._foreground_only else 0
        weights = np.zeros(len(self._light), np.float32)
        if share < 1:
            weights += (1 - share) * self._fit(picture)
        if share > 0:
            weights += share * self._foreground_weights(picture, matte)
        return weights

    def _foreground_weights(self, picture: np.ndarray, matte: np.ndarray) -> np.ndarray:
        # Lifted, so that someone in black has a shape too, and on a ground of nothing, which under ink is white.
        figure = cv2.multiply((255 - picture if self._ink else picture) // 2 + 96, matte, scale=1 / 255)
        weights = self._fit(255 - figure if self._ink else figure)
        # A figure fills little of the frame, so its best fit is nearly blank. Each ghost is exposed like the film.
        light = np.bincount(self._dictionary, weights * self._light)
        return weights * (_EXPOSURE * self._light.mean() / np.maximum(light, 1e-3))[self._dictionary]

    def _fit(self, picture: np.ndarray) -> np.ndarray:
        return self._fitter.fit(picture[None])[0][0]
