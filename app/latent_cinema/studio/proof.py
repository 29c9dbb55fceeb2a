"""The proof sheet: a score's dictionaries, its envelope and its errors, as one picture beside it."""

import logging
import math
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from latent_cinema.config.values import timecode
from latent_cinema.errors import UserError
from latent_cinema.files import replacing
from latent_cinema.maths.pictures import Size, resized
from latent_cinema.precompute.score import Score
from latent_cinema.show.text import DICTIONARY_COLOURS, DIM, WHITE, Colour, font
from latent_cinema.studio.charts import Charts

log = logging.getLogger(__name__)

FILE_NAME = "proof.jpg"
_WIDTH, _MARGIN, _GUTTER = 2200, 60, 8
_INSIDE = _WIDTH - 2 * _MARGIN
_TILE_AREA = 200 * 112
_LABEL, _HEADING, _TITLE = 17, 28, 44
"""Heights of letters."""
_LABEL_ROW, _HEADING_ROW, _TOP = 34, 48, 150
_ENVELOPE, _ERROR, _AXIS_ROW, _BETWEEN = 150, 72, 30, 36
_PICK_ROW = 12


def leave_proof_sheet(score: Score, score_path: Path, is_new: bool) -> Path | None:
    """Where the sheet is. It is drawn if it is missing or older than the score; None if that cannot be."""
    path = score_path.with_name(FILE_NAME)
    if is_new or not path.exists() or path.stat().st_mtime < score_path.stat().st_mtime:
        try:
            with replacing(path, durable=False) as scratch:
                # As a PNG it would take ten times as long to write.
                draw_proof_sheet(score).save(scratch, "JPEG", quality=92, subsampling=0)
        except UserError as error:  # a score on a read-only drive is still good
            log.warning("%s There is no proof sheet.", error)
            return None
    return path


def draw_proof_sheet(score: Score) -> Image.Image:
    columns, tile = _grid(score.geometry.aspect, max(score.sizes))
    grids = [math.ceil(size / columns) * (tile[1] + _LABEL_ROW) for size in score.sizes]
    own_atoms = not score.source.any()
    picks = _PICK_ROW * (len(grids) + 1) if own_atoms else 0
    section = _HEADING_ROW + _AXIS_ROW + _BETWEEN
    height = _TOP + section + _ENVELOPE + picks + sum(section + grid + _ERROR for grid in grids)
    sheet = Image.new("RGB", (_WIDTH, height + _MARGIN - _BETWEEN))
    draw = ImageDraw.Draw(sheet)
    charts = Charts(sheet, _MARGIN, _INSIDE, score.times, score.start + score.duration, _LABEL)

    _heading(draw, _MARGIN, "Proof sheet", WHITE, _summary(score), _TITLE)
    legend = "How new each frame's contours are."
    if own_atoms:
        legend += " Below it, the pool in grey and each dictionary's atoms in its colour."
    _heading(draw, _TOP, "Envelope", WHITE, legend)
    y = _TOP + _HEADING_ROW
    # The root lets small changes show beside the cuts.
    novelty = np.sqrt(np.maximum(score.envelope, 0))
    charts.area(y, _ENVELOPE, novelty, float(novelty.max()), (200, 200, 200), peaks=True)
    y += _ENVELOPE
    if own_atoms:
        rows = [
            (score.pool, DIM),
            *zip((score.frames[part] for part in score.columns), DICTIONARY_COLOURS, strict=False),
        ]
        for row, (frames, colour) in enumerate(rows):
            charts.marks(y + row * _PICK_ROW + 3, _PICK_ROW - 3, score.timeline.times[frames], colour)
    charts.axis(y + picks)
    y += picks + _AXIS_ROW + _BETWEEN

    worst = math.ceil(10 * max(float(score.errors.max()), 0.01)) / 10
    for number, (part, grid, error) in enumerate(zip(score.columns, grids, score.error, strict=True)):
        colour, count = DICTIONARY_COLOURS[number], _counted(score.sizes[number], "atom")
        legend = f"{count}, error {error:.3f}. The graph is its error over time, from 0 to {worst:g}."
        _heading(draw, y, f"Dictionary {number + 1}", colour, legend)
        _tiles(sheet, score, part, y + _HEADING_ROW, columns, tile)
        y += _HEADING_ROW + grid
        charts.area(y, _ERROR, score.errors[:, number], worst, colour)
        if own_atoms:
            charts.marks(y + _ERROR - 9, 9, score.timeline.times[score.frames[part]], WHITE)
        charts.axis(y + _ERROR)
        y += _ERROR + _AXIS_ROW + _BETWEEN
    return sheet


def _grid(aspect: float, most: int) -> tuple[int, Size]:
    """Columns, and a tile's size. Of the widths near the ideal, the one that leaves the fewest holes."""
    ideal = min(max(round(_INSIDE / math.sqrt(_TILE_AREA * aspect)), 4), 15)
    columns = min(range(ideal - 2, ideal + 3), key=lambda count: (-most % count, abs(count - ideal)))
    width = (_INSIDE - (columns - 1) * _GUTTER) // columns
    return columns, (width, max(1, round(width / aspect)))


def _tiles(sheet: Image.Image, score: Score, part: slice, top: int, columns: int, tile: Size) -> None:
    draw, face = ImageDraw.Draw(sheet), font(_LABEL)
    pitch = (_INSIDE - tile[0]) / (columns - 1)
    for index, (atom, label) in enumerate(zip(score.atoms[part], score.meta["labels"][part], strict=True)):
        x, y = _MARGIN + round(index % columns * pitch), top + index // columns * (tile[1] + _LABEL_ROW)
        sheet.paste(Image.fromarray(resized(atom, tile, most_halvings=2)), (x, y))
        while len(label) > 14 and face.getlength(label) > tile[0]:  # a picture's name may be any length
            label = "\u2026" + label[2:]
        draw.text((x, y + tile[1] + 3), label, (190, 190, 190), face)


def _heading(
    draw: ImageDraw.ImageDraw, top: int, title: str, colour: Colour, legend: str, size: int = _HEADING
) -> None:
    draw.text((_MARGIN, top + size), title, colour, font(size), "ls")
    draw.text((_MARGIN + font(size).getlength(title) + 24, top + size), legend, DIM, font(20), "ls")


def _summary(score: Score) -> str:
    span = f"{timecode(score.start, 0)} to {timecode(score.start + score.duration, 0)}"
    shape = "{} \u00d7 {}".format(*score.geometry.size)
    counts = _counted(len(score.times), "frame"), _counted(len(score.atoms), "atom")
    return "   \u00b7   ".join([span, shape, *counts, f"mean error {score.error.mean():.3f}"])


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
