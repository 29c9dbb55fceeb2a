"""A black window over every screen, so that the desktop never shows between one player and the next."""

import sys
from collections.abc import Callable
from typing import Any

import pyglet

from latent_cinema.config.values import Rect
from latent_cinema.show.placement import bounds
from latent_cinema.windows.screens import NoDisplayError, rect_of, screens

TITLE = "Latent Cinema cover"


class Cover:
    def __init__(self, on_key: Callable[[str, bool], None], on_front: Callable[[], None]) -> None:
        """`on_front` is called when the cover gets the focus, as after a click or Alt+Tab."""
        found = screens()
        from latent_cinema.windows.keyboard import Keyboard  # importing it needs a display

        rects = [rect_of(screen) for screen in found]
        x, y, width, height = bounds(rects)
        self._first = rects[0]._replace(x=rects[0].x - x, y=rects[0].y - y)
        self._native: Any = pyglet.window.Window(
            width, height, caption=TITLE, style="borderless", visible=False, vsync=False
        )
        # With several screens, a window manager keeps a fullscreen window above the player's borderless one.
        alone = rects[0] == Rect(x, y, width, height)
        if alone:
            self._native.set_fullscreen(True, found[0])
        self._native.set_visible(True)
        if not alone:
            self._native.set_location(x, y)
        self._native.activate()
        self._native.set_mouse_visible(False)
        self._keyboard = Keyboard(on_key)
        self._native.push_handlers(
            self._keyboard, on_expose=self._forget, on_activate=on_front, on_close=lambda: True
        )
        self._shown: str | None = None

    def show(self, words: str) -> None:
        """Black, with these words on the first screen. Call it often: it also takes the keys."""
        native, first = self._native, self._first
        native.dispatch_events()
        if words == self._shown:
            return
        self._shown = words
        native.switch_to()
        pyglet.gl.glClearColor(0, 0, 0, 1)
        native.clear()
        if words:
            margin = first.height // 12
            label = pyglet.text.Label(
                words,
                x=first.x + margin,
                y=native.height - first.y - margin,
                width=first.width - 2 * margin,
                anchor_y="top",
                multiline=True,
                font_size=first.height // 40,
            )
            label.draw()
            label.delete()
        native.flip()

    def _forget(self) -> None:
        self._shown = None


def come_to_the_front() -> None:
    """For the player's process: put its windows above the cover again."""
    for window in pyglet.app.windows:
        if sys.platform == "linux":  # there, `activate` gives the focus and leaves the stacking as it is
            from pyglet.libs.x11 import xlib

            xlib.XRaiseWindow(window._x_display, window._window)
        window.activate()


def idle_resetter() -> Callable[[], None] | None:
    """On X11, a function that sets the idle time to 0, which both the screen saver and DPMS go by.

    It has a connection of its own, so any one thread may call it.
    """
    screens()
    if sys.platform != "linux":
        return None
    from pyglet.libs.x11 import xlib

    if not (display := xlib.XOpenDisplay(None)):
        raise NoDisplayError

    def reset() -> None:
        xlib.XResetScreenSaver(display)
        xlib.XFlush(display)

    return reset
