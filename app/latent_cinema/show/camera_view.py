"""The technician's view of the camera: frame, background, residual and matte, with the areas to ignore."""

from collections.abc import Sequence

from latent_cinema.config.calibration import Area
from latent_cinema.config.values import Rect
from latent_cinema.live.feed import Observation
from latent_cinema.maths.pictures import Size
from latent_cinema.show.arrange import Grid, fit
from latent_cinema.show.panels import BLACK, grown, text_size
from latent_cinema.show.scene import Item, Picture, block
from latent_cinema.show.text import ACCENT, lettering, placed, wrapped

_HINT = "Drag to ignore an area, Backspace to remove the last, R to relearn the room, K to go back."
_SMALLEST_AREA = 0.005
"""A drag with a side shorter than this share of the view was a click."""


def panes(size: Size, aspect: float) -> list[Rect]:
    """Four equal pictures, in whichever grid makes them largest."""
    gutter = text_size(size) // 2
    grids = [Grid(columns, aspect, columns, 4 // columns, gutter) for columns in (1, 2, 4)]
    boxes = {grid.columns: fit(grid, size, 5 * gutter)[grid.name] for grid in grids}
    columns, (x, y, width, height) = max(boxes.items(), key=lambda item: item[1][2])
    corners = [(x + n % columns * (width + gutter), y + n // columns * (height + gutter)) for n in range(4)]
    return [Rect(round(x), round(y), max(round(width), 1), max(round(height), 1)) for x, y in corners]


def camera_view(
    seen: Observation | None, status: str, areas: Sequence[Area], size: Size, aspect: float
) -> list[Item]:
    letters = text_size(size)
    pictures = (seen.picture, seen.background, seen.residual, seen.matte) if seen else (None,) * 4
    names = ("frame", "background", "residual", "matte")
    items: list[Item] = []
    for pane, name, pixels in zip(panes(size, aspect), names, pictures, strict=True):
        items.append(block(grown(pane, 1), (70, 70, 70)))
        items.append(block(pane, BLACK) if pixels is None else Picture(pane, pixels))
        for x, y, width, height in areas:
            box = pane.x + x * pane.width, pane.y + y * pane.height, width * pane.width, height * pane.height
            items.append(block(Rect(*map(round, box)), ACCENT, 0.4))
        items.append(placed(lettering(name, letters, outline=2), pane.x + letters / 2, pane.y + letters / 4))
    for text, y in ((f"Camera: {status}", 0), (_HINT, 1)):
        lines = lettering(wrapped(text, letters, size[0] - 2 * letters), letters, align="centre")
        items.append(placed(lines, size[0] / 2, letters / 2 + y * (size[1] - letters), 0.5, y))
    return items


def dragged_area(start: tuple[int, int], end: tuple[int, int], size: Size, aspect: float) -> Area | None:
    """The area between two points of the channel, on whichever picture the drag began."""
    for pane in panes(size, aspect):
        (x0, y0), (x1, y1) = (
            ((x - pane.x) / pane.width, (y - pane.y) / pane.height) for x, y in (start, end)
        )
        if 0 <= x0 <= 1 and 0 <= y0 <= 1:
            x1, y1 = min(max(x1, 0), 1), min(max(y1, 0), 1)
            width, height = abs(x1 - x0), abs(y1 - y0)
            if min(width, height) >= _SMALLEST_AREA:
                return round(min(x0, x1), 4), round(min(y0, y1), 4), round(width, 4), round(height, 4)
    return None
