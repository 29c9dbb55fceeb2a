"""Holds the black cover behind the player, and takes the keys while there is no player to."""

import time

from latent_cinema.gallery.lifeline import Lifeline

_POLL_SECONDS = 0.1
_UNLOCKED_SECONDS = 60.0


def hold(lifeline: Lifeline) -> None:
    from latent_cinema.gallery.awake import keep_awake
    from latent_cinema.show.keys import UNLOCK
    from latent_cinema.windows.cover import Cover

    locks_at = 0.0

    def press(key: str, repeated: bool) -> None:
        nonlocal locks_at
        unlocked = time.monotonic() < locks_at
        if key == UNLOCK and not repeated:
            locks_at = 0.0 if unlocked else time.monotonic() + _UNLOCKED_SECONDS
        elif key == "Ctrl+Q" and unlocked:
            lifeline.send(quit=True)

    cover = Cover(press, lambda: lifeline.send(in_front=True))
    keep_awake()
    cover.show("")
    lifeline.send(ready=True)
    lifeline.flush()
    while True:
        reason = lifeline.orders["reason"]
        locks_at = locks_at if reason else 0.0
        words = f"{reason}\n\n{UNLOCK} hides this. Ctrl+Q quits."
        cover.show(words if time.monotonic() < locks_at else "")
        time.sleep(_POLL_SECONDS)


if __name__ == "__main__":
    Lifeline().run(hold)
