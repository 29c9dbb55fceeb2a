"""Simplex Volume Maximization (Thurau, Kersting and Bauckhage), exactly and without determinants."""

import numpy as np


def pullback(points: np.ndarray) -> np.ndarray:
    """Non-negative rows (N, n), each divided by its 1-norm. A row of zeros stays so."""
    norms = points.sum(axis=1, keepdims=True, dtype=np.float64)
    return points / np.where(norms > 0, norms, 1)


def sivm(points: np.ndarray, count: int, seed: int, tolerance: float = 0.0, rounds: int = 1) -> np.ndarray:
    """Up to `count` rows of `points` (N, n), each the one that makes the simplex's volume largest.

    A simplex ends when no row is farther than `tolerance` from it. With several `rounds` the count is
    shared among that many simplices, each built from the rows that the earlier ones left.
    """
    centred = points - points.mean(axis=0)  # smaller numbers lose less in the subtractions to come
    gram = centred @ centred.T
    rng, left = np.random.default_rng(seed), np.arange(len(points))
    picks: list[int] = []
    for share in np.array_split(np.arange(min(count, len(points))), rounds):
        if len(share):
            rows = _simplex(gram[np.ix_(left, left)] if picks else gram, len(share), rng, tolerance)
            picks += left[rows].tolist()
            left = np.delete(left, rows)
    return np.array(picks)


def _simplex(gram: np.ndarray, count: int, rng: np.random.Generator, tolerance: float) -> list[int]:
    """The best next corner is the farthest from the affine hull so far: the pivot that Cholesky would take."""
    lengths = gram.diagonal().copy()
    first = int(rng.integers(len(gram)))
    for _ in range(2):
        first = int(np.argmax(lengths - 2 * gram[first]))

    distances = lengths - 2 * gram[first] + lengths[first]  # squared, to the hull
    floor = max(tolerance**2, 1e-12 * distances.max())  # below this, a distance is rounding error
    factor = np.empty((count, len(gram)))
    picks = [first]
    for step in range(count - 1):
        pick = int(np.argmax(distances))
        if distances[pick] <= floor:
            break
        about_first = gram[pick] - gram[first] - gram[pick, first] + lengths[first]
        factor[step] = (about_first - factor[:step, pick] @ factor[:step]) / np.sqrt(distances[pick])
        distances -= factor[step] ** 2
        picks.append(pick)
    return picks
