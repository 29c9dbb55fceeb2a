"""Counts frames. Those dropped are the frames that fell due, less the distinct frames presented."""

import time
from collections import deque

import numpy as np

_RATE_SECONDS = 2.0


class Meter:
    """Frames are numbered in a series: the film's ticks, or the camera's own count."""

    def __init__(self) -> None:
        self.shown = 0
        self._due = 0
        self._series: object = None
        self._newest = 0
        self._presented: int | None = None
        self._first = 0
        self._moments: deque[float] = deque(maxlen=512)
        self._delays: deque[float] = deque(maxlen=4096)

    def fell_due(self, series: object, number: int) -> None:
        """A new `series`, as after a seek, skips the frames in between without their being dropped."""
        if series != self._series or number < self._newest:
            self._due -= self._is_waiting  # it was given no chance
            self._series, self._first, self._newest, self._presented = series, number, number - 1, None
        self._due += number - self._newest
        self._newest = number

    def presented(self, number: int) -> None:
        if self._first <= number <= self._newest and number != self._presented:
            self._presented = number
            self.shown += 1
            self._moments.append(time.monotonic())

    def camera_drawn(self, arrived: float) -> None:
        self._delays.append(time.monotonic() - arrived)

    @property
    def dropped(self) -> int:
        return self._due - self.shown - self._is_waiting

    @property
    def rate(self) -> float:
        """Distinct frames a second, lately."""
        now = time.monotonic()
        recent = [moment for moment in self._moments if now - moment < _RATE_SECONDS]
        return (len(recent) - 1) / (recent[-1] - recent[0]) if len(recent) > 1 else 0.0

    @property
    def camera_delay(self) -> float | None:
        """Seconds from a camera frame's arrival to its draw, at the 95th percentile of the last few minutes."""
        return float(np.percentile(self._delays, 95)) if self._delays else None

    @property
    def _is_waiting(self) -> bool:
        """The newest frame is due but still in its time."""
        return self._series is not None and self._presented != self._newest
