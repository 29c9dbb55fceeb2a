import numpy as np
import pytest
from scipy.linalg import subspace_angles

from latent_cinema.maths.projection import project, project_robustly
from latent_cinema.maths.rpca import low_rank_basis, principal_component_pursuit


def corrupted(seed, shape, rank=3, share=0.05):
    random = np.random.default_rng(seed)
    L = random.normal(size=(shape[0], rank)) @ random.normal(size=(rank, shape[1]))
    return L, np.where(random.random(shape) < share, random.uniform(-20, 20, shape), 0)


def textbook_pursuit(M):
    sparsity, norm = 1 / np.sqrt(max(M.shape)), np.linalg.norm
    mu, S = 1.25 / norm(M, 2), np.zeros_like(M)
    Y = M / max(norm(M, 2), norm(M, np.inf) / sparsity)
    while True:
        U, s, Vt = np.linalg.svd(M - S + Y / mu, full_matrices=False)
        L = U * np.maximum(s - 1 / mu, 0) @ Vt
        T = M - L + Y / mu
        S = np.sign(T) * np.maximum(np.abs(T) - sparsity / mu, 0)
        if norm(M - L - S) < 1e-7 * norm(M):
            return L, S
        Y, mu = Y + mu * (M - L - S), 1.5 * mu


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("shape", [(200, 80), (80, 200), (100, 100)])
def test_pursuit_recovers_both_parts(seed, shape):
    L, S = corrupted(seed, shape)
    found_L, found_S = principal_component_pursuit(L + S)
    np.testing.assert_allclose(found_L, L, atol=1e-3)
    np.testing.assert_allclose(found_S, S, atol=1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_pursuit_agrees_with_the_textbook_where_nothing_is_exact(seed):
    M = sum(corrupted(seed, (2500, 20))) + np.random.default_rng(seed).normal(0, 0.3, (2500, 20))
    np.testing.assert_allclose(principal_component_pursuit(M), textbook_pursuit(M), atol=1e-4)


@pytest.mark.parametrize("scale", [1e-6, -3, 1e6])
def test_pursuit_commutes_with_scaling_and_shuffling(scale):
    M = sum(corrupted(0, (120, 30)))
    order = np.random.default_rng(0).permutation(120)
    L, _ = principal_component_pursuit(M)
    np.testing.assert_allclose(principal_component_pursuit(scale * M[order])[0] / scale, L[order], atol=1e-5)


@pytest.mark.parametrize("M", [np.zeros((50, 5)), np.full((50, 5), 200, np.uint8), np.ones((9, 1))])
def test_degenerate_matrices_still_add_up(M):
    np.testing.assert_allclose(sum(principal_component_pursuit(M)), M, atol=1e-3)
    assert np.isfinite(low_rank_basis(M, 4, 20)).all()


@pytest.mark.parametrize("seed", range(3))
def test_basis_from_some_rows_spans_all_rows_despite_outliers(seed):
    L, S = corrupted(seed, (5000, 40))
    robust = low_rank_basis(L + S, max_rank=3, max_rows=500)
    plain = np.linalg.svd(L + S, full_matrices=False)[0][:, :3]
    assert subspace_angles(robust, L).max() < subspace_angles(plain, L).max() / 4


def test_basis_leaves_out_what_is_under_the_noise():
    L, _ = corrupted(0, (3000, 40), rank=2)
    M = 10 * L + np.random.default_rng(0).normal(0, 0.3, L.shape)
    assert low_rank_basis(M, max_rank=8, max_rows=1000, noise=1).shape == (3000, 2)


@pytest.mark.parametrize("seed", range(3))
def test_projection_leaves_a_residual_orthogonal_to_the_basis(seed):
    random = np.random.default_rng(seed)
    A, y, weights = random.normal(size=(300, 5)), random.normal(size=300), random.random(300)
    A[:, 3], A[:, 4] = A[:, 0], 0
    np.testing.assert_allclose(A.T @ (weights * (y - A @ project(A, y, weights))), 0, atol=1e-3)


@pytest.mark.parametrize("share", [0.1, 0.3, 0.6])
def test_robust_projection_is_not_dragged(share):
    random = np.random.default_rng(0)
    A, c = random.random((1000, 4)), np.array([3.0, -1, 2, 0.5])
    y = A @ c + random.normal(0, 0.01, 1000) + 5 * (random.random(1000) < share)
    assert np.abs(project(A, y) - c).max() > 0.2
    np.testing.assert_allclose(project_robustly(A, y, c + 0.1, noise=0.03, steps=5), c, atol=0.02)
