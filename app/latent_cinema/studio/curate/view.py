"""The whole window, from the editor's state to a Scene and the areas that answer the mouse."""

from typing import NamedTuple

from latent_cinema.config.values import Rect
from latent_cinema.maths.pictures import Size
from latent_cinema.show.panels import grown, key_list
from latent_cinema.show.scene import Picture, Scene
from latent_cinema.show.text import ACCENT, DICTIONARY_COLOURS, DIM, WHITE, lettering, placed, wrapped
from latent_cinema.studio.curate.board import Place
from latent_cinema.studio.curate.canvas import (
    ALARM,
    BLACK,
    FAINT,
    WELL,
    Canvas,
    Hit,
    hit_at,
    text_width,
)
from latent_cinema.studio.curate.columns import draw_dictionary, draw_film, draw_pool
from latent_cinema.studio.curate.controls import CONTROLS
from latent_cinema.studio.curate.editor import Action, Dialog, Editor
from latent_cinema.studio.curate.layout import Layout, bottom_of, lay_out
from latent_cinema.studio.curate.pointer import Pointer, frame_of
from latent_cinema.studio.curate.timeline import draw_timeline

_ADVICE = (
    "Drag frames from the film or the pool into a dictionary. Each rebuilds the film from its own atoms."
)


class View(NamedTuple):
    scene: Scene
    hits: list[Hit]


def layout_of(editor: Editor, size: Size) -> Layout:
    places = tuple(dictionary.places for dictionary in editor.board.dictionaries)
    return lay_out(size, editor.session.aspect, places, editor.large)


def view(editor: Editor, pointer: Pointer, size: Size) -> View:
    layout, whole = layout_of(editor, size), Rect(0, 0, *size)
    covered = editor.dialog or editor.helping or pointer.carried is not None
    canvas = Canvas(layout.letters, None if covered else pointer.at)
    _draw_header(canvas, editor, layout.header)
    draw_film(canvas, editor, layout.film)
    for index, column in enumerate(layout.dictionaries):
        draw_dictionary(canvas, editor, index, column)
    if not editor.large:
        draw_pool(canvas, editor, layout)
        _draw_selection(canvas, editor, layout.selection)
    draw_timeline(canvas, editor, layout, _number(editor, frame_of(hit_at(canvas.hits, canvas.pointer))))

    session, hovered = editor.session, hit_at(canvas.hits, canvas.pointer)
    hint = _draw_drag(canvas, editor, pointer, layout) or (hovered.hint if hovered else _ADVICE)
    row = layout.hint
    if session.notice:
        row = canvas.text(session.notice, row, ALARM if session.is_warning else ACCENT)
    canvas.text(hint, row, DIM, across=bool(session.notice))

    if editor.dialog or editor.helping:
        canvas.pointer = pointer.at
        canvas.fill(whole, BLACK, 0.75)
        canvas.area(whole, None if editor.dialog else Action("back"))
    if editor.dialog:
        _draw_dialog(canvas, editor.dialog, size)
    elif editor.helping:
        canvas.items += key_list(CONTROLS, size)
    return View(Scene.plain(size, canvas.items), canvas.hits)


def _number(editor: Editor, frame: int | Place | None) -> int | None:
    return editor.board[frame].number if isinstance(frame, Place) else frame


def _draw_header(canvas: Canvas, editor: Editor, row: Rect) -> None:
    session = editor.session
    has_room = any(one.places > len(one.atoms) for one in editor.board.dictionaries)
    looking = [("Show atoms" if editor.large else "Large view", "enlarge", True)]
    if session.atoms_from is not session.film:
        looking.append(
            ("Show source" if editor.viewer is session.film else "Show film", "switch_viewer", True)
        )
    groups = [
        [("Help", "show_help", True), ("Save", "save", True)],
        [("Redraft unpinned", "redraft", True), ("Fill empty places", "fill", has_room)],
        [("Redo", "redo", bool(session.history.future)), ("Undo", "undo", bool(session.history.past))],
        looking,
    ]
    for group in groups:
        for label, command, enabled in group:
            primary = command == "save" and session.unsaved
            row = canvas.button(label, row, Action(command), across=1, enabled=enabled, primary=primary)
        row = row._replace(width=row.width - canvas.letters)

    if session.unsaved:
        status = "Unsaved changes"
    elif session.renewing:
        status = "Saved. Fitting the new weights…"
    else:
        status = "Saved" if session.document.path.exists() else "As drafted"
    for_name = row._replace(width=row.width - text_width(status, canvas.letters) - canvas.letters)
    taken = canvas.text(session.piece.film.stem, for_name, scale=1.25).x - row.x + canvas.letters // 2
    canvas.text(status, row._replace(x=row.x + taken, y=row.y + 1), ACCENT if session.unsaved else DIM)


def _draw_selection(canvas: Canvas, editor: Editor, row: Rect) -> None:
    atom = editor.board[editor.selected] if editor.selected else None
    pin = "Unpin" if atom and atom.entry.pinned else "Pin"
    row = canvas.button(pin, row, Action("pin"), enabled=bool(atom), as_wide_as="Unpin")
    row = canvas.button("Name", row, Action("name_atom"), enabled=bool(atom))
    row = canvas.button("Remove", row, Action("remove"), enabled=bool(atom))
    if atom and atom.doubt and atom.number is not None:
        row = canvas.button("Accept this picture", row, Action("accept"))
    row = row._replace(x=row.x + canvas.letters // 2, width=row.width - canvas.letters // 2)
    if atom and editor.selected:
        index = editor.selected.dictionary
        row = canvas.text(editor.board.title(index), row, DICTIONARY_COLOURS[index])
        row = canvas.text(f"{atom.entry.label}   {atom.entry.name}", row)
        canvas.text(atom.doubt, row, ALARM)
    else:
        canvas.text("Click an atom to select it", row, FAINT)


def _draw_drag(canvas: Canvas, editor: Editor, pointer: Pointer, layout: Layout) -> str:
    """Returns what letting go would do, in words."""
    if pointer.carried is None or pointer.at is None:
        return ""
    drop, hint = pointer.drop(layout), "Let go over a dictionary."
    if drop and drop.command == "insert":
        index, slot = drop.value[1]
        column, margin = layout.dictionaries[index], layout.letters // 3
        canvas.outline(grown(column.whole, margin), DICTIONARY_COLOURS[index])
        if slot < len(column.tiles):
            canvas.outline(column.tiles[slot], WHITE)
        hint = f"Let go to put it in {editor.board.title(index)}."
    elif drop:
        canvas.outline(grown(layout.film.whole, layout.letters // 3), ALARM)
        hint = "Let go to remove it."
    scale = 7 * layout.letters / max(layout.film.picture[2:])
    width, height = (max(round(side * scale), 1) for side in layout.film.picture[2:])
    rect = Rect(pointer.at[0] + layout.letters // 2, pointer.at[1] + layout.letters // 2, width, height)
    canvas.items.append(Picture(rect, editor.session.pictures.picture(_number(editor, pointer.carried))))
    canvas.outline(rect, WHITE)
    return hint


def _draw_dialog(canvas: Canvas, dialog: Dialog, size: Size) -> None:
    letters = canvas.letters
    line = Rect(size[0] // 2 - 17 * letters, size[1] // 2 - 6 * letters, 34 * letters, 2 * letters)
    body = line._replace(y=bottom_of(line) + letters // 2, height=round(2.6 * letters))
    row = line._replace(y=bottom_of(body) + letters)
    panel = grown(line._replace(height=bottom_of(row) - line.y), round(1.3 * letters))
    canvas.fill(grown(panel, 1), FAINT)
    canvas.fill(panel, WELL)
    canvas.text(dialog.title, line, scale=1.15)
    if dialog.on_typed:
        canvas.fill(body, BLACK)
        field, shown = grown(body, -letters // 2), dialog.text
        while text_width(shown, letters) > field.width:
            shown = shown[1:]
        caret = canvas.text(shown, field, WHITE).x - letters // 2
        canvas.fill(field._replace(x=caret, width=2), ACCENT)
    else:
        canvas.items.append(
            placed(lettering(wrapped(dialog.text, letters, body.width), letters, DIM), *body[:2])
        )
    for order, (label, action) in enumerate(reversed(dialog.choices.items())):
        row = canvas.button(label, row, action, across=1, primary=order == 0)
