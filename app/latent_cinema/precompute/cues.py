"""A piece's subtitles. They are no part of the score, so changing them prepares nothing again."""

import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np

from latent_cinema.config.piece import Piece
from latent_cinema.errors import UserError
from latent_cinema.precompute.cache import Arrays, digest, read_arrays, write_arrays
from latent_cinema.precompute.score import Score

log = logging.getLogger(__name__)


def check_subtitles(piece: Piece) -> None:
    """Refuse a file, a track or a font that cannot be used. It needs no score, so it can come first."""
    settings = piece.settings.subtitles
    if not (settings.file or settings.track or settings.font):
        return
    from latent_cinema.media import glyphs, subtitles

    glyphs.open_font(12, settings.font)
    if settings.file:
        subtitles.read_subtitle_file(settings.file, settings.encoding, rate=25)
    elif settings.track:
        subtitles.check_subtitle_track(piece.film, settings.track)


def subtitles_of(piece: Piece, score: Score, cache: Path) -> Callable[[float], str]:
    """The text on screen at each time; empty where there is none."""
    cues = _cues(piece, score, cache)
    starts, ends, texts = cues["starts"], cues["ends"], cues["texts"]
    if piece.settings.subtitles.file or piece.settings.subtitles.track:
        _warn_of_unseen(piece, score, cues)

    def at(seconds: float) -> str:
        seconds += 5e-4  # cues are written to the millisecond
        return "\n".join(dict.fromkeys(texts[(starts <= seconds) & (seconds < ends)].tolist())).strip()

    return at


def _warn_of_unseen(piece: Piece, score: Score, cues: Arrays) -> None:
    from latent_cinema.media.glyphs import missing_glyphs

    shown = (cues["ends"] > score.start) & (cues["starts"] < score.start + score.duration)
    if not shown.any():
        log.warning("No subtitle falls within the part of the film that plays.")
    elif missing := missing_glyphs(cues["texts"][shown].tolist(), piece.settings.subtitles.font):
        log.warning(
            "The subtitles' font lacks %s%s. Set subtitles.font to a TTF or OTF file that has them.",
            " ".join(missing[:8]),
            f" and {len(missing) - 8} more" if len(missing) > 8 else "",
        )


def _cues(piece: Piece, score: Score, cache: Path) -> Arrays:
    settings = piece.settings.subtitles
    if not (settings.file or settings.track):
        return _as_arrays([])
    from latent_cinema.media import subtitles  # slow to import, and most pieces have none

    if settings.file:
        return _as_arrays(subtitles.read_subtitle_file(settings.file, settings.encoding, score.timeline.rate))
    path = cache / f"subtitles-{digest(score.meta['sources'][0], settings.track)}.npz"
    if (cues := read_arrays(path)) is None:
        cues = _as_arrays(
            subtitles.read_subtitle_track(piece.film, str(settings.track), score.timeline.origin)
        )
        with suppress(UserError):  # a score on a read-only drive still plays
            write_arrays(path, cues)
    return cues


def _as_arrays(cues: list[tuple[float, float, str]]) -> Arrays:
    starts, ends, texts = zip(*cues, strict=True) if cues else ((), (), ())
    return {"starts": np.array(starts), "ends": np.array(ends), "texts": np.array(texts, str)}
