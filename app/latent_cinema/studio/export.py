"""Draws the piece into a file."""

from pathlib import Path

from latent_cinema.config.piece import Piece
from latent_cinema.config.values import timecode
from latent_cinema.errors import UserError
from latent_cinema.files import refuse_to_overwrite
from latent_cinema.maths.pictures import Size
from latent_cinema.playback.offscreen import Offscreen, save_png
from latent_cinema.playback.work import open_work


def export_still(piece: Piece, output: Path, at: float | None, size: Size | None, dictionary: int) -> None:
    """`dictionary` counts from 1."""
    refuse_to_overwrite(output, *piece.inputs)
    work = open_work(piece)
    score, state = work.score, work.opening_state(remember_levels=piece.file is not None)
    if not 1 <= dictionary <= len(score.sizes):
        raise UserError(f"--dictionary should be from 1 to {len(score.sizes)}.")
    state.dictionary = dictionary - 1
    at, end = score.start if at is None else at, score.start + score.duration
    if not score.start - 1e-3 <= at < end:
        raise UserError(f"--at should be from {timecode(score.start)} to {timecode(end)}.")
    with Offscreen(work, state) as offscreen:
        size = size or ((5760, 1080) if state.layout == "wall" else (1920, 1080))
        save_png(offscreen.picture(score.timeline.frame_at(at) - score.loop.start, size), output)
