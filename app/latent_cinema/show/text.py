"""All text, drawn by Pillow into pictures."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from latent_cinema.config.values import Rect
from latent_cinema.media.glyphs import open_font
from latent_cinema.show.scene import Picture

Colour = tuple[int, int, int]
WHITE, DIM, ACCENT = (240, 240, 240), (150, 150, 150), (255, 190, 90)
DICTIONARY_COLOURS: tuple[Colour, ...] = (
    (110, 184, 255),
    (126, 217, 150),
    (240, 140, 190),
    (235, 220, 120),
    (180, 150, 255),
    (100, 220, 215),
    (235, 160, 120),
    (200, 200, 200),
)


@lru_cache(maxsize=16)
def font(size: int, path: Path | None = None) -> ImageFont.FreeTypeFont:
    return open_font(max(size, 6), path)


@lru_cache(maxsize=256)
def lettering(
    text: str,
    size: int,
    colour: Colour = WHITE,
    *,
    outline: int = 0,
    align: str = "left",
    path: Path | None = None,
) -> np.ndarray:
    """uint8 (h, w, 4). Its height depends only on `size` and the count of lines, so that labels line up."""
    face, lines = font(size, path), text.split("\n")
    pitch, widths = line_height(size), [face.getlength(line) for line in lines]
    pad = outline + 1
    # The ground has the colour of the letters' rim, so that blending leaves no fringe.
    ground = (*((0, 0, 0) if outline else colour), 0)
    image = Image.new("RGBA", (round(max(widths)) + 2 * pad, pitch * len(lines) + 2 * pad), ground)
    draw = ImageDraw.Draw(image)
    for row, (line, width) in enumerate(zip(lines, widths, strict=True)):
        x = pad + (max(widths) - width) * {"left": 0, "centre": 0.5, "right": 1}[align]
        at = round(x), pad + row * pitch + round(0.97 * size)
        draw.text(at, line, colour, face, "ls", stroke_width=outline, stroke_fill="black")
    return np.asarray(image)


def line_height(size: int) -> int:
    return round(1.3 * size)


def placed(pixels: np.ndarray, x: float, y: float, across: float = 0, down: float = 0) -> Picture:
    """`pixels` at their own size, with the point `across` and `down` them (as shares) at x, y."""
    height, width = pixels.shape[:2]
    return Picture(Rect(round(x - across * width), round(y - down * height), width, height), pixels)


@lru_cache(maxsize=16)
def wrapped(text: str, size: int, width: int, path: Path | None = None) -> str:
    """With line breaks wherever a line would be wider than `width`; inside a word if it must."""
    length = font(size, path).getlength
    lines = []
    for line in text.split("\n"):
        while length(line) > width and len(line) > 1:
            end = next((end for end in range(2, len(line) + 1) if length(line[:end]) > width), 2) - 1
            end = space if (space := line.rfind(" ", 0, end + 1)) > 0 else end
            lines.append(line[:end])
            line = line[end:].lstrip()
        lines.append(line)
    return "\n".join(lines)
