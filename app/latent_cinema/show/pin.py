"""The corner pin: a projector's perspective correction and flip, as a homography."""

import cv2
import numpy as np

from latent_cinema.config.calibration import SQUARE, Projector
from latent_cinema.maths.pictures import Size


def corner_pin(projector: Projector, size: Size) -> np.ndarray:
    """(3, 3), from a point of the channel's picture to where it is drawn, both in pixels."""
    corners = np.array(projector.corners)
    if projector.flip:
        corners[:, 0] = 1 - corners[:, 0]
    square, pinned = (np.multiply(quad, size).astype(np.float32) for quad in (SQUARE, corners))
    return cv2.getPerspectiveTransform(square, pinned)


def unpinned(projector: Projector, size: Size, point: tuple[int, int]) -> tuple[int, int]:
    """The point of the picture that is drawn at `point`."""
    x, y, w = np.linalg.solve(corner_pin(projector, size), (*point, 1))
    return round(x / w), round(y / w)
