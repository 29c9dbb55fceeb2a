"""What the window is showing, and the named commands that its keys and buttons send."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from latent_cinema.errors import UserError
from latent_cinema.studio.curate.board import Board, Place
from latent_cinema.studio.curate.controls import control_for
from latent_cinema.studio.curate.document import new_atom
from latent_cinema.studio.curate.session import Session

_LONGEST_NAME = 80


class Action(NamedTuple):
    """A method of Editor, and its argument if it takes one."""

    command: str
    value: Any = None


@dataclass
class Dialog:
    title: str
    text: str
    choices: dict[str, Action]
    on_typed: Callable[[str], Board] | None = None
    """With this, `text` is a field to type in."""


class Editor:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.viewer = session.film
        self.selected: Place | None = None
        self.dialog: Dialog | None = None
        self.pool_start, self.page_size = 0, 1
        self.large = self.helping = self.fullscreen = self.closing = False
        self._warned_of_loss = False

    @property
    def board(self) -> Board:
        return self.session.board

    @property
    def offered(self) -> int | None:
        """The frame on screen, if it can be an atom."""
        return self.viewer.number if self.viewer is self.session.atoms_from else None

    def do(self, action: Action) -> None:
        self.session.say("")
        try:
            getattr(self, action.command)(*(() if action.value is None else (action.value,)))
        except UserError as error:
            self.session.warn(str(error))

    def press(self, key: str, repeated: bool = False) -> None:
        control, dialog = control_for(key), self.dialog
        if dialog and dialog.on_typed:
            if key == "Backspace":
                dialog.text = dialog.text[:-1]
            elif key in ("Enter", "Ctrl+S") and not repeated:
                self.do(Action("finish_naming"))
        if dialog and key not in ("Escape", "Ctrl+Q", "Ctrl+S"):
            return
        if control and (control.repeats or not repeated):
            self.helping &= key in ("?", "Escape")
            self.do(Action(control.command, control.keys[key]))

    def type(self, text: str) -> None:
        if self.dialog and self.dialog.on_typed and text.isprintable():
            self.dialog.text = (self.dialog.text + text)[:_LONGEST_NAME]

    # Looking

    def play(self) -> None:
        self.viewer.play(not self.viewer.playing)

    def seek(self, seconds: float) -> None:
        """The pool turns to the same part of the film."""
        self.viewer.seek(seconds)
        if self.offered is not None:
            self.pool_start = min(bisect_left(self.session.pool, self.offered), len(self.session.pool) - 1)

    def seek_by(self, seconds: float) -> None:
        self.seek(self.viewer.timeline.times[self.viewer.number] + seconds)

    def step(self, frames: int) -> None:
        self.viewer.play(False)
        self.viewer.show(self.viewer.number + frames)

    def rewind(self) -> None:
        self.seek(0)

    def look_at(self, number: int) -> None:
        """A frame of the source of the atoms."""
        self.viewer, self.selected = self.session.atoms_from, None
        if number not in self.viewer.frames:
            raise UserError("That frame lies outside in_point and out_point.")
        self.viewer.play(False)
        self.viewer.show(number)

    def select(self, place: Place) -> None:
        try:
            if (number := self.board[place].number) is not None:
                self.look_at(number)
        finally:
            self.selected = place

    def switch_viewer(self) -> None:
        self.session.atoms_from.play(False)
        self.viewer = self.session.atoms_from if self.viewer is self.session.film else self.session.film

    def turn_page(self, by: int) -> None:
        last = (len(self.session.pool) - 1) // self.page_size
        self.pool_start = min(max(self.pool_start // self.page_size + by, 0), last) * self.page_size

    def enlarge(self) -> None:
        self.large = not self.large

    def toggle_fullscreen(self) -> None:
        self.fullscreen = not self.fullscreen

    def show_help(self) -> None:
        self.helping = not self.helping

    def back(self) -> None:
        if not (self.dialog or self.helping):
            self.selected, self.large = None, False
        self.dialog, self.helping = None, False

    # Editing

    def add(self, index: int) -> None:
        if self.offered is None:
            raise UserError(f"The atoms come from {self.session.source.path.name}. Press Tab to show it.")
        if index < len(self.board.dictionaries):
            self.insert((self.offered, Place(index, len(self.board.dictionaries[index].atoms))))

    def insert(self, what_and_where: tuple[int | Place, Place]) -> None:
        """A new frame by its number, or an atom from its place."""
        what, where = what_and_where
        if isinstance(what, Place):
            board = self.board.moved(what, where)
        else:
            board = self.board.added(new_atom(self.session.source, what), where)
        last = len(board.dictionaries[where.dictionary].atoms) - 1
        self._edit(board, Place(where.dictionary, min(where.slot, last)))

    def remove(self, place: Place | None = None) -> None:
        self._edit(self.board.without(place or self._selection()))

    def pin(self, place: Place | None = None) -> None:
        place = place or self._selection()
        atom = self.board[place]
        self._edit(self.board.with_atom(place, atom.marked(pinned=not atom.entry.pinned)), place)

    def accept(self) -> None:
        place = self._selection()
        atom = self.board[place]
        if atom.number is None:
            raise UserError("There is no picture to accept. Remove this atom.")
        found = new_atom(self.session.source, atom.number).marked(
            pinned=atom.entry.pinned, name=atom.entry.name
        )
        self._edit(self.board.with_atom(place, found), place)

    def resize(self, index_and_change: tuple[int, int]) -> None:
        self._edit(self.board.resized(*index_and_change))

    def name_atom(self) -> None:
        place = self._selection()
        atom = self.board[place]
        title = f"Name the atom at {atom.entry.label}"
        self._ask_name(
            title, atom.entry.name, lambda name: self.board.with_atom(place, atom.marked(name=name))
        )

    def name_dictionary(self, index: int) -> None:
        old = self.board.dictionaries[index].name
        self._ask_name(f"Name dictionary {index + 1}", old, lambda name: self.board.changed(index, name=name))

    def finish_naming(self) -> None:
        if self.dialog and self.dialog.on_typed:
            self._edit(self.dialog.on_typed(self.dialog.text.strip()), self.selected)
            self.dialog = None

    def fill(self) -> None:
        if all(one.places == len(one.atoms) for one in self.board.dictionaries):
            raise UserError("No place is empty. Remove an atom, or add a place with +.")
        self.session.draft(self.board)

    def redraft(self) -> None:
        self.selected = None
        self.session.draft(self.board.only_pinned())

    def undo(self) -> None:
        self.selected = None
        self.session.history.undo()

    def redo(self) -> None:
        self.selected = None
        self.session.history.redo()

    # Saving

    def save(self) -> None:
        if not self.session.document.changed_on_disk:
            self.session.save()
            return
        self.dialog = Dialog(
            f"{self.session.document.path.name} was changed elsewhere",
            "Load the file, and Undo can bring your work back. Or save yours, and a copy of the file is kept.",
            {
                "Cancel": Action("back"),
                "Load the file": Action("load_theirs"),
                "Save mine": Action("save_mine"),
            },
        )

    def save_mine(self) -> None:
        self.dialog = None
        self.session.save()

    def load_theirs(self) -> None:
        self.dialog = self.selected = None
        self.session.reload()

    def quit(self) -> None:
        self.finish_naming()
        if not self._warned_of_loss:
            try:
                self.session.keep_unsaved()
            except UserError as error:
                self._warned_of_loss = True
                raise UserError(f"{error} Close again to lose the unsaved work.") from None
        self.closing = True

    def _edit(self, board: Board, select: Place | None = None) -> None:
        self.session.history.do(board)
        self.selected = select

    def _selection(self) -> Place:
        if self.selected is None:
            raise UserError("Click an atom first.")
        return self.selected

    def _ask_name(self, title: str, old: str, on_typed: Callable[[str], Board]) -> None:
        self.dialog = Dialog(
            title, old, {"Cancel": Action("back"), "Done": Action("finish_naming")}, on_typed
        )
