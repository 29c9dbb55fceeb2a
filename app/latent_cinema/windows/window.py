"""One window that shows Scenes."""

from collections.abc import Callable
from typing import Any

import pyglet

from latent_cinema.config.values import Rect
from latent_cinema.errors import UserError
from latent_cinema.maths.pictures import Size
from latent_cinema.render.context import TOO_OLD, window_context
from latent_cinema.render.renderer import Renderer
from latent_cinema.show.scene import Scene
from latent_cinema.windows.screens import rect_of, screens

_CORE_PROFILE: dict[str, Any] = {"major_version": 3, "minor_version": 3, "forward_compatible": True}


class Window:
    def __init__(
        self,
        title: str,
        size: Size,
        *,
        fullscreen: bool = False,
        place: Rect | None = None,
        vsync: bool = True,
    ) -> None:
        """An ordinary window of `size`, or with `place` a borderless one over that part of the desktop."""
        # A borderless window that fills one screen goes fullscreen there, so that no desktop panel covers it.
        screen = next((screen for screen in screens() if rect_of(screen) == place), None)
        try:
            config = pyglet.gl.Config(**_CORE_PROFILE, double_buffer=True)  # type: ignore[abstract]
            self.native: Any = pyglet.window.Window(
                *(place[2:] if place else size),
                caption=title,
                resizable=place is None,
                style="borderless" if place else None,
                visible=False,
                vsync=vsync,
                screen=screen,
                config=config,
            )
        except (pyglet.window.WindowException, pyglet.gl.ContextException, ImportError) as error:
            raise UserError(TOO_OLD) from error
        if screen or (fullscreen and not place):
            self.native.set_fullscreen(True, screen)
        self.native.set_visible(True)
        if place and not screen:
            self.native.set_location(place.x, place.y)
        self.native.activate()  # with no window manager, nothing else gives it the keys
        self.native.switch_to()
        self.renderer = Renderer(window_context())
        self._listeners: list[object] = []

    def listen(self, *listeners: object, **handlers: Callable[..., Any]) -> None:
        """As pyglet's `push_handlers`, which alone does not keep a listener alive."""
        self._listeners += listeners
        self.native.push_handlers(*listeners, **handlers)

    def set_fullscreen(self, fullscreen: bool) -> None:
        self.native.set_fullscreen(fullscreen)
        # On X11 this is a new window, which never sees the key's release and would ignore its next press.
        getattr(self.native, "pressed_keys", set()).clear()
        self.native.activate()

    @property
    def size(self) -> Size:
        """In real pixels."""
        width, height = self.native.get_framebuffer_size()
        return max(width, 16), max(height, 16)

    def from_top_left(self, x: float, y: float) -> tuple[int, int]:
        """A mouse event's place, in the Scene's pixels."""
        scale = self.size[0] / self.native.width
        return round(x * scale), round((self.native.height - 1 - y) * scale)

    def draw(self, scene: Scene) -> None:
        self.native.switch_to()
        self.renderer.show(scene)

    def flip(self) -> None:
        self.native.switch_to()
        self.native.flip()

    def close(self) -> None:
        self.native.switch_to()
        self.renderer.release()
        self.native.close()
