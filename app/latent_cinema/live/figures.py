"""Join pixels into figures, and tell those that are there from those that have gone."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from latent_cinema.live.evidence import Residual
from latent_cinema.live.planes import contrast_floor, median, quantile, square

# Scores are capped before they are smoothed, so that a pixel needs its neighbours' support.
_SCORE_CAP = 2.5
_SMOOTHING = 1.0
# Taken off the threshold of 1 where there was a figure in the last frame.
_STICKINESS = 0.3
_CLOSING = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
_SURE_SCORE, _SURE_SHARE = 1.6, 0.05
_SHORTEST_OUTLINE = 6
# Bounds the time of a frame that is all specks. The longest outlines are taken.
_MOST_FIGURES = 40
# A hole is filled unless it is this large a share of its figure and plainly shows the room.
_SMALL_HOLE = 0.02
_PLAIN_HOLE = 0.45

_OUTLINE_POINTS = 48
_PATCH = np.arange(-3, 4)
_STEP_RATIO, _STEP_FLOOR = 1.5, 0.7
# Shares of an outline along which the frame has an edge that the background lacks.
_FEW_NEW_EDGES, _NO_NEW_EDGES = 0.12, 0.05
_LOST_PER_NEW = 1.7
# A speck that loses edges at this rate to those it gains is the room's own texture, stirring.
_STIRRED = 0.33
_DOUBT_SECONDS = 1.0
ESTABLISHED_SECONDS = 0.5
# Pixels. A small figure may step clear of where it was, and is still the same figure.
_STRIDE = 3
# Where flicker is common, a figure under this share of the view is not shown until it is established.
_SPECK = 0.004


@dataclass(frozen=True, repr=False)
class Figures:
    """Bool masks, (height, width)."""

    visitors: np.ndarray
    established: np.ndarray
    """The figures that have lasted."""
    newcomers: np.ndarray
    """The others, which may yet prove to be flicker."""
    ghosts: np.ndarray
    """Where it is the background that is wrong: someone who was learnt has left, or the light has moved."""


class FigureTracker:
    """Remembers at each pixel how long its figure has been followed, and how long it has been doubted."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self._followed = np.zeros(shape, np.float32)
        self._doubted = np.zeros(shape, np.float32)

    def find(self, score: np.ndarray, residual: Residual, restless: np.ndarray, elapsed: float) -> Figures:
        """The figures of a frame, `elapsed` seconds after the last.

        `score` has its threshold at 1, and `restless` is the bool mask of where flicker is common.
        """
        score = cv2.GaussianBlur(score.clip(0, _SCORE_CAP), (5, 5), _SMOOTHING)
        passed = (score > 1) | ((score > 1 - _STICKINESS) & (self._followed > 0))
        found = cv2.morphologyEx(passed.view(np.uint8), cv2.MORPH_CLOSE, _CLOSING)

        nearby_ages = cv2.dilate(self._followed, square(2 * _STRIDE + 1))
        followed, doubted = np.zeros((2, *score.shape), np.float32)
        visitors, ghosts = np.zeros((2, *score.shape), bool)
        for box, inside, outline in _regions(found, residual):
            area = np.count_nonzero(inside)
            if np.count_nonzero(score[box][inside] > _SURE_SCORE) < _SURE_SHARE * area:
                continue
            new, lost = _edge_changes(outline, found, residual)
            if new < _FEW_NEW_EDGES or lost > _LOST_PER_NEW * new:
                doubted[box][inside] = doubt = self._doubted[box][inside] + elapsed
                if median(doubt) > _DOUBT_SECONDS:
                    ghosts[box] |= inside
                    continue
            if new < _NO_NEW_EDGES:
                continue
            # A figure is as old as the one that it overlaps by three tenths or more.
            age = quantile(nearby_ages[box][inside], 0.7) + elapsed
            speck = area < _SPECK * score.size
            if speck and lost > _STIRRED * new:
                age = elapsed
            followed[box][inside] = min(age, 2 * ESTABLISHED_SECONDS)
            if age > ESTABLISHED_SECONDS or not speck or not restless[box].any():
                visitors[box] |= inside
        self._followed, self._doubted = followed, doubted
        established = followed > ESTABLISHED_SECONDS
        return Figures(visitors, established, (followed > 0) & ~established, ghosts)


def _regions(
    found: np.ndarray, residual: Residual
) -> Iterator[tuple[tuple[slice, slice], np.ndarray, np.ndarray]]:
    """Each connected region's bounding box, its bool mask in that box, and its outline (n, 2) of x, y."""
    contours, hierarchy = cv2.findContours(found, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    if not contours:
        return
    parents = hierarchy[0, :, 3]
    outer = [
        index for index in np.flatnonzero(parents < 0).tolist() if len(contours[index]) >= _SHORTEST_OUTLINE
    ]
    for index in sorted(outer, key=lambda index: -len(contours[index]))[:_MOST_FIGURES]:
        x, y, width, height = cv2.boundingRect(contours[index])
        box = np.s_[y : y + height, x : x + width]
        inside = _filled(contours[index], box)
        outline = [contours[index]]
        small = _SMALL_HOLE * np.count_nonzero(inside)
        for rim in (contours[child] for child in np.flatnonzero(parents == index).tolist()):
            if cv2.contourArea(rim) > small:
                hole = _filled(rim, box) & (found[box] == 0)
                contrast = residual.size[box][hole] / contrast_floor(residual.expected[box][hole])
                if np.minimum(contrast, 1).sum() < _PLAIN_HOLE * len(contrast):
                    inside &= ~hole
                    outline.append(rim)
        yield box, inside, np.concatenate(outline).reshape(-1, 2)


def _filled(contour: np.ndarray, box: tuple[slice, slice]) -> np.ndarray:
    rows, columns = box
    mask = np.zeros((rows.stop - rows.start, columns.stop - columns.start), np.uint8)
    return cv2.drawContours(mask, [contour], 0, 1, cv2.FILLED, offset=(-columns.start, -rows.start)).view(
        bool
    )


def _edge_changes(outline: np.ndarray, found: np.ndarray, residual: Residual) -> tuple[float, float]:
    """The shares of an outline where only the frame has an edge, and where only the background has one.

    Something that has come brings its edge with it, something that has gone leaves its edge in the
    background, and a patch of light has neither.
    """
    height, width = found.shape
    x, y = outline.T
    outline = outline[(x > 0) & (y > 0) & (x < width - 1) & (y < height - 1)]
    if not len(outline):
        return 1.0, 0.0
    x, y = outline[:: 1 + len(outline) // _OUTLINE_POINTS].T
    rows, columns = (y[:, None] + _PATCH).clip(0, height - 1), (x[:, None] + _PATCH).clip(0, width - 1)
    patches = (rows[:, :, None] * width + columns[:, None, :]).reshape(len(x), -1)

    size = residual.size.take(patches)
    within = (found.take(patches) > 0) & (size > 0.4 * size.max(axis=1, keepdims=True))
    count = within.sum(axis=1, keepdims=True)
    # The mean within less the mean without, as one weighted sum. It is zero if either side is empty.
    weights = (within * _PATCH.size**2 - count) / np.maximum(count * (_PATCH.size**2 - count), 1)
    seen, expected = (
        np.sqrt(
            np.square((planes.reshape(3, -1).take(patches, axis=1) * weights).sum(axis=2)).sum(axis=0) / 3
        )
        for planes in (residual.frame, residual.background)
    )
    floor = _STEP_FLOOR * contrast_floor(np.minimum(residual.brightness[y, x], residual.expected[y, x]))
    new = np.count_nonzero(seen > _STEP_RATIO * expected + floor)
    lost = np.count_nonzero(expected > _STEP_RATIO * seen + floor)
    return float(new / len(x)), float(lost / len(x))
