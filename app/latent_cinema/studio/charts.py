"""Graphs over the film's time, one above another on a sheet, all on the same axis."""

import math

import numpy as np
from PIL import Image, ImageDraw

from latent_cinema.config.values import timecode
from latent_cinema.show.text import DIM, Colour, font

_GROUND = (20, 20, 20)
_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600)
"""Seconds between an axis's labels."""
_MOST_LABELS = 14


class Charts:
    def __init__(
        self, sheet: Image.Image, left: int, width: int, times: np.ndarray, end: float, letters: int
    ) -> None:
        """`times` are the frames' own, and `end` is when the last of them ends."""
        self._sheet, self._draw, self._face = sheet, ImageDraw.Draw(sheet), font(letters)
        self._left, self._width, self._start, self._end = left, width, float(times[0]), end
        columns = np.linspace(self._start, end, width, endpoint=False)
        self._firsts = np.searchsorted(times, columns, "right") - 1
        """The first frame in each column of pixels."""

    def area(
        self, top: int, height: int, values: np.ndarray, most: float, colour: Colour, *, peaks: bool = False
    ) -> None:
        """One value for each frame. Frames that share a column give their mean, or with `peaks` their highest."""
        if peaks:
            columns = np.maximum.reduceat(values, self._firsts)
        else:
            counts = np.maximum(np.diff(self._firsts, append=len(values)), 1)
            columns = np.add.reduceat(values, self._firsts) / counts
        heights = (columns * (height / max(most, 1e-9))).astype(np.float32)
        cover = np.clip(heights - np.arange(height, dtype=np.float32)[::-1, None], 0, 1)
        box = self._left, top, self._left + self._width, top + height
        self._sheet.paste(_GROUND, box)
        self._sheet.paste(colour, box, Image.fromarray((cover * 190).astype(np.uint8)))

    def marks(self, top: int, height: int, times: np.ndarray, colour: Colour) -> None:
        for seconds in times[(times >= self._start) & (times < self._end)]:
            x = self._x(seconds)
            self._draw.rectangle((x, top, x + 1, top + height - 1), colour)

    def axis(self, top: int) -> None:
        step = next((s for s in _STEPS if self._end - self._start <= s * _MOST_LABELS), _STEPS[-1])
        for seconds in range(math.ceil(self._start / step) * step, math.ceil(self._end), step):
            x, label = self._x(seconds), timecode(seconds, 0).removeprefix("0:")
            if x + 3 * self._face.size < self._left + self._width:
                self._draw.line((x, top + 2, x, top + 18), DIM)
                self._draw.text((x + 6, top + 2), label, DIM, self._face)

    def _x(self, seconds: float) -> int:
        return self._left + int((seconds - self._start) / (self._end - self._start) * self._width)
