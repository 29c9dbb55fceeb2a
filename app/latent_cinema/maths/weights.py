"""Non-negative weights for fixed dictionaries: minimise ||v - W h|| with h >= 0, for many frames at once.

Frames and atoms are rows here, so the paper's W'W is `gram` (k, k) and its (W'V)' is `products` (T, k).
"""

from collections.abc import Sequence

import numpy as np

_RELAXATION = 1.85
_ROUND = 12
"""ADMM steps between checks of which frames are done."""
_MAX_ROUNDS = 40
_FEW = 8
"""For so few frames, as from a camera, the active-set method is quicker from the start."""
_TOLERANCE = 1e-4
"""Share by which a frame's squared error may exceed the least possible; half that in the error itself."""
_RIDGE = 1e-9
"""On the unit diagonal: makes repeated atoms solvable, and is far below what 8-bit pictures can show."""
_LEE_SEUNG_STEPS = 200


def optimal_weights(
    gram: np.ndarray, products: np.ndarray, energies: np.ndarray, tolerance: float = _TOLERANCE
) -> np.ndarray:
    """The best weights (T, k), by over-relaxed ADMM. `energies` (T,) are the frames' squared lengths.

    A frame is done when its duality gap proves it within `tolerance`. The few that converge slowly are
    finished by an exact active-set method.
    """
    weights = np.zeros(products.shape, np.float32)
    used = gram.diagonal() > 0
    if not used.any():
        return weights
    lengths = np.sqrt(gram.diagonal()[used])
    identity = np.eye(len(lengths))
    G = gram[np.ix_(used, used)] / np.outer(lengths, lengths) + _RIDGE * identity
    b = products[:, used] / lengths
    eigenvalues, axes = np.linalg.eigh(G)
    eigenvalues = np.maximum(eigenvalues, _RIDGE)
    rho = 2 * np.exp(np.log(np.maximum(eigenvalues, 1e-6)).mean())
    inverse = (axes / (eigenvalues + rho)) @ axes.T
    whiten = axes / np.sqrt(eigenvalues)

    # One array t carries both ADMM variables: h = max(t, 0), and the multiplier is rho * max(-t, 0).
    step = (_RELAXATION * (rho * inverse - identity / 2)).astype(np.float32)
    keep = np.float32(1 - _RELAXATION / 2)
    offset = (b @ (_RELAXATION * inverse)).astype(np.float32)
    t = offset / np.float32(_RELAXATION)
    solved = np.empty_like(b)
    waiting = np.arange(len(b))
    for round_number in range(_MAX_ROUNDS if len(b) > _FEW else 0):
        for _ in range(_ROUND if round_number else 2 * _ROUND):
            moved = np.abs(t) @ step
            moved += offset
            t *= keep
            t += moved
        h = np.maximum(t, 0).astype(np.float64)
        slope = h @ G - b
        squared_error = energies + np.einsum("ij,ij->i", h, slope - b)
        unexplained = (slope + rho * np.minimum(t, 0)) @ whiten
        gap = np.einsum("ij,ij->i", unexplained, unexplained)
        # The second term lets an atom's own frame finish, whose least error is zero.
        going = gap > tolerance * np.maximum(squared_error, 0) + 1e-9 * energies
        solved[waiting] = h
        waiting, t, offset, b, energies = (rows[going] for rows in (waiting, t, offset, b, energies))
        if not len(waiting):
            break
    else:
        from scipy.optimize import nnls  # takes longer to import than most films take to solve

        root = (axes * np.sqrt(eigenvalues)).T
        solved[waiting] = [nnls(root, target, maxiter=50 * len(G))[0] for target in b @ whiten]
    weights[:, used] = solved / lengths
    return weights


def lee_seung_weights(gram: np.ndarray, products: np.ndarray) -> np.ndarray:
    """Weights (T, k) by the multiplicative update H <- H * W'V / (W'W H), from an even mix."""
    tiny = np.float32(1e-12)  # keeps blank atoms from dividing by zero, and weights from going denormal
    scale = max(gram.max(), 1.0)
    G, b = (gram / scale).astype(np.float32), (np.maximum(products, 0) / scale).astype(np.float32)
    h = np.ones_like(b)
    for _ in range(_LEE_SEUNG_STEPS):
        h *= b / (h @ G + tiny)
        np.maximum(h, tiny, out=h)
    return np.where(h > 1e-7, h, 0)


def as_vectors(pictures: np.ndarray, ink: bool, dtype: type = np.float32) -> np.ndarray:
    """uint8 (T, h, w) as rows (T, n) of light, or of ink, from 0 to 255."""
    rows = pictures.reshape(len(pictures), pictures.shape[1] * pictures.shape[2])
    return (~rows if ink else rows).astype(dtype)


class Fitter:
    """Fits frames to several dictionaries side by side. The film and the camera both use it."""

    def __init__(self, atoms: np.ndarray, sizes: Sequence[int], *, ink: bool, solver: str) -> None:
        """`atoms` is uint8 (K, h, w): the first `sizes[0]` are the first dictionary, and so on."""
        self._ink, self._solver = ink, solver
        W = as_vectors(atoms, ink, np.float64)
        ends = np.cumsum(sizes)
        self._columns = [slice(end - size, end) for size, end in zip(sizes, ends, strict=True)]
        self._grams = [W[columns] @ W[columns].T for columns in self._columns]
        # Atoms of a still film differ by less than float32 keeps of their products with a frame. So the
        # product is taken with their mean, and with each one's difference from it.
        mean = np.round(W.mean(axis=0))
        self._basis = np.vstack([W - mean, mean]).astype(np.float32)

    def fit(self, frames: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For uint8 (T, h, w): the weights (T, K), squared errors (T, dictionaries) and squared lengths (T,)."""
        products = np.empty((len(frames), len(self._basis)))
        energies = np.empty(len(frames))
        for start in range(0, len(frames), 256):  # a block of floats this size stays in the cache
            V = as_vectors(frames[start : start + 256], self._ink)
            products[start : start + 256] = V @ self._basis.T
            energies[start : start + 256] = np.vecdot(V, V)
        products = products[:, :-1] + products[:, -1:]

        weights = np.empty(products.shape, np.float32)
        errors = np.empty((len(frames), len(self._grams)))
        for number, (gram, columns) in enumerate(zip(self._grams, self._columns, strict=True)):
            b = products[:, columns]
            h = (
                lee_seung_weights(gram, b)
                if self._solver == "lee-seung"
                else optimal_weights(gram, b, energies)
            )
            weights[:, columns] = h
            errors[:, number] = energies + np.einsum("ij,ij->i", h, h @ gram - 2 * b)
        return weights, np.maximum(errors, 0), energies
