"""Turns pyglet's key events into the names that the key tables use, such as `Shift+L` and `?`."""

from collections.abc import Callable

from pyglet.event import EVENT_HANDLED
from pyglet.window import key

_NAMED = {
    key.SPACE: "Space",
    key.ENTER: "Enter",
    key.NUM_ENTER: "Enter",
    key.ESCAPE: "Escape",
    key.TAB: "Tab",
    key.BACKSPACE: "Backspace",
    key.DELETE: "Delete",
    key.HOME: "Home",
    key.END: "End",
    key.PAGEUP: "PageUp",
    key.PAGEDOWN: "PageDown",
    key.LEFT: "Left",
    key.RIGHT: "Right",
    key.UP: "Up",
    key.DOWN: "Down",
    **{key.F1 + index: f"F{index + 1}" for index in range(12)},
    **{key.A + index: chr(ord("A") + index) for index in range(26)},
}


class Keyboard:
    """A pyglet event handler. Digits and punctuation are taken as typed, so they work on any layout."""

    def __init__(self, on_key: Callable[[str, bool], None]) -> None:
        """`on_key` gets the name, and whether this is a held key repeating."""
        self._on_key = on_key
        self._held: str | None = None
        self._just_pressed = False

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        self._held, self._just_pressed = None, True
        if symbol in _NAMED and not modifiers & key.MOD_ALT:
            control = "Ctrl+" * bool(modifiers & (key.MOD_CTRL | key.MOD_COMMAND))
            self._held = control + "Shift+" * bool(modifiers & key.MOD_SHIFT) + _NAMED[symbol]
            self._on_key(self._held, False)
        return EVENT_HANDLED  # or Escape would close the window

    def on_text(self, text: str) -> None:
        """pyglet follows each press, and each repeat, with text or a motion."""
        if self._held is None and text:
            self._on_key(text, not self._just_pressed)
        elif self._held and not self._just_pressed:
            self._on_key(self._held, True)
        self._just_pressed = False

    def on_text_motion(self, motion: int) -> None:
        self.on_text("")

    on_text_motion_select = on_text_motion
