"""A piece with its score, ready to be drawn by a window or an export."""

import logging
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from latent_cinema.config.calibration import Calibration, read_calibration
from latent_cinema.config.curated import read_curated
from latent_cinema.config.piece import Piece
from latent_cinema.errors import UserError
from latent_cinema.maths.pictures import Size
from latent_cinema.media.frame import colour, grey
from latent_cinema.media.reader import Frame, FrameReader
from latent_cinema.media.sound import Soundtrack, find_soundtrack
from latent_cinema.precompute.cues import subtitles_of
from latent_cinema.precompute.prepare import Replace, prepare
from latent_cinema.precompute.score import Score
from latent_cinema.show.compose import Composer, FilmPicture
from latent_cinema.show.state import State

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Work:
    piece: Piece
    score: Score
    score_path: Path
    is_new: bool
    """The score was made just now."""
    composer: Composer
    names: list[str]
    """Of the dictionaries."""
    soundtrack: Soundtrack | None

    def reader(self) -> FrameReader:
        return FrameReader(self.piece.film, self.score.timeline)

    def film_picture(self, frame: Frame) -> FilmPicture:
        convert = colour if self.piece.settings.original == "colour" else grey

        @cache
        def at_size(size: Size) -> np.ndarray:
            return convert(frame, self.score.geometry, size)

        return at_size

    def calibration(self) -> Calibration:
        """What was saved from the keyboard. A broken file must not keep the piece off the wall."""
        path = self.piece.calibration_file
        try:
            return read_calibration(path)
        except UserError as error:
            log.warning("%s Going on without it.", error)
            return Calibration()

    def opening_state(self, *, remember_levels: bool) -> State:
        saved = self.calibration()
        return State.opening(
            self.piece.settings, saved if remember_levels else saved.model_copy(update={"levels": {}})
        )


def open_work(piece: Piece, replace: Replace = "stale") -> Work:
    """Prepares first, where the score is missing or stale."""
    settings = piece.settings
    score, path, is_new = prepare(piece, replace)
    names = _names(piece, len(score.sizes))
    composer = Composer(score, settings, names, subtitles_of(piece, score, path.parent / "cache"))
    sound = (
        find_soundtrack(piece.film, settings.sound.track, score.timeline, score.loop)
        if settings.sound.enabled
        else None
    )
    return Work(piece, score, path, is_new, composer, names, sound)


def _names(piece: Piece, count: int) -> list[str]:
    path = piece.curated_file
    given = (
        [one.name for one in read_curated(path).dictionaries if one.atoms] if path and path.exists() else []
    )
    return [name or f"Dictionary {number}" for number, name in enumerate((given + [""] * count)[:count], 1)]
