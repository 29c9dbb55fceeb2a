"""Turns the mouse's presses and moves into clicks, drags and scrubbing."""

import math

from latent_cinema.studio.curate.board import Place
from latent_cinema.studio.curate.canvas import Hit, Point, hit_at
from latent_cinema.studio.curate.editor import Action, Editor
from latent_cinema.studio.curate.layout import Layout, contains
from latent_cinema.studio.curate.timeline import seconds_at

_DRAG_PIXELS = 6
"""A hand moves less than this during a click."""


def frame_of(hit: Hit | None) -> int | Place | None:
    """The atom or the frame that this area shows, if it is a tile."""
    return hit.action.value if hit and hit.action and hit.action.command in ("select", "look_at") else None


class Pointer:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self.at: Point | None = None
        self.carried: int | Place | None = None
        """A frame by its number, or an atom by its place."""
        self._pressed: tuple[Point, Action | None, int | Place | None] | None = None
        """Where, on what, and what a drag from there would carry."""
        self._wheel = 0.0

    def press(self, point: Point, layout: Layout, hits: list[Hit]) -> None:
        hit = hit_at(hits, point)
        on_film = hit is not None and hit.rect == layout.film.picture
        self._pressed = point, hit.action if hit else None, self._editor.offered if on_film else frame_of(hit)
        self.move(point, layout)

    def right_click(self, point: Point, hits: list[Hit]) -> None:
        if isinstance(place := frame_of(hit_at(hits, point)), Place) and not self._pressed:
            self._editor.do(Action("pin", place))

    def move(self, point: Point, layout: Layout) -> None:
        self.at = point
        if self._pressed:
            start, action, load = self._pressed
            if action == Action("seek"):
                self._editor.do(Action("seek", seconds_at(self._editor.viewer, layout.timeline, point)))
            elif math.dist(start, point) > _DRAG_PIXELS:
                self.carried = load

    def release(self, point: Point, layout: Layout, hits: list[Hit]) -> None:
        self.move(point, layout)
        hit = hit_at(hits, point)
        if self.carried is not None:
            action = self.drop(layout)
        else:
            action = hit.action if hit and self._pressed and hit.action == self._pressed[1] else None
        self.let_go()
        if action and action != Action("seek"):
            self._editor.do(action)

    def let_go(self) -> None:
        self._pressed = self.carried = None

    def scroll(self, point: Point, clicks: float, layout: Layout) -> None:
        """A touchpad sends fractions of a click."""
        self._wheel, whole = math.modf(self._wheel - clicks)
        editor = self._editor
        on_pool = contains(layout.film.whole, point) and point[1] >= layout.pager.y and not editor.large
        if whole and not (editor.dialog or editor.helping):
            editor.do(Action("turn_page" if on_pool else "step", int(whole)))

    def drop(self, layout: Layout) -> Action | None:
        """What letting go here would do."""
        if self.at is None or self.carried is None:
            return None
        for index, column in enumerate(layout.dictionaries):
            if contains(column.whole, self.at):
                count = len(self._editor.board.dictionaries[index].atoms)
                # A tile's area reaches over the gap to the next, so that no drop falls between two.
                reach = layout.letters // 3
                tiles = (
                    r._replace(width=r.width + reach, height=r.height + reach) for r in column.tiles[:count]
                )
                slot = max((n for n, rect in enumerate(tiles) if contains(rect, self.at)), default=count)
                return Action("insert", (self.carried, Place(index, slot)))
        if isinstance(self.carried, Place) and contains(layout.film.whole, self.at):
            return Action("remove", self.carried)
        return None
