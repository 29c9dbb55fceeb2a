"""Opens the subtitles' font, and finds the letters that it cannot draw."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path

import font_source_sans_pro
from PIL import ImageFont

from latent_cinema.errors import UserError

_NO_CHARACTER = "\U0010ffff"


def open_font(size: int, path: Path | None = None) -> ImageFont.FreeTypeFont:
    """With no `path`, the bundled font."""
    try:
        return ImageFont.truetype(path or font_source_sans_pro.SourceSansPro, size)
    except OSError:
        raise UserError(f"Cannot read the font {path}. It should be a TTF or OTF file.") from None


def missing_glyphs(texts: Iterable[str], path: Path | None) -> list[str]:
    """The characters that this font draws as its empty box, in the order met."""
    face = open_font(24, path)

    def drawn(character: str) -> tuple[float, bytes]:
        return face.getlength(character), bytes(face.getmask(character))

    box = drawn(_NO_CHARACTER)
    visible = (c for c in dict.fromkeys("".join(texts)) if unicodedata.category(c)[0] not in "CZ")
    return [character for character in visible if drawn(character) == box]
