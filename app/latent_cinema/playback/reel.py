"""Decodes a little ahead of the clock, on its own thread, straight through the loop's seam."""

import threading
from collections import deque
from collections.abc import Callable

from latent_cinema.media.reader import Frame, FrameReader

_AHEAD = 12
"""Frames held ready: enough to hide the seek at the seam."""


class Reel:
    """Ticks count frames through all loops. No method waits for the decoder."""

    def __init__(self, reader: FrameReader, loop: range, tick: int, on_frame: Callable[[], None]) -> None:
        self._reader, self._loop, self._on_frame = reader, loop, on_frame
        self._changed = threading.Condition()
        self._ready: deque[tuple[int, Frame]] = deque()
        self._wanted = self._next = tick
        self._jumps = 0
        self._stopped = False
        self._failure: BaseException | None = None
        self._thread = threading.Thread(target=self._decode, name="decoder", daemon=True)
        self._thread.start()

    def take(self, tick: int) -> tuple[int, Frame] | None:
        """The newest frame that is ready and due by `tick`, with its own tick. Each is given once."""
        with self._changed:
            if self._failure:
                raise self._failure
            # Going back, or further on than a late decoder could explain, is a seek.
            if tick < self._wanted or tick > self._wanted + 2 * _AHEAD:
                self._ready.clear()
                self._next, self._jumps = tick, self._jumps + 1
                self._changed.notify()
            self._wanted = tick
            newest = None
            while self._ready and self._ready[0][0] <= tick:
                newest = self._ready.popleft()
                self._changed.notify()
            return newest

    def close(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify()
        self._thread.join(2)  # longer, and it is stuck on a drive that has gone

    def _decode(self) -> None:
        try:
            with self._reader:
                while self._decode_one():
                    pass
        except Exception as error:
            self._failure = error

    def _decode_one(self) -> bool:
        with self._changed:
            self._changed.wait_for(lambda: self._stopped or len(self._ready) < _AHEAD)
            if self._stopped:
                return False
            tick, jumps = (
                max(self._next, self._wanted),
                self._jumps,
            )  # frames already past are not worth showing
        frame = self._reader.read(self._loop[tick % len(self._loop)])
        with self._changed:
            if jumps == self._jumps:
                self._ready.append((tick, frame))
                self._next = tick + 1
                if tick <= self._wanted:
                    self._on_frame()
        return True
