"""The empty room as it would look now: each frame's projection on the learnt basis."""

import numpy as np

from latent_cinema.live.planes import BLACK_GUARD, WHITE, blend_rate
from latent_cinema.maths.projection import project, project_robustly

_PROBES = 700
_FEWEST_USABLE = 0.05
# From here up a value may have been clipped, and says only "at least this bright".
_CLIPPED = 250
# No frame can correct the reference above white, so without a limit it could wander off over weeks.
_BRIGHTEST = 1.6 * WHITE
_MID_GREY = 128
# The terms before the basis: gain of red, green and blue, offset, and the bend of the tone curve.
_OFFSET, _BEND, _EXPOSURE_TERMS = 3, 4, 5
# Terms that the probes cannot see, such as a screen behind a visitor, stay as in the reference.
_RIDGE = 200.0
# Offset and bend can flatten the room into a likeness of anything plain, so they cost more.
_TONE_RIDGE = 100 * _RIDGE
_NOISE = 6.0
# Shares of the probes that a fit explains.
_GOOD_FIT, _STILL_IN_VIEW = 0.75, 0.2
# The view has jumped when, of what the last fit explained, it now explains under the first share and the
# new fit under the second.
_JUMPED, _NOT_RECOVERED = 0.35, 0.7
# A gain under this is a fall in exposure and not noise.
_FALLEN = 0.97
_LOWEST_GAIN = 0.3
_REFERENCE_SECONDS = 3.0
# The light has been switched when this share of the room has changed by this factor.
_RELIT_SHARE, _RELIT_FACTOR = 0.5, 2.0


class Room:
    """The reference is a running mean of recent frames without their visitors. The background is that,
    under the exposure and with the mix of the basis that best explain a fixed scatter of probe pixels.
    """

    def __init__(self, reference: np.ndarray) -> None:
        self.upset = False
        """Whether the lights have just been switched or the camera turned."""
        self.explained = 1.0
        """About the share of the last frame, visitors included, that its background explains."""
        self._fit_quality = 0.0
        self._reference = reference
        pixels = reference[0].size
        self._probes = np.sort(np.random.default_rng(0).choice(pixels, min(pixels, _PROBES), replace=False))
        self._rows = (self._probes + pixels * np.arange(3)[:, None]).ravel()
        self._last_fit = reference.ravel()[self._rows]
        self.set_basis(reference.reshape(-1, 1).copy())

    def set_basis(self, basis: np.ndarray) -> None:
        """Take a batch's basis, float32 (3 height width, rank)."""
        self._basis = basis
        self._terms = np.zeros((_EXPOSURE_TERMS + basis.shape[1], len(self._rows)), np.float32)
        self._terms[_OFFSET] = _MID_GREY
        self._terms[_EXPOSURE_TERMS:] = basis[self._rows].T
        self._ridge = np.full(len(self._terms), _RIDGE)
        self._ridge[[_OFFSET, _BEND]] = _TONE_RIDGE

    def plain_background(self, frame: np.ndarray) -> np.ndarray:
        """Lee and Lee's background: the least-squares projection of the whole frame on the basis alone."""
        return np.dot(self._basis, project(self._basis, frame.ravel())).reshape(frame.shape)

    def background(self, frame: np.ndarray, hidden: np.ndarray) -> np.ndarray:
        """The room in the light of `frame`, judged outside the bool mask `hidden`. It may exceed white."""
        seen, reference = frame.ravel()[self._rows], self._reference.ravel()[self._rows]
        for channel, values in enumerate(reference.reshape(3, -1)):
            self._terms[channel].reshape(3, -1)[channel] = values
        self._terms[_BEND] = reference * reference / WHITE
        usable = np.tile(~hidden.ravel()[self._probes], 3) & (np.maximum(seen, reference) < _CLIPPED)
        if usable.mean() < _FEWEST_USABLE:
            usable[:] = True

        A = self._terms.compress(usable, axis=1).T
        change, last_change = (seen - reference)[usable], (self._last_fit - reference)[usable]
        c = self._coefficients(A, change, last_change)
        self._last_fit = reference + c @ self._terms
        self.explained = float(_explained(seen - self._last_fit.clip(0, WHITE)).mean())
        self._notice_upset(c, reference[usable], A @ c, change, last_change)

        self._recover_highlights(frame, hidden)
        background = self._reference * (c[_BEND] / WHITE)
        background += 1 + c[:3, None, None]
        background *= self._reference
        background += np.dot(self._basis, c[_EXPOSURE_TERMS:]).reshape(frame.shape)
        background += c[_OFFSET] * _MID_GREY
        return background

    def learn(
        self, frame: np.ndarray, background: np.ndarray, hidden: np.ndarray, elapsed: float
    ) -> np.ndarray:
        """Move the reference towards the frame without its visitors, and return that frame."""
        empty = frame.copy()
        np.copyto(empty, background, where=hidden | ((frame >= _CLIPPED) & (background > frame)))
        self._reference += (empty - self._reference) * blend_rate(elapsed, _REFERENCE_SECONDS)
        self._reference.clip(0, _BRIGHTEST, out=self._reference)
        return empty

    def absorb(self, frame: np.ndarray, background: np.ndarray, area: np.ndarray) -> None:
        """Make what the frame shows in the bool mask `area` part of the room.

        The rest of the reference becomes the background, so that all of it is in one light.
        """
        self._reference = np.where(area, frame, background)
        self._last_fit = self._reference.ravel()[self._rows]

    def _coefficients(self, A: np.ndarray, change: np.ndarray, last_change: np.ndarray) -> np.ndarray:
        """Carry on from the last frame's fit. If that is poor the light may have jumped: try afresh too."""
        ridge = self._ridge
        c = project_robustly(A, change, project(A, last_change, ridge=ridge), _NOISE, 2, ridge)
        if _explained(change - A @ c).mean() > _GOOD_FIT:
            return c
        c, fresh = (
            project_robustly(A, change, start, _NOISE, 4, ridge)
            for start in (c, project(A, change, ridge=ridge))
        )
        explained, freshly_explained = _explained(change - A @ c), _explained(change - A @ fresh)
        # A large plain visitor looks like a dimmer room, but that reading gives up the part still in view.
        in_view = (
            explained.mean() > _STILL_IN_VIEW and freshly_explained @ explained < explained @ explained / 2
        )
        return fresh if freshly_explained.sum() > explained.sum() and not in_view else c

    def _notice_upset(
        self, c: np.ndarray, reference: np.ndarray, fitted: np.ndarray, change: np.ndarray, last: np.ndarray
    ) -> None:
        """`change` is the usable probes less `reference`; `fitted` and `last` are this fit's and the last's."""
        ratio = 1 + fitted / (np.maximum(reference, 0) + BLACK_GUARD)
        relit = np.mean((ratio > _RELIT_FACTOR) | (ratio < 1 / _RELIT_FACTOR)) > _RELIT_SHARE
        before, self._fit_quality = self._fit_quality, float(_explained(change - fitted).mean())
        jumped = (
            self._fit_quality < _NOT_RECOVERED * before
            and _explained(change - last).mean() < _JUMPED * before
        )
        # The best likeness of a view that has nothing to do with the room is a flat grey.
        flattened = c[_OFFSET] * _MID_GREY > (np.mean(reference + fitted) + BLACK_GUARD) / 2
        self.upset = bool(relit or jumped or flattened)

    def _recover_highlights(self, frame: np.ndarray, hidden: np.ndarray) -> None:
        """What was learnt as burnt-out white shows its real level once the exposure falls."""
        gain = float((self._last_fit.mean() + 1) / (self._reference.ravel()[self._rows].mean() + 1))
        if gain < _FALLEN:
            burnt = (self._reference >= _CLIPPED) & ~hidden
            np.maximum(self._reference, frame / max(gain, _LOWEST_GAIN), out=self._reference, where=burnt)


def _explained(residual: np.ndarray) -> np.ndarray:
    """From 1 for a residual well within the noise to 0 for one well outside it."""
    return 1 / (1 + np.square(residual) / (2 * _NOISE**2))
