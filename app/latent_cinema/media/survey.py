"""A first look at a film: whether it is within the limits, and what its geometry is."""

import math
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from av.video.frame import VideoFrame

from latent_cinema.errors import UserError
from latent_cinema.maths.bars import could_have_bars, find_bars
from latent_cinema.media.container import not_a_film
from latent_cinema.media.decoder import Decoder
from latent_cinema.media.frame import MIRRORED, WHOLE, Crop, Geometry, grey

MAX_HOURS = 6
MAX_FRAMES = 1_500_000
MAX_SIDE = 8192
_SAMPLES = 32
_FEW_KEYFRAMES = 8
_DOUBT = 1.0
"""Seconds by which a length counted in packets may differ from that of the frames that decode."""


def check_length(path: Path, seconds: float, frames: float) -> None:
    if _too_long(seconds, frames):
        raise UserError(f"{path} is too long: the limit is {MAX_HOURS} hours and {MAX_FRAMES:,} frames.")


def ends_before(path: Path, seconds: float) -> float | None:
    """About how long the film is, if that is surely less than `seconds`. It decodes nothing."""
    with Decoder(path) as decoder:
        if (decoder.stated_duration or seconds) >= seconds:
            return None
        length = decoder.found_duration()  # the header may be wrong
    return length if length + _DOUBT < seconds else None


def survey(path: Path, *, crop_bars: bool) -> Geometry:
    """Refuses at once what is no film or is past a limit."""
    with Decoder(path, threads=1) as decoder:
        stream = decoder.stream
        if max(stream.width, stream.height) > MAX_SIDE:
            raise UserError(
                f"{path} is {stream.width}x{stream.height}: the limit is {MAX_SIDE} pixels a side."
            )
        _check_stated_length(path, decoder.stated_duration or 0, float(stream.average_rate or 0))
        opening = [frame for _, _, frame in islice(decoder.frames(), 2)]
        if not opening:
            raise not_a_film(path)
        if len(opening) == 1:
            raise UserError(f"{path} is one still picture, not a film.")
        first = opening[0]
        pixel_aspect = float(stream.sample_aspect_ratio or stream.codec_context.sample_aspect_ratio or 1)
        crop = _inside_bars(_samples(decoder, path), first.width, first.height) if crop_bars else WHOLE

    width, height = first.width * (crop[2] - crop[0]), first.height * (crop[3] - crop[1])
    if abs(pixel_aspect - 1) > 0.005:  # less than this is an encoder's rounding, not worth a resampling
        width *= pixel_aspect
    quarter_turns = _orientation(first)
    size = max(1, round(width)), round(height)
    return Geometry(crop, quarter_turns, size[::-1] if quarter_turns % 2 else size)


def _too_long(seconds: float, frames: float) -> bool:
    return seconds > MAX_HOURS * 3600 or frames > MAX_FRAMES


def _check_stated_length(path: Path, seconds: float, rate: float) -> None:
    if _too_long(seconds, seconds * rate):
        with Decoder(path) as decoder:  # no film is refused on its header's word alone
            seconds = decoder.found_duration()
        check_length(path, seconds, seconds * rate)


def _orientation(frame: VideoFrame) -> int:
    """As `Geometry.quarter_turns` holds it."""
    stored = frame.side_data.get("DISPLAYMATRIX")
    if stored is None:
        return 0
    (a, b), (c, d) = np.frombuffer(bytes(stored), np.int32).reshape(3, 3)[:2, :2].tolist()
    mirrored = a * d < b * c
    turns = round(math.atan2(-b, -a if mirrored else a) / (math.pi / 2)) % 4
    return turns + MIRRORED * mirrored


def _inside_bars(frames: Iterator[VideoFrame], width: int, height: int) -> Crop:
    stored = Geometry(WHOLE, 0, (width, height))
    brightest = np.zeros((height, width), np.uint8)
    for frame in frames:
        np.maximum(brightest, grey(frame, stored, stored.size), out=brightest)
        if not could_have_bars(brightest):
            return WHOLE
    (left, right), (top, bottom) = find_bars(brightest.T), find_bars(brightest)
    return left / width, top / height, 1 - right / width, 1 - bottom / height


def _samples(decoder: Decoder, path: Path) -> Iterator[VideoFrame]:
    """Keyframes from all over the film but its very ends, where a logo may cover the bars."""
    seen = set()
    span = (decoder.stated_duration or 0) / decoder.tick
    for index in range(_SAMPLES):
        share = 0.05 + 0.9 * ((0.5 + index * 0.618034) % 1)
        if decoder.seek((decoder.stream.start_time or 0) + round(share * span)):
            for stamp, _, frame in islice((found for found in decoder.frames() if found[1]), 1):
                seen.add(stamp)
                yield frame
    if len(seen) < _FEW_KEYFRAMES:
        with Decoder(path) as from_start:
            yield from (frame for _, _, frame in islice(from_start.frames(), 0, 60 * _SAMPLES, 12))
