"""Draws the columns: the film over the pool, and each reconstruction over its atoms."""

import numpy as np

from latent_cinema.config.values import Rect
from latent_cinema.precompute.sources import FolderSource
from latent_cinema.show.glow import lit
from latent_cinema.show.scene import Mix, Picture, Tiles
from latent_cinema.show.text import ACCENT, DICTIONARY_COLOURS, DIM, WHITE
from latent_cinema.studio.curate.board import Atom, Place
from latent_cinema.studio.curate.canvas import ALARM, BLACK, FAINT, WELL, Canvas
from latent_cinema.studio.curate.editor import Action, Editor
from latent_cinema.studio.curate.layout import Column, Layout, bottom_of, right_of

_RESTING_GLOW = 0.7
"""An atom that gives nothing to this frame is dimmed, but stays clear enough to judge."""
_LESS, _PREVIOUS, _NEXT = "\u2212", "\u2039", "\u203a"


def draw_film(canvas: Canvas, editor: Editor, column: Column) -> None:
    session, viewer = editor.session, editor.viewer
    title = canvas.text(viewer.source.label(viewer.number), column.title, ACCENT, 1)
    canvas.text("Film" if viewer is session.film else "Source", title)
    if isinstance(viewer.source, FolderSource):
        pixels = session.pictures.picture(viewer.number)
    else:
        pixels = viewer.picture(column.picture[2:])
    canvas.items.append(Picture(column.picture, pixels))
    hint = "Click to play or pause." + " Drag this frame into a dictionary." * (editor.offered is not None)
    canvas.area(column.picture, Action("play"), hint)

    row = canvas.button(
        "Pause" if viewer.playing else "Play", column.buttons, Action("play"), as_wide_as="Pause"
    )
    row = canvas.button(_PREVIOUS, row, Action("step", -1))
    canvas.button(_NEXT, row, Action("step", 1))


def draw_pool(canvas: Canvas, editor: Editor, layout: Layout) -> None:
    session, size = editor.session, len(layout.film.tiles)
    page, pages = editor.pool_start // size, -(-len(session.pool) // size)
    numbers = tuple(session.pool[page * size : (page + 1) * size])
    rects = layout.film.tiles[: len(numbers)]
    canvas.items.append(Tiles(rects, session.pictures.thumbnails(numbers), np.ones(len(numbers))))
    holders = {n: index for index, one in enumerate(editor.board.dictionaries) for n in one.numbers}
    for number, rect in zip(numbers, rects, strict=True):
        hint = f"{session.source.label(number)}   Click to show it, or drag it into a dictionary."
        if number in holders:
            line = max(3, canvas.letters // 5)
            canvas.fill(
                rect._replace(y=bottom_of(rect) - line, height=line), DICTIONARY_COLOURS[holders[number]]
            )
            hint += f" It is in {editor.board.title(holders[number])}."
        if canvas.area(rect, Action("look_at", number), hint):
            canvas.outline(rect, WHITE)
        elif number == editor.offered:
            canvas.outline(rect, ACCENT)

    row = canvas.button(_NEXT, layout.pager, Action("turn_page", 1), across=1, enabled=page + 1 < pages)
    row = canvas.button(_PREVIOUS, row, Action("turn_page", -1), across=1, enabled=page > 0)
    canvas.text(f"page {page + 1} of {pages}", canvas.text("Pool", row), DIM)


def draw_dictionary(canvas: Canvas, editor: Editor, index: int, column: Column) -> None:
    session, dictionary = editor.session, editor.board.dictionaries[index]
    _draw_title(canvas, editor, index, column.title)
    _draw_buttons(canvas, editor, index, column.buttons)
    weights = np.zeros(len(dictionary.atoms), np.float32)
    atoms = session.pictures.atom_set(tuple(a.number for a in dictionary.atoms)) if dictionary.atoms else None
    if atoms and dictionary.numbers:
        weights = session.fitting.weights(dictionary, session.film.number)
        canvas.items.append(Mix(column.picture, atoms, weights, session.piece.settings.contrast))
    else:
        canvas.fill(column.picture, WELL)
        canvas.text("Drag frames here", column.picture, FAINT, 0.5)
    hint = f"The film as {editor.board.title(index)} rebuilds it. Click to change its size."
    canvas.area(column.picture, Action("enlarge"), hint)

    if atoms and column.tiles:
        glow = _RESTING_GLOW + (1 - _RESTING_GLOW) * lit(weights)
        canvas.items.append(Tiles(column.tiles[: len(atoms)], atoms, glow))
    for slot, rect in enumerate(column.tiles):
        if slot < len(dictionary.atoms):
            place = Place(index, slot)
            _draw_marks(canvas, dictionary.atoms[slot], place, rect, weights[slot], editor.selected == place)
        else:
            canvas.fill(rect, WELL)
            canvas.area(rect, None, "An empty place. Drag a frame here, or press Fill.")


def _draw_title(canvas: Canvas, editor: Editor, index: int, row: Rect) -> None:
    hovered = canvas.area(row, Action("name_dictionary", index), "Click to name this dictionary.")
    if curve := editor.session.fitting.curves(editor.board)[index]:
        word = "error " if row.width > 12 * canvas.letters else ""
        row = canvas.text(f"{word}{curve.overall:.3f}", row, DIM, 1, 0.9)
    canvas.text(editor.board.title(index), row, WHITE if hovered else DICTIONARY_COLOURS[index])


def _draw_buttons(canvas: Canvas, editor: Editor, index: int, row: Rect) -> None:
    dictionary, roomy = editor.board.dictionaries[index], row.width > 14 * canvas.letters
    addable = editor.offered is not None and editor.offered not in dictionary.numbers
    hint = f"Add the frame on screen to {editor.board.title(index)}   ( {index + 1} )"
    row = canvas.button(
        "Add frame" if roomy else "Add", row, Action("add", index), enabled=addable, hint=hint
    )
    row = canvas.button("+", row, Action("resize", (index, 1)), across=1, hint="One more place")
    row = canvas.button(_LESS, row, Action("resize", (index, -1)), across=1, hint="One place fewer")
    count = f"{len(dictionary.atoms)} of {dictionary.places}"
    if row.width > 3.6 * canvas.letters:
        canvas.text(count, row._replace(width=row.width - canvas.letters // 4), DIM, 1, 0.9)


def _draw_marks(canvas: Canvas, atom: Atom, place: Place, rect: Rect, weight: float, selected: bool) -> None:
    entry = atom.entry
    advice = atom.doubt or f"Weight {weight:.2f}. Click to select, drag to move, right-click to pin."
    hovered = canvas.area(
        rect, Action("select", place), "   ".join(filter(None, [entry.name, entry.label, advice]))
    )
    if entry.name:
        band = rect._replace(y=bottom_of(rect) - canvas.letters, height=canvas.letters)
        canvas.fill(band, BLACK, 0.7)
        canvas.text(entry.name, band, WHITE, 0.5, 0.75)
    if selected or hovered or atom.doubt:
        canvas.outline(rect, ACCENT if selected else WHITE if hovered else ALARM)
    if entry.pinned:
        canvas.badge("pin", rect.x, rect.y, 0)
    if atom.doubt:
        canvas.badge("doubt", right_of(rect), rect.y, 1)
