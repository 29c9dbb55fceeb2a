"""The small grey frames that all analysis reads. They stay on disk, so memory does not grow with the film."""

import logging
import os
from array import array
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from latent_cinema.files import replacing
from latent_cinema.maths.envelope import CELL
from latent_cinema.maths.pictures import Size
from latent_cinema.media.decoder import Decoder
from latent_cinema.media.frame import Geometry, grey
from latent_cinema.media.survey import check_length
from latent_cinema.media.timeline import Timeline
from latent_cinema.progress import progress_bar

log = logging.getLogger(__name__)

_PIXELS = 128 * 72
WORKERS = min(os.cpu_count() or 1, 4)
RUN = 1024
"""The most frames that any stage holds at once."""


def thumbnail_size(aspect: float) -> Size:
    """About 128 x 72, or as many pixels in the film's shape, in whole pooling cells."""
    height = (_PIXELS / aspect) ** 0.5
    return CELL * max(1, round(height * aspect / CELL)), CELL * max(1, round(height / CELL))


@dataclass(frozen=True)
class Thumbnails:
    """Indexed like a uint8 array (N, height, width)."""

    path: Path
    size: Size

    def __len__(self) -> int:
        return self.path.stat().st_size // (self.size[0] * self.size[1]) if self.path.exists() else 0

    def __getitem__(self, frames: range | np.ndarray | list[int]) -> np.ndarray:
        pictures = np.empty((len(frames), self.size[1], self.size[0]), np.uint8)
        stretches = (
            [(frames.start, pictures)] if isinstance(frames, range) else zip(frames, pictures, strict=True)
        )
        with self.path.open("rb") as file:
            for first, into in stretches:
                file.seek(int(first) * self.size[0] * self.size[1])
                file.readinto(into.data)
        return pictures


def runs(frames: range) -> Iterator[range]:
    """`frames` in parts of equal length, none longer than RUN."""
    parts = -(-len(frames) // RUN)
    for part in range(parts):
        yield frames[part * len(frames) // parts : (part + 1) * len(frames) // parts]


def for_each_run(frames: range, job: Callable[[range], None], label: str) -> None:
    """Do `job` on all the cores. That is quicker than sharing each matrix product among them."""
    with (
        threadpool_limits(1),
        ThreadPoolExecutor(WORKERS) as pool,
        progress_bar(label, len(frames)) as report,
    ):
        try:
            for run, _ in zip(runs(frames), pool.map(job, runs(frames)), strict=True):
                report(run.stop - frames.start)
        finally:
            pool.shutdown(cancel_futures=True)  # or Ctrl+C would wait for the whole film


def decode_thumbnails(film: Path, geometry: Geometry, thumbnails: Thumbnails) -> Timeline:
    """The one whole decode. It counts what decodes, whatever the header says."""
    stamps, keyframes = array("q"), array("q")
    with (
        Decoder(film) as decoder,
        replacing(thumbnails.path) as scratch,
        scratch.open("wb", buffering=1 << 20) as file,
        progress_bar("Decoding the film", decoder.container.size) as report,
    ):
        for number, (stamp, is_keyframe, frame) in enumerate(decoder.frames()):
            # Sampled and not filtered. Blurred thumbnails hide the fine detail that a sum gets wrong, so
            # their weights leave several times more excess error at full size.
            file.write(grey(frame, geometry, thumbnails.size, most_halvings=0).data)
            stamps.append(stamp)
            if is_keyframe:
                keyframes.append(number)
            if number % 32 == 0:
                report(decoder.bytes_read)
                check_length(film, 0, number)
        timeline = Timeline.measured(np.array(stamps), np.array(keyframes), decoder.tick, decoder.rate)
        check_length(film, timeline.duration, len(timeline))
    if decoder.damaged:
        log.warning("%s is damaged in places. It plays on past them, with the frames that decode.", film.name)
    return timeline
