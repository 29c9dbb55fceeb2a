"""The camera's part in the show: opens it when a mode needs it, and fades between the modes."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from latent_cinema.config.calibration import Area
from latent_cinema.config.camera import CameraSettings
from latent_cinema.live.feed import CameraFeed, Observation
from latent_cinema.live.fitting import LiveFitter
from latent_cinema.precompute.score import Score
from latent_cinema.show.compose import Visitors
from latent_cinema.show.glow import EASE_SECONDS, lit
from latent_cinema.show.state import State

FADE_SECONDS = 0.8
_STALE_SECONDS = 1.0
"""With no new frame for this long, the film comes back."""


class _Fitted(NamedTuple):
    seen: Observation
    weights: np.ndarray
    lights: np.ndarray


class Lobby:
    def __init__(self, settings: CameraSettings, score: Score, on_frame: Callable[[], None]) -> None:
        self._settings, self._score, self._on_frame = settings, score, on_frame
        self._feed: CameraFeed | None = None
        self._fitter: LiveFitter | None = None
        self._fitting = False
        self._newest: _Fitted | None = None
        self._ignored: tuple[Area, ...] | None = None
        self._cut_out = self._live = 0.0
        self._updated = time.monotonic()

    @property
    def status(self) -> str:
        feed = self._feed
        return "off" if feed is None else f"{feed.status}: {feed.problem}" if feed.problem else feed.status

    def update(self, state: State) -> Visitors | None:
        """The camera's part just now; None while it has none."""
        now, newest = time.monotonic(), self._newest
        fresh = newest is not None and now - newest.seen.arrived < _STALE_SECONDS and not state.closed
        present = newest is not None and newest.seen.present
        live = fresh and (state.mode == "live" or (state.mode == "auto" and present))
        step, self._updated = 1.0 if state.closed else (now - self._updated) / FADE_SECONDS, now
        self._live = _towards(self._live, live, step)
        self._cut_out = _towards(self._cut_out, live or (fresh and state.mode == "overlay"), step)

        self._fitting = live or self._live > 0
        wanted = not state.closed and (state.mode != "film" or state.screen == "camera")
        self._run_camera(state, wanted or self._cut_out > 0)
        if newest is None or not (self._cut_out or (fresh and state.screen == "camera")):
            return None
        return Visitors(*newest, _smooth(self._cut_out), _smooth(self._live))

    def relearn(self) -> None:
        if self._feed:
            self._feed.relearn()

    def close(self) -> None:
        if self._feed:
            self._feed.stop()
        self._newest = None

    def _run_camera(self, state: State, wanted: bool) -> None:
        if not wanted:
            self.close()
            return
        if self._feed is None:
            self._feed = CameraFeed(self._settings, self._score.geometry.aspect, self._receive)
        if self._ignored != state.ignore:
            self._ignored = state.ignore
            self._feed.set_ignored((*self._settings.ignore, *state.ignore))
        self._feed.tuning = state.screen == "camera"
        self._feed.start()

    def _receive(self, seen: Observation) -> None:
        """On the camera's thread."""
        self._fitter = self._fitter or LiveFitter(self._score, self._settings.fit)
        before = self._newest
        weights = self._fitter.weights(seen) if self._fitting or before is None else before.weights
        lights = lit(weights)
        if before:
            kept = math.exp(-2 * max(seen.arrived - before.seen.arrived, 0) / EASE_SECONDS)
            lights = kept * before.lights + (1 - kept) * lights
        self._newest = _Fitted(seen, weights, lights)
        self._on_frame()


def _towards(amount: float, on: bool, step: float) -> float:
    return min(amount + step, 1.0) if on else max(amount - step, 0.0)


def _smooth(amount: float) -> float:
    return amount * amount * (3 - 2 * amount)
