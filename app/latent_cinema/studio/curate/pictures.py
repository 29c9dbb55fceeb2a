"""The source's pictures as the window shows them: a thumbnail at once, and the full picture once fetched."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from latent_cinema.maths.pictures import resized
from latent_cinema.precompute.workshop import Workshop
from latent_cinema.show.scene import AtomSet
from latent_cinema.studio.curate.chores import Chores

_LONGEST_SIDE = 960
"""Nothing in the window is shown much larger."""
_BATCH = 15
_SPARE = 60
"""Full pictures held beyond those on show, so that an undo finds them."""


class Pictures:
    def __init__(self, workshop: Workshop) -> None:
        self._source, self._ink = workshop.source, workshop.analysis.polarity == "ink"
        # Fetched at the score's own size, so that the next save finds them cached.
        self._fetched_size = width, height = workshop.film.geometry.no_wider_than(
            workshop.analysis.atom_width
        )
        scale = min(1.0, _LONGEST_SIDE / max(width, height))
        self._size = max(1, round(width * scale)), max(1, round(height * scale))
        self._full: dict[int, np.ndarray] = {}
        self._unreadable: set[int] = set()
        self._blank = np.zeros(self._size[::-1], np.uint8)
        self._stand_in = lru_cache(maxsize=128)(self._enlarged_thumbnail)
        self._atom_set = lru_cache(maxsize=16)(self._new_atom_set)
        self.thumbnails = lru_cache(maxsize=2)(self._thumbnails)

    def picture(self, number: int | None) -> np.ndarray:
        if number is None:
            return self._blank
        return self._full[number] if number in self._full else self._stand_in(number)

    def atom_set(self, numbers: tuple[int | None, ...]) -> AtomSet:
        """The same object for as long as its pictures are the same, so that the renderer keeps its textures."""
        return self._atom_set(numbers, tuple(number in self._full for number in numbers))

    def fetch(self, wanted: Sequence[int], chores: Chores) -> None:
        """Start on the next few that are still thumbnails."""
        missing = [n for n in dict.fromkeys(wanted) if n not in self._full and n not in self._unreadable]
        if not missing or chores.busy("cache"):
            return
        batch = missing[:_BATCH]

        def read() -> list[np.ndarray]:
            return [
                resized(one, self._size).copy() for one in self._source.pictures(batch, self._fetched_size)
            ]

        def keep(pictures: list[np.ndarray]) -> None:
            for number in [number for number in self._full if number not in wanted][:-_SPARE]:
                del self._full[number]
            self._full.update(zip(batch, pictures, strict=True))

        chores.start("cache", read, keep, lambda: self._unreadable.update(batch))

    def _enlarged_thumbnail(self, number: int) -> np.ndarray:
        return resized(self._source.thumbnails[[number]][0], self._size)

    def _new_atom_set(self, numbers: tuple[int | None, ...], _fetched: tuple[bool, ...]) -> AtomSet:
        return AtomSet([self.picture(number) for number in numbers], ink=self._ink)

    def _thumbnails(self, numbers: tuple[int, ...]) -> AtomSet:
        return AtomSet(self._source.thumbnails[list(numbers)], ink=self._ink)
