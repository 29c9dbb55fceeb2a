"""Packs pictures of one shape into nested rows and columns with flush edges and even gutters.

With fixed gutters, any such block's height is `slope * width + offset`, so it can be fitted to a screen
in closed form.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

Box = tuple[float, float, float, float]
"""x, y, width, height."""


@dataclass(frozen=True)
class Cell:
    """One picture, centred in a place `room` times as tall as itself."""

    name: Hashable
    aspect: float
    room: float = 1.0

    def shape(self) -> tuple[float, float]:
        return self.room / self.aspect, 0.0

    def place(self, x: float, y: float, width: float) -> Iterator[tuple[Hashable, Box]]:
        height = width / self.aspect
        yield self.name, (x, y + height * (self.room - 1) / 2, width, height)


@dataclass(frozen=True)
class Grid:
    """Rows of equal pictures. It is placed as its first picture's box, which the others follow."""

    name: Hashable
    aspect: float
    columns: int
    rows: int
    gutter: float

    def shape(self) -> tuple[float, float]:
        slope = self.rows / (self.columns * self.aspect)
        return slope, self.gutter * (self.rows - 1 - slope * (self.columns - 1))

    def place(self, x: float, y: float, width: float) -> Iterator[tuple[Hashable, Box]]:
        tile = (width - self.gutter * (self.columns - 1)) / self.columns
        yield self.name, (x, y, tile, tile / self.aspect)


class Stack:
    """Blocks side by side, or one above another."""

    def __init__(self, blocks: Sequence["Block"], gutter: float, *, across: bool) -> None:
        self._blocks, self._gutter, self._across = blocks, gutter, across
        self._shapes = [block.shape() for block in blocks]
        self._shape = self._combined()

    def shape(self) -> tuple[float, float]:
        return self._shape

    def _combined(self) -> tuple[float, float]:
        gutters = self._gutter * (len(self._blocks) - 1)
        if not self._across:
            return sum(slope for slope, _ in self._shapes), sum(
                offset for _, offset in self._shapes
            ) + gutters
        slope = 1 / sum(1 / slope for slope, _ in self._shapes)
        return slope, slope * (sum(offset / slope for slope, offset in self._shapes) - gutters)

    def place(self, x: float, y: float, width: float) -> Iterator[tuple[Hashable, Box]]:
        height = _height(self, width)
        for block, (slope, offset) in zip(self._blocks, self._shapes, strict=True):
            if self._across:
                yield from block.place(x, y, (height - offset) / slope)
                x += (height - offset) / slope + self._gutter
            else:
                yield from block.place(x, y, width)
                y += slope * width + offset + self._gutter


Block = Cell | Grid | Stack


def fit(block: Block, size: tuple[int, int], margin: float) -> dict[Hashable, Box]:
    """Each name's box, with the block as large as fits, in the middle."""
    slope, offset = block.shape()
    width = min(size[0] - 2 * margin, (size[1] - 2 * margin - offset) / slope)
    return dict(block.place((size[0] - width) / 2, (size[1] - _height(block, width)) / 2, width))


def _height(block: Block, width: float) -> float:
    slope, offset = block.shape()
    return slope * width + offset
