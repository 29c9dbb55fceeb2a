"""The one table of the mouse and the keys. It gives the bindings, the `?` overlay, the hints and the manual."""

from latent_cinema.config.settings import MAX_DICTIONARIES
from latent_cinema.show.keys import Binding


def _mouse(gesture: str, does: str) -> Binding:
    return Binding({}, "", does, label=gesture)


CONTROLS = (
    _mouse("Click a frame", "Show it, and select an atom"),
    _mouse("Drag to a dictionary", "Add a frame, or move an atom"),
    _mouse("Drag to the pool", "Remove an atom"),
    _mouse("Right-click an atom", "Pin or unpin it"),
    _mouse("Click a title", "Name the dictionary"),
    _mouse("Drag on the timeline", "Scrub"),
    _mouse("Wheel", "Turn the pool, or step frames"),
    Binding({"Space": None}, "play", "Play or pause"),
    Binding({"Left": -5, "Right": 5}, "seek_by", "Back or on 5 seconds", repeats=True),
    Binding({"Down": -60, "Up": 60}, "seek_by", "Back or on a minute", repeats=True),
    Binding({",": -1, ".": 1}, "step", "Back or on one frame", repeats=True),
    Binding({"Home": None}, "rewind", "Go to the start"),
    Binding({"PageUp": -1, "PageDown": 1}, "turn_page", "Turn the pool's pages", repeats=True),
    Binding({"Tab": None}, "switch_viewer", "Show the film, or atoms_from"),
    Binding({"L": None}, "enlarge", "Large pictures, or the atoms"),
    Binding(
        {str(index + 1): index for index in range(MAX_DICTIONARIES)},
        "add",
        "Add the frame on screen",
        label=f"1 to {MAX_DICTIONARIES}",
    ),
    Binding({"Delete": None, "Backspace": None}, "remove", "Remove the atom"),
    Binding({"P": None}, "pin", "Pin the atom, so Redraft keeps it"),
    Binding({"Enter": None, "F2": None}, "name_atom", "Name the atom"),
    Binding({"A": None}, "accept", "Accept a changed picture"),
    Binding({"D": None}, "fill", "Fill the empty places by the draft"),
    Binding({"Shift+D": None}, "redraft", "Redraft all that is not pinned"),
    Binding({"Ctrl+Z": None}, "undo", "Undo", repeats=True),
    Binding({"Ctrl+Shift+Z": None, "Ctrl+Y": None}, "redo", "Redo", repeats=True),
    Binding({"Ctrl+S": None}, "save", "Save, and renew the score"),
    Binding({"F": None}, "toggle_fullscreen", "Fullscreen"),
    Binding({"?": None}, "show_help", "The mouse and the keys"),
    Binding({"Escape": None}, "back", "Cancel"),
    Binding({"Ctrl+Q": None}, "quit", "Close, keeping unsaved work"),
)


def control_for(key: str) -> Binding | None:
    return next((control for control in CONTROLS if key in control.keys), None)


def hint_for(command: str) -> str:
    return next((f"{c.help}   ( {c.keys_text} )" for c in CONTROLS if c.command == command), "")
