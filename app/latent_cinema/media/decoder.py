"""Decodes a film's picture in order, through damage, and without combing."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Self, cast

import av
import av.filter
import numpy as np
from av.video.frame import VideoFrame

from latent_cinema.media.container import open_container, picture_stream, read_only
from latent_cinema.media.timeline import LONGEST_HOLD, NO_STAMP

# In these, a frame marked as no one's reference really is none, so leaving it out changes no other frame.
_CAN_SKIP = {"h264", "mpeg2video"}
_CLOCK_MAY_BREAK = cast(int, av.format.Flags.ts_discont.value)


class Decoder:
    def __init__(self, path: Path, threads: int = 0) -> None:
        """`threads` of 0 uses every core."""
        self.container = open_container(path)
        self.stream = picture_stream(self.container, path)
        read_only(self.container, self.stream)
        self.stream.thread_type = "AUTO"
        self.stream.codec_context.thread_count = threads
        self.tick = float(self.stream.time_base or 1)
        """Seconds in one unit of a stamp."""
        self.rate = float(self.stream.guessed_rate or self.stream.average_rate or 25)
        self.bytes_read = 0
        self.damaged = 0
        """How many times decoding has met damage."""
        self.needed_from = NO_STAMP
        """Frames stamped before this may be left out."""
        self._has_begun = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.container.close()

    @property
    def stated_duration(self) -> float | None:
        """Seconds, by the header, which may be wrong."""
        if self.stream.duration:
            return self.stream.duration * self.tick
        return self.container.duration / av.time_base if self.container.duration else None

    def found_duration(self) -> float:
        """Seconds, by the packets and not the header: the last few if the clock can be trusted, else all."""
        start, stated = self.stream.start_time or 0, self.stated_duration
        skipped = (
            stated is not None
            and not self.container.format.flags & _CLOCK_MAY_BREAK
            and self._move_to(start + round(stated / self.tick))
        )
        stamps = [p.dts if p.pts is None else p.pts for p in self._packets() if p is not None]
        known = np.array([stamp for stamp in stamps if stamp is not None]) * self.tick
        if skipped:
            return float(known.max() - start * self.tick + 1 / self.rate) if len(known) else stated or 0
        steps = np.diff(np.sort(known))
        return max(len(stamps) / self.rate, float(steps[steps < LONGEST_HOLD].sum()) + 1 / self.rate)

    def seek(self, stamp: int) -> bool:
        """Go to about the keyframe at or before `stamp`, if the file allows. Call `frames` anew afterwards."""
        if not self._has_begun:
            # Only the first frame names the encoder, and FFmpeg needs that to allow for its quirks.
            next(self._decoded(), None)
        return self._move_to(stamp)

    def frames(self) -> Iterator[tuple[int, bool, VideoFrame]]:
        """Each frame from here on, after its stamp and whether it is a keyframe."""
        graph, graph_shape = None, None
        waiting: deque[tuple[int, bool]] = deque()  # the filter gives frames back late, and restamped
        for frame in self._decoded():
            stamp = NO_STAMP if frame.pts is None else frame.pts
            if graph is None and not frame.interlaced_frame:
                yield stamp, frame.key_frame, frame
                continue
            shape = frame.width, frame.height, frame.format.name
            if graph is not None and shape != graph_shape:
                yield from _filtered(graph, None, waiting)
                graph = None
            if graph is None:
                graph, graph_shape = _deinterlacer(frame, self.stream), shape
            waiting.append((stamp, frame.key_frame))
            yield from _filtered(graph, frame, waiting)
        if graph is not None:
            yield from _filtered(graph, None, waiting)

    def _move_to(self, stamp: int) -> bool:
        try:
            self.container.seek(stamp, stream=self.stream)
        except av.FFmpegError:
            return False
        return True

    def _decoded(self) -> Iterator[VideoFrame]:
        codec, self._has_begun = self.stream.codec_context, True
        can_skip, skipping = codec.name in _CAN_SKIP, None
        for packet in self._packets():
            skip = (
                can_skip and packet is not None and packet.pts is not None and packet.pts < self.needed_from
            )
            if skip != skipping:
                codec.skip_frame, skipping = "NONREF" if skip else "DEFAULT", skip
            try:
                frames = codec.decode(packet)
            except av.FFmpegError:
                self.damaged += 1
                continue
            for frame in frames:
                self.damaged += frame.is_corrupt
                yield frame

    def _packets(self) -> Iterator[av.Packet | None]:
        """The stream's packets, then None, which empties the decoder."""
        try:
            for packet in self.container.demux(self.stream):
                if packet.size:
                    self.bytes_read = packet.pos or self.bytes_read
                    yield packet
        except av.InvalidDataError:
            self.damaged += 1
        yield None


def _deinterlacer(like: VideoFrame, stream: av.VideoStream) -> av.filter.Graph:
    graph = av.filter.Graph()
    graph.link_nodes(
        graph.add_buffer(
            width=like.width, height=like.height, format=like.format, time_base=stream.time_base
        ),
        graph.add("bwdif", "mode=send_frame:deint=interlaced"),
        graph.add("buffersink"),
    ).configure()
    return graph


def _filtered(
    graph: av.filter.Graph, frame: VideoFrame | None, waiting: deque[tuple[int, bool]]
) -> Iterator[tuple[int, bool, VideoFrame]]:
    graph.vpush(frame)
    with suppress(av.BlockingIOError, av.EOFError):
        while waiting:
            progressive = graph.vpull()
            yield *waiting.popleft(), progressive
