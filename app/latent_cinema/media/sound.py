"""The film's sound as an endless stereo loop, exactly as long as the picture's."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from av.stream import Disposition

from latent_cinema.media.container import (
    choose_track,
    open_container,
    picture_stream,
    read_only,
    sound_streams,
)
from latent_cinema.media.timeline import LONGEST_HOLD, Timeline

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
    shifts: tuple[float, ...] = (0.0,)
    """For each of the recordings that the file was joined from, the seconds from its clock to the first one's."""


def sound_stream(container: InputContainer, track: str | None) -> av.AudioStream | None:
    """The chosen track or else the main one; None if the film is silent."""
    streams = sound_streams(container)
    if track:
        return choose_track(streams, track, "sound.track")
    return max(streams, key=lambda stream: Disposition.default in stream.disposition, default=None)


def find_soundtrack(path: Path, track: str | None, timeline: Timeline, loop: range) -> Soundtrack | None:
    """The sound that goes with these frames."""
    with open_container(path) as container:
        if (stream := sound_stream(container, track)) is None:
            return None
        start, end = timeline.edges[[loop.start, loop.stop]].tolist()
        shifts = timeline.clock_shifts(float(picture_stream(container, path).time_base or 1))
        return Soundtrack(path, stream.index, timeline.origin + start, end - start, shifts)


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
        packets = container.demux(stream)
        if len(track.shifts) > 1:
            packets = _on_one_clock(packets, track.shifts, start - _LEAD_IN)
        elif start - _LEAD_IN > (container.start_time or 0) / av.time_base:
            with suppress(av.FFmpegError):  # then it is decoded from the start
                container.seek(round((start - _LEAD_IN) * av.time_base))
        position, resampler, form = None, None, None
        for frame in _decoded(packets, stream):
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


def _on_one_clock(
    packets: Iterator[av.Packet], shifts: tuple[float, ...], start: float
) -> Iterator[av.Packet]:
    """The packets of joined recordings from `start`. A stamp may name several places, so none can be sought."""
    time = None
    for packet in packets:
        if packet.pts is not None and packet.time_base:
            stamped = float(packet.pts * packet.time_base)
            expected = stamped if time is None else time
            time = stamped + min((abs(stamped + shift - expected), shift) for shift in shifts)[1]
            packet.pts = packet.dts = round(time / packet.time_base)
        if time is None or time >= start:
            yield packet


def _decoded(packets: Iterator[av.Packet], stream: av.AudioStream) -> Iterator[av.AudioFrame]:
    with suppress(av.InvalidDataError):
        for packet in packets:
            with suppress(av.FFmpegError):  # a damaged packet becomes a moment's silence
                yield from stream.decode(packet)
