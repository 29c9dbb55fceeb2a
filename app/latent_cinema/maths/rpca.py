"""Robust PCA: split a matrix into low rank plus sparse, and find a basis of the low-rank part."""

from functools import reduce

import numpy as np

# Entries in a block of rows. A block's temporaries stay in the processor's cache, and no call runs long.
_BLOCK_ENTRIES = 1 << 15
# The penalty's start, growth and cap are those usual for the inexact augmented Lagrangian method.
_FIRST_PENALTY = 1.25
_PENALTY_GROWTH = 1.5
_PENALTY_RANGE = 1e7
_MAX_ITERATIONS = 1000
_HUBER_STEPS = 4


def principal_component_pursuit(
    M: np.ndarray, sparsity: float | None = None, tolerance: float = 1e-7
) -> tuple[np.ndarray, np.ndarray]:
    """Minimise `||L||_* + sparsity ||S||_1` subject to `L + S = M`, and return `L` and `S`.

    `M` is (m, n); `sparsity` defaults to `1 / sqrt(max(m, n))`. `L` is within `tolerance ||M||_F` of
    a matrix of exactly low rank. Singular values are shrunk through the Gram matrix of the shorter side, which
    squares the condition number, so the work is in float64 whatever the input.
    """
    if M.shape[0] < M.shape[1]:
        L, S = principal_component_pursuit(M.T, sparsity, tolerance)
        return L.T, S.T
    M = np.ascontiguousarray(M, dtype=np.float64)
    if not M.any():
        return np.zeros_like(M), np.zeros_like(M)
    if sparsity is None:
        sparsity = 1 / np.sqrt(len(M))

    gram = M.T @ M
    spectral_norm = np.sqrt(np.linalg.eigvalsh(gram)[-1])
    allowed_gap = tolerance**2 * np.trace(gram)
    mu = _FIRST_PENALTY / spectral_norm
    largest_mu = mu * _PENALTY_RANGE
    # Z is the multiplier over mu, and X = M - S + Z is the matrix whose singular values are shrunk.
    Z = M / (mu * max(spectral_norm, np.linalg.norm(M, np.inf) / sparsity))
    X = M + Z
    gram = X.T @ X

    for _ in range(_MAX_ITERATIONS):
        factors = _shrinkage(gram, 1 / mu)
        next_mu = min(mu * _PENALTY_GROWTH, largest_mu)
        gram = np.zeros_like(gram)
        gap = 0.0
        for rows in _blocks(M):
            x, z = X[rows], Z[rows]
            # With T = M - L + Z, soft thresholding gives S = T - clip(T), so M - L - S = clip(T) - Z.
            L = reduce(np.matmul, factors, x)
            np.subtract(z, L, out=x)
            x += M[rows]
            x.clip(-sparsity / mu, sparsity / mu, out=x)
            z -= x
            gap += float(np.vdot(z, z))
            L -= z
            np.multiply(x, mu / next_mu, out=z)
            np.add(L, z, out=x)
            gram += x.T @ x
        mu = next_mu
        if gap < allowed_gap:
            break
    # M - S differs from the last L by less than the tolerance, which saves storing L in every iteration.
    X -= Z
    return X, M - X


def low_rank_basis(M: np.ndarray, max_rank: int, max_rows: int, noise: float = 0.0) -> np.ndarray:
    """The leading left singular vectors of `M`'s low-rank part, as float32 columns (m, rank).

    Each is scaled by its singular value over `sqrt(n)`, so that a typical column of `M` has coefficients
    of about 1. The pursuit runs on at most `max_rows` rows, which is enough to fix the right singular
    vectors. Every row is then fitted to those by Huber regression, so its sparse errors stay out too.
    `noise` is the size of an entry's dense error: weaker components are dropped.
    """
    m, n = M.shape
    chosen = np.sort(np.random.default_rng(0).choice(m, min(m, max_rows), replace=False))
    L, S = principal_component_pursuit(M[chosen], tolerance=1e-3)
    squares, V = np.linalg.eigh(L.T @ L)
    # Under a millionth of the largest is what the pursuit's tolerance leaves behind.
    strong = squares > max(noise**2 * len(chosen), 1e-6 * squares[-1])
    V = V[:, strong][:, ::-1][:, :max_rank].astype(np.float32)
    outlier = np.float32(max(3 * noise, 3 * np.median(np.abs(S))))

    basis = np.empty((m, V.shape[1]), np.float32, order="F")
    for rows in _blocks(M):
        block = M[rows].astype(np.float32)
        coefficients = block @ V
        for _ in range(_HUBER_STEPS):
            residual = block - coefficients @ V.T
            limit = np.maximum(np.abs(residual).mean(axis=1, keepdims=True), outlier)
            coefficients += residual.clip(-limit, limit) @ V
        basis[rows] = coefficients / np.sqrt(n)
    return basis


def _shrinkage(gram: np.ndarray, threshold: float) -> list[np.ndarray]:
    """What to multiply `X` by to take `threshold` off its singular values, given `X'X`.

    Two thin factors while the rank is low, and their product once that is the less work.
    """
    squares, V = np.linalg.eigh(gram)
    kept = squares > threshold**2
    V = V[:, kept]
    shrunk_Vt = np.ascontiguousarray((V * (1 - threshold / np.sqrt(squares[kept]))).T)
    return [V, shrunk_Vt] if 2 * len(shrunk_Vt) < len(gram) else [V @ shrunk_Vt]


def _blocks(M: np.ndarray) -> list[slice]:
    step = max(_BLOCK_ENTRIES // M.shape[1], 4 * M.shape[1])
    return [slice(start, start + step) for start in range(0, len(M), step)]
