"""Writes pictures and sound as an H.264 MP4 or a ProRes MOV, converted and tagged as limited-range BT.709."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Self, cast

import av
import cv2
import numpy as np
from av.video.frame import VideoFrame
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

from latent_cinema.maths.pictures import Size
from latent_cinema.media.frame import plane_values
from latent_cinema.media.sound import RATE

_BT709 = 1
"""Its number among the primaries, the transfers and the matrices alike."""
_FINE_TICK = Fraction(1, 90000)
_STEADY = 0.0015
"""Seconds by which frames may miss a beat and still be on it, since Matroska rounds to the millisecond."""


@dataclass(frozen=True)
class Format:
    container: str
    codec: str
    pixel_format: str
    bits: int
    options: Mapping[str, str]
    sound_codec: str
    step: int
    """Width and height are multiples of this."""
    most_pixels: int


FORMATS = {
    # 8192 x 4352 is the largest frame of H.264's highest level.
    ".mp4": Format("mp4", "libx264", "yuv420p", 8, {"crf": "17", "preset": "medium"}, "aac", 2, 8192 * 4352),
    ".mov": Format("mov", "prores_ks", "yuv422p10le", 10, {"profile": "hq"}, "pcm_s16le", 1, 8192 * 8192),
}


@dataclass(frozen=True, eq=False)
class Timing:
    """When each of N frames is shown."""

    rate: Fraction
    tick: Fraction
    """Seconds."""
    edges: np.ndarray
    """int64 (N + 1,): ticks from the first frame to the start of each, and to the end of the last."""

    @classmethod
    def of(cls, edges: np.ndarray, mean_rate: float) -> "Timing":
        """From seconds. Steady frames get an exact rate, such as 24000/1001; the others keep their own times."""
        edges, beats = edges - edges[0], np.arange(len(edges))
        usual = Fraction(round(mean_rate)), Fraction(1000 * round(mean_rate * 1.001), 1001)
        measured = Fraction(mean_rate).limit_denominator(1001) or Fraction(1, 1001)
        for rate in (*sorted(usual, key=lambda rate: abs(rate - mean_rate)), measured):
            if rate and np.abs(edges - beats / float(rate)).max() < _STEADY:
                return cls(rate, 1 / rate, beats)
        # Taking the beats off and putting them back gives every frame at least one tick.
        ticks = np.round(edges / float(_FINE_TICK)).astype(np.int64)
        return cls(measured, _FINE_TICK, np.maximum.accumulate(ticks - beats) + beats)

    def samples_before(self, number: int) -> int:
        return round(int(self.edges[number]) * self.tick * RATE)


class Converter:
    """From drawn pixels to the encoder's own frames. Use it from one thread."""

    def __init__(self, form: Format) -> None:
        self._form = form
        self._reformatter = VideoReformatter()
        luma = (16 + np.arange(256) * 219 / 255) * 2 ** (form.bits - 8)
        self._luma = np.round(luma).astype(np.uint8 if form.bits == 8 else np.uint16)

    def __call__(self, pixels: np.ndarray) -> VideoFrame:
        """`pixels` are uint8 (height, width, 4) in RGB with a byte to spare, or (height, width, 1) in grey."""
        if pixels.shape[2] > 1:
            return self._reformatter.reformat(
                VideoFrame.from_numpy_buffer(pixels, "rgba"),
                format=self._form.pixel_format,
                dst_colorspace=Colorspace.ITU709,
                src_color_range=ColorRange.JPEG,
                dst_color_range=ColorRange.MPEG,
                threads=1,
            )
        frame = VideoFrame(pixels.shape[1], pixels.shape[0], self._form.pixel_format)
        luma, *chroma = (plane_values(plane, self._form.bits) for plane in frame.planes)
        cv2.LUT(pixels, self._luma, luma)
        for plane in chroma:
            plane.fill(2 ** (self._form.bits - 1))
        return frame


class Encoder:
    """The file is whole once the `with` block has ended without an error."""

    def __init__(self, path: Path, form: Format, size: Size, timing: Timing, *, sound: bool) -> None:
        self._timing, self._written = timing, 0
        # Edit lists count in the movie's own ticks, and the usual millisecond would cut the sound's end.
        options = {"movflags": "+faststart+write_colr", "movie_timescale": str(RATE)}
        self._container = av.open(str(path.absolute()), "w", form.container, container_options=options)
        stream = self._container.add_stream(form.codec, timing.rate, dict(form.options))
        self._picture = cast(av.VideoStream, stream)
        codec = self._picture.codec_context
        (codec.width, codec.height), codec.pix_fmt = size, form.pixel_format
        codec.time_base, codec.sample_aspect_ratio, codec.thread_type = timing.tick, Fraction(1), "FRAME"
        codec.color_primaries = codec.color_trc = codec.colorspace = _BT709
        codec.color_range = ColorRange.MPEG
        if timing.tick == _FINE_TICK:
            codec.max_b_frames = 0  # with uneven frames out of order, MP4 states a wrong length
        self._sound = None
        if sound:
            self._sound = cast(av.AudioStream, self._container.add_stream(form.sound_codec, RATE))
            self._sound.layout, self._sound.bit_rate = "stereo", 256_000

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        try:
            if failure is None:
                self._encode(None)
                if self._sound:
                    self._container.mux(self._sound.encode(None))
                self._container.close()
        finally:
            with suppress(av.FFmpegError):  # it would hide the first error
                self._container.close()

    def write(self, frame: VideoFrame, samples: np.ndarray | None = None) -> None:
        """The next frame, from a `Converter`, with the int16 (count, 2) heard while it is shown."""
        timing, number = self._timing, self._written
        frame.pts, frame.time_base = int(timing.edges[number]), timing.tick
        # ProRes takes its tags from each frame, and not from the stream.
        frame.color_primaries = frame.color_trc = frame.colorspace = _BT709
        frame.color_range = ColorRange.MPEG
        self._encode(frame)
        if self._sound and samples is not None and len(samples):
            block = av.AudioFrame.from_ndarray(samples.reshape(1, -1), "s16", "stereo")
            block.rate, block.time_base, block.pts = RATE, Fraction(1, RATE), timing.samples_before(number)
            self._container.mux(self._sound.encode(block))
        self._written += 1

    def _encode(self, frame: VideoFrame | None) -> None:
        edges = self._timing.edges
        for packet in self._picture.encode(frame):
            start = packet.pts or 0
            packet.duration = int(edges[np.searchsorted(edges, start, "right")]) - start
            self._container.mux(packet)
