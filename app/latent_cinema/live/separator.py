"""Tell visitors from the room, one frame after another."""

import cv2
import numpy as np

from latent_cinema.config.camera import CameraSettings
from latent_cinema.live.memory import Memory, Submit
from latent_cinema.live.room import Room
from latent_cinema.live.view import area_mask, shrink


class Separator:
    def __init__(self, settings: CameraSettings, submit: Submit) -> None:
        self.ignored = settings.ignore
        self._settings, self._submit = settings, submit
        self.relearn()

    def relearn(self) -> None:
        self._room: Room | None = None
        self.learning, self.area = True, 0.0

    def matte(self, picture: np.ndarray, seconds: float) -> np.ndarray:
        planes = np.array(cv2.split(shrink(picture, 320)), np.float32)
        if self._room is None or self._room.reference.shape != planes.shape:
            self._room, self._start = Room(planes), seconds
            self._memory = Memory(self._settings.refresh_every, self._submit)
            self._mask = np.zeros(planes.shape[1:], np.uint8)
        self._background = self._room.background(planes, self._mask)
        self._residual = cv2.convertScaleAbs(np.abs(planes - self._background).max(axis=0), alpha=6)
        self.learning = seconds - self._start < 2
        found = (self._residual > 128) & ~area_mask(self.ignored, planes.shape[1:]) & (not self.learning)
        self._mask = cv2.medianBlur(found.astype(np.uint8) * 255, 5)
        self.area = float(self._mask.mean()) / 255
        return cv2.resize(self._mask, picture.shape[1::-1])

    def explain(self) -> tuple[np.ndarray, np.ndarray]:
        return cv2.convertScaleAbs(cv2.merge(list(self._background))), self._residual
