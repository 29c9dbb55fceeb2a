"""The stages from a film to a score. Each is cached under what it depends on, so a change redoes only what follows."""

import logging
from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path

import numpy as np

from latent_cinema.config.piece import Piece
from latent_cinema.config.settings import Solver
from latent_cinema.config.values import timecode
from latent_cinema.errors import UserError
from latent_cinema.maths.envelope import evenly
from latent_cinema.maths.weights import Fitter
from latent_cinema.precompute.by_hand import find_atoms
from latent_cinema.precompute.cache import Arrays, cached, digest
from latent_cinema.precompute.recipe import Recipe
from latent_cinema.precompute.score import FORMAT, Score
from latent_cinema.precompute.selection import allowed_frames, draft_dictionaries, find_pool
from latent_cinema.precompute.sources import FilmSource, FolderSource, Source
from latent_cinema.precompute.thumbnails import for_each_run
from latent_cinema.progress import progress_bar

log = logging.getLogger(__name__)

_LOOK_ALIKE_HANDICAPS = 3.0, 1.0
_CHECKED_FRAMES = 977
"""Prime, so that they keep step with neither the draft's own sample nor the evenly spaced atoms."""
_CLEARLY = 0.99
"""Leaves room for the error of measuring on a sample."""


class Workshop:
    """A piece's film, decoded and ready for analysis."""

    def __init__(self, piece: Piece, recipe: Recipe, cache: Path) -> None:
        self.piece, self.recipe, self.analysis = piece, recipe, recipe.analysis
        self.film = FilmSource(piece.film, recipe.sources[0], cache, crop_bars=self.analysis.crop_bars)
        self.loop = self._loop()
        """The numbers of the frames from the in point to the out point."""
        self.source: Source = self.film
        """Where the atoms come from."""
        if other := piece.settings.atoms_from:
            content, fill = recipe.sources[1], self.film.aspect
            if other.is_dir():
                self.source = FolderSource(other, content, cache, fill)
            else:
                self.source = FilmSource(other, content, cache, crop_bars=self.analysis.crop_bars, fill=fill)

    @cached_property
    def pool(self) -> np.ndarray:
        return find_pool(self.source, self.loop if self.source is self.film else None, self.analysis)

    def fill(self, sizes: Sequence[int], kept: Sequence[Sequence[int]] = ()) -> list[list[int]]:
        """The dictionaries `kept`, filled up to `sizes` by the draft. Atoms are numbers in `source`."""
        return draft_dictionaries(self.film, self.loop, self.source, self.pool, self.analysis, sizes, kept)

    def fitter(self, dictionaries: Sequence[Sequence[int]], solver: Solver | None = None) -> Fitter:
        """For dictionaries of which none is empty."""
        atoms = self.source.thumbnails[[number for numbers in dictionaries for number in numbers]]
        sizes = [len(numbers) for numbers in dictionaries]
        return Fitter(
            atoms, sizes, ink=self.analysis.polarity == "ink", solver=solver or self.analysis.solver
        )

    def make_score(self) -> Score:
        dictionaries, pool = (self._by_hand(), np.empty(0, int)) if self.recipe.curated else self._drafted()
        numbers = [number for numbers in dictionaries for number in numbers]
        geometry, rows = self.film.geometry, slice(self.loop.start, self.loop.stop)
        weights, errors = self._fit(dictionaries)
        meta = {"format": FORMAT, **self.recipe.meta, "geometry": asdict(geometry), "first_frame": rows.start}
        return Score(
            atoms=self.source.pictures(numbers, geometry.no_wider_than(self.analysis.atom_width)),
            frames=np.array(numbers) if isinstance(self.source, FilmSource) else np.full(len(numbers), -1),
            source=np.full(len(numbers), int(self.source is not self.film)),
            dictionary=np.repeat(np.arange(len(dictionaries)), [len(atoms) for atoms in dictionaries]),
            weights=weights,
            times=self.film.timeline.times[rows],
            thumbnails=self.source.thumbnails[numbers],
            envelope=self.film.envelope[rows],
            errors=errors,
            pool=pool,
            timeline=self.film.timeline,
            meta=meta | {"labels": [self.source.label(number) for number in numbers]},
        )

    def _loop(self) -> range:
        timeline, analysis = self.film.timeline, self.analysis
        stop = len(timeline) if analysis.out_point is None else timeline.first_from(analysis.out_point)
        loop = range(timeline.first_from(analysis.in_point), stop)
        if not loop:
            raise UserError(
                f"No frame lies between in_point and out_point. The film ends at {timecode(timeline.duration)}."
            )
        return loop

    def _by_hand(self) -> list[list[int]]:
        curated, path = self.recipe.curated, self.piece.curated_file
        assert curated and path
        # An empty dictionary has nothing to show, so the piece goes on with the others.
        dictionaries = [atoms for atoms in find_atoms(curated, self.source, path) if atoms]
        if not dictionaries:
            raise UserError(f"{path} has no atoms. Add some, or delete the file to have them drafted.")
        return dictionaries

    def _drafted(self) -> tuple[list[list[int]], np.ndarray]:
        """The dictionaries, and the pool that they came from."""
        wanted = self.analysis.dictionaries, self.analysis.atoms
        count = min(wanted[0], len(self.pool))
        size = min(wanted[1], len(self.pool) // count)
        if (count, size) != wanted:
            lack = (
                "has too few different pictures" if self.source.path.is_dir() else "is too short or too still"
            )
            log.warning(
                "%s %s for %d dictionaries of %d, so it gets %d of %d.",
                *(self.source.path.name, lack, *wanted, count, size),
            )

        inputs = self.film.folder.name, self.loop.start, self.loop.stop, self.pool.tolist(), count, size
        key = digest(inputs, self.analysis.polarity, self.analysis.draft)
        drafted = cached(self.source.folder / f"draft-{key}.npz", lambda: self._draft([size] * count))
        return drafted["atoms"].tolist(), drafted["pool"]

    def _draft(self, sizes: list[int]) -> Arrays:
        """No picture is repeated, unless that would rebuild the film worse than evenly spaced frames do.

        That happens to a film of few, still shots: each dictionary then needs its own frame of each.
        """
        with progress_bar("Drafting", None):
            pool, atoms = self.pool, self.fill(sizes)
            if self.source is self.film and self.analysis.draft == "greedy":
                allowed = np.flatnonzero(allowed_frames(self.film, self.loop, self.analysis))
                spaced = evenly(allowed, sum(sizes)).reshape(-1, len(sizes)).T.tolist()
                to_beat, least = _CLEARLY * self._sampled_error(spaced), self._sampled_error(atoms)
                for handicap in _LOOK_ALIKE_HANDICAPS:
                    if least <= to_beat:
                        break
                    wider = find_pool(self.film, self.loop, self.analysis, rounds=len(sizes))
                    tried = draft_dictionaries(
                        self.film, self.loop, self.film, wider, self.analysis, sizes, (), handicap
                    )
                    if sum(map(len, tried)) == sum(sizes) and (error := self._sampled_error(tried)) < least:
                        pool, atoms, least = wider, tried, error
        return {"atoms": np.sort(atoms, axis=1), "pool": pool}

    def _sampled_error(self, dictionaries: list[list[int]]) -> float:
        sample = self.film.thumbnails[evenly(np.array(self.loop), _CHECKED_FRAMES)]
        return float(np.sqrt(self.fitter(dictionaries, "optimal").fit(sample)[1].sum(axis=0)).sum())

    def _fit(self, dictionaries: list[list[int]]) -> tuple[np.ndarray, np.ndarray]:
        """The weights and the errors, as the score holds them."""
        fitter, loop = self.fitter(dictionaries), self.loop
        weights = np.empty((len(loop), sum(map(len, dictionaries))), np.float32)
        errors = np.empty((len(loop), len(dictionaries)), np.float32)
        energies = np.empty(len(loop))

        def fit(run: range) -> None:
            rows = slice(run.start - loop.start, run.stop - loop.start)
            weights[rows], errors[rows], energies[rows] = fitter.fit(self.film.thumbnails[run])

        for_each_run(loop, fit, "Fitting the weights")
        return weights, np.sqrt(errors / np.float32(max(energies.mean(), 1)))
