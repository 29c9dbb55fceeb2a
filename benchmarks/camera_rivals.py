"""What the camera benchmarks share: the methods compared, each a function from frames to masks."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from latent_cinema.config.camera import CameraSettings
from latent_cinema.live.separate import mattes, upright_frames
from latent_cinema.media.decoder import Decoder

Frames = Iterable[tuple[float, np.ndarray]]
"""Seconds, and a uint8 RGB picture."""

_CLEAN_UP = 5


def ours(frames: Frames, **settings: str) -> Iterator[np.ndarray]:
    for _, matte in mattes(frames, CameraSettings.model_validate(settings)):
        yield matte


def opencv(create: Callable[[], cv2.BackgroundSubtractor], frames: Frames) -> Iterator[np.ndarray]:
    """With OpenCV's defaults, shadows counted as background, then a median filter and a closing."""
    cv2.setRNGSeed(0)
    subtractor = create()
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (_CLEAN_UP, _CLEAN_UP))
    for _, picture in frames:
        _, mask = cv2.threshold(subtractor.apply(picture), 200, 255, cv2.THRESH_BINARY)
        yield cv2.morphologyEx(cv2.medianBlur(mask, _CLEAN_UP), cv2.MORPH_CLOSE, disc)


METHODS: dict[str, Callable[[Frames], Iterator[np.ndarray]]] = {
    "MOG2": partial(opencv, cv2.createBackgroundSubtractorMOG2),
    "KNN": partial(opencv, cv2.createBackgroundSubtractorKNN),
    "Ours, plain projection": partial(ours, projection="plain"),
    "Ours": ours,
}


def read(video: Path) -> Iterator[tuple[float, np.ndarray]]:
    with Decoder(video, threads=1) as decoder:
        yield from upright_frames(decoder)


def print_table(title: str, header: list[str], rows: Iterable[list[str]]) -> None:
    """Markdown, each row as soon as it is measured."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
