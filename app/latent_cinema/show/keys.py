"""The one table of keys. It gives the bindings, the `?` overlay and the manual."""

from collections.abc import Mapping
from dataclasses import dataclass

from latent_cinema.config.settings import MAX_DICTIONARIES
from latent_cinema.show.state import Screen, State

UNLOCK = "Ctrl+Shift+U"


@dataclass(frozen=True)
class Binding:
    keys: Mapping[str, object]
    """Each key's name, and the value that it sends."""
    command: str
    help: str
    repeats: bool = False
    """While held down."""
    label: str = ""

    @property
    def keys_text(self) -> str:
        return self.label or "  ".join(self.keys)


def _arrows(prefix: str, step: float) -> dict[str, object]:
    directions = {"Left": (-step, 0), "Right": (step, 0), "Up": (0, -step), "Down": (0, step)}
    return {prefix + name: move for name, move in directions.items()}


BINDINGS: dict[Screen, tuple[Binding, ...]] = {
    "piece": (
        Binding({"Space": None}, "pause", "Pause"),
        Binding({"Left": -5, "Right": 5}, "seek_by", "Back or on 5 seconds", repeats=True),
        Binding({"Down": -60, "Up": 60}, "seek_by", "Back or on a minute", repeats=True),
        Binding({",": -1, ".": 1}, "step", "Back or on one frame", repeats=True),
        Binding({"[": 0.5, "]": 2}, "speed_times", "Slower, faster"),
        Binding({"Backspace": 1}, "speed", "Normal speed"),
        Binding({"Home": None}, "restart", "Restart"),
        Binding({"L": "next", "Shift+L": "previous"}, "layout", "Next or previous layout"),
        Binding(
            {str(number): number for number in range(1, MAX_DICTIONARIES + 1)},
            "dictionary",
            "Dictionary to study",
            label=f"1 to {MAX_DICTIONARIES}",
        ),
        Binding({"C": 0.1, "Shift+C": -0.1}, "contrast_by", "More or less contrast", repeats=True),
        Binding({"T": 0.1, "Shift+T": -0.1}, "tile_brightness_by", "Brighter or dimmer tiles", repeats=True),
        Binding({"9": -0.05, "0": 0.05}, "volume_by", "Quieter, louder", repeats=True),
        Binding({"M": None}, "mute", "Mute"),
        Binding({"V": None}, "subtitles", "Hide or show subtitles"),
        Binding({"B": None}, "blackout", "Blackout"),
        Binding({"F": None}, "fullscreen", "Fullscreen"),
        Binding({"S": None}, "still", "Save a still, without the camera"),
        Binding(
            {"F1": "film", "F2": "overlay", "F3": "live", "F4": "auto"},
            "mode",
            "Mode: film, overlay, live, auto",
        ),
        Binding({"Y": None}, "style", "Visitors' style"),
        Binding({"R": None}, "relearn", "Relearn the room"),
        Binding({"K": None}, "camera_view", "Camera view"),
        Binding({"P": None}, "test_card", "Test card for the projectors"),
        Binding({"I": "info"}, "panel", "Timecode, frame rate and drops"),
        Binding({"?": "help"}, "panel", "These keys"),
        Binding({"Escape": None}, "back", "Back to the piece"),
        Binding({"Ctrl+O": None}, "override_hours", "Override the opening hours"),
        Binding({UNLOCK: None}, "lock", "Lock or unlock the keys"),
        Binding({"Ctrl+Q": None}, "quit", "Quit"),
    ),
    "test_card": (
        Binding({"N": None}, "next_channel", "Next channel"),
        Binding({"Tab": None}, "next_corner", "Next corner"),
        Binding(_arrows("", 0.0005), "move_corner", "Move the corner", repeats=True, label="Arrows"),
        Binding(
            _arrows("Shift+", 0.01), "move_corner", "Move it further", repeats=True, label="Shift+Arrows"
        ),
        Binding({"X": None}, "flip", "Flip for rear projection"),
        Binding({"B": 0.005, "Shift+B": -0.005}, "black_by", "Raise or lower black", repeats=True),
        Binding({"G": 0.02, "Shift+G": -0.02}, "gamma_by", "Lighter or darker gamma", repeats=True),
        Binding({"Ctrl+Backspace": None}, "reset_channel", "Reset this channel"),
    ),
    "camera": (Binding({"Backspace": None}, "ignore", "Remove the last area drawn with the mouse"),),
}
"""The test card's and the camera view's keys come before the piece's own."""


def binding_for(key: str, state: State) -> Binding | None:
    if state.locked and key != UNLOCK:
        return None
    return next((b for b in (*BINDINGS[state.screen], *BINDINGS["piece"]) if key in b.keys), None)
