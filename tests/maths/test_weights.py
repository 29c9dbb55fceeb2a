import numpy as np
import pytest
from scipy.optimize import nnls

from latent_cinema.maths.weights import Fitter, as_vectors, lee_seung_weights
from support.clips import shot


def varied(rng):
    return np.array([shot(seed, (32, 24)) for seed in rng.integers(1 << 30, size=60)])


def nearly_still(rng):
    return (shot(0, (32, 24)) + rng.integers(0, 3, (60, 24, 32))).astype(np.uint8)


def blank_and_repeated(rng):
    pictures = varied(rng)
    pictures[0], pictures[1], pictures[2], pictures[4] = 0, 255, pictures[3], pictures[3] // 2
    pictures[-1], pictures[-2] = 0, 255
    return pictures


@pytest.mark.parametrize("ink", [False, True])
@pytest.mark.parametrize("make", [varied, nearly_still, blank_and_repeated])
@pytest.mark.parametrize("seed", range(3))
def test_the_weights_are_as_good_as_scipys(seed, make, ink):
    pictures = make(np.random.default_rng(seed))
    atoms, frames = pictures[:30], pictures[25:]
    weights, errors, _ = Fitter(atoms, [20, 10], ink=ink, solver="optimal").fit(frames)
    W, V = as_vectors(atoms, ink, float), as_vectors(frames, ink, float)
    assert weights.min() >= 0
    for number, columns in enumerate([slice(0, 20), slice(20, 30)]):
        least = np.linalg.norm([nnls(W[columns].T, v)[1] for v in V])
        ours = np.linalg.norm(V - weights[:, columns] @ W[columns])
        assert ours <= 1.0001 * least
        assert np.sqrt(errors[:, number].sum()) == pytest.approx(ours, rel=0.02)


def test_neither_the_weights_nor_their_count_is_capped():
    atoms = (50 * np.eye(30, dtype=np.uint8)).reshape(30, 5, 6)
    weights = Fitter(atoms, [30], ink=False, solver="optimal").fit(np.full((1, 5, 6), 200, np.uint8))[0]
    assert weights == pytest.approx(np.full((1, 30), 4), rel=1e-4)


def test_a_dictionary_of_black_gives_zeros():
    for solver in ("optimal", "lee-seung"):
        fitter = Fitter(np.zeros((2, 4, 4), np.uint8), [2], ink=False, solver=solver)
        assert not fitter.fit(np.full((3, 4, 4), 9, np.uint8))[0].any()


@pytest.mark.parametrize("seed", range(3))
def test_lee_seung_is_the_multiplicative_update(seed):
    rng = np.random.default_rng(seed)
    W, V = rng.random((50, 8)), rng.random((50, 20))
    H = np.ones((8, 20))
    for _ in range(200):
        H *= (W.T @ V) / (W.T @ W @ H)
    assert lee_seung_weights(W.T @ W, V.T @ W) == pytest.approx(H.T, abs=1e-4)
