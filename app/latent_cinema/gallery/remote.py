"""Remote control: listens for OSC on its own thread, and hands the commands to the player's loop."""

import logging
import socket
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from latent_cinema.config.gallery import RemoteSettings
from latent_cinema.config.settings import Settings
from latent_cinema.gallery.osc import LONGEST_PACKET, Order, orders_in
from latent_cinema.show.commands import RefusedError

if TYPE_CHECKING:
    from latent_cinema.playback.player import Player

log = logging.getLogger(__name__)

_MOST_WAITING = 64
_REST_SECONDS = 0.001
"""After each message. A flood then overflows the system's buffer, and takes no time from the picture."""
_OBEY_EVERY_SECONDS = 1 / 30
"""Each command asks for a redraw, so a fader's messages are obeyed together."""
_POLL_SECONDS = 0.25
_RETRY_SECONDS = 2.0
_COMPLAIN_EVERY_SECONDS = 10.0


@contextmanager
def remote_control(settings: Settings) -> Iterator[list["Remote"]]:
    """The attendants to give to `play`: none unless remote control is switched on."""
    if not settings.remote.enabled:
        yield []
        return
    with closing(Remote(settings.remote)) as remote:
        yield [remote]


def listening_socket(settings: RemoteSettings) -> socket.socket:
    listener = socket.socket(
        socket.AF_INET6 if ":" in settings.address else socket.AF_INET, socket.SOCK_DGRAM
    )
    try:
        listener.bind((settings.address, settings.port))
    except OSError:
        listener.close()
        raise
    return listener


class Remote:
    """A port that is taken, or a network that comes late, is tried again while the show goes on."""

    def __init__(self, settings: RemoteSettings) -> None:
        self.place = f"{settings.address} port {settings.port}"
        self.problem: str | None = None
        self._settings = settings
        self._waiting: deque[Order] = deque(maxlen=_MOST_WAITING)
        self._refusal: str | None = None
        self._obey_at = self._complain_at = 0.0
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, args=[self._open()], name="remote", daemon=True)
        self._thread.start()

    def __call__(self, player: "Player") -> None:
        if not self._waiting or time.monotonic() < self._obey_at:
            return
        self._obey_at = time.monotonic() + _OBEY_EVERY_SECONDS
        for _ in range(len(self._waiting)):
            try:
                player.command(*self._waiting.popleft())
            except RefusedError as refusal:
                self._refusal = str(refusal)

    def close(self) -> None:
        self._stop.set()
        self._thread.join()

    def _open(self) -> socket.socket | None:
        try:
            listener = listening_socket(self._settings)
        except OSError as error:
            problem = f"Remote control cannot listen on {self.place}: {error.strerror}."
            if problem != self.problem:
                log.warning("%s It keeps trying.", problem)
            self.problem = problem
            return None
        self.problem = None
        listener.settimeout(_POLL_SECONDS)
        return listener

    def _run(self, listener: socket.socket | None) -> None:
        while listener is None:
            if self._stop.wait(_RETRY_SECONDS):
                return
            listener = self._open()
        with listener:
            while not self._stop.wait(_REST_SECONDS * max(self._hear(listener), 1)):
                if self._refusal and time.monotonic() >= self._complain_at:
                    log.warning("Remote control: %s", self._refusal)
                    self._refusal, self._complain_at = None, time.monotonic() + _COMPLAIN_EVERY_SECONDS

    def _hear(self, listener: socket.socket) -> int:
        """How many commands came."""
        try:
            orders = orders_in(listener.recv(LONGEST_PACKET + 1))
        except RefusedError as refusal:
            self._refusal = str(refusal)
        except OSError:  # nothing came in time
            pass
        else:
            self._waiting.extend(orders)
            return len(orders)
        return 0
