"""The timeline: the envelope, the atoms' places and each dictionary's error, over a ruler."""

from functools import lru_cache

import cv2
import numpy as np

from latent_cinema.config.values import Rect, timecode
from latent_cinema.maths.pictures import Size
from latent_cinema.show.panels import skyline
from latent_cinema.show.scene import Picture
from latent_cinema.show.text import ACCENT, DICTIONARY_COLOURS, DIM, WHITE
from latent_cinema.studio.curate.canvas import FAINT, WELL, Canvas, Point
from latent_cinema.studio.curate.editor import Action, Editor
from latent_cinema.studio.curate.fitting import ErrorCurve
from latent_cinema.studio.curate.layout import Layout, bottom_of
from latent_cinema.studio.curate.viewer import Viewer

_RULER_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200)
_LANE_SHARES = {"Novelty": 2, "Atoms": 3, "Error": 4}
_LANE_GAP = 2


def seconds_at(viewer: Viewer, strip: Rect, point: Point) -> float:
    return viewer.start + viewer.duration * (point[0] - strip.x) / strip.width


def draw_timeline(canvas: Canvas, editor: Editor, layout: Layout, marked: int | None) -> None:
    """`marked` is a frame of the atoms' source to point out."""
    session, viewer = editor.session, editor.viewer
    strip = layout.timeline._replace(height=layout.timeline.height - layout.letters)
    has_atoms, has_errors = viewer is session.atoms_from, viewer is session.film
    atoms = tuple(one.numbers for one in editor.board.dictionaries) if has_atoms else ()
    curves = session.fitting.curves(editor.board) if has_errors else ()
    pixels, lanes = _chart(viewer, strip[2:], atoms, curves)
    canvas.items.append(Picture(strip, pixels))
    for name, rows in lanes.items():
        canvas.text(
            name, layout.legend._replace(y=strip.y + rows.start, height=rows.stop - rows.start), DIM, 0, 0.86
        )

    def mark(seconds: float, width: int = 1) -> Rect:
        return strip._replace(x=strip.x + int(viewer.along(seconds) * (strip.width - width)), width=width)

    if viewer.envelope is not None:
        room = 7 * layout.letters * viewer.duration / strip.width
        step = next((step for step in _RULER_STEPS if step >= room), _RULER_STEPS[-1])
        for seconds in np.arange(
            np.ceil(viewer.start / step) * step, viewer.start + viewer.duration - room / 2, step
        ):
            label = Rect(mark(seconds).x, bottom_of(strip), 5 * layout.letters, layout.letters + 2)
            canvas.text(timecode(seconds, 0).removeprefix("0:"), label, FAINT, scale=0.8)

    hint = ""
    if canvas.pointer:
        under = viewer.timeline.frame_at(seconds_at(viewer, strip, canvas.pointer))
        hint = f"{viewer.source.label(under)}   Click or drag to scrub. The wheel steps one frame."
    if canvas.area(layout.timeline, Action("seek"), hint) and canvas.pointer:
        canvas.fill(strip._replace(x=canvas.pointer[0], width=1), DIM)
    if has_atoms and marked is not None and marked in viewer.frames:
        canvas.fill(mark(viewer.timeline.times[marked]), WHITE)
    canvas.fill(mark(viewer.timeline.times[viewer.number], 2), ACCENT)


@lru_cache(maxsize=2)
def _chart(
    viewer: Viewer, size: Size, atoms: tuple[tuple[int, ...], ...], curves: tuple[ErrorCurve | None, ...]
) -> tuple[np.ndarray, dict[str, slice]]:
    """uint8 (height, width, 3), and the rows of each lane that has something to show."""
    ground, lanes = _ground(viewer, size, bool(atoms), bool(curves))
    pixels = ground.copy()
    if atoms:
        _mark_atoms(pixels[lanes["Atoms"]], viewer, atoms)
    if curves:
        _plot_errors(pixels[lanes["Error"]], viewer, curves)
    return pixels, lanes


@lru_cache(maxsize=2)
def _ground(
    viewer: Viewer, size: Size, has_atoms: bool, has_errors: bool
) -> tuple[np.ndarray, dict[str, slice]]:
    """The part of the chart that no edit changes."""
    shown = {"Novelty": viewer.envelope is not None, "Atoms": has_atoms, "Error": has_errors}
    names = [name for name in _LANE_SHARES if shown[name]]
    ends = np.cumsum([0, *(_LANE_SHARES[name] for name in names)])
    ends = (ends * (size[1] + _LANE_GAP) // ends[-1]).tolist()
    lanes = {name: slice(ends[n], ends[n + 1] - _LANE_GAP) for n, name in enumerate(names)}
    pixels = np.zeros((size[1], size[0], 3), np.uint8)
    for rows in lanes.values():
        pixels[rows] = WELL
    if viewer.envelope is not None:
        lane, frames = pixels[lanes["Novelty"]], slice(viewer.frames.start, viewer.frames.stop)
        bars = skyline(viewer.envelope[frames], viewer.timeline.times[frames], (size[0], len(lane)))
        np.maximum(lane, bars[..., 3:], out=lane)
    return pixels, lanes


def _mark_atoms(lane: np.ndarray, viewer: Viewer, atoms: tuple[tuple[int, ...], ...]) -> None:
    for rows, numbers, colour in zip(
        np.array_split(lane, len(atoms)), atoms, DICTIONARY_COLOURS, strict=False
    ):
        times = viewer.timeline.times[[number for number in numbers if number in viewer.frames]]
        for x in (viewer.along(times) * (lane.shape[1] - 2)).astype(int):
            rows[len(rows) > 2 :, x : x + 2] = colour


def _plot_errors(lane: np.ndarray, viewer: Viewer, curves: tuple[ErrorCurve | None, ...]) -> None:
    top = max([1e-3, *(float(curve.errors.max()) for curve in curves if curve)])
    height, width = lane.shape[:2]
    for curve, colour in zip(curves, DICTIONARY_COLOURS, strict=False):
        if curve:
            points = np.column_stack(
                [viewer.along(curve.times) * width, (1 - curve.errors / top) * (height - 3) + 1]
            )
            cv2.polylines(lane, [(16 * points).astype(np.int32)], False, colour, 1, cv2.LINE_AA, shift=4)
