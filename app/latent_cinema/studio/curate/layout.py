"""Where everything goes: a column for the film over the pool, and one for each reconstruction over its atoms."""

from dataclasses import dataclass, replace
from functools import lru_cache

from latent_cinema.config.values import Rect
from latent_cinema.maths.pictures import Size
from latent_cinema.show.layouts import largest_fit

SMALLEST = (960, 540)
_PICTURE_SHARE = 0.42
"""The most of a column's height that its picture takes."""
_SHARED_TILES = (12, 30)
"""Dictionaries share the largest one's size of tile, between these counts. Beyond, each has its own."""
_POOL_TILES = 24
"""The fewest on a page."""
_RAGGED = 0.88
"""The tiles of a grid narrower than its column count as this share of their size, when grids are compared."""


@dataclass(frozen=True)
class Column:
    whole: Rect
    title: Rect
    picture: Rect
    buttons: Rect
    tiles: tuple[Rect, ...]


@dataclass(frozen=True)
class Layout:
    letters: int
    header: Rect
    film: Column
    dictionaries: tuple[Column, ...]
    pager: Rect
    selection: Rect
    legend: Rect
    timeline: Rect
    hint: Rect


@lru_cache(maxsize=4)
def lay_out(size: Size, aspect: float, places: tuple[int, ...], large: bool = False) -> Layout:
    """`large` gives the pictures the room of the tiles."""
    letters = max(11, round(min(size[1] / 52, size[0] / 92)))
    gutter, row = letters, round(1.9 * letters)
    width = size[0] - 2 * gutter
    header = Rect(gutter, round(0.7 * gutter), width, row)
    hint = Rect(gutter, size[1] - row, width, row)
    strip = Rect(gutter, hint.y - 7 * letters, width, 7 * letters)
    bar = Rect(gutter, strip.y - round(0.7 * gutter) - row, width, row)
    top = bottom_of(header) + gutter // 2
    body = Rect(gutter, top, width, (bottom_of(bar) if large else bar.y - gutter // 2) - top)

    cells = _cells(body, len(places) + 1, 1, gutter)
    pager, selection = split(bar, cells[0].width, gutter)
    if large:
        columns = _large_columns(body, aspect, len(places) + 1, gutter, row)
    else:
        film, *heads = (_head(cell, aspect, row, round(_PICTURE_SHARE * cell.height)) for cell in cells)
        usual = min(max(*places, _SHARED_TILES[0]), _SHARED_TILES[1])
        pager = film.buttons._replace(y=bottom_of(film.buttons) + row // 4)
        film = replace(film, whole=film.whole._replace(height=bottom_of(bar) - top))
        columns = [replace(film, tiles=_tiles(film.whole, pager, aspect, _POOL_TILES, ragged=0))]
        for head, count in zip(heads, places, strict=True):
            tiles = _tiles(head.whole, head.buttons, aspect, max(usual, count))
            columns.append(replace(head, tiles=tiles[:count]))
    legend, timeline = split(strip, 4 * letters, 0)
    return Layout(letters, header, columns[0], tuple(columns[1:]), pager, selection, legend, timeline, hint)


def bottom_of(rect: Rect) -> int:
    return rect.y + rect.height


def right_of(rect: Rect) -> int:
    return rect.x + rect.width


def contains(rect: Rect, point: tuple[int, int]) -> bool:
    return rect.x <= point[0] < right_of(rect) and rect.y <= point[1] < bottom_of(rect)


def split(rect: Rect, width: int, gap: int) -> tuple[Rect, Rect]:
    """A left part this wide, and the rest."""
    return rect._replace(width=width), rect._replace(x=rect.x + width + gap, width=rect.width - width - gap)


def _cells(area: Rect, across: int, down: int, gap: int) -> list[Rect]:
    """Of one size, from edge to edge."""
    pitch = (area.width + gap) / across, (area.height + gap) / down
    return [
        Rect(
            area.x + round(x * pitch[0]), area.y + round(y * pitch[1]), *(max(int(p - gap), 1) for p in pitch)
        )
        for y in range(down)
        for x in range(across)
    ]


def _head(cell: Rect, aspect: float, row: int, tallest: int) -> Column:
    fitted = largest_fit(aspect, (cell.width, max(tallest, 1)))
    picture = fitted._replace(x=cell.x + fitted.x, y=cell.y + row)
    buttons = Rect(cell.x, bottom_of(picture) + row // 4, cell.width, row)
    return Column(cell, cell._replace(height=row), picture, buttons, ())


def _tiles(column: Rect, under: Rect, aspect: float, count: int, ragged: float = _RAGGED) -> tuple[Rect, ...]:
    """The grid of the largest tiles that has at least `count`, in the part of `column` below the row `under`."""
    gap, top = max(2, under.height // 10), bottom_of(under) + under.height // 4
    room = column.width + gap, bottom_of(column) - top + gap

    def tile_width(across: int) -> float:
        return min(room[0] / across - gap, (room[1] // -(-count // across) - gap) * aspect)

    def worth(across: int) -> float:
        return tile_width(across) * (1 if across * (tile_width(across) + gap) > room[0] - 1 else ragged)

    across = max(range(1, count + 1), key=worth)
    width, height = max(int(tile_width(across)), 1), max(int(tile_width(across) / aspect), 1)
    down = max(room[1] // (height + gap), -(-count // across))
    spare = room[0] - across * (width + gap)
    inset = spare // 2 if spare > across * gap else 0  # a little goes into the gaps, to keep the sides flush
    pitch = width + gap + (spare - 2 * inset) / max(across - 1, 1)
    return tuple(
        Rect(column.x + inset + round(x * pitch), top + y * (height + gap), width, height)
        for y in range(down)
        for x in range(across)
    )


def _large_columns(body: Rect, aspect: float, count: int, gutter: int, row: int) -> list[Column]:
    trim = 2 * row + row // 4

    def picture_width(across: int) -> float:
        cell = _cells(body, across, -(-count // across), gutter)[0]
        return min(cell.width, (cell.height - trim) * aspect)

    across = max(range(1, count + 1), key=picture_width)
    down, width = (
        -(-count // across),
        max(int(picture_width(across)), min(7 * row, body.width // across - gutter)),
    )
    height = round(picture_width(across) / aspect) + trim
    used = across * (width + gutter) - gutter, down * (height + gutter) - gutter
    area = Rect(body.x + (body.width - used[0]) // 2, body.y + (body.height - used[1]) // 2, *used)
    return [_head(cell, aspect, row, height - trim) for cell in _cells(area, across, down, gutter)[:count]]
