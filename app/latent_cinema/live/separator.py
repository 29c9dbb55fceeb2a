"""Tell visitors from the room, one frame after another, learning the room first and again when needed."""

import numpy as np

from latent_cinema.config.camera import CameraSettings
from latent_cinema.live.matte import MatteFinisher
from latent_cinema.live.memory import Submit
from latent_cinema.live.model import Model
from latent_cinema.live.view import area_mask, shrink

_MODEL_SIDE = 320
# The first model is made of this many frames, this many seconds apart or more.
_FIRST_FRAMES = 7
_FIRST_INTERVAL = 0.15
# Seconds. A longer gap between frames counts as this, so that a pause ages nothing.
_LONGEST_STEP = 1.0
_SHORTEST_STEP = 1e-3
# The camera has been turned or covered if nothing in view has looked like the room for this long.
_GIVE_UP_SECONDS = 5.0


class Separator:
    """The same for a camera and a recording: all it knows of time is what it is told with each frame.

    `submit` runs a batch, now or in the background.
    """

    def __init__(self, settings: CameraSettings, submit: Submit) -> None:
        self.ignored = settings.ignore
        self.area = 0.0
        """The fraction of the last picture that visitors filled."""
        self._settings = settings
        self._submit = submit
        self._shape: tuple[int, ...] = ()
        self._last_time = -np.inf
        self.relearn()

    @property
    def learning(self) -> bool:
        return self._model is None

    def relearn(self) -> None:
        """Forget the room."""
        self._model: Model | None = None
        self._first: list[np.ndarray] = []
        self._age = self._next_first = 0.0

    def matte(self, picture: np.ndarray, seconds: float) -> np.ndarray:
        """uint8 (height, width), 255 on visitors, for a uint8 RGB picture taken at a time."""
        small = shrink(picture, _MODEL_SIDE)
        gap, self._last_time = seconds - self._last_time, seconds
        lost = self._model is not None and self._model.unrecognised_for > _GIVE_UP_SECONDS
        if lost or small.shape != self._shape or gap > max(self._settings.fade_after, _GIVE_UP_SECONDS):
            self._shape = small.shape
            self.relearn()
        elapsed = min(max(gap, _SHORTEST_STEP), _LONGEST_STEP)
        self._age += elapsed if self._first or self._model else 0

        if self._model is None:
            self._learn(small)
            self.area = 0.0
            return np.zeros(picture.shape[:2], np.uint8)
        coarse = self._model.visitors(small, area_mask(self.ignored, small.shape), self._age)
        self.area = float(np.count_nonzero(coarse >= 128) / coarse.size)
        matte = self._finisher.finish(coarse, small, picture, elapsed)
        if self.ignored:
            matte[area_mask(self.ignored, matte.shape)] = 0
        return matte

    def explain(self) -> tuple[np.ndarray, np.ndarray]:
        """The last picture's background and residual, at the model's size. While learning, no residual."""
        if self._model is None:
            return self._first[-1], np.zeros(self._shape[:2], np.uint8)
        return self._model.explain()

    def _learn(self, small: np.ndarray) -> None:
        if self._age >= self._next_first:
            self._first.append(small.copy())
            self._next_first += _FIRST_INTERVAL
        if len(self._first) == _FIRST_FRAMES:
            self._model = Model(self._first, self._age, self._settings, self._submit)
            self._finisher = MatteFinisher(small.shape[:2])
            self._first = []
