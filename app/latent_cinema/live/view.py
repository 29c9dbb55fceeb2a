"""From a camera's frame to the view that visitors see: cropped, shrunk and mirrored."""

from collections.abc import Iterable

import cv2
import numpy as np

from latent_cinema.config.camera import Rectangle

_LONGEST_SIDE = 640


def camera_view(frame: np.ndarray, aspect: float, mirror: bool) -> np.ndarray:
    """The middle of a BGR frame with the shape `aspect` (width over height), as contiguous RGB."""
    height, width = frame.shape[:2]
    kept_width = max(1, min(width, round(height * aspect)))
    kept_height = max(1, min(height, round(width / aspect)))
    left, top = (width - kept_width) // 2, (height - kept_height) // 2
    view = shrink(frame[top : top + kept_height, left : left + kept_width], _LONGEST_SIDE)
    return cv2.cvtColor(cv2.flip(view, 1) if mirror else view, cv2.COLOR_BGR2RGB)


def shrink(picture: np.ndarray, longest_side: int) -> np.ndarray:
    """The picture with no side over `longest_side`; itself if it is that small already."""
    height, width = picture.shape[:2]
    scale = longest_side / max(height, width)
    if scale >= 1:
        return picture
    size = max(1, round(width * scale)), max(1, round(height * scale))
    # Area averaging is several times slower unless it halves, and halving is all that aliasing needs.
    halvings = int(np.log2(1 / scale))
    larger = size[0] << halvings, size[1] << halvings
    if larger != (width, height):
        picture = cv2.resize(picture, larger, interpolation=cv2.INTER_LINEAR)
    for level in reversed(range(halvings)):
        picture = cv2.resize(picture, (size[0] << level, size[1] << level), interpolation=cv2.INTER_AREA)
    return picture


def area_mask(rectangles: Iterable[Rectangle], shape: tuple[int, ...]) -> np.ndarray:
    """Bool (height, width): the pixels that any of the rectangles touches."""
    rows, columns = shape[:2]
    mask = np.zeros((rows, columns), bool)
    for x, y, width, height in rectangles:
        left, top = max(0, int(x * columns)), max(0, int(y * rows))
        mask[top : int(np.ceil((y + height) * rows)), left : int(np.ceil((x + width) * columns))] = True
    return mask
