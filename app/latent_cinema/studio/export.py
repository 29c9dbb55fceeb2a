"""Draws the piece into a still or a video, having first refused whatever could not be finished."""

import logging
from dataclasses import dataclass
from pathlib import Path

from latent_cinema.config.piece import Piece
from latent_cinema.config.settings import MAX_DICTIONARIES, Side
from latent_cinema.config.values import timecode
from latent_cinema.errors import UserError
from latent_cinema.maths.pictures import Size
from latent_cinema.media.encoder import FORMATS, Format
from latent_cinema.media.survey import ends_before
from latent_cinema.playback.offscreen import Offscreen, check_drawable, save_png
from latent_cinema.playback.work import open_work
from latent_cinema.precompute.score import Score
from latent_cinema.show.placement import SIDES
from latent_cinema.studio.movie import write_movies
from latent_cinema.studio.outputs import check_outputs, replacing_together
from latent_cinema.studio.preparing import check_tracks

log = logging.getLogger(__name__)

SCREEN = (1920, 1080)
_TYPED_TO = 1e-3
"""Seconds. A time is typed to the millisecond at best."""


@dataclass(frozen=True)
class Order:
    """What `render` was asked for."""

    output: Path
    at: float | None = None
    duration: float | None = None
    size: Size | None = None
    dictionary: int = 1
    """From 1."""
    three_files: bool = False
    """A file for each channel of the wall, each of `size`."""

    @property
    def files(self) -> dict[Side | None, Path]:
        if not self.three_files:
            return {None: self.output}
        return {side: self.output.with_stem(f"{self.output.stem}-{side}") for side in SIDES}


def export(piece: Piece, order: Order) -> list[Path]:
    """Returns the files written."""
    form = _format(piece, order)
    outputs = list(order.files.values())
    check_outputs(piece, outputs)
    _check_before_preparing(piece, order)
    check_tracks(piece)
    size = _size(piece, order, form)

    work = open_work(piece)
    _check_dictionary(order, len(work.score.sizes))
    rows = rows_of(work.score, order)
    state = work.opening_state(remember_levels=piece.file is not None)
    state.dictionary = order.dictionary - 1
    if form:
        with replacing_together(outputs) as scratches:
            write_movies(work, state, rows, size, form, dict(zip(order.files, scratches, strict=True)))
    else:
        with Offscreen(work, state) as offscreen:
            save_png(offscreen.picture(rows.start, size), order.output)
    return outputs


def _format(piece: Piece, order: Order) -> Format | None:
    """None for a still."""
    suffix = order.output.suffix.lower()
    if suffix != ".png" and suffix not in FORMATS:
        raise UserError(f"{order.output} should end in .png (a still), .mp4 (H.264) or .mov (ProRes).")
    if suffix == ".png" and (order.duration is not None or order.three_files):
        option = "--three-files" if order.three_files else "--duration"
        raise UserError(f"{option} is for a video: name a .mp4 or .mov file.")
    if order.three_files and piece.settings.first_layout != "wall":
        raise UserError(f"--three-files writes the wall, and not the layout {piece.settings.first_layout}.")
    return FORMATS.get(suffix)


def _size(piece: Piece, order: Order, form: Format | None) -> Size:
    is_wide = piece.settings.first_layout == "wall" and not order.three_files
    width, height = asked = order.size or (SCREEN[0] * (3 if is_wide else 1), SCREEN[1])
    if form and width * height > form.most_pixels:
        raise UserError(
            f"--size {width}x{height} is too large for a {order.output.suffix} file: "
            f"the limit is {form.most_pixels:,} pixels."
        )
    size = (width - width % form.step, height - height % form.step) if form else asked
    check_drawable(size)
    if size != asked:
        log.warning("H.264 needs even sides, so the video is %dx%d.", *size)
    return size


def _check_before_preparing(piece: Piece, order: Order) -> None:
    """As much as the settings and the film's header can tell. The score has the last word."""
    settings, curated = piece.settings, piece.curated_file
    _check_dictionary(order, MAX_DICTIONARIES if curated and curated.exists() else settings.dictionaries)
    if order.duration == 0:
        raise UserError("--duration should be more than 0.")
    if order.at is None:
        return
    if order.at < settings.in_point - _TYPED_TO:
        raise UserError(f"--at should not be before in_point, which is {timecode(settings.in_point)}.")
    if settings.out_point is not None and order.at >= settings.out_point:
        raise UserError(f"--at should be before out_point, which is {timecode(settings.out_point)}.")
    if length := ends_before(piece.film, order.at):
        raise _past_the_end(settings.in_point, length)


def _check_dictionary(order: Order, count: int) -> None:
    if not 1 <= order.dictionary <= count:
        raise UserError(f"--dictionary should be from 1 to {count}.")


def rows_of(score: Score, order: Order) -> range:
    """From the frame on screen at `at`, all those that start within the duration."""
    timeline, loop, end = score.timeline, score.loop, score.start + score.duration
    if order.at is not None and order.at >= end:
        raise _past_the_end(score.start, end)
    first = min(max(timeline.frame_at(order.at or 0), loop.start), loop.stop - 1)
    stop = loop.stop
    if order.duration is not None:
        until = float(timeline.times[first]) + order.duration
        stop = min(max(timeline.first_from(until), first + 1), stop)
        if until > end + 1 / timeline.rate:
            log.warning("The piece ends at %s, so the video stops there.", timecode(end))
    return range(first - loop.start, stop - loop.start)


def _past_the_end(start: float, end: float) -> UserError:
    return UserError(f"--at should be from {timecode(start)} to {timecode(end)}.")
