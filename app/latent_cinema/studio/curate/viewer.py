"""Plays and scrubs a film, or steps through a folder of pictures as if it were one."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from latent_cinema.maths.pictures import Size
from latent_cinema.media.frame import grey
from latent_cinema.media.reader import FrameReader
from latent_cinema.media.timeline import Timeline
from latent_cinema.playback.reel import Reel
from latent_cinema.precompute.sources import FilmSource, Source
from latent_cinema.show.clock import Clock

_LATE_FRAMES = 3
"""In play, a decoded frame this far behind still looks better than the right frame's thumbnail."""


class Viewer:
    def __init__(self, source: Source, frames: range | None = None) -> None:
        self.source, self.frames = source, frames or range(len(source.thumbnails))
        self._reel: Reel | None = None
        self._decoded: tuple[int, Callable[[Size], np.ndarray]] | None = None
        """The decoder's latest frame number, and that frame at any size."""
        self.envelope: np.ndarray | None = None
        if isinstance(source, FilmSource):
            self.timeline, self.envelope = source.timeline, source.envelope
            self._reel = Reel(FrameReader(source.path, source.timeline), self.frames, 0, lambda: None)
        else:
            seconds = np.arange(len(self.frames) + 1)
            self.timeline = Timeline(seconds[:-1], seconds.astype(float), seconds[:-1], 0.0)
        self.start = float(self.timeline.edges[self.frames.start])
        self.duration = float(self.timeline.edges[self.frames.stop]) - self.start
        self.number = self.frames.start
        """The frame on screen."""
        self._clock = Clock()
        self._clock.set(paused=True)
        self._clock.start()

    @property
    def playing(self) -> bool:
        return not self._clock.paused

    def play(self, playing: bool) -> None:
        self._clock.set(paused=not playing)
        if not playing:
            self.show(self.number)

    def show(self, number: int) -> None:
        """Past either end, it stops there."""
        self.number = min(max(number, self.frames.start), self.frames[-1])
        self._clock.set(float(self.timeline.times[self.number]) - self.start)

    def seek(self, seconds: float) -> None:
        self.show(self.timeline.frame_at(seconds))

    def along(self, seconds: float | np.ndarray) -> np.ndarray:
        """From 0 at the start to 1 at the end."""
        return (np.asarray(seconds) - self.start) / self.duration

    def advance(self) -> bool:
        """Follow the clock and the decoder. Says whether there is something new to show."""
        before = self.number
        if self.playing:
            due = self.timeline.frame_at(self.start + self._clock.elapsed() % self.duration)
            self.number = min(due, self.frames[-1])
        decoded = self._reel.take(self.number - self.frames.start) if self._reel else None
        if decoded and isinstance(self.source, FilmSource):
            tick, frame = decoded
            at_size = lru_cache(maxsize=1)(partial(grey, frame, self.source.geometry))
            self._decoded = self.frames[tick % len(self.frames)], at_size
        return self.number != before or decoded is not None

    def picture(self, size: Size) -> np.ndarray:
        """A thumbnail until the decoder has the frame, so that scrubbing never waits."""
        if self._decoded and 0 <= self.number - self._decoded[0] <= _LATE_FRAMES * self.playing:
            return self._decoded[1](size)
        return self.source.thumbnails[[self.number]][0]

    def close(self) -> None:
        if self._reel:
            self._reel.close()
