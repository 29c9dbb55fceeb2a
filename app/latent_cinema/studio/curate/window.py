"""The window's loop: events in, Scenes out."""

import io
import signal
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing, redirect_stderr
from typing import Any

from latent_cinema.config.piece import Piece
from latent_cinema.maths.pictures import Size
from latent_cinema.media.container import require_film
from latent_cinema.studio.curate.canvas import Hit, Point
from latent_cinema.studio.curate.document import curated_path, only_curator
from latent_cinema.studio.curate.editor import Action, Editor
from latent_cinema.studio.curate.layout import SMALLEST, Layout
from latent_cinema.studio.curate.pointer import Pointer
from latent_cinema.studio.curate.session import Session
from latent_cinema.studio.curate.view import layout_of, view
from latent_cinema.windows.screens import screens
from latent_cinema.windows.window import Window

_POLL_SECONDS = 0.008
_SCREEN_SHARE = 0.9
_LEFT, _RIGHT = 1, 4
"""pyglet's numbers for the mouse's buttons."""


def curate(piece: Piece, size: Size | None) -> Session:
    """Until the window is closed, or SIGTERM or SIGINT. Returns the closed session."""
    require_film(piece.film)
    path, screen = curated_path(piece), screens()[0]
    size = size or (round(_SCREEN_SHARE * screen.width), round(_SCREEN_SHARE * screen.height))
    with only_curator(path):
        session = Session(piece)
        # Work in the background would leave a progress bar in the terminal after every edit.
        with redirect_stderr(io.StringIO()), closing(session):
            title = f"Latent Cinema: curate {piece.film.name}"
            with closing(Window(title, (max(size[0], SMALLEST[0]), max(size[1], SMALLEST[1])))) as window:
                Desk(window, Editor(session)).run()
    return session


class Desk:
    """Joins a window to an editor."""

    def __init__(self, window: Window, editor: Editor) -> None:
        from latent_cinema.windows.keyboard import Keyboard  # importing it needs a display

        self._window, self._editor, self._pointer = window, editor, Pointer(editor)
        self._events: deque[Callable[[], object]] = deque()
        window.native.set_minimum_size(*SMALLEST)
        window.listen(
            Keyboard(self._queued(self._key)),
            on_close=self._queued(lambda: editor.do(Action("quit")), handled=True),
            on_resize=self._queued(lambda *_: None),
            on_expose=self._queued(lambda: None),
            on_mouse_motion=self._mouse(self._move),
            on_mouse_drag=self._mouse(self._move),
            on_mouse_leave=self._queued(lambda *_: setattr(self._pointer, "at", None)),
            on_mouse_press=self._mouse(self._press),
            on_mouse_release=self._mouse(self._release),
            on_mouse_scroll=self._mouse(lambda point, _, up: self._pointer.scroll(point, up, self._layout)),
        )
        window.listen(on_text=self._queued(editor.type))

    def run(self) -> None:
        editor, window, session = self._editor, self._window, self._editor.session
        signals: list[int] = []
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda number, _: signals.append(number))
        changed = True
        while not (editor.closing or signals):
            window.native.dispatch_events()
            # What is done during a draft waits for its result, and then applies to that.
            while self._events and not (session.chores.busy("draft") or editor.closing):
                editor.page_size = len(self._layout.film.tiles) or editor.page_size
                self._events.popleft()()
                changed = True
            if window.native.fullscreen != editor.fullscreen:
                window.set_fullscreen(editor.fullscreen)
            if changed:
                window.draw(view(editor, self._pointer, self._size).scene)
                window.flip()
            else:
                time.sleep(_POLL_SECONDS)
            changed = session.attend()  # after drawing, so that the work it starts cannot delay an edit

    @property
    def _size(self) -> Size:
        """A tiling window manager may ignore the least size."""
        width, height = self._window.size
        return max(width, SMALLEST[0] // 2), max(height, SMALLEST[1] * 2 // 3)

    @property
    def _layout(self) -> Layout:
        return layout_of(self._editor, self._size)

    @property
    def _hits(self) -> list[Hit]:
        """Made afresh, since an earlier event may have changed the board after it was drawn."""
        return view(self._editor, self._pointer, self._size).hits

    def _queued(self, handler: Callable[..., object], handled: bool = False) -> Callable[..., Any]:
        def queue(*arguments: object) -> bool:
            self._events.append(lambda: handler(*arguments))
            return handled

        return queue

    def _mouse(self, handler: Callable[..., object]) -> Callable[..., bool]:
        return self._queued(lambda x, y, *rest: handler(self._window.from_top_left(x, y), *rest))

    def _key(self, key: str, repeated: bool) -> None:
        self._pointer.let_go()  # the key may move or remove the atom that is being dragged
        self._editor.press(key, repeated)

    def _move(self, point: Point, *_: object) -> None:
        self._pointer.move(point, self._layout)

    def _press(self, point: Point, button: int, _modifiers: int) -> None:
        if button == _LEFT:
            self._pointer.press(point, self._layout, self._hits)
        elif button == _RIGHT:
            self._pointer.right_click(point, self._hits)

    def _release(self, point: Point, button: int, _modifiers: int) -> None:
        if button == _LEFT:
            self._pointer.release(point, self._layout, self._hits)
