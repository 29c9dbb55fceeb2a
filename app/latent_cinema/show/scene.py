"""What to draw, as plain data. The window, the exports and the tests all draw a Scene.

Arrays in a Scene are never changed afterwards: the renderer knows them by identity, and uploads each once.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from latent_cinema.config.calibration import Projector
from latent_cinema.config.values import Rect
from latent_cinema.maths.pictures import Size, resized


class AtomSet:
    """The pictures of one dictionary: uint8 (height, width) each, all of one size."""

    def __init__(self, pictures: Sequence[np.ndarray] | np.ndarray, *, ink: bool) -> None:
        self.ink = ink
        self.size: Size = (pictures[0].shape[1], pictures[0].shape[0])
        self._halvings = [[picture] for picture in pictures]

    def __len__(self) -> int:
        return len(self._halvings)

    def picture(self, index: int, size: Size) -> np.ndarray:
        """One atom, scaled. Its halvings are kept, so that the next layout is quick."""
        levels = self._halvings[index]
        while levels[-1].shape[1] >= 2 * size[0] and levels[-1].shape[0] >= 2:
            levels.append(resized(levels[-1], (levels[-1].shape[1] // 2, levels[-1].shape[0] // 2)))
        return resized(next((p for p in reversed(levels) if p.shape[1] >= size[0]), levels[0]), size)

    @cached_property
    def means(self) -> np.ndarray:
        """Each atom's mean light, or ink, from 0 to 1."""
        light = np.array([levels[0][::7, ::7].mean() / 255 for levels in self._halvings])
        return 1 - light if self.ink else light


@dataclass(frozen=True, eq=False)
class Picture:
    rect: Rect
    pixels: np.ndarray = field(repr=False)
    """uint8 (h, w) grey, (h, w, 3) RGB or (h, w, 4) RGB with opacity; stretched to `rect`."""
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Mix:
    """A reconstruction: the atoms, weighted and summed."""

    rect: Rect
    atoms: AtomSet
    weights: np.ndarray
    contrast: float = 1.0


@dataclass(frozen=True, eq=False)
class Tiles:
    """Each atom in its own rectangle, all of one size."""

    rects: Sequence[Rect]
    atoms: AtomSet
    glow: np.ndarray
    """From 0 to 1, for each atom."""


Item = Picture | Mix | Tiles


@dataclass(frozen=True, eq=False)
class Channel:
    """One projector's part of the window. Its items are placed from its own top left, and drawn in order."""

    rect: Rect
    items: Sequence[Item]
    projector: Projector = field(default_factory=Projector)


@dataclass(frozen=True, eq=False)
class Scene:
    size: Size
    channels: Sequence[Channel]

    @classmethod
    def plain(cls, size: Size, items: Sequence[Item]) -> "Scene":
        return cls(size, [Channel(Rect(0, 0, *size), items)])


_SWATCHES: dict[tuple[int, int, int], np.ndarray] = {}


def block(rect: Rect, colour: tuple[int, int, int], opacity: float = 1.0) -> Picture:
    """A rectangle of one colour, from a fixed palette."""
    return Picture(rect, _SWATCHES.setdefault(colour, np.array([[colour]], np.uint8)), opacity)
