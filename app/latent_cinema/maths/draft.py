"""Forms dictionaries from the pool."""

import math
from collections.abc import Sequence

import numpy as np

from latent_cinema.maths.weights import optimal_weights

LOOK_ALIKE = 0.94
"""Pictures that correlate above this count as the same picture."""
_ROUGH = 0.003
"""Weights this near the best are good enough to rank candidates."""


def deal(count: int, sizes: Sequence[int], kept: Sequence[Sequence[int]] = ()) -> list[list[int]]:
    """The first of `count` picks that are not `kept`, dealt out in turn like cards."""
    dictionaries = [list(rows) for rows in kept] or [[] for _ in sizes]
    taken = {row for rows in kept for row in rows}
    free = (row for row in range(count) if row not in taken)
    for turn, row in zip(_turns(dictionaries, sizes), free, strict=False):
        dictionaries[turn].append(row)
    return dictionaries


def draft(
    pool: np.ndarray,
    sample: np.ndarray,
    sizes: Sequence[int],
    kept: Sequence[Sequence[int]] = (),
    handicap: float = math.inf,
) -> list[list[int]]:
    """Rows of `pool` (P, n) for each dictionary, up to its size, starting from those `kept`.

    The dictionaries take turns. Each takes the free row that most lowers its error on `sample` (S, n).
    A look-alike of a row already taken must do `handicap` times better than any other.
    """
    gram, products, energies = pool @ pool.T, sample @ pool.T, np.vecdot(sample, sample)
    look_alike = correlations(pool) > LOOK_ALIKE
    dictionaries = [list(rows) for rows in kept] or [[] for _ in sizes]
    free = np.ones(len(pool), bool)
    free[[row for rows in dictionaries for row in rows]] = False

    for turn in _turns(dictionaries, sizes):
        if not free.any():
            break
        fresh = free & ~look_alike[~free].any(axis=0)
        gains = _gains(gram, products, energies, dictionaries[turn])
        pick = int(np.argmax(np.where(free, gains, -1)))
        best_fresh = int(np.argmax(np.where(fresh, gains, -1)))
        if fresh.any() and gains[pick] / handicap <= gains[best_fresh]:
            pick = best_fresh
        dictionaries[turn].append(pick)
        free[pick] = False
    return dictionaries


def correlations(rows: np.ndarray) -> np.ndarray:
    """Pearson correlation of each pair of rows. A flat row correlates with nothing."""
    centred = rows - rows.mean(axis=1, keepdims=True)
    unit = centred / np.maximum(np.linalg.norm(centred, axis=1, keepdims=True), 1e-9)
    return unit @ unit.T


def _turns(dictionaries: Sequence[Sequence[int]], sizes: Sequence[int]) -> list[int]:
    """Whose turn each pick is."""
    return [
        number
        for place in range(max(sizes))
        for number in range(len(sizes))
        if len(dictionaries[number]) <= place < sizes[number]
    ]


def _gains(gram: np.ndarray, products: np.ndarray, energies: np.ndarray, atoms: list[int]) -> np.ndarray:
    """For each pool row, about how much the squared error falls if it joins `atoms`.

    A row helps the frames whose residual points its way. It does so with the part of it that the atoms
    cannot already make, so that is the length that the product is divided by.
    """
    lengths = gram.diagonal()
    slopes, new = products, lengths
    if atoms:
        own = gram[np.ix_(atoms, atoms)]
        slopes = products - optimal_weights(own, products[:, atoms], energies, _ROUGH) @ gram[atoms]
        mixes = optimal_weights(own, gram[:, atoms], lengths, _ROUGH)
        new = lengths - np.einsum("ij,ij->i", mixes, 2 * gram[:, atoms] - mixes @ own)
    new = np.maximum(new, 1e-9 * lengths + 1e-9)
    # A near copy of an atom has almost nothing new, and would seem to help without limit. In truth it can
    # only take that atom's place, so its weight is at most what it would have alone.
    weights = np.clip(slopes / new, 0, products / np.maximum(lengths, 1e-9))
    return np.einsum("ij,ij->j", weights, 2 * slopes - weights * new)
