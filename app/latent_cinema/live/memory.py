"""A bounded sample of past frames, and the basis that a batch makes of it every so often."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

import cv2
import numpy as np

from latent_cinema.maths.rpca import low_rank_basis

Submit = Callable[[Callable[[], np.ndarray]], Future[np.ndarray]]

_CAPACITY = 40
_NEWEST_KEPT = 8
# The pursuit takes a lighting that it sees once or twice for an outlier, so each keeps this many more.
_COMPANIONS = 3
_OLDEST_SECONDS = 48 * 3600
_THUMBNAIL = (16, 12)
_MAX_RANK = 6
_BATCH_ROWS = 6000
_NOISE = 1.0
# A batch takes a fraction of this. Holding its result back this long makes a recording and a camera agree.
REFRESH_DELAY = 1.0


class Memory:
    """Remembers old lighting as well as new: when it is full, the frame most like the others goes."""

    def __init__(self, period: float, submit: Submit) -> None:
        self._period = period
        self._submit = submit
        self._frames: list[np.ndarray] = []
        self._thumbnails: list[np.ndarray] = []
        self._times: list[float] = []
        self._batch: Future[np.ndarray] | None = None
        self._batch_started = -np.inf

    def offer(self, planes: np.ndarray, seconds: float) -> None:
        """Keep a frame if it is time for another. A young memory fills quickly."""
        if self._times and seconds - self._times[-1] < min(self._period / _NEWEST_KEPT, seconds / _CAPACITY):
            return
        if len(self._frames) == _CAPACITY:
            evicted = 0 if seconds - self._times[0] > _OLDEST_SECONDS else self._most_redundant()
            del self._frames[evicted], self._thumbnails[evicted], self._times[evicted]
        self._frames.append((planes + 0.5).clip(0, 255).astype(np.uint8).ravel())
        self._thumbnails.append(cv2.resize(planes[1], _THUMBNAIL, interpolation=cv2.INTER_AREA).ravel())
        self._times.append(seconds)

    def refreshed_basis(self, seconds: float) -> np.ndarray | None:
        """Start a batch if one is due, and return the basis (3 height width, rank) of one that has landed."""
        waited = seconds - self._batch_started
        if self._batch is None:
            if len(self._frames) > _COMPANIONS and waited >= min(self._period, seconds / 2):
                self._batch, self._batch_started = self._submit(partial(_basis, self._frames.copy())), seconds
        elif waited >= REFRESH_DELAY and self._batch.done():
            batch, self._batch = self._batch, None
            return batch.result()
        return None

    def _most_redundant(self) -> int:
        thumbnails = np.array(self._thumbnails)
        distances = np.abs(thumbnails[:-_NEWEST_KEPT, None] - thumbnails).mean(axis=2)
        # Frames within the noise of each other are equally redundant, and then the oldest goes.
        return int(np.maximum(np.sort(distances, axis=1)[:, _COMPANIONS + 1], _NOISE).argmin())


def _basis(frames: list[np.ndarray]) -> np.ndarray:
    return low_rank_basis(np.array(frames).T, _MAX_RANK, _BATCH_ROWS, _NOISE)
