"""The player's windows: one ordinary window, or those that `wall` places on the screens."""

import logging
import time

from latent_cinema.config.values import Rect
from latent_cinema.maths.pictures import Size
from latent_cinema.playback.player import Player
from latent_cinema.show.camera_view import dragged_area
from latent_cinema.show.pin import unpinned
from latent_cinema.show.placement import SIDES, Channels, Placement, place, split
from latent_cinema.windows.screens import monitors
from latent_cinema.windows.window import Window

log = logging.getLogger(__name__)

TITLE = "Latent Cinema"
_LOOK_AGAIN_SECONDS = 5.0
"""A projector that warms up more slowly than the computer starts is taken up when it comes."""


class Stage:
    def __init__(self, player: Player, size: Size, *, windowed: bool) -> None:
        """`size` is the ordinary window's. A `windowed` stage is one such window, whatever `wall` says."""
        self._player, self._size, self._windowed = player, size, windowed
        self._windows: list[tuple[Window, Channels | None]] = []
        self._looked = time.monotonic()
        self._drag_from: tuple[int, int] | None = None
        self._cursor_shown: bool | None = None
        self._placement = Placement([])
        player.state.fullscreen = not windowed
        self._open(self._place())

    def handle_events(self) -> None:
        state = self._player.state
        for window, _ in self._windows:
            window.native.dispatch_events()
        first, placed = self._windows[0]
        if placed is None and first.native.fullscreen != state.fullscreen:
            first.set_fullscreen(state.fullscreen)
            self._player.redraw()
        if self._cursor_shown != (cursor := state.screen == "camera" or not (placed or state.fullscreen)):
            self._cursor_shown = cursor
            for window, _ in self._windows:
                window.native.set_mouse_visible(cursor)
        if self._placement.missing and time.monotonic() - self._looked > _LOOK_AGAIN_SECONDS:
            self._looked, placement = time.monotonic(), self._place()
            if placement != self._placement:
                self._open(placement)

    def draw(self) -> None:
        """Every window gets the same frame, and only then is any flipped."""
        player, state = self._player, self._player.state
        views = [(window, self._channels(window, placed)) for window, placed in self._windows]
        state.sides = tuple(side for side in SIDES if any(side in channels for _, channels in views))
        state.side = state.side if state.side in state.sides else state.main_side
        if "still" in state.requests:
            state.requests.remove("still")
            for window, channels in views:
                window.native.switch_to()
                player.save_still(window.renderer.picture(player.scene(window.size, channels, still=True)))
        for window, channels in views:
            window.draw(player.scene(window.size, channels))
        for window, _ in reversed(views):  # the first alone waits for the screen's refresh
            window.flip()

    def close(self) -> None:
        while self._windows:
            self._windows.pop()[0].close()

    def _place(self) -> Placement:
        return Placement([]) if self._windowed else place(self._player.work.piece.settings.wall, monitors())

    def _open(self, placement: Placement) -> None:
        self.close()
        state, first_layout = self._player.state, self._player.work.piece.settings.first_layout
        if first_layout == "wall" and placement.whole_wall != self._placement.whole_wall:
            state.layout = "wall" if placement.whole_wall else "single"
        state.missing_screens = tuple(placement.missing)
        if placement.missing:
            names = ", ".join(placement.missing)
            log.warning(
                "No screen is at %s, so the %s layout is shown on what there is.", names, state.layout
            )
        self._placement, self._cursor_shown = placement, None
        for plan in placement.windows:
            self._add(Window(TITLE, self._size, place=plan.rect, vsync=not self._windows), plan.channels)
        if not placement.windows:
            self._add(Window(TITLE, self._size, fullscreen=state.fullscreen), None)
        self._player.redraw()

    def _add(self, window: Window, placed: Channels | None) -> None:
        from latent_cinema.windows.keyboard import Keyboard  # importing it needs a display

        player = self._player
        window.listen(
            Keyboard(lambda key, repeated: player.press(key, repeated=repeated)),
            on_close=self._close_asked,
            on_resize=lambda *_: player.redraw(),
            on_expose=player.redraw,
            on_mouse_press=lambda x, y, *_: self._drag(window, placed, x, y, "press"),
            on_mouse_drag=lambda x, y, *_: self._drag(window, placed, x, y, "move"),
            on_mouse_release=lambda x, y, *_: self._drag(window, placed, x, y, "release"),
        )
        self._windows.append((window, placed))

    def _channels(self, window: Window, placed: Channels | None) -> Channels:
        if placed is None:
            return split(window.size, self._player.state.layout)
        scale = window.size[0] / window.native.width  # above 1 on a Retina screen
        return {side: Rect(*(round(value * scale) for value in rect)) for side, rect in placed.items()}

    def _close_asked(self) -> bool:
        """Alt+F4 is a key like any other, so a locked player ignores it."""
        self._player.press("Ctrl+Q")
        return True

    def _drag(self, window: Window, placed: Channels | None, x: float, y: float, phase: str) -> None:
        """Draws an area to ignore, on the camera view."""
        player, state = self._player, self._player.state
        channel = self._channels(window, placed).get(state.main_side)
        if state.screen != "camera" or state.locked or channel is None:
            return
        across, down = window.from_top_left(x, y)
        point = unpinned(
            state.projector(state.main_side), channel[2:], (across - channel.x, down - channel.y)
        )
        if phase == "press" or self._drag_from is None:
            self._drag_from = point
        state.drawing = dragged_area(self._drag_from, point, channel[2:], player.work.score.geometry.aspect)
        if phase == "release":
            if state.drawing:
                player.command("ignore", state.drawing)
            state.drawing = self._drag_from = None
        player.redraw()
