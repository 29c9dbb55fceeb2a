"""From a camera's frame to the view that visitors see: cropped, shrunk and mirrored."""

from collections.abc import Iterable

import cv2
import numpy as np

from latent_cinema.config.camera import Rectangle
from latent_cinema.maths.pictures import cropped_to_fill, resized

_LONGEST_SIDE = 640


def camera_view(frame: np.ndarray, aspect: float, mirror: bool) -> np.ndarray:
    """The middle of a BGR frame with the shape `aspect` (width over height), as contiguous RGB."""
    view = shrink(cropped_to_fill(frame, aspect), _LONGEST_SIDE)
    return cv2.cvtColor(cv2.flip(view, 1) if mirror else view, cv2.COLOR_BGR2RGB)


def shrink(picture: np.ndarray, longest_side: int) -> np.ndarray:
    """The picture with no side over `longest_side`; itself if it is that small already."""
    height, width = picture.shape[:2]
    scale = min(longest_side / max(height, width), 1)
    return resized(picture, (max(1, round(width * scale)), max(1, round(height * scale))))


def area_mask(rectangles: Iterable[Rectangle], shape: tuple[int, ...]) -> np.ndarray:
    """Bool (height, width): the pixels that any of the rectangles touches."""
    rows, columns = shape[:2]
    mask = np.zeros((rows, columns), bool)
    for x, y, width, height in rectangles:
        left, top = max(0, int(x * columns)), max(0, int(y * rows))
        mask[top : int(np.ceil((y + height) * rows)), left : int(np.ceil((x + width) * columns))] = True
    return mask
