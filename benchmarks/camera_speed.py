"""Time of the camera's model beside MOG2, KNN and pyrpca, and Lee and Lee's experiment. One thread each.

FOOTAGE holds office/input.mp4, or else the first input.mp4 under it is used.
"""

import argparse
import os
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np
from pyrpca import rpca_pcp_ialm

from camera_rivals import METHODS, print_table, read
from latent_cinema.live.threads import use_one_core
from latent_cinema.maths.projection import project_robustly
from latent_cinema.maths.rpca import low_rank_basis, principal_component_pursuit

T = TypeVar("T")

WARM_UP, TIMED = 300, 450
ROWS, FIRST_COLUMNS, RANK, SPARSE_SHARE = 100, 300, 5, 0.1
ADDITIONS, ADDED_COLUMNS, WINDOW = 30, 100, 20


def timed(work: Callable[[], T]) -> tuple[T, float]:
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def distance(found: np.ndarray, truth: np.ndarray) -> float:
    return float(np.linalg.norm(found - truth) / np.linalg.norm(truth))


def frame_rows(frames: list[tuple[float, np.ndarray]]) -> Iterator[list[str]]:
    """The methods take turns frame by frame, so that a busy moment of the machine costs them all alike."""
    cores = os.cpu_count() or 1
    entrants = [("MOG2", cores), ("KNN", cores), ("KNN", 1), ("Ours", 1)]
    running = {
        f"{name}, on {threads} of {cores} cores": (METHODS[name](frames), threads)
        for name, threads in entrants
    }

    def one_frame(masks: Iterator[np.ndarray], threads: int) -> float:
        cv2.setNumThreads(threads)
        return timed(masks.__next__)[1]

    seconds = np.array([[one_frame(*entrant) for entrant in running.values()] for _ in frames])
    for name, each in zip(running, 1000 * seconds[-TIMED:].T, strict=True):
        yield [name, *(f"{value:.1f}" for value in (np.median(each), np.percentile(each, 95), each.mean()))]


def batch_rows(frames: list[tuple[float, np.ndarray]]) -> Iterator[list[str]]:
    for size, columns in ((160, 120), 40), ((160, 120), 100):
        chosen = (frames[index][1] for index in np.linspace(0, len(frames) - 1, columns, dtype=int))
        M = np.column_stack([cv2.resize(picture[..., 1], size).ravel() for picture in chosen]) / 255
        (theirs, _), their_time = timed(partial(rpca_pcp_ialm, M, 1 / np.sqrt(len(M)), verbose=False))
        (ours, _), our_time = timed(partial(principal_component_pursuit, M))
        times = f"{their_time:.2f}", f"{our_time:.2f}", f"{their_time / our_time:.1f}x"
        yield [f"{len(M)} x {columns}", *times, f"{distance(ours, theirs):.0e}"]


def paper_rows() -> Iterator[list[str]]:
    """Each method gives the low-rank part of each addition, having seen only what came before and itself."""
    random = np.random.default_rng(0)
    shape = ROWS, FIRST_COLUMNS + ADDITIONS * ADDED_COLUMNS
    L = random.normal(size=(ROWS, RANK)) @ random.normal(size=(RANK, shape[1]))
    M = L + np.where(random.random(shape) < SPARSE_SHARE, random.uniform(-10, 10, shape), 0)
    ends = range(FIRST_COLUMNS + ADDED_COLUMNS, shape[1] + 1, ADDED_COLUMNS)

    def batch(blocks: int) -> list[np.ndarray]:
        windows = (M[:, max(0, end - blocks * ADDED_COLUMNS) : end] for end in ends)
        return [principal_component_pursuit(window)[0][:, -ADDED_COLUMNS:] for window in windows]

    def plain() -> list[np.ndarray]:
        U = np.linalg.svd(principal_component_pursuit(M[:, :FIRST_COLUMNS])[0], full_matrices=False)[0][
            :, :RANK
        ]
        return [U @ (U.T @ M[:, end - ADDED_COLUMNS : end]) for end in ends]

    def robust() -> list[np.ndarray]:
        U = np.linalg.qr(low_rank_basis(M[:, :FIRST_COLUMNS], RANK, ROWS).astype(float))[0]
        return [U @ project_robustly(U, y, U.T @ y, noise=0.01, steps=4) for y in M[:, FIRST_COLUMNS:].T]

    methods = {
        "Full batch": partial(batch, shape[1]),
        f"Moving window of {WINDOW} additions": partial(batch, WINDOW),
        "Plain projection": plain,
        "Robust projection (ours)": robust,
    }
    batch_time = None
    for name, method in methods.items():
        found, seconds = timed(method)
        batch_time = batch_time or seconds
        error = distance(np.column_stack(found), L[:, FIRST_COLUMNS:])
        yield [name, f"{error:.1e}", f"{seconds:.2f}", f"{batch_time / seconds:.1f}x"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("footage", type=Path, metavar="FOOTAGE")
    footage = parser.parse_args().footage
    videos = sorted(footage.rglob("input.mp4"), key=lambda path: (path.parent.name != "office", path))
    if not videos:
        parser.error(f"there is no input.mp4 under {footage}")
    use_one_core()
    # The office's first frames are of an empty room, which would flatter every method.
    recording = list(islice(read(videos[0]), 1050))[-WARM_UP - TIMED :]
    frames = [(seconds, cv2.resize(picture, (640, 480))) for seconds, picture in recording]

    title = f"Milliseconds for a 640x480 frame of {videos[0].parent.name}; our mean includes the refreshes"
    print_table(title, ["Method", "Median", "95th percentile", "Mean"], frame_rows(frames))
    print_table(
        "The batch",
        ["Matrix", "pyrpca, s", "Ours, s", "Faster", "Relative difference in L"],
        batch_rows(frames),
    )
    title = f"Lee and Lee's experiment: {ROWS}x{FIRST_COLUMNS}, then {ADDITIONS} additions of {ADDED_COLUMNS} columns"
    print_table(
        title, ["Method", "Relative error of L", "Seconds, first batch included", "Faster"], paper_rows()
    )


if __name__ == "__main__":
    main()
