"""The entropic envelope: how much each frame's contours differ from those just before it."""

import cv2
import numpy as np

CELL = 8
"""Side of a pooling cell, in thumbnail pixels."""
# Added to each cell's share of contour pixels. It keeps the divergence finite where a cell was empty,
# and stops a few specks in a blank frame from counting as a new picture.
_SMOOTHING = 0.02


def _gradient(frames: np.ndarray) -> np.ndarray:
    """Sobel magnitude (1-norm, over 4) of uint8 (T, h, w), in one call on the frames stacked as one picture."""
    tall = frames.reshape(-1, frames.shape[2])
    dx, dy = cv2.spatialGradient(tall)
    magnitude = cv2.add(cv2.convertScaleAbs(dx, alpha=0.25), cv2.convertScaleAbs(dy, alpha=0.25))
    magnitude = magnitude.reshape(frames.shape)
    magnitude[:, (0, -1)] = 0  # these rows saw the neighbouring frame
    return magnitude


def contour_threshold(sample: np.ndarray) -> int:
    """The gradient that a fifth of the film's pixels exceed, so that a flat print has contours too."""
    return max(4, int(np.percentile(_gradient(sample)[:, ::2, ::2], 80)))


def contour_histograms(frames: np.ndarray, threshold: int) -> np.ndarray:
    """Where the contours of uint8 (T, h, w) lie: (T, cells), each row summing to 1. CELL divides h and w."""
    count, height, width = frames.shape
    _, contours = cv2.threshold(_gradient(frames).reshape(-1, width), threshold, 255, cv2.THRESH_BINARY)
    for _ in range(CELL.bit_length() - 1):
        contours = cv2.resize(contours, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    shares = contours.reshape(count, height * width // CELL**2) / np.float32(255) + _SMOOTHING
    return shares / shares.sum(axis=1, keepdims=True)


def novelty(histograms: np.ndarray, memory: int) -> np.ndarray:
    """KL divergence (T,) of each row from the mean of up to `memory` rows before it; 0 for the first."""
    sums = np.cumsum(histograms, axis=0, dtype=np.float64)
    recent = sums[:-1].copy()
    recent[memory:] -= sums[: max(len(recent) - memory, 0)]
    recent /= np.minimum(np.arange(1, len(histograms)), memory)[:, None]
    divergence = (histograms[1:] * np.log(histograms[1:] / recent)).sum(axis=1)
    return np.concatenate([[0.0], np.maximum(divergence, 0)]).astype(np.float32)


def evenly(items: np.ndarray, count: int) -> np.ndarray:
    """At most `count` of `items`, from the middles of equal parts."""
    count = min(count, len(items))
    return items[((np.arange(count) + 0.5) * len(items) / max(count, 1)).astype(int)]


def candidates(envelope: np.ndarray, allowed: np.ndarray, reach: int, least: int, most: int) -> np.ndarray:
    """Sorted frames that are `allowed` (T,) and highest within `reach` frames to either side.

    Only the `most` highest are kept. Fewer than `least` are topped up with evenly spaced frames.
    """
    highest = cv2.dilate(envelope[None], np.ones((1, 2 * reach + 1), np.uint8))[0]
    is_peak = allowed & (envelope == highest) & (np.diff(envelope, prepend=np.inf) > 0)
    peaks = np.flatnonzero(is_peak)
    peaks = peaks[np.argsort(-envelope[peaks], kind="stable")[:most]]
    return np.union1d(peaks, evenly(np.flatnonzero(allowed & ~is_peak), max(least - len(peaks), 0)))
