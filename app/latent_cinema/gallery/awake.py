"""Holds off the screen saver, the screen's power saving and sleep, for as long as this process lives."""

import logging
import threading
import time

from latent_cinema.windows.cover import idle_resetter

_RESET_SECONDS = 1.0
_ASK_AGAIN_SECONDS = 60.0


def keep_awake() -> None:
    """Raises NoDisplayError. The cover and the player both call it, since either may be alone."""
    reset = idle_resetter()

    def keep_resetting() -> None:
        while reset:
            reset()
            time.sleep(_RESET_SECONDS)

    for job in (keep_resetting, _ask_the_desktop):
        threading.Thread(target=job, name="awake", daemon=True).start()


def _ask_the_desktop() -> None:
    """A desktop may start after the show does, and bare X11 has none to ask."""
    from wakepy import keep

    logging.getLogger("wakepy").setLevel(logging.CRITICAL)
    while True:
        with keep.presenting(on_fail="pass") as mode:
            if mode.active:
                threading.Event().wait()
        time.sleep(_ASK_AGAIN_SECONDS)
