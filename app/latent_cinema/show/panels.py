"""What is laid over the piece for its operator: the keys, the figures and short notices."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from latent_cinema.config.values import Rect, timecode
from latent_cinema.maths.pictures import Size
from latent_cinema.precompute.score import Score
from latent_cinema.show.keys import Binding
from latent_cinema.show.scene import Item, block
from latent_cinema.show.text import ACCENT, WHITE, lettering, line_height, placed, wrapped

BLACK = (0, 0, 0)


def text_size(size: Size) -> int:
    return max(11, round(min(size[1] / 44, size[0] / 44)))


def notice(text: str, size: Size) -> list[Item]:
    letters = text_size(size)
    line = placed(
        lettering(wrapped(text, letters, size[0] - 4 * letters), letters), 2 * letters, 1.5 * letters
    )
    return [block(grown(line.rect, letters // 2), BLACK, 0.8), line]


def key_list(bindings: Sequence[Binding], size: Size, middle: float = 0.5) -> list[Item]:
    """In two columns where the screen is wide, with its middle at the share `middle` of the height."""
    letters = text_size(size)
    rows = len(bindings) if size[0] < 1.3 * size[1] or len(bindings) < 6 else -(-len(bindings) // 2)
    strips = []
    for start in range(0, len(bindings), rows):
        part = bindings[start : start + rows]
        strips.append(
            lettering("\n".join(binding.keys_text for binding in part), letters, ACCENT, align="right")
        )
        strips.append(lettering("\n".join(binding.help for binding in part), letters))
    width, height = sum(strip.shape[1] + letters for strip in strips) - letters, rows * line_height(letters)
    x, y = (size[0] - width) // 2, round(size[1] * middle - height / 2)
    items: list[Item] = [block(grown(Rect(x, y, width, height), letters), BLACK, 0.88)]
    for strip in strips:
        items.append(placed(strip, x, y))
        x += strip.shape[1] + letters
    return items


def figures(score: Score, row: int, details: str, size: Size) -> list[Item]:
    """The timecode and `details`, above the envelope with a playhead."""
    letters = text_size(size)
    strip = Rect(letters, size[1] - 3 * letters, max(size[0] - 2 * letters, 1), 2 * letters)
    along = (float(score.times[row]) - score.start) / score.duration
    clock = f"{timecode(score.times[row])}   frame {score.loop[row]}"
    more = placed(
        lettering(wrapped(details, letters, strip.width), letters), strip.x, strip.y - letters / 3, down=1
    )
    first = placed(lettering(clock, letters, ACCENT), strip.x, more.rect.y, down=1)
    top = first.rect.y - letters // 2
    return [
        block(Rect(0, top, size[0], size[1] - top), BLACK, 0.8),
        first,
        more,
        placed(_envelope(score, strip.width, strip.height), strip.x, strip.y),
        block(Rect(strip.x + round(along * (strip.width - 2)), strip.y, 2, strip.height), ACCENT),
    ]


def grown(rect: Rect, by: int) -> Rect:
    return Rect(rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by)


def skyline(values: np.ndarray, times: np.ndarray, size: Size) -> np.ndarray:
    """uint8 (height, width, 4): for each column of pixels, a bar as tall as the highest value in its time."""
    starts = np.searchsorted(times, np.linspace(times[0], times[-1], size[0]), "right") - 1
    heights = np.sqrt(np.maximum.reduceat(values, starts) / max(values.max(), 1e-9)) * size[1]
    pixels = np.full((size[1], size[0], 4), (*WHITE, 0), np.uint8)
    pixels[..., 3] = 170 * np.clip(np.maximum(heights, 1) - np.arange(size[1])[::-1, None], 0, 1)
    return pixels


@lru_cache(maxsize=2)
def _envelope(score: Score, width: int, height: int) -> np.ndarray:
    return skyline(score.envelope, score.times, (width, height))
