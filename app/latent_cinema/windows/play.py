"""The player's main loop. It is paced by the clock, never by the screen's flips."""

import gc
import signal
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any

from latent_cinema.maths.pictures import Size
from latent_cinema.playback.player import Player
from latent_cinema.windows.sound import Speaker
from latent_cinema.windows.stage import Stage

Attendant = Callable[[Player], None]
"""Called on every turn of the loop, so it must return at once."""

DEFAULT_SIZE = (1280, 720)
_KEY_POLL_SECONDS = 0.008
_CLOSED_POLL_SECONDS = 0.1


def play(
    player: Player,
    *,
    windowed: bool = False,
    size: Size = DEFAULT_SIZE,
    seconds: float | None = None,
    attendants: Sequence[Attendant] = (),
) -> dict[str, Any]:
    """Until the quit key, SIGTERM or SIGINT, or for `seconds` from the first picture. Returns the last report.

    `player.state.quit` is set only by the key.
    """
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: signals.append(number))
    state, end = player.state, None
    with closing(Speaker(player)), closing(Stage(player, size, windowed=windowed)) as stage:
        gc.freeze()  # a full collection through everything imported would cost a frame
        while not (state.quit or signals or (end is not None and time.monotonic() >= end)):
            stage.handle_events()
            for attend in attendants:
                attend(player)
            if player.advance():
                stage.draw()
                player.presented()
                if end is None and seconds is not None:
                    end = time.monotonic() + seconds
            else:
                player.wait(_CLOSED_POLL_SECONDS if state.closed else _KEY_POLL_SECONDS)
        return player.report()
