import numpy as np
import pytest
from scipy.optimize import nnls

from latent_cinema.maths.draft import LOOK_ALIKE, correlations, deal, draft


def error(atoms, sample):
    return np.linalg.norm([nnls(atoms.T, frame)[1] for frame in sample])


@pytest.mark.parametrize("seed", range(5))
def test_the_draft_is_disjoint_and_beats_the_deal(seed):
    rng = np.random.default_rng(seed)
    pool = rng.random((60, 80)) ** 3
    sample = rng.dirichlet(np.full(15, 0.3), 40) @ pool[45:]
    drafted, dealt = draft(pool, sample, [5, 4, 3]), deal(60, [5, 4, 3])
    assert [len(rows) for rows in drafted] == [5, 4, 3]
    assert len({row for rows in drafted for row in rows}) == 12
    for ours, plain in zip(drafted, dealt, strict=True):
        assert error(pool[ours], sample) < error(pool[plain], sample)


@pytest.mark.parametrize("seed", range(5))
def test_the_first_pick_is_the_best_single_atom(seed):
    rng = np.random.default_rng(seed)
    pool, sample = rng.random((20, 30)) ** 3, rng.random((15, 30)) ** 3
    assert draft(pool, sample, [1]) == [[np.argmin([error(pool[[row]], sample) for row in range(20)])]]


def test_look_alikes_wait_until_nothing_else_is_left_or_the_handicap_is_lifted():
    rng = np.random.default_rng(0)
    pictures = rng.random((4, 200))
    pool = np.vstack([pictures, pictures[0] + 0.01 * rng.random((3, 200))])
    sample = pool[[0, 4, 5, 6]]

    def repeats(dictionaries):
        rows = [row for rows in dictionaries for row in rows]
        return (np.triu(correlations(pool[rows]), 1) > LOOK_ALIKE).sum()

    assert repeats(draft(pool, sample, [2, 2])) == 0
    assert repeats(draft(pool, sample, [3, 2])) == 1
    assert repeats(draft(pool, sample, [1, 1], handicap=1)) == 1


def test_kept_atoms_stay_and_are_not_taken_twice():
    assert deal(9, [3, 2], [[1], []]) == [[1, 2, 4], [0, 3]]
    pool = np.random.default_rng(0).random((4, 9))
    first, second = draft(pool, pool, [3, 3], [[2], [0]])
    assert (first[0], second[0], sorted(first + second)) == (2, 0, [0, 1, 2, 3])
