"""Small films, made on the spot."""

from fractions import Fraction

import av
import cv2
import numpy as np

SIZE = (160, 96)
RATE = 24
BITS = 10


def shot(seed, size=SIZE):
    """A smooth picture, unlike that of any other seed."""
    coarse = np.random.default_rng(seed).uniform(20, 235, (5, 8))
    return np.clip(cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC), 20, 235).astype(np.uint8)


def numbered_frame(number, size=SIZE, shot_length=6):
    """Drifting shots with hard cuts, under a strip that holds the frame's number in binary."""
    width, height = size
    picture = np.roll(shot(number // shot_length, size), number % shot_length * width // 40, axis=1)
    bits = (number >> np.arange(BITS)) & 1
    picture[: height // 6] = (40 + 175 * bits)[np.arange(width) * BITS // width]
    return picture


def read_number(picture):
    """The number in a frame of `numbered_frame`, at any size, grey or colour."""
    height, width = picture.shape[:2]
    cells = picture[height // 12, ((np.arange(BITS) + 0.5) * width / BITS).astype(int)]
    return int((cells.reshape(BITS, -1)[:, 0] > 127) @ (1 << np.arange(BITS)))


def tone(seconds, hertz=440, rate=48000):
    """float32 (1, samples)"""
    return (0.5 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)).astype(np.float32)[
        None
    ]


def write_film(
    path,
    pictures,
    *,
    rate=RATE,
    codec="libx264",
    pixel_format="yuv420p",
    options=None,
    times=None,
    sounds=(),
    sound_codec="aac",
    configure=None,
):
    """Encode grey or RGB arrays, or ready VideoFrames.

    `times` are in seconds. Each of `sounds` is float32 (channels, samples) at 48 kHz. `configure` is called
    with the container and the picture's stream before anything is written.
    """
    pictures = list(pictures)
    first = pictures[0]
    if options is None:
        options = {"crf": "14", "preset": "veryfast", "g": "30"} if codec == "libx264" else {}
    tick = Fraction(1, 1000) if times is not None else 1 / Fraction(rate)
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, rate=Fraction(rate), options=options)
        stream.width, stream.height = (
            first.shape[1::-1] if isinstance(first, np.ndarray) else (first.width, first.height)
        )
        stream.pix_fmt = pixel_format
        stream.codec_context.time_base = tick
        layouts = [{1: "mono", 2: "stereo", 6: "5.1"}[len(sound)] for sound in sounds]
        tracks = [container.add_stream(sound_codec, rate=48000, layout=layout) for layout in layouts]
        if configure:
            configure(container, stream)
        for number, picture in enumerate(pictures):
            frame = picture
            if isinstance(picture, np.ndarray):
                rgb = picture if picture.ndim == 3 else np.dstack([picture] * 3)
                frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(rgb), "rgb24")
            frame.pts, frame.time_base = number if times is None else round(times[number] * 1000), tick
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
        for track, sound, layout in zip(tracks, sounds, layouts, strict=True):
            block = av.AudioFrame.from_ndarray(np.ascontiguousarray(sound), "fltp", layout)
            block.rate, block.time_base = 48000, Fraction(1, 48000)
            block.pts = round(times[0] * 48000) if times is not None else 0
            container.mux(track.encode(block))
            container.mux(track.encode())
    return path


def numbered_film(path, frames=96, size=SIZE, **how):
    return write_film(path, (numbered_frame(number, size) for number in range(frames)), **how)
