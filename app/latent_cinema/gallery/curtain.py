"""The supervisor's hold on the black cover, which is also how it learns that there is a display."""

import logging
from collections.abc import Callable

from latent_cinema.gallery.child import Child

log = logging.getLogger(__name__)

NO_DISPLAY = "NoDisplayError"
"""As a child names it. The supervisor does not import the class, which would bring pyglet with it."""
_TRY_AGAIN_SECONDS = (1.5, 5.0)
"""At first, and after a minute of it: each try starts a Python."""
_OPENING_SECONDS = 20.0


class Curtain:
    def __init__(self, now: Callable[[], float], environment: Callable[[], dict[str, str]]) -> None:
        self.quit = False
        self.times_in_front = 0
        self.has_no_display = False
        self._now, self._environment = now, environment
        self._child: Child | None = None
        self._started = self._last_up = -_TRY_AGAIN_SECONDS[0]
        self._is_up = self._has_failed = False
        self._reason = ""

    def attend(self, reason: str) -> None:
        """`reason` is why there is no picture, for whoever unlocks the keys."""
        if not (child := self._child):
            return
        if self._is_up:
            self._last_up = self._now()
        ending = child.ending()
        for message in child.messages():
            self.quit |= "quit" in message
            self.times_in_front += "in_front" in message
            if "ready" in message:
                self._is_up, self.has_no_display = True, False
            if "error" in message:
                self.has_no_display = message["kind"] == NO_DISPLAY
        if ending or (not self._is_up and self._now() - self._started > _OPENING_SECONDS):
            self._has_failed = not (self._is_up or self.has_no_display)
            if not self.has_no_display:
                log.warning("The black cover %s.", ending or "did not open")
            self.close()
        elif reason != self._reason:
            self._reason = reason
            child.tell({"reason": reason})

    def draw(self) -> bool:
        """Whether a player may start. Call it only while there is none, since a new cover opens on top."""
        if self._has_failed:  # the show goes on without it
            return True
        pause = _TRY_AGAIN_SECONDS[self._started - self._last_up > 60]
        if not self._child and self._now() - self._started >= pause:
            self._started, self._reason = self._now(), ""
            self._child = Child("cover", {"reason": ""}, self._environment())
        return self._is_up

    def try_again(self) -> None:
        self._has_failed = False

    def close(self) -> None:
        if self._child:
            self._child.stop()
        self._child, self._is_up = None, False
