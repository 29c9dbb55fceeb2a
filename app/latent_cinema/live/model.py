"""One learnt room, and the steps that each frame takes through it."""

import cv2
import numpy as np

from latent_cinema.config.camera import CameraSettings
from latent_cinema.live.evidence import Noise, Residual
from latent_cinema.live.figures import Figures, FigureTracker
from latent_cinema.live.flicker import Flicker
from latent_cinema.live.lighting import LocalLight
from latent_cinema.live.matte import coverage
from latent_cinema.live.memory import Memory, Submit
from latent_cinema.live.planes import middle, to_picture, to_planes, widen
from latent_cinema.live.room import Room
from latent_cinema.live.steadying import Steadier, to_camera_view, to_learnt_view
from latent_cinema.live.stillness import Stillness

# Pixels round a visitor that are not trusted to show the room.
_MARGIN = 3
# The room changes slowly, so at 30 frames a second it is enough to learn from every third.
_LEARNING_INTERVAL = 0.09
# The share of the view that the background must explain for it to be the same room.
_RECOGNISED = 0.12


class Model:
    """Pictures are uint8 RGB (height, width, 3), all of one size. Times are seconds since the first."""

    def __init__(
        self, first: list[np.ndarray], seconds: float, settings: CameraSettings, submit: Submit
    ) -> None:
        frames = [to_planes(picture) for picture in first]
        shape = first[0].shape[:2]
        self._settings = settings
        self._hidden = self._ignored = np.zeros(shape, bool)
        self._room = Room(middle(frames))
        residuals = [Residual.between(frame, self._room.background(frame, self._hidden)) for frame in frames]
        self._noise = Noise(residuals)
        self._residual, self._score = residuals[-1], np.zeros(shape, np.float32)
        self._memory = Memory(settings.refresh_every, submit)
        self._steadier = Steadier()
        self._light = LocalLight()
        self._tracker = FigureTracker(shape)
        self._flicker = Flicker(shape)
        self._stillness = Stillness(self._residual.brightness, settings.fade_after)
        self._seconds = self._learnt_at = self._recognised_at = seconds

    @property
    def unrecognised_for(self) -> float:
        """The seconds since the view last looked at all like the room."""
        return self._seconds - self._recognised_at

    def visitors(self, picture: np.ndarray, ignored: np.ndarray, seconds: float) -> np.ndarray:
        """uint8 (height, width): how much of each pixel a visitor covers. `ignored` is a bool mask."""
        elapsed, self._seconds = seconds - self._seconds, seconds
        if (basis := self._memory.refreshed_basis(seconds)) is not None:
            self._room.set_basis(basis)

        expected = cv2.convertScaleAbs(self._residual.background[1])
        motion = self._steadier.motion(cv2.extractChannel(picture, 1), expected, seconds)
        unseen = ignored
        if motion is not None:
            picture, outside = to_learnt_view(picture, motion)
            unseen = ignored | outside
        frame = to_planes(picture)
        if (uncovered := self._ignored & ~ignored).any():
            self._room.absorb(frame, self._residual.background, uncovered)
        self._ignored = ignored

        background = self._compare(frame, self._hidden | unseen)
        np.copyto(self._score, 0, where=unseen)
        figures = self._tracker.find(self._score, self._residual, self._flicker.restless, elapsed)
        self._hidden = widen(figures.visitors, _MARGIN)
        if figures.ghosts.any():
            self._room.absorb(frame, background, widen(figures.ghosts, _MARGIN) & ~self._hidden)
        elif seconds - self._learnt_at >= _LEARNING_INTERVAL:
            self._learn(background, figures, unseen)

        matte = coverage(figures.visitors, self._residual.size)
        if (opacity := self._stillness.opacity) is not None:
            matte = cv2.min(matte, opacity)
        return matte if motion is None else to_camera_view(matte, motion)

    def explain(self) -> tuple[np.ndarray, np.ndarray]:
        """The last frame's background as uint8 RGB, and its score as uint8 with the threshold at 128."""
        return to_picture(self._residual.background), cv2.convertScaleAbs(self._score, alpha=128)

    def _compare(self, frame: np.ndarray, hidden: np.ndarray) -> np.ndarray:
        """Find the frame's residual and score, and return its background."""
        same_texture: np.ndarray | float = 0.0
        if self._settings.projection == "plain":
            background = self._room.plain_background(frame)
        else:
            background = self._room.background(frame, hidden)
            same_texture = self._light.relight(background, frame, hidden)
        if self._room.explained > _RECOGNISED:
            self._recognised_at = self._seconds
        self._residual = Residual.between(frame, background)
        self._score = self._noise.score(self._residual, same_texture, hidden)
        self._score *= self._settings.sensitivity
        return background

    def _learn(self, background: np.ndarray, figures: Figures, unseen: np.ndarray) -> None:
        elapsed, self._learnt_at = self._seconds - self._learnt_at, self._seconds
        residual = self._residual
        hidden = self._hidden | unseen
        self._noise.learn(hidden, self._flicker.update(figures, elapsed), elapsed, self._seconds)
        empty = self._room.learn(residual.frame, self._light.from_outside(background), hidden, elapsed)
        self._memory.offer(empty, self._seconds)
        faded = self._stillness.faded(residual.brightness, figures.visitors, self._room.upset, elapsed)
        if faded.any():
            self._room.absorb(residual.frame, background, faded)
            self._hidden &= ~faded
