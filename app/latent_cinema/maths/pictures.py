"""Scaling, cropping and recognising pictures."""

import cv2
import numpy as np

Size = tuple[int, int]
"""Width and height in pixels."""


def resized(picture: np.ndarray, size: Size, *, most_halvings: int = 8) -> np.ndarray:
    """Scale to `size`: bilinear to a power of two times it, then halved.

    That filters nearly as well as OpenCV's area filter at a fifth of the cost. `most_halvings` trades
    filtering for speed.
    """
    height, width = picture.shape[:2]
    if (width, height) == size:
        return picture
    ratio = max(width / size[0], height / size[1])
    # Up to 1.5 times, and at exactly 2, the bilinear filter skips no pixel.
    halvings = min(max(0, int(np.ceil(np.log2(ratio / 1.5)))), most_halvings)
    for remaining in range(halvings, -1, -1):
        step = (size[0] << remaining, size[1] << remaining)
        if step != picture.shape[1::-1]:
            picture = cv2.resize(picture, step, interpolation=cv2.INTER_LINEAR)
    return picture


def cropped_to_fill(picture: np.ndarray, aspect: float) -> np.ndarray:
    """The largest middle part of `picture` whose width over height is `aspect`."""
    height, width = picture.shape[:2]
    keep_width, keep_height = min(width, round(height * aspect)) or 1, min(height, round(width / aspect)) or 1
    x, y = (width - keep_width) // 2, (height - keep_height) // 2
    return picture[y : y + keep_height, x : x + keep_width]


def picture_hash(picture: np.ndarray) -> str:
    """A 6 x 4 miniature in hex, which a re-encode or a change of size barely moves."""
    return cv2.resize(picture, (6, 4), interpolation=cv2.INTER_AREA).tobytes().hex()


def hash_distance(first: str, second: str) -> float:
    """The largest difference between two miniatures in grey levels, an overall shift counting a third."""
    a, b = (np.frombuffer(bytes.fromhex(text), np.uint8).astype(float) for text in (first, second))
    shift = np.mean(a - b)
    return float(max(np.abs(a - b - shift).max(), abs(shift) / 3))
