"""Which frames a film has, when each is shown, and where decoding can start."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

NO_STAMP = np.iinfo(np.int64).min
_ROUNDING = 6e-4
"""Seconds. A timecode is written to the millisecond, and must still name its own frame."""
LONGEST_HOLD = 1800
"""Seconds. A longer step is no pause but a break in the clock, as where two recordings are joined."""
_SHORTEST_BREAK = 1.0
"""Seconds. Stamps that are only in decoding order stray by less."""
_MOST_STRAYS = 17
"""One more than the frames that a decoder can hold back, and after damage give up late."""


@dataclass(frozen=True, eq=False)
class Timeline:
    """One entry for each frame that decodes, in the order shown."""

    stamps: np.ndarray
    """int64 (N,): the container's own timestamps."""
    edges: np.ndarray
    """float64 (N + 1,): when each frame starts, in seconds from the first, and when the last ends."""
    keyframes: np.ndarray
    """int64: frame numbers, rising."""
    origin: float
    """The first frame's time on the container's clock, which sound and subtitles count on."""

    @classmethod
    def measured(cls, stamps: np.ndarray, keyframes: np.ndarray, tick: float, rate: float) -> "Timeline":
        """From stamps in units of `tick` seconds. Where they are missing or run backwards, frames keep the beat."""
        known = stamps != NO_STAMP
        paired = known[1:] & known[:-1]
        steps = np.zeros(len(paired))
        # Otherwise they are absent, or in decoding order, as AVI gives them.
        if np.count_nonzero(paired & (stamps[1:] >= stamps[:-1])) >= 0.9 * len(paired) > 0:
            steps[np.flatnonzero(known)[:-1]] = _steps(stamps[known]) * tick
        sound = paired & (steps > 0) & (steps < LONGEST_HOLD)
        usual = float(np.median(steps[sound])) if sound.any() else 1 / rate
        if abs(usual - 1 / rate) <= tick:  # the same rate, but not rounded to the container's tick
            usual = 1 / rate
        edges = np.concatenate([[0.0], np.cumsum([*np.where(sound, steps, usual), usual])])
        origin = float(stamps[:16][known[:16]].min() * tick) if known[0] else 0.0
        return cls(stamps, edges, keyframes, origin)

    def __len__(self) -> int:
        return len(self.stamps)

    @property
    def times(self) -> np.ndarray:
        return self.edges[:-1]

    @property
    def duration(self) -> float:
        return float(self.edges[-1])

    @property
    def rate(self) -> float:
        return len(self) / self.duration

    def frame_at(self, seconds: float) -> int:
        """The frame on screen at this time; the first or last, beyond the ends."""
        return int(np.clip(np.searchsorted(self.edges, seconds + _ROUNDING, "right") - 1, 0, len(self) - 1))

    def first_from(self, seconds: float) -> int:
        """The first frame that starts at or after this time; the count of frames if none does."""
        return int(np.searchsorted(self.times, seconds - _ROUNDING))

    def keyframe_for(self, number: int, further_back: int = 0) -> int:
        """The keyframe that this frame decodes from, or one before that; 0 if there is none."""
        index = int(np.searchsorted(self.keyframes, number, "right")) - 1 - further_back
        return int(self.keyframes[index]) if index >= 0 and self.seekable else 0

    def clock_shifts(self, tick: float) -> tuple[float, ...]:
        """The seconds that bring each joined recording's stamps, in units of `tick`, onto the first one's clock."""
        known = self.stamps != NO_STAMP
        shifts = self.origin + self.times[known] - self.stamps[known] * tick
        runs = np.split(shifts, np.flatnonzero(np.abs(np.diff(shifts)) > _SHORTEST_BREAK) + 1)
        return (0.0, *(float(np.median(run)) for run in runs[1:] if len(run) > _MOST_STRAYS))

    @cached_property
    def in_order(self) -> bool:
        return bool(self.stamps[0] != NO_STAMP and (self.stamps[1:] > self.stamps[:-1]).all())

    @cached_property
    def seekable(self) -> bool:
        """Whether a stamp says which frame it is. If not, frames are counted from the start of the file."""
        if self.in_order:
            return True
        runs = 1 + np.count_nonzero(self.stamps[1:] != self.stamps[:-1])
        return NO_STAMP not in self.stamps and len(np.unique(self.stamps)) == runs

    def number_of(self, stamp: int) -> int:
        """The first frame with this stamp, or else with the nearest."""
        rising, numbers = self._by_stamp
        index = int(np.searchsorted(rising, stamp))
        if index == len(rising) or (index and stamp - rising[index - 1] < rising[index] - stamp):
            index -= 1
        return int(numbers[index])

    def keyframe_with(self, stamp: int) -> int:
        """Like `number_of`, for a keyframe, which may share its stamp with frames before it."""
        first = self.number_of(stamp)
        following = self.keyframes[np.searchsorted(self.keyframes, first) :][:1]
        return int(following[0]) if len(following) and self.stamps[following[0]] == stamp else first

    @cached_property
    def _by_stamp(self) -> tuple[np.ndarray, np.ndarray]:
        numbers = np.argsort(self.stamps, kind="stable")
        return self.stamps[numbers], numbers


def _steps(stamps: np.ndarray) -> np.ndarray:
    """From each stamp to the next, with strays put back in order. 0 where the clock starts again."""
    restarts = np.array(
        [
            after
            for after in np.flatnonzero(stamps[1:] < stamps[:-1]) + 1
            if stamps[after : after + _MOST_STRAYS].max() < stamps[after - 1]
        ],
        int,
    )
    steps = np.diff(np.concatenate([_rising(run) for run in np.split(stamps, restarts)]))
    # The step before is doubted too, since one garbled stamp far ahead looks like a restart.
    steps[restarts - 1] = steps[np.maximum(restarts - 2, 0)] = 0
    return steps


def _rising(stamps: np.ndarray) -> np.ndarray:
    """In order. Frames with the same stamp share the time until the next, so that nothing after them drifts."""
    distinct, firsts = np.unique(np.sort(stamps), return_index=True)
    return np.interp(np.arange(len(stamps)), firsts, distinct)
