"""Project a vector on a basis, plainly or without being dragged by its outliers."""

import numpy as np

# Keeps the equations solvable when a column is zero or repeated. It is relative to the column's own energy.
_JITTER = 1e-6
# Weights are scaled by this quantile of the residuals, so outliers may be well over half the entries.
_INLIER_SHARE = 0.25
_INLIER_SPREAD = 5.0


def project(
    A: np.ndarray, y: np.ndarray, weights: np.ndarray | None = None, ridge: np.ndarray | float = 0.0
) -> np.ndarray:
    """The `c` (k,) that minimises `sum(weights (y - A c)^2) + sum(ridge c^2)`, for `A` (n, k)."""
    weighted = A.T if weights is None else A.T * weights
    gram = (weighted @ A).astype(np.float64)
    gram += np.diag(ridge + _JITTER * gram.diagonal() + np.finfo(np.float32).tiny)
    return np.linalg.solve(gram, weighted @ y).astype(A.dtype)


def project_robustly(
    A: np.ndarray,
    y: np.ndarray,
    start: np.ndarray,
    noise: float,
    steps: int,
    ridge: np.ndarray | float = 0.0,
) -> np.ndarray:
    """Like `project`, reweighted `steps` times from the coefficients `start` by Geman-McClure weights.

    The weights' scale follows the residuals down to `noise`: a change in every entry is followed, and a
    change in some of them is left in the residual.
    """
    c = start
    rank = int(_INLIER_SHARE * len(y))
    for _ in range(steps):
        squares = np.square(y - A @ c)
        scale = max(noise**2, _INLIER_SPREAD**2 * float(np.partition(squares, rank)[rank]))
        c = project(A, y, np.square(scale / (scale + squares)), ridge)
    return c
