"""The empty room as it would look now: each frame's projection on the learnt basis."""

import numpy as np

from latent_cinema.maths.projection import project, project_robustly

_PROBES = 1200
_WHITE = 250
_MID_GREY = 128
# Red, green and blue gain, offset, and the bend of the camera's tone curve.
_EXPOSURE_TERMS = 5
P = dict(ridge=20.0, tau=3.0, noise=4.0)


class Room:
    """Pictures are float32 planes, (3, height, width) from 0 to 255."""

    def __init__(self, reference: np.ndarray) -> None:
        self.reference = reference
        pixels = reference[0].size
        self._probes = np.sort(np.random.default_rng(0).choice(pixels, min(pixels, _PROBES), replace=False))
        self._rows = (self._probes + pixels * np.arange(3)[:, None]).ravel()
        self._last_fit = reference.ravel()[self._rows]
        self.set_basis(np.zeros((reference.size, 0), np.float32))

    def set_basis(self, basis: np.ndarray) -> None:
        self._basis = basis
        self._terms = np.zeros((_EXPOSURE_TERMS + basis.shape[1], len(self._rows)), np.float32)
        self._terms[_EXPOSURE_TERMS:] = basis[self._rows].T

    def plain_background(self, planes: np.ndarray) -> np.ndarray:
        if not self._basis.size:
            return self.reference
        return (self._basis @ project(self._basis, planes.ravel())).reshape(planes.shape)

    def background(self, planes: np.ndarray, hidden: np.ndarray) -> np.ndarray:
        seen = planes.ravel()[self._rows]
        reference = self.reference.ravel()[self._rows]
        terms = self._terms
        for channel in range(3):
            terms[channel].reshape(3, -1)[channel] = reference.reshape(3, -1)[channel]
        terms[3] = _MID_GREY
        terms[4] = reference * reference / 255
        usable = np.tile(hidden.ravel()[self._probes] == 0, 3) & (seen < _WHITE) & (reference < _WHITE)
        if usable.mean() < 0.05:
            usable[:] = True
        A, y = terms[:, usable].T, (seen - reference)[usable]
        ridge = np.full(len(terms), P["ridge"] * 10)
        ridge[3:5] *= 100
        start = project(A, (self._last_fit - reference)[usable], ridge=ridge)
        c = project_robustly(A, y, start, P["noise"], 2, ridge)

        def cost(c):
            s = np.square(y - A @ c)
            return float(np.mean(s / (s + 64)))

        if cost(c) > 0.2:
            c = project_robustly(A, y, c, P["noise"], 3, ridge)
            other = project_robustly(A, y, project(A, y, ridge=ridge), P["noise"], 5, ridge)
            c = min(c, other, key=cost)
        self._last_fit = reference + c @ terms

        background = self.reference * (c[4] / 255)
        background += 1 + c[:3, None, None]
        background *= self.reference
        background += (self._basis @ c[_EXPOSURE_TERMS:]).reshape(planes.shape)
        background += c[3] * _MID_GREY
        return background
