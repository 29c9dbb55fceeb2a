"""F-measure of the camera's model beside MOG2 and KNN.

FOOTAGE holds a folder for each sequence, with input.mp4 and, frame for frame, truth.mkv: 255 foreground,
0 background, 128 not scored.
"""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np

from camera_rivals import METHODS, print_table, read
from latent_cinema.live.threads import use_one_core

Pair = tuple[np.ndarray, np.ndarray]
Variant = Callable[[np.ndarray, np.ndarray, float, np.random.Generator], Pair]
"""Alters a picture and its truth, given the time."""


def shaken(picture: np.ndarray, truth: np.ndarray, seconds: float, random: np.random.Generator) -> Pair:
    """Moved by up to 1% of the width each way, anew in each frame."""
    size = picture.shape[1::-1]
    shift = np.column_stack([np.eye(2), random.uniform(-0.01, 0.01, 2) * size[0]])
    return (
        cv2.warpAffine(picture, shift, size, borderMode=cv2.BORDER_REFLECT),
        cv2.warpAffine(truth, shift, size, flags=cv2.INTER_NEAREST, borderValue=128),
    )


def noisy(picture: np.ndarray, truth: np.ndarray, seconds: float, random: np.random.Generator) -> Pair:
    """With Gaussian noise of 5 grey levels."""
    return (picture + 5 * random.standard_normal(picture.shape, np.float32)).clip(0, 255).astype(
        np.uint8
    ), truth


def exposure(picture: np.ndarray, truth: np.ndarray, seconds: float, random: np.random.Generator) -> Pair:
    """With the gain jumping every 7 seconds between 1, 1.4 and 0.7."""
    return cv2.convertScaleAbs(picture, alpha=(1, 1.4, 0.7)[int(seconds / 7) % 3]), truth


VARIANTS: dict[str, Variant] = {
    "original": lambda picture, truth, *_: (picture, truth),
    "mirrored": lambda picture, truth, *_: (cv2.flip(picture, 1), cv2.flip(truth, 1)),
    "grey": lambda picture, truth, *_: (cv2.merge([cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)] * 3), truth),
    "noisy": noisy,
    "shaken": shaken,
    "exposure": exposure,
}


def f_measures(sequence: Path, variant: Variant, methods: list[str]) -> list[float]:
    """2 TP / (2 TP + FP + FN) over all the scored pixels, for each method."""
    random = np.random.default_rng(0)
    frames, truths = [], []
    for (seconds, picture), (_, labels) in zip(
        read(sequence / "input.mp4"), read(sequence / "truth.mkv"), strict=True
    ):
        picture, truth = variant(picture, labels[..., 0].copy(), seconds, random)
        frames.append((seconds, picture))
        truths.append(truth)

    scores = []
    for method in methods:
        hits = errors = 0
        for mask, truth in zip(METHODS[method](frames), truths, strict=True):
            found = mask >= 128
            hits += np.count_nonzero(found & (truth == 255))
            errors += np.count_nonzero(np.where(found, truth == 0, truth == 255))
        scores.append(2 * hits / max(1, 2 * hits + errors))
    return scores


def rows(sequences: list[Path], variant: Variant, methods: list[str]) -> Iterator[list[str]]:
    table = []
    for sequence in sequences:
        table.append(f_measures(sequence, variant, methods))
        yield [sequence.name, *(f"{score:.3f}" for score in table[-1])]
    yield ["**mean**", *(f"**{score:.3f}**" for score in np.mean(table, axis=0))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("footage", type=Path, metavar="FOOTAGE")
    parser.add_argument("--variants", nargs="+", choices=VARIANTS, default=["original", "mirrored"])
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=list(METHODS))
    arguments = parser.parse_args()
    sequences = sorted(path.parent for path in arguments.footage.rglob("truth.mkv"))
    if not sequences:
        parser.error(f"there is no truth.mkv under {arguments.footage}")
    use_one_core()
    for name in arguments.variants:
        print_table(
            f"F-measure, {name}",
            ["Sequence", *arguments.methods],
            rows(sequences, VARIANTS[name], arguments.methods),
        )


if __name__ == "__main__":
    main()
