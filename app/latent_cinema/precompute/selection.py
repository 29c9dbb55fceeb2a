"""Chooses the atoms: candidates, then the pool, then the dictionaries."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from latent_cinema.config.settings import Analysis
from latent_cinema.errors import UserError
from latent_cinema.maths.draft import deal, draft
from latent_cinema.maths.envelope import candidates, evenly
from latent_cinema.maths.sivm import pullback, sivm
from latent_cinema.maths.weights import as_vectors
from latent_cinema.precompute.cache import Arrays, cached, digest
from latent_cinema.precompute.sources import FilmSource, Source
from latent_cinema.precompute.thumbnails import runs

_POOL = 480
_POOL_FOR_EACH_ATOM = 4
_CANDIDATES_FOR_EACH_PICK = 2.1, 6.25
"""The fewest and the most: about 1,000 and 3,000 for the usual pool."""
_PEAK_SECONDS = 0.2
"""A peak of the envelope is the highest for this long to either side."""
_SAMPLE = 600
"""Frames on which the draft measures error."""
_DARK = 0.25
"""A frame is dark with less than this share of the light of a well-lit one in the same film."""
_WELL_LIT_PERCENTILE = 60
_DARK_SHARE = 1 / 8
"""The pullback makes dark frames the most extreme of all, so they are picked apart, and only this many."""
_HIGHLIGHT_PERCENTILE = 99
_SAME_PICTURE = 0.25
"""Grey levels, root mean square. A frame this near the pool's hull adds only the codec's noise."""


def coarse_vectors(source: Source, numbers: Sequence[int] | np.ndarray, ink: bool) -> np.ndarray:
    """Rows of float64 at half the thumbnails' size, which chooses as well at a quarter of the cost."""
    thumbnails = source.thumbnails[np.asarray(numbers)]
    count, height, width = thumbnails.shape
    halved = cv2.resize(thumbnails.reshape(-1, width), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return as_vectors(halved.reshape(count, height // 2, width // 2), ink, np.float64)


def find_pool(source: Source, loop: range | None, analysis: Analysis, rounds: int = 1) -> np.ndarray:
    """The SiVM picks, as numbers in `source`. `loop` limits them where the source is the film itself.

    Each of several `rounds` is a simplex of its own, among the candidates left, so a still shot is picked in each.
    """
    ink = analysis.polarity == "ink"
    size = max(_POOL, _POOL_FOR_EACH_ATOM * analysis.dictionaries * analysis.atoms)

    def picks_among(numbers: np.ndarray, count: int) -> list[int]:
        if not count:
            return []
        vectors = coarse_vectors(source, numbers, ink)
        tolerance = _SAME_PICTURE * vectors.shape[1] ** 0.5 / max(np.median(vectors.sum(axis=1)), 1)
        return numbers[sivm(pullback(vectors), count, analysis.seed, tolerance, rounds)].tolist()

    def pick() -> Arrays:
        allowed = allowed_frames(source, loop, analysis)
        picks = []
        if isinstance(source, FilmSource):
            lit, dark = _lit_and_dark(source, allowed, ink)
            reach = max(1, round(source.timeline.rate * _PEAK_SECONDS))
            for frames, count in ((lit, size), (dark, round(size * _DARK_SHARE))):
                least, most = (round(count * each) for each in _CANDIDATES_FOR_EACH_PICK)
                numbers = candidates(source.envelope, frames, reach, least, most)
                picks += picks_among(numbers, min(count, len(numbers) // 2))
        else:  # a person has chosen these already, so any of them may be picked
            picks = picks_among(
                evenly(np.flatnonzero(allowed), round(size * _CANDIDATES_FOR_EACH_PICK[1])), size
            )
        # Even a film of one picture gives each dictionary an atom.
        spare = evenly(
            np.setdiff1d(np.flatnonzero(allowed), picks), max(analysis.dictionaries - len(picks), 0)
        )
        return {"pool": np.array([*picks, *spare])}

    frames = loop and (loop.start, loop.stop), analysis.no_atoms_in
    key = digest(frames, ink, analysis.seed, size, analysis.dictionaries, rounds)
    return cached(source.folder / f"pool-{key}.npz", pick)["pool"]


def draft_dictionaries(
    film: FilmSource,
    loop: range,
    source: Source,
    pool: Sequence[int] | np.ndarray,
    analysis: Analysis,
    sizes: Sequence[int],
    kept: Sequence[Sequence[int]] = (),
    handicap: float = math.inf,
) -> list[list[int]]:
    """Numbers in `source` for each dictionary: those `kept`, then pool frames up to its size."""
    numbers = list(dict.fromkeys([*(number for atoms in kept for number in atoms), *map(int, pool)]))
    kept_rows = [[numbers.index(number) for number in atoms] for atoms in kept]
    if analysis.draft == "order":
        rows = deal(len(numbers), sizes, kept_rows)
    else:
        ink = analysis.polarity == "ink"
        sample = coarse_vectors(film, evenly(np.array(loop), _SAMPLE), ink)
        rows = draft(coarse_vectors(source, numbers, ink), sample, sizes, kept_rows, handicap)
    return [[numbers[row] for row in atoms] for atoms in rows]


def allowed_frames(source: Source, loop: range | None, analysis: Analysis) -> np.ndarray:
    """bool (N,): which of the source's pictures may be atoms."""
    allowed = np.ones(len(source.thumbnails), bool)
    if loop:
        allowed[: loop.start] = allowed[loop.stop :] = False
    if isinstance(source, FilmSource):
        for start, end in analysis.no_atoms_in:
            allowed[source.timeline.first_from(start) : source.timeline.first_from(end)] = False
    if not allowed.any():
        raise UserError("no_atoms_in leaves no frame to take atoms from.")
    return allowed


def _lit_and_dark(film: FilmSource, allowed: np.ndarray, ink: bool) -> tuple[np.ndarray, np.ndarray]:
    """The well-lit frames, and the dark ones that have highlights, such as a sign or a title. Fades are neither."""

    def measure() -> Arrays:
        light, highlight = np.empty((2, len(allowed)), np.float32)
        for run in runs(range(len(allowed))):
            rows = as_vectors(film.thumbnails[run][:, ::3, ::3], ink, np.int32)  # which numpy sorts quickest
            nth = rows.shape[1] * _HIGHLIGHT_PERCENTILE // 100
            light[run.start : run.stop] = rows.mean(axis=1)
            highlight[run.start : run.stop] = np.partition(rows, nth)[:, nth]
        return {"light": light, "highlight": highlight}

    measured = cached(film.folder / f"{'ink' if ink else 'light'}.npz", measure)
    light, highlight = measured["light"], measured["highlight"]
    # Blank frames are left out of what counts as well lit, or a film that is mostly black would have none dark.
    shown = allowed & (light > 1)
    if not shown.any():
        return allowed, shown
    lit = shown & (light >= _DARK * np.percentile(light[shown], _WELL_LIT_PERCENTILE))
    return lit, allowed & ~lit & (highlight >= np.median(highlight[lit]) / 2)
