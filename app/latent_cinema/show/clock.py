"""The one clock that picture and sound follow, and where it stands in the loop."""

import time
from collections.abc import Callable

from latent_cinema.precompute.score import Score

Now = Callable[[], float]


class Clock:
    """Seconds of film elapsed since the start of the first loop. Other threads may read it."""

    steerable = True

    def __init__(self, now: Now = time.monotonic) -> None:
        self._now = now
        self.speed = 1.0
        self.paused = False
        self._started = False
        self._line = (0.0, now(), 0.0)  # elapsed, when, and seconds a second since; replaced whole

    @property
    def pace(self) -> float:
        """Seconds of film in each real second, just now."""
        return self._line[2]

    def elapsed(self) -> float:
        elapsed, since, pace = self._line
        return elapsed + (self._now() - since) * pace

    def start(self) -> None:
        """The clock waits for this, so that no frame falls due before there is a window to show it."""
        self._started = True
        self.set()

    def set(
        self, elapsed: float | None = None, speed: float | None = None, paused: bool | None = None
    ) -> None:
        elapsed = self.elapsed() if elapsed is None else elapsed
        self.speed = self.speed if speed is None else speed
        self.paused = self.paused if paused is None else paused
        self._line = (elapsed, self._now(), self.speed if self._started and not self.paused else 0.0)


class SystemClock(Clock):
    """The loop has been playing since 1970, so machines that agree on the time agree on the frame."""

    steerable = False

    def __init__(self, now: Now = time.time) -> None:
        super().__init__(now)
        self._line = (0.0, 0.0, 1.0)

    def start(self) -> None:
        """It is always running."""


class Transport:
    """The clock, in the terms of one score. A *tick* counts frames through all loops; a *row* is a tick in its loop."""

    def __init__(self, score: Score, clock: Clock) -> None:
        self.score, self.clock = score, clock

    @property
    def position(self) -> float:
        """Seconds from the file's first frame."""
        return self.score.start + self._round_the_loop()[1]

    def tick(self) -> int:
        score = self.score
        loops, into = self._round_the_loop()
        number = min(score.timeline.frame_at(score.start + into), score.loop[-1])
        return int(loops) * len(score.loop) + number - score.loop.start

    def elapsed_at(self, tick: int) -> float:
        loops, row = divmod(tick, len(self.score.loop))
        return loops * self.score.duration + float(self.score.times[row]) - self.score.start

    def seek(self, position: float) -> None:
        """Past either end, it goes round the loop."""
        self.clock.set((position - self.score.start) % self.score.duration)

    def step(self, frames: int) -> None:
        self.clock.set(self.elapsed_at(self.tick() + frames), paused=True)

    def _round_the_loop(self) -> tuple[float, float]:
        """Whole loops, and seconds into this one. A hair is added, so that rounding cannot put a start at an end."""
        return divmod(self.clock.elapsed() + 1e-5, self.score.duration)
