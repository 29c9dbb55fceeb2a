"""The film's sound as an endless stereo loop, exactly as long as the picture's."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import av
import numpy as np
from av.stream import Disposition

from latent_cinema.media.container import choose_track, open_container, read_only, sound_streams
from latent_cinema.media.timeline import LONGEST_HOLD

RATE = 48000
_LEAD_IN = 0.5
"""Seconds decoded before a seek's target, since a codec's first packets need those before them."""
_SLACK = RATE // 40
"""Samples by which a timestamp may differ from the running count before it is believed."""


@dataclass(frozen=True)
class Soundtrack:
    path: Path
    stream: int
    start: float
    """Where the loop starts, in seconds on the container's clock."""
    duration: float


def find_soundtrack(path: Path, track: str | None, start: float, duration: float) -> Soundtrack | None:
    """The chosen track or else the main one; None if the film is silent."""
    with open_container(path) as container:
        streams = sound_streams(container)
        if track:
            stream = choose_track(streams, track, "sound.track")
        elif streams:
            stream = max(streams, key=lambda stream: Disposition.default in stream.disposition)
        else:
            return None
        return Soundtrack(path, stream.index, start, duration)


class SoundLoop:
    """Sound that ends early is padded with silence, and sound that runs over is cut."""

    def __init__(self, track: Soundtrack, elapsed: float = 0.0) -> None:
        """Start `elapsed` seconds after the start of the first loop."""
        self._track = track
        self._blocks = self._loops(elapsed)
        self._spare = np.empty((0, 2), np.int16)

    def read(self, count: int) -> np.ndarray:
        """The next samples: int16 (count, 2) at RATE."""
        self.read_ahead(count)
        samples, self._spare = np.split(self._spare, [count])
        return samples

    def read_ahead(self, count: int) -> None:
        """Decode enough that reading this many takes no time."""
        blocks, have = [self._spare], len(self._spare)
        while have < count:
            blocks.append(next(self._blocks))
            have += len(blocks[-1])
        self._spare = np.concatenate(blocks)

    def close(self) -> None:
        self._blocks.close()

    def _loops(self, elapsed: float) -> Generator[np.ndarray, None, None]:
        duration = self._track.duration
        loop, offset = divmod(elapsed, duration)
        done = round(elapsed * RATE)
        while True:
            # Counting from the very start keeps a loop of a fractional number of samples from drifting.
            loop += 1
            length = round(loop * duration * RATE) - done
            yield from _exactly(self._track, self._track.start + offset, length)
            done, offset = done + length, 0.0


def _exactly(track: Soundtrack, start: float, length: int) -> Iterator[np.ndarray]:
    """`length` samples from `start` seconds, with silence wherever the track has none."""
    done = 0
    for position, samples in _placed(track, start):
        yield from _silence(min(position, length) - done)
        done = max(done, min(position, length))
        wanted = samples[max(done - position, 0) :][: length - done]
        yield wanted
        done += len(wanted)
        if done >= length:
            return
    yield from _silence(length - done)


def _silence(count: int) -> Iterator[np.ndarray]:
    for done in range(0, count, RATE):
        yield np.zeros((min(RATE, count - done), 2), np.int16)


def _placed(track: Soundtrack, start: float) -> Iterator[tuple[int, np.ndarray]]:
    """Blocks of stereo samples, each after its position in samples from `start`."""
    with open_container(track.path) as container:
        stream = next(stream for stream in container.streams.audio if stream.index == track.stream)
        read_only(container, stream)
        if start - _LEAD_IN > (container.start_time or 0) / av.time_base:
            with suppress(av.FFmpegError):  # then it is decoded from the start
                container.seek(round((start - _LEAD_IN) * av.time_base))
        position, resampler, form = None, None, None
        for frame in _decoded(container, stream):
            if resampler is None or form != (frame.format.name, frame.layout.name, frame.rate):
                # Into integers, FFmpeg scales a surround mix so that it cannot clip.
                resampler = av.AudioResampler("s16", "stereo", RATE, threads=1)
                form = frame.format.name, frame.layout.name, frame.rate
            stamped = round(((frame.time or 0) - start) * RATE)
            if position is None or _SLACK < stamped - position < LONGEST_HOLD * RATE:
                position = stamped
            for block in resampler.resample(frame):
                yield position, block.to_ndarray().reshape(-1, 2)
                position += block.samples
        if resampler is not None and position is not None:
            yield from ((position, block.to_ndarray().reshape(-1, 2)) for block in resampler.resample(None))


def _decoded(container: av.container.InputContainer, stream: av.AudioStream) -> Iterator[av.AudioFrame]:
    with suppress(av.InvalidDataError):
        for packet in container.demux(stream):
            with suppress(av.FFmpegError):  # a damaged packet becomes a moment's silence
                yield from stream.decode(packet)
