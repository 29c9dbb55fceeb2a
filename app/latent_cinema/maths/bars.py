"""Tells black bars from a dark picture, given each pixel's brightest value over many frames."""

import numpy as np

_BLACK = 14
"""A line whose brightest values average below this was never lit. Tape noise stays under it."""
_SPECK = 48
"""A bar has next to no pixel above this. A night sky with stars or lamps in it has."""
_STEP = 12
_SOFT_EDGE = 3
"""Lines over which a scaled or compressed bar blends into the picture."""


def could_have_bars(brightest: np.ndarray) -> bool:
    """False once one of each pair of opposite edges has been lit, which further frames cannot undo."""
    return any(_unlit(lines[[0, -1]]).all() for lines in (brightest, brightest.T))


def find_bars(brightest: np.ndarray) -> tuple[int, int]:
    """How many rows of uint8 (h, w) are bar, at the top and at the bottom.

    Bars come as a pair of like size, and end in a straight edge. Darkness in a picture does neither.
    """
    lit = np.flatnonzero(~_unlit(brightest))
    if len(lit) < max(len(brightest) / 5, 4 * _SOFT_EDGE):
        return 0, 0
    top, bottom = int(lit[0]), int(len(brightest) - 1 - lit[-1])
    if min(top, bottom) < 2 or abs(top - bottom) > max(0.025 * len(brightest), 0.3 * max(top, bottom)):
        return 0, 0
    columns = ~_unlit(brightest[lit].T)  # leaves out side bars, where there are both kinds
    rows = brightest[:, columns].astype(int)
    if columns.mean() < 0.3 or not (_ends_straight(rows, top) and _ends_straight(rows[::-1], bottom)):
        return 0, 0
    return top + _blended(rows[top:]), bottom + _blended(rows[::-1][bottom:])


def _unlit(lines: np.ndarray) -> np.ndarray:
    return (lines.mean(axis=1) < _BLACK) & ((lines > _SPECK).mean(axis=1) < 0.005)


def _ends_straight(rows: np.ndarray, edge: int) -> bool:
    inside, outside = rows[edge + _SOFT_EDGE], rows[max(edge - _SOFT_EDGE, 0)]
    return bool((inside - outside > _STEP).mean() > 0.7)


def _blended(rows: np.ndarray) -> int:
    """How many of the first rows are more bar than picture."""
    means = rows[: _SOFT_EDGE + 1].mean(axis=1)
    return int(np.argmax(means >= 0.6 * means[-1]))
