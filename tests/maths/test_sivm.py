import numpy as np
import pytest

from latent_cinema.maths.sivm import pullback, sivm


def by_determinants(points, count, seed):
    picks = [int(np.random.default_rng(seed).integers(len(points)))]
    for _ in range(2):
        picks = [int(np.argmax(np.linalg.norm(points - points[picks[0]], axis=1)))]
    while len(picks) < count:
        simplices = [points[[*picks[1:], row]] - points[picks[0]] for row in range(len(points))]
        picks.append(int(np.argmax([np.linalg.det(edges @ edges.T) for edges in simplices])))
    return picks


@pytest.mark.parametrize("seed", range(20))
def test_it_picks_what_brute_force_determinants_pick(seed):
    points = pullback(np.random.default_rng(seed).random((40, 12)) ** 2)
    assert sivm(points, 9, seed).tolist() == by_determinants(points, 9, seed)


@pytest.mark.parametrize("seed", range(5))
def test_it_finds_the_corners_of_a_simplex_and_then_stops(seed):
    rng = np.random.default_rng(seed)
    corners = rng.random((5, 30))
    points = np.vstack([rng.dirichlet(np.ones(5), 50) @ corners, corners])
    assert sorted(sivm(points, 20, seed)) == [50, 51, 52, 53, 54]


def test_each_round_takes_its_own_copy_of_each_corner():
    points = np.repeat(np.eye(3), 4, axis=0)
    picks = sivm(points, 6, 0, rounds=2)
    assert len(set(picks)) == 6
    assert sorted(picks // 4) == [0, 0, 1, 1, 2, 2]


def test_the_pullback_forgets_brightness_and_tolerates_black():
    pulled = pullback(np.array([[1.0, 3.0], [10.0, 30.0], [0.0, 0.0]]))
    assert pulled.tolist() == [[0.25, 0.75], [0.25, 0.75], [0, 0]]
