"""The picture on which a technician squares each projector and matches its greys."""

from functools import lru_cache

import cv2
import numpy as np

from latent_cinema.config.settings import Side
from latent_cinema.config.values import Rect
from latent_cinema.maths.pictures import Size
from latent_cinema.show.keys import BINDINGS
from latent_cinema.show.panels import BLACK, grown, key_list, text_size
from latent_cinema.show.scene import Item, Picture, block
from latent_cinema.show.state import State
from latent_cinema.show.text import ACCENT, WHITE, lettering, placed

_NEAR_BLACK = (0, 2, 4, 6, 8, 12, 16, 20, 24, 32, 40)


def card(side: Side, size: Size, state: State) -> list[Item]:
    width, height = size
    projector, letters, chosen = state.projector(side), text_size(size), side == state.side
    values = f"{width}x{height}   black {projector.black:g}   gamma {projector.gamma:g}"
    title = placed(
        lettering(side, 3 * letters, ACCENT if chosen else WHITE), width / 2, height * 0.2, 0.5, 0.5
    )
    details = placed(lettering(values, letters), width / 2, title.rect.y + title.rect.height, 0.5)
    items: list[Item] = [Picture(Rect(0, 0, *size), _pattern(size))]
    items += [block(grown(line.rect, letters // 4), BLACK) for line in (title, details)] + [title, details]
    if chosen:
        mark = 2 * letters
        x, y = (state.corner in (1, 2)) * (width - mark), (state.corner in (2, 3)) * (height - mark)
        items += [block(Rect(x, y, mark, mark), ACCENT), *key_list(BINDINGS["test_card"], size, 0.78)]
    return items


@lru_cache(maxsize=3)
def _pattern(size: Size) -> np.ndarray:
    """A square grid, a circle, a ramp from black to white, and steps just above black."""
    width, height = size
    picture = np.zeros((height, width), np.uint8)
    pitch, stroke = max(min(size) // 12, 2), max(min(size) // 500, 1)
    picture[:, (np.arange(width) - width // 2) % pitch < stroke] = 110
    picture[(np.arange(height) - height // 2) % pitch < stroke] = 110
    cv2.circle(picture, (width // 2, height // 2), 5 * pitch, 255, 2 * stroke, cv2.LINE_AA)
    cv2.rectangle(picture, (0, 0), (width - 1, height - 1), 255, 4 * stroke)
    steps = np.array([np.linspace(0, 255, len(_NEAR_BLACK)).round(), _NEAR_BLACK], np.uint8)
    place = picture[
        height // 2 - pitch : height // 2 + pitch, width // 2 - 4 * pitch : width // 2 + 4 * pitch
    ]
    place[:] = cv2.resize(steps, place.shape[::-1], interpolation=cv2.INTER_NEAREST)
    return picture
