"""Collects what to draw, together with the areas that answer the mouse."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from latent_cinema.config.values import Rect
from latent_cinema.show.scene import Item, block
from latent_cinema.show.text import ACCENT, WHITE, Colour, font, lettering, placed
from latent_cinema.studio.curate.controls import hint_for
from latent_cinema.studio.curate.editor import Action
from latent_cinema.studio.curate.layout import bottom_of, contains, right_of

Point = tuple[int, int]
BLACK, WELL, BUTTON, HOVERED, FAINT = (0, 0, 0), (20, 20, 22), (42, 42, 46), (74, 74, 80), (92, 92, 96)
ALARM = (255, 96, 88)


@dataclass(frozen=True)
class Hit:
    rect: Rect
    action: Action | None
    """What a click does."""
    hint: str = ""


def hit_at(hits: list[Hit], point: Point | None) -> Hit | None:
    """The topmost."""
    return next((hit for hit in reversed(hits) if point and contains(hit.rect, point)), None)


class Canvas:
    def __init__(self, letters: int, pointer: Point | None) -> None:
        self.letters, self.pointer = letters, pointer
        self.items: list[Item] = []
        self.hits: list[Hit] = []

    def area(self, rect: Rect, action: Action | None, hint: str = "") -> bool:
        """Says whether the mouse is over it."""
        self.hits.append(Hit(rect, action, hint))
        return self.pointer is not None and contains(rect, self.pointer)

    def fill(self, rect: Rect, colour: Colour, opacity: float = 1.0) -> None:
        self.items.append(block(rect, colour, opacity))

    def outline(self, rect: Rect, colour: Colour) -> None:
        """Just inside `rect`."""
        line = max(2, self.letters // 8)
        for y in (rect.y, bottom_of(rect) - line):
            self.fill(rect._replace(y=y, height=line), colour)
        for x in (rect.x, right_of(rect) - line):
            self.fill(rect._replace(x=x, width=line), colour)

    def text(
        self, text: str, rect: Rect, colour: Colour = WHITE, across: float = 0, scale: float = 1
    ) -> Rect:
        """One line, shortened to fit, at the share `across` of `rect`. Returns what is left beside it."""
        size = round(scale * self.letters)
        pixels = lettering(_shortened(text, size, rect.width), size, colour)
        self.items.append(placed(pixels, rect.x + across * rect.width, rect.y + rect.height / 2, across, 0.5))
        return _beside(rect, pixels.shape[1] + self.letters // 2, across)

    def button(
        self,
        label: str,
        row: Rect,
        action: Action,
        *,
        across: float = 0,
        enabled: bool = True,
        primary: bool = False,
        hint: str = "",
        as_wide_as: str = "",
    ) -> Rect:
        """At the left end of `row`, or with `across` 1 at the right. Returns what is left of the row."""
        length = text_width(as_wide_as or label, self.letters)
        width = round(length + 1.4 * self.letters) if len(label) > 1 else round(0.85 * row.height)
        rect = row._replace(x=round(row.x + across * (row.width - width)), width=width)
        hovered = self.area(rect, action, hint or hint_for(action.command))
        if primary and enabled:
            ground, colour = WHITE if hovered else ACCENT, BLACK
        else:
            ground, colour = (HOVERED if hovered else BUTTON, WHITE) if enabled else (WELL, FAINT)
        self.fill(rect, ground)
        self.text(label, rect, colour, 0.5)
        return _beside(row, width + self.letters // 4, across)

    def badge(self, kind: str, x: int, y: int, across: float) -> None:
        """A `pin` or a `doubt`, hanging from y."""
        self.items.append(placed(_badge(kind, self.letters + 1), x, y, across))


def _beside(row: Rect, taken: int, across: float) -> Rect:
    return row._replace(x=row.x + (0 if across else taken), width=max(row.width - taken, 0))


@lru_cache(maxsize=64)
def text_width(text: str, size: int) -> int:
    return round(font(size).getlength(text))


@lru_cache(maxsize=256)
def _shortened(text: str, size: int, width: int) -> str:
    text, length = " ".join(text.splitlines())[:400], font(size).getlength
    if length(text) <= width:
        return text
    while text and length(text + "…") > width:
        text = text[:-1]
    return text.rstrip() + "…" if text else ""


@lru_cache(maxsize=4)
def _badge(kind: str, side: int) -> np.ndarray:
    pixels = np.full((96, 96, 3), ACCENT if kind == "pin" else ALARM, np.uint8)
    if kind == "pin":
        cv2.circle(pixels, (58, 38), 20, BLACK, -1)
        cv2.line(pixels, (58, 38), (20, 76), BLACK, 9)
    else:
        cv2.line(pixels, (48, 20), (48, 52), BLACK, 14)
        cv2.circle(pixels, (48, 76), 8, BLACK, -1)
    return cv2.resize(pixels, (side, side), interpolation=cv2.INTER_AREA)
