"""The player's main loop. It is paced by the clock, never by the screen's flips."""

import gc
import math
import signal
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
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
_SWEEP_SECONDS = 10.0
"""PyAV's filter graphs hold threads and frames in reference cycles, which Python alone is slow to collect."""


def play(
    player: Player,
    *,
    windowed: bool = False,
    size: Size = DEFAULT_SIZE,
    seconds: float = math.inf,
    attendants: Sequence[Attendant] = (),
) -> dict[str, Any]:
    """Until the quit key, SIGTERM or SIGINT, or for `seconds` from the first picture. Returns the last report.

    `player.state.quit` is set only by the key.
    """
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: signals.append(number))
    state, began, swept = player.state, None, 0.0
    with ExitStack() as stack:
        stage = stack.enter_context(closing(Stage(player, size, windowed=windowed)))
        while not (state.quit or signals or (began is not None and time.monotonic() - began >= seconds)):
            stage.handle_events()
            for attend in attendants:
                attend(player)
            if not player.advance():
                player.wait(_CLOSED_POLL_SECONDS if state.closed else _KEY_POLL_SECONDS)
                continue
            stage.draw()
            if began is None:  # the first picture is up, and the clock has not started
                stack.enter_context(closing(Speaker(player)))
                gc.freeze()  # a collection through everything imported would cost a frame
                began = swept = time.monotonic()
            player.presented()
            if time.monotonic() - swept > _SWEEP_SECONDS:
                swept = time.monotonic()
                gc.collect()
        return player.report()
