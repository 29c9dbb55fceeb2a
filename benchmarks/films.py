"""Makes the long and large films that the benchmarks need, from the footage that they are given."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count, islice
from pathlib import Path

import av
import cv2
import numpy as np

from latent_cinema.media.sound import RATE, SoundLoop, Soundtrack, sound_stream

HD, HD_RATE, HD_BITS = (1920, 1080), 24, 8_000_000


def looped(source: Path, output: Path, minutes: float) -> Path:
    """`source` over and over, without encoding it again."""
    if output.exists():
        return output
    scratch = output.with_stem("partial")
    with av.open(str(scratch), "w") as out:
        with av.open(str(source)) as film:
            streams = {stream.index: out.add_stream_from_template(stream) for stream in film.streams}
            length = film.duration / av.time_base + 0.001
        for start in np.arange(0, 60 * minutes, length):
            with av.open(str(source)) as film:
                for packet in film.demux():
                    if packet.pts is None or (packet.pts < 0 < start):
                        continue
                    if start + packet.dts * packet.time_base >= 60 * minutes:
                        break
                    shift = round(start / packet.time_base)
                    packet.pts, packet.dts = packet.pts + shift, packet.dts + shift
                    packet.stream = streams[packet.stream.index]
                    out.mux(packet)
    return scratch.replace(output)


def high_definition(sources: list[Path], output: Path, minutes: float) -> Path:
    """1080p H.264 at 8 Mbit/s with sound: the sources mirrored, enlarged and given grain to use the bits."""
    if output.exists():
        return output
    scratch = output.with_stem("partial")
    track = next(filter(None, map(_first_minute_of_sound, sources)))
    sound, grain = (
        SoundLoop(track),
        np.random.default_rng(0).integers(0, 7, (HD[1] + 64, HD[0] + 64), np.uint8),
    )
    with av.open(str(scratch), "w") as out:
        picture = out.add_stream("libx264", HD_RATE, {"preset": "veryfast"}, width=HD[0], height=HD[1])
        picture.bit_rate, picture.thread_type = HD_BITS, "AUTO"
        audio = out.add_stream("aac", RATE, layout="stereo")
        for number, frame in enumerate(islice(_frames(sources), round(60 * minutes * HD_RATE))):
            planes = frame.reformat(*HD, "yuv420p").to_ndarray()
            x, y = number * 37 % 64, number * 23 % 64
            planes[: HD[1]] = cv2.add(planes[: HD[1]], grain[y : y + HD[1], x : x + HD[0]])
            grainy = av.VideoFrame.from_ndarray(planes, "yuv420p")
            grainy.pts, grainy.time_base = number, Fraction(1, HD_RATE)
            block = av.AudioFrame.from_ndarray(sound.read(RATE // HD_RATE).reshape(1, -1), "s16", "stereo")
            block.rate, block.pts, block.time_base = RATE, number * RATE // HD_RATE, Fraction(1, RATE)
            out.mux(picture.encode(grainy) + audio.encode(block))
        out.mux(picture.encode() + audio.encode())
    return scratch.replace(output)


def camera_at_720p(recording: Path, output: Path) -> Path:
    """The recording as a webcam would send it: 1280x720 MJPEG at 30 frames a second."""
    if output.exists():
        return output
    scratch = output.with_stem("partial")
    with av.open(str(recording)) as source, av.open(str(scratch), "w") as out:
        stream = out.add_stream("mjpeg", 30, width=1280, height=720, pix_fmt="yuvj420p", bit_rate=20_000_000)
        for number, frame in enumerate(source.decode(video=0)):
            frame.pts, frame.time_base = number, Fraction(1, 30)
            out.mux(stream.encode(frame))
        out.mux(stream.encode())
    return scratch.replace(output)


def _first_minute_of_sound(source: Path) -> Soundtrack | None:
    with av.open(str(source)) as film:
        stream = sound_stream(film, None)
        return None if stream is None else Soundtrack(source, stream.index, 0, 60)


def _frames(sources: list[Path]) -> Iterator[av.VideoFrame]:
    for turn in count():
        with av.open(str(sources[turn % len(sources)])) as film:
            for frame in film.decode(video=0):
                yield av.VideoFrame.from_ndarray(cv2.flip(frame.to_ndarray(format="rgb24"), 1), "rgb24")
