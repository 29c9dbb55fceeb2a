"""The layouts. Each is the best of many arrangements for this screen, this film and these counts."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from latent_cinema.config.settings import Side
from latent_cinema.config.values import Rect
from latent_cinema.maths.pictures import Size
from latent_cinema.show.arrange import Block, Box, Cell, Grid, Stack, fit

View = Literal["single", "study", "reconstruction", "original"] | Side
"""What one channel shows: a whole layout, or one side of the wall."""

_GUTTER = 0.0075
"""Between pictures, as a share of the geometric mean of the screen's sides."""
_TILE_GUTTER = 0.0025
_HOLE_COST = 0.02
"""How much smaller the pictures may be for each empty place that a grid avoids."""


@dataclass(frozen=True)
class Arrangement:
    """Dictionaries are counted from 0."""

    original: Rect | None
    mixes: dict[int, Rect]
    tiles: dict[int, tuple[Rect, ...]]


@lru_cache(maxsize=32)
def arrange(view: View, size: Size, aspect: float, counts: tuple[int, ...], chosen: int) -> Arrangement:
    """`counts` are the dictionaries' sizes, and `chosen` is the one that `study` and `reconstruction` show."""
    everyone = range(len(counts))
    if view in ("original", "reconstruction"):
        whole = largest_fit(aspect, size)
        return Arrangement(whole, {}, {}) if view == "original" else Arrangement(None, {chosen: whole}, {})
    half = (len(counts) + 1) // 2
    shown = {"study": [chosen], "left": everyone[:half], "right": everyone[half:] or everyone}.get(
        view, everyone
    )
    family = {"single": _single, "study": _study, "centre": _centre}.get(view, _side)
    most = max(counts[number] for number in shown)
    scale = math.sqrt(size[0] * size[1])

    options = []
    for columns in [1] if view == "centre" else _column_counts(most):
        for turned in (False, True):
            kit = _Kit(
                aspect, _GUTTER * scale, round(_TILE_GUTTER * scale), columns, -(-most // columns), turned
            )
            holes = 0 if view == "centre" else kit.columns * kit.rows - most
            for block in family(kit, shown):
                boxes = fit(block, size, kit.gutter)
                options.append((_merit(boxes, shown[0]) * (1 - _HOLE_COST) ** holes, kit, boxes))
    _, kit, boxes = max(options, key=lambda option: option[0])
    return Arrangement(
        _whole_pixels(boxes["original"]) if "original" in boxes else None,
        {n: _whole_pixels(boxes["mix", n]) for n in shown if ("mix", n) in boxes},
        {n: _tile_rects(boxes["tiles", n], kit, counts[n], size) for n in shown if ("tiles", n) in boxes},
    )


def largest_fit(aspect: float, size: Size) -> Rect:
    """A picture of this shape, in the middle of `size`."""
    width = min(size[0], size[1] * aspect)
    return _whole_pixels(((size[0] - width) / 2, (size[1] - width / aspect) / 2, width, width / aspect))


@dataclass(frozen=True)
class _Kit:
    """The parts of one arrangement. When it is `turned`, rows become columns."""

    aspect: float
    gutter: float
    tile_gutter: int
    columns: int
    rows: int
    turned: bool

    def original(self, room: float = 1.0) -> Cell:
        return Cell("original", self.aspect, room)

    def mix(self, number: int) -> Cell:
        return Cell(("mix", number), self.aspect)

    def tiles(self, number: int) -> Grid:
        return Grid(("tiles", number), self.aspect, self.columns, self.rows, self.tile_gutter)

    def row(self, *blocks: Block) -> Stack:
        return Stack(blocks, self.gutter, across=not self.turned)

    def column(self, *blocks: Block) -> Stack:
        return Stack(blocks, self.gutter, across=self.turned)


def _single(kit: _Kit, shown: Sequence[int]) -> Iterator[Block]:
    if len(shown) == 1:
        yield from _study(kit, shown)
        return
    if len(shown) == 4:  # the film in the middle, a ghost at each corner of it, and its atoms beyond
        a, b, c, d = (0, 1, 2, 3) if not kit.turned else (0, 2, 1, 3)
        middle = kit.column(kit.row(kit.mix(a), kit.mix(c)), kit.original(), kit.row(kit.mix(b), kit.mix(d)))
        yield kit.row(kit.column(kit.tiles(a), kit.tiles(b)), middle, kit.column(kit.tiles(c), kit.tiles(d)))
    for join in (kit.row, kit.column):
        yield from _round_the_film(kit, [join(kit.mix(n), kit.tiles(n)) for n in shown])


def _centre(kit: _Kit, shown: Sequence[int]) -> Iterator[Block]:
    mixes = [kit.mix(number) for number in shown]
    if len(mixes) == 4 and not kit.turned:  # five on a die: larger ghosts than flush edges allow
        yield kit.row(kit.column(*mixes[:2]), kit.original(room=1.7), kit.column(*mixes[2:]))
    yield from _round_the_film(kit, mixes)


def _round_the_film(kit: _Kit, blocks: Sequence[Block]) -> Iterator[Block]:
    """The film beside, or between, columns of equal blocks."""
    for length in range(1, len(blocks) + 1):
        if len(blocks) % length == 0:
            columns = [kit.column(*blocks[start : start + length]) for start in range(0, len(blocks), length)]
            before = len(columns) // 2 if len(columns) % 2 == 0 else 0
            yield kit.row(*columns[:before], kit.original(), *columns[before:])
            yield kit.column(kit.original(), kit.row(*columns))


def _study(kit: _Kit, shown: Sequence[int]) -> Iterator[Block]:
    pair = kit.column(kit.original(), kit.mix(shown[0]))
    yield kit.row(pair, kit.tiles(shown[0]))
    yield kit.column(pair, kit.tiles(shown[0]))


def _side(kit: _Kit, shown: Sequence[int]) -> Iterator[Block]:
    """The dictionaries stay apart: their gutter is wider than any inside them."""
    grids = [kit.tiles(number) for number in shown]
    yield Stack(grids, 2.5 * kit.gutter, across=kit.turned)


def _column_counts(tiles: int) -> list[int]:
    """Widths of grid that leave no row, and no column, empty."""
    return sorted({-(-tiles // rows) for rows in range(1, tiles + 1)})


def _merit(boxes: dict[Hashable, Box], number: int) -> float:
    """A mean of the widths in which the ghost and its atoms count most, since they are the work."""
    powers: dict[Hashable, float] = {"original": 1.0, ("mix", number): 2.0, ("tiles", number): 2.0}
    terms = [(max(boxes[name][2], 0), power) for name, power in powers.items() if name in boxes]
    return math.prod(width**power for width, power in terms) ** (1 / sum(power for _, power in terms))


def _whole_pixels(box: Box) -> Rect:
    return Rect(round(box[0]), round(box[1]), max(1, round(box[2])), max(1, round(box[3])))


def _tile_rects(first: Box, kit: _Kit, count: int, screen: Size) -> tuple[Rect, ...]:
    """In reading order. Empty places go to the corner nearest the screen's middle, so the outline stays whole."""
    x, y, width, height = first
    across, down = width + kit.tile_gutter, height + kit.tile_gutter
    rows = range(kit.rows)[:: -1 if y + down * kit.rows / 2 > screen[1] * 0.55 else 1]
    columns = range(kit.columns)[:: -1 if x + across * kit.columns / 2 > screen[0] * 0.55 else 1]
    places = [(row, column) for row in rows for column in columns]
    return tuple(
        _whole_pixels((x + column * across, y + row * down, width, height))
        for row, column in sorted(places[:count])
    )
