"""Write grey masks to a video file, losslessly."""

from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

import av
import numpy as np

from latent_cinema.errors import UserError

# Matroska's own resolution.
_TICK = Fraction(1, 1000)


def write_masks(path: Path, masks: Iterable[tuple[float, np.ndarray]], rate: float) -> None:
    """Write each (seconds, uint8 (height, width)) as a frame of FFV1 in Matroska. All have one size.

    The same masks give the same bytes.
    """
    try:
        with av.open(str(path), "w", format="matroska", options={"fflags": "+bitexact"}) as container:
            stream = container.add_stream("ffv1", rate=Fraction(rate).limit_denominator(1001))
            stream.pix_fmt = "gray"
            stream.codec_context.time_base = _TICK
            tick = -1
            for seconds, mask in masks:
                if tick < 0:
                    stream.height, stream.width = mask.shape
                frame = av.VideoFrame.from_ndarray(mask, format="gray")
                tick = max(tick + 1, round(seconds / _TICK))
                frame.pts, frame.time_base = tick, _TICK
                container.mux(stream.encode(frame))
            container.mux(stream.encode())
    except av.FFmpegError as error:
        raise UserError(f"Cannot write the masks: {error.strerror}.") from error
