"""Simplex Volume Maximization (Thurau, Kersting and Bauckhage), exactly and without determinants."""

import numpy as np


def pullback(points: np.ndarray) -> np.ndarray:
    """Non-negative rows (N, n), each divided by its 1-norm. A row of zeros stays so."""
    norms = points.sum(axis=1, keepdims=True, dtype=np.float64)
    return points / np.where(norms > 0, norms, 1)


def sivm(points: np.ndarray, count: int, seed: int, tolerance: float = 0.0) -> np.ndarray:
    """Up to `count` rows of `points` (N, n), each the one that makes the simplex's volume largest.

    That is the row farthest from the affine hull of the earlier picks, which is the pivot that a
    Cholesky factorisation of the Gram matrix takes. It stops when none is farther than `tolerance`.
    """
    centred = points - points.mean(axis=0)  # smaller numbers lose less in the subtractions below
    gram = centred @ centred.T
    lengths = gram.diagonal().copy()

    first = int(np.random.default_rng(seed).integers(len(points)))
    for _ in range(2):
        first = int(np.argmax(lengths - 2 * gram[first]))

    count = min(count, len(points))
    distances = lengths - 2 * gram[first] + lengths[first]  # squared, to the hull so far
    floor = max(tolerance**2, 1e-12 * distances.max())  # below this, a distance is rounding error
    factor = np.empty((count, len(points)))
    picks = [first]
    for step in range(count - 1):
        pick = int(np.argmax(distances))
        if distances[pick] <= floor:
            break
        about_first = gram[pick] - gram[first] - gram[pick, first] + lengths[first]
        factor[step] = (about_first - factor[:step, pick] @ factor[:step]) / np.sqrt(distances[pick])
        distances -= factor[step] ** 2
        picks.append(pick)
    return np.array(picks)
