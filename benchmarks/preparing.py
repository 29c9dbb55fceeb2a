"""`prepare` and its solver, beside their peers."""

import sys
import time
import warnings
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from scipy.linalg import solve_triangular
from scipy.optimize import nnls
from sklearn.decomposition import non_negative_factorization
from sklearn.exceptions import ConvergenceWarning

from harness import COMMAND, Bench, Row, best_of, process
from latent_cinema.maths.draft import correlations
from latent_cinema.maths.envelope import evenly
from latent_cinema.maths.weights import Fitter, as_vectors, optimal_weights
from latent_cinema.media.frame import grey
from latent_cinema.media.reader import FrameReader

DECODE = """
import av, sys
with av.open(sys.argv[1]) as film:
    film.streams.video[0].thread_type = "AUTO"
    for frame in film.decode(video=0):
        pass
"""
warnings.simplefilter("ignore", ConvergenceWarning)


def _against_decoding(bench: Bench, name: str, film: Path, limit: float | None, tries: int) -> Row:
    pairs = [(process(sys.executable, "-c", DECODE, film), bench.cold_prepare(film)) for _ in range(tries)]
    decode, ours = (min(usages).seconds for usages in zip(*pairs, strict=True))
    measured = f"{ours:.1f} s against {decode:.1f} s: {ours / decode:.2f}x"
    target = (f"at most {limit}x", ours / decode <= limit) if limit else ()
    return Row(f"Cold `prepare` of {name}, against PyAV only decoding", measured, *target)


def decoding(bench: Bench) -> Iterator[Row]:
    yield _against_decoding(bench, bench.film.name, bench.film, 2.5, 3)
    yield _against_decoding(bench, "8 minutes of 1080p", bench.hd, 1.6, 1)
    yield _against_decoding(bench, bench.films[0].name, bench.films[0], None, 3)


def feature(bench: Bench) -> Iterator[Row]:
    yield _against_decoding(bench, "90 minutes of 1080p", bench.looped(bench.hd, 90), 1.3, 1)


def scaling(bench: Bench) -> Iterator[Row]:
    long = bench.looped(bench.film, 100)
    ten, hundred = bench.cold_prepare(bench.looped(bench.film, 10)), bench.cold_prepare(long)
    ratio = hundred.seconds / ten.seconds
    yield Row(
        "100 minutes of film, against 10",
        f"{hundred.seconds:.0f} s against {ten.seconds:.1f} s: {ratio:.1f}x",
        "at most 11x",
        ratio <= 11,
    )
    yield Row(
        "Its peak memory",
        f"{hundred.megabytes:.0f} MB against {ten.megabytes:.0f} MB",
        "under 1 GB",
        hundred.megabytes < 1000,
    )
    again = process(
        *COMMAND, "prepare", *bench.piece(long), "--set", f"seed={time.time_ns() % 1000 + 1}"
    ).seconds
    ratio = hundred.seconds / again
    yield Row(
        "New dictionaries for it (another seed), against its cold `prepare`",
        f"{again:.1f} s: {ratio:.1f}x faster",
        "10x",
        ratio >= 10,
    )


def sklearn(bench: Bench) -> Iterator[Row]:
    ours, score, excerpt = bench.cold_prepare(bench.film).seconds, bench.score(bench.film), 240
    atoms = as_vectors(score.atoms, False) / 255

    def plain_script(solver: str) -> None:
        capture = cv2.VideoCapture(str(bench.film))
        capture.set(cv2.CAP_PROP_POS_FRAMES, len(score.times) // 3)
        frames = np.array([cv2.cvtColor(capture.read()[1], cv2.COLOR_BGR2GRAY) for _ in range(excerpt)])
        for columns in score.columns:
            non_negative_factorization(
                as_vectors(frames, False) / 255, H=atoms[columns], update_H=False, solver=solver
            )

    theirs = min(best_of(1, lambda solver=solver: plain_script(solver)) for solver in ("cd", "mu"))
    theirs *= len(score.times) / excerpt
    work = f"`prepare`, against OpenCV and scikit-learn's NMF at full size ({excerpt} frames, scaled up)"
    yield Row(
        work, f"{ours:.1f} s against {theirs:.0f} s: {theirs / ours:.0f}x faster", "30x", theirs / ours >= 30
    )


def _thumbnails(bench: Bench, film: Path, shape: tuple[int, ...]) -> np.ndarray:
    (path,) = (bench.folder / f"{film.stem}.score").glob("cache/*/thumbnails.u8")
    return np.memmap(path, np.uint8, "r").reshape(-1, *shape)


def _exact(gram: np.ndarray, products: np.ndarray) -> np.ndarray:
    root = np.linalg.cholesky(gram + 1e-9 * np.diag(gram.diagonal()))
    upper = np.ascontiguousarray(root.T)
    return np.array([nnls(upper, target)[0] for target in solve_triangular(root, products.T, lower=True).T])


def _error(weights: np.ndarray, gram: np.ndarray, products: np.ndarray, energy: float) -> float:
    return float(np.sqrt(1 + (weights * (weights @ gram - 2 * products)).sum() / energy))


def weights(bench: Bench) -> Iterator[Row]:
    score = bench.score(bench.film)
    frames = _thumbnails(bench, bench.film, score.thumbnails.shape[1:])
    V, W = (
        as_vectors(pictures, False, float)
        for pictures in (evenly(frames, 1024), score.thumbnails[score.columns[0]])
    )
    gram, products, energies = W @ W.T, V @ W.T, np.vecdot(V, V)
    errors = (
        _error(h, gram, products, energies.sum())
        for h in (optimal_weights(gram, products, energies), _exact(gram, products))
    )
    excess = 100 * (next(errors) / next(errors) - 1)
    yield Row("Weights: error above the least", f"{excess:.4f}%", "0.01%", excess <= 0.01)
    ours = best_of(9, lambda: optimal_weights(gram, products, energies))
    V32, W32 = V.astype(np.float32) / 255, W.astype(np.float32) / 255
    peers = {
        "scipy's `nnls` on the reduced problem": (lambda: _exact(gram, products), 5),
        "scikit-learn's update": (
            lambda: non_negative_factorization(V32, H=W32, update_H=False, solver="mu"),
            50,
        ),
    }
    for name, (job, target) in peers.items():
        theirs = best_of(3, job)
        each = 1e6 / len(V)
        measured = f"{ours * each:.1f} against {theirs * each:.0f} µs a frame: {theirs / ours:.1f}x faster"
        yield Row(f"Weights, against {name}", measured, f"{target}x", theirs / ours >= target)


def quality(bench: Bench) -> Iterator[Row]:
    for film in bench.films:
        score = bench.score(film)
        frames = _thumbnails(bench, film, score.thumbnails.shape[1:])
        spaced = evenly(np.arange(len(frames)), len(score.atoms)).reshape(-1, len(score.sizes)).T.ravel()
        _, errors, energies = Fitter(frames[spaced], score.sizes, ink=False, solver="optimal").fit(frames)
        ours, even = score.error.mean(), np.sqrt(errors.sum(axis=0) / energies.sum()).mean()
        alike = np.triu(correlations(as_vectors(score.atoms, False)), 1).max()
        measured = f"{ours:.3f} against {even:.3f}; atoms correlate at most {alike:.2f}"
        target = ("no higher", ours <= even) if score.duration > 30 else ()
        yield Row(f"Error on {film.name}, against evenly spaced frames", measured, *target)

        rows = evenly(np.arange(len(frames)), 100)
        with FrameReader(film, score.timeline) as reader:
            V = np.array(
                [grey(reader.read(row), score.geometry, score.geometry.size).ravel() for row in rows], float
            )
        excess = 0.0
        for columns in score.columns:
            W = as_vectors(score.atoms[columns], False, float)
            problem = W @ W.T, V @ W.T, np.vdot(V, V)
            stored, best = (
                _error(score.weights[rows, columns], *problem),
                _error(_exact(*problem[:2]), *problem),
            )
            excess = max(excess, 100 * (stored / best - 1))
        yield Row(
            "Its stored weights' error above `nnls` at full size (100 frames)",
            f"{excess:.2f}%",
            "0.5%",
            excess <= 0.5,
        )
