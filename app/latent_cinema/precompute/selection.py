"""Chooses the atoms: candidates, then the pool, then the dictionaries."""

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

_LEAST_CANDIDATES, _MOST_CANDIDATES = 1000, 3000
_PEAK_SECONDS = 0.2
"""A peak of the envelope is the highest for this long to either side."""
_POOL = 480
_POOL_FOR_EACH_ATOM = 4
_SAMPLE = 600
"""Frames on which the draft measures error."""
_DARK = 0.25
"""A frame with less than this share of a well-lit frame's light is a fade or a title, which the pullback
would blow up into the most extreme of all."""
_WELL_LIT_PERCENTILE = 60
_SAME_PICTURE = 0.25
"""Grey levels, root mean square. A frame this near the pool's hull adds only the codec's noise."""


def coarse_vectors(source: Source, numbers: Sequence[int] | np.ndarray, ink: bool) -> np.ndarray:
    """Rows of float64 at half the thumbnails' size, which chooses as well at a quarter of the cost."""
    thumbnails = source.thumbnails[np.asarray(numbers)]
    count, height, width = thumbnails.shape
    halved = cv2.resize(thumbnails.reshape(-1, width), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return as_vectors(halved.reshape(count, height // 2, width // 2), ink, np.float64)


def find_pool(source: Source, loop: range | None, analysis: Analysis) -> np.ndarray:
    """The SiVM picks, as numbers in `source`. `loop` limits them where the source is the film itself."""
    ink = analysis.polarity == "ink"
    wanted = analysis.dictionaries * analysis.atoms
    size = max(_POOL, _POOL_FOR_EACH_ATOM * wanted)

    def pick() -> Arrays:
        numbers = _candidates(source, _allowed(source, loop, analysis), ink, max(_LEAST_CANDIDATES, 2 * size))
        vectors = coarse_vectors(source, numbers, ink)
        # Half of a film's candidates are its more extreme ones. A folder was chosen by a person already.
        most = max(len(numbers) // 2, 1) if isinstance(source, FilmSource) else len(numbers)
        tolerance = _SAME_PICTURE * vectors.shape[1] ** 0.5 / max(np.median(vectors.sum(axis=1)), 1)
        picks = numbers[sivm(pullback(vectors), min(size, most), analysis.seed, tolerance)]
        # Even a film of one picture gives each dictionary an atom.
        spare = evenly(np.setdiff1d(numbers, picks), max(analysis.dictionaries - len(picks), 0))
        return {"pool": np.concatenate([picks, spare])}

    key = digest(
        loop and (loop.start, loop.stop),
        analysis.no_atoms_in,
        ink,
        analysis.seed,
        size,
        analysis.dictionaries,
    )
    return cached(source.folder / f"pool-{key}.npz", pick)["pool"]


def draft_dictionaries(
    film: FilmSource,
    loop: range,
    source: Source,
    pool: Sequence[int] | np.ndarray,
    analysis: Analysis,
    sizes: Sequence[int],
    kept: Sequence[Sequence[int]] = (),
) -> list[list[int]]:
    """Numbers in `source` for each dictionary: those `kept`, then pool frames up to its size."""
    numbers = list(dict.fromkeys([*(number for atoms in kept for number in atoms), *map(int, pool)]))
    kept_rows = [[numbers.index(number) for number in atoms] for atoms in kept]
    if analysis.draft == "order":
        rows = deal(len(numbers), sizes, kept_rows)
    else:
        ink = analysis.polarity == "ink"
        sample = coarse_vectors(film, evenly(np.array(loop), _SAMPLE), ink)
        rows = draft(coarse_vectors(source, numbers, ink), sample, sizes, kept_rows)
    return [[numbers[row] for row in atoms] for atoms in rows]


def _allowed(source: Source, loop: range | None, analysis: Analysis) -> np.ndarray:
    allowed = np.ones(len(source.thumbnails), bool)
    if loop:
        allowed[: loop.start] = allowed[loop.stop :] = False
    if isinstance(source, FilmSource):
        for start, end in analysis.no_atoms_in:
            allowed[source.timeline.first_from(start) : source.timeline.first_from(end)] = False
    if not allowed.any():
        raise UserError("no_atoms_in leaves no frame to take atoms from.")
    return allowed


def _candidates(source: Source, allowed: np.ndarray, ink: bool, least: int) -> np.ndarray:
    def measure() -> Arrays:
        means = [
            source.thumbnails[run][:, ::2].mean(axis=(1, 2), dtype=np.float32)
            for run in runs(range(len(allowed)))
        ]
        return {"means": np.concatenate(means)}

    if not isinstance(source, FilmSource):
        return evenly(np.flatnonzero(allowed), _MOST_CANDIDATES)
    means = cached(source.folder / "brightness.npz", measure)["means"]
    light = 255 - means if ink else means
    # Blank frames are left out of what counts as well lit, or a film that is mostly black would have none dark.
    shown = light[allowed & (light > 1)]
    if len(shown):
        allowed = allowed & (light >= max(_DARK * np.percentile(shown, _WELL_LIT_PERCENTILE), 1))
    reach = max(1, round(source.timeline.rate * _PEAK_SECONDS))
    return candidates(source.envelope, allowed, reach, least, max(_MOST_CANDIDATES, least))
