"""What atoms can come from: a film, or a folder of pictures. Each is a numbered run of grey pictures."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple
from functools import cached_property
from itertools import count
from pathlib import Path

import numpy as np

from latent_cinema.config.values import timecode
from latent_cinema.files import make_folder, replacing
from latent_cinema.maths.envelope import contour_histograms, contour_threshold, evenly, novelty
from latent_cinema.maths.pictures import Size
from latent_cinema.media.frame import Geometry, grey
from latent_cinema.media.reader import FrameReader
from latent_cinema.media.stills import list_pictures, read_picture
from latent_cinema.media.survey import survey
from latent_cinema.media.timeline import Timeline
from latent_cinema.precompute.cache import Arrays, cached, digest, read_arrays, write_arrays
from latent_cinema.precompute.score import timeline_arrays, timeline_from
from latent_cinema.precompute.thumbnails import (
    WORKERS,
    Thumbnails,
    decode_thumbnails,
    for_each_run,
    thumbnail_size,
)
from latent_cinema.progress import progress_bar

_MEMORY_SECONDS = 0.5
"""How far back a frame's novelty looks."""


class Source(ABC):
    def __init__(self, path: Path, folder: Path, aspect: float) -> None:
        self.path = path
        self.folder = make_folder(folder)
        """Holds the caches of this content, seen through this geometry."""
        self.aspect = aspect
        self.thumbnails = Thumbnails(folder / "thumbnails.u8", thumbnail_size(aspect))

    def pictures(self, numbers: Sequence[int], size: Size) -> np.ndarray:
        """uint8 (len(numbers), height, width) at full quality. Each is fetched once, and cached singly."""
        pictures = np.empty((len(numbers), size[1], size[0]), np.uint8)
        places = np.array(numbers)

        def cache_file(number: int) -> Path:
            return self.folder / f"atoms-{size[0]}x{size[1]}" / f"{number}.npz"

        missing = []
        for number in sorted(set(numbers)):
            if stored := read_arrays(cache_file(number)):
                pictures[places == number] = stored["picture"]
            else:
                missing.append(number)

        with progress_bar("Fetching the atoms", len(missing), shown=bool(missing)) as report:
            done = count(1)

            def keep(number: int, picture: np.ndarray) -> None:
                pictures[places == number] = picture
                write_arrays(cache_file(number), {"picture": picture})
                report(next(done))

            # One plain decoder on each core beats one threaded decoder, which works ahead of every target.
            parts = [part.tolist() for part in np.array_split(missing, 3 * WORKERS) if len(part)]
            with ThreadPoolExecutor(WORKERS) as pool:
                list(pool.map(lambda part: self._fetch(part, size, keep), parts))
        return pictures

    @abstractmethod
    def label(self, number: int) -> str:
        """How a person would point to this picture."""

    @abstractmethod
    def _fetch(self, numbers: list[int], size: Size, keep: Callable[[int, np.ndarray], None]) -> None:
        """Read these pictures, whose numbers rise."""


class FilmSource(Source):
    def __init__(
        self, path: Path, content: str, cache: Path, *, crop_bars: bool, fill: float | None = None
    ) -> None:
        """Decodes the film unless that is cached. With `fill`, it is cropped to that shape."""

        def look() -> Arrays:
            crop, quarter_turns, size = astuple(survey(path, crop_bars=crop_bars))
            return {"crop": np.array(crop), "quarter_turns": np.array(quarter_turns), "size": np.array(size)}

        seen = cached(cache / f"geometry-{digest(content, crop_bars)}.npz", look)
        geometry = Geometry(
            tuple(seen["crop"].tolist()), int(seen["quarter_turns"]), tuple(seen["size"].tolist())
        )
        self.geometry = geometry.filling(fill) if fill else geometry
        super().__init__(path, cache / digest(content, astuple(self.geometry), fill), fill or geometry.aspect)
        self.timeline = self._decode_once()

    def _decode_once(self) -> Timeline:
        path = self.folder / "timeline.npz"
        stored = read_arrays(path)
        if stored and len(stored["stamps"]) == len(self.thumbnails):
            return timeline_from(stored)
        timeline = decode_thumbnails(self.path, self.geometry, self.thumbnails)
        write_arrays(path, timeline_arrays(timeline))
        return timeline

    @cached_property
    def envelope(self) -> np.ndarray:
        """Each frame's novelty: float32 (N,)."""
        return cached(self.folder / "envelope.npz", self._measure_envelope)["envelope"]

    def _measure_envelope(self) -> Arrays:
        total = len(self.timeline)
        threshold = contour_threshold(self.thumbnails[evenly(np.arange(total), 128)])
        memory = max(1, round(self.timeline.rate * _MEMORY_SECONDS))
        envelope = np.empty(total, np.float32)

        def measure(run: range) -> None:
            frames = self.thumbnails[range(max(run.start - memory, 0), run.stop)]
            envelope[run.start : run.stop] = novelty(contour_histograms(frames, threshold), memory)[
                -len(run) :
            ]

        for_each_run(range(total), measure, "Measuring novelty")
        return {"envelope": envelope}

    def label(self, number: int) -> str:
        return timecode(self.timeline.times[number])

    def _fetch(self, numbers: list[int], size: Size, keep: Callable[[int, np.ndarray], None]) -> None:
        with FrameReader(self.path, self.timeline, threads=1) as reader:
            for number in numbers:
                keep(number, grey(reader.read(number), self.geometry, size))


class FolderSource(Source):
    def __init__(self, path: Path, content: str, cache: Path, fill: float) -> None:
        super().__init__(path, cache / digest(content, fill), fill)
        self.files = list_pictures(path)
        if len(self.thumbnails) != len(self.files):
            with (
                replacing(self.thumbnails.path) as scratch,
                scratch.open("wb") as file,
                progress_bar("Reading the pictures", len(self.files)) as report,
            ):
                for done, picture in enumerate(self.files, 1):
                    file.write(read_picture(picture, self.thumbnails.size, fill).tobytes())
                    report(done)

    def label(self, number: int) -> str:
        return self.files[number].name

    def _fetch(self, numbers: list[int], size: Size, keep: Callable[[int, np.ndarray], None]) -> None:
        for number in numbers:
            keep(number, read_picture(self.files[number], size, self.aspect))
