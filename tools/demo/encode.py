"""Writes the film as H.264 and AAC, in two passes so that it meets its size."""

from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryDirectory

import av
import numpy as np
from av.video.frame import PictureType

from .sound import RATE

FRAME_RATE = 24
TARGET_BYTES = 4_840_000  # Leaves room under 5 MB for the container and the rate control's error.
SOUND_BITS_A_SECOND = 36_000
X264 = "scenecut=0:keyint=250:aq-mode=3:aq-strength=0.8:bframes=6:ref=4:psy-rd=0.6,0"
BT709 = "colorprim=bt709:transfer=bt709:colormatrix=bt709:fullrange=off"


def to_luma(grey: np.ndarray) -> np.ndarray:
    return (16.5 + 219 * grey).astype(np.uint8)


def encode(path: Path, lumas: np.ndarray, cuts: Collection[int], sound: np.ndarray) -> None:
    """`lumas` is uint8 (frames, height, width) in limited range; each cut becomes a keyframe."""
    with TemporaryDirectory() as folder:
        for number, target in ((1, Path(folder, "first.mp4")), (2, path)):
            _write(target, lumas, cuts, sound, {"flags": f"+pass{number}", "stats": f"{folder}/x264.log"})


def _write(
    path: Path, lumas: np.ndarray, cuts: Collection[int], sound: np.ndarray, passes: dict[str, str]
) -> None:
    count, height, width = lumas.shape
    options = {"preset": "slow", "forced-idr": "1", "x264-params": f"{X264}:{BT709}"} | passes
    with av.open(path, "w", options={"movflags": "+faststart"}) as film:
        video = film.add_stream("libx264", FRAME_RATE, options, width=width, height=height, pix_fmt="yuv420p")
        video.bit_rate = TARGET_BYTES * 8 * FRAME_RATE // count - SOUND_BITS_A_SECOND
        codec = video.codec_context
        codec.thread_count = 1  # The output depends on the number of threads.
        codec.colorspace = codec.color_primaries = codec.color_trc = codec.color_range = 1  # BT.709, limited
        audio = film.add_stream("aac", RATE, layout="mono", bit_rate=SOUND_BITS_A_SECOND)
        chroma = np.full((height // 2, width), 128, np.uint8)
        for i, luma in enumerate(lumas):
            frame = av.VideoFrame.from_ndarray(np.vstack([luma, chroma]), "yuv420p")
            frame.pts = i
            if i in cuts:
                frame.pict_type = PictureType.I
            film.mux(video.encode(frame))
            start, end = i * RATE // FRAME_RATE, (i + 1) * RATE // FRAME_RATE
            chunk = av.AudioFrame.from_ndarray(sound[None, start:end], "fltp", "mono")
            chunk.sample_rate, chunk.pts = RATE, start
            film.mux(audio.encode(chunk))
        film.mux(video.encode())
        film.mux(audio.encode())
