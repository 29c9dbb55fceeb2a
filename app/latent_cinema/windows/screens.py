"""The display and its screens."""

from typing import Any

import pyglet

from latent_cinema.config.values import Rect
from latent_cinema.errors import UserError
from latent_cinema.show.placement import Monitor


class NoDisplayError(UserError):
    def __init__(self) -> None:
        super().__init__(
            "There is no display to open a window on. `latent-cinema render -o still.png` needs none."
        )


def screens() -> list[Any]:
    """pyglet's screens that are switched on, from left to right."""
    try:
        found = pyglet.display.get_display().get_screens()
    except Exception as error:  # each platform has its own exception, and a missing library another
        raise NoDisplayError from error
    if not (lit := [screen for screen in found if screen.width and screen.height]):
        raise NoDisplayError
    return sorted(lit, key=lambda screen: (screen.x, screen.y))


def monitors() -> list[Monitor]:
    return [Monitor(screen.get_monitor_name(), rect_of(screen)) for screen in screens()]


def rect_of(screen: Any) -> Rect:
    return Rect(screen.x, screen.y, screen.width, screen.height)
