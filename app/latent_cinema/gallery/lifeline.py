"""A child process's end of the line to the supervisor. The child does not outlive it."""

import ctypes
import faulthandler
import json
import logging
import os
import signal
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable
from typing import NoReturn

from latent_cinema.errors import UserError
from latent_cinema.gallery.child import Message

_PR_SET_PDEATHSIG = 1
_BEAT_SECONDS = 0.2
_MOST_WAITING = 200


class Lifeline(logging.Handler):
    """`send` and logging never wait, so the drawing thread may use them."""

    def __init__(self) -> None:
        super().__init__()
        if sys.platform == "linux":  # this ends even a child that is stopped, or stuck in a driver
            ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
        self._out = os.fdopen(os.dup(1), "w")
        os.dup2(2, 1)
        self._writing = threading.Lock()
        self._waiting: deque[Message] = deque(maxlen=_MOST_WAITING)
        self.heartbeat: Callable[[], Message] | None = None
        self.orders: Message = json.loads(sys.stdin.readline() or os._exit(1))
        """All that the supervisor has said, with the newest value of each key."""
        for job in (self._listen, self._talk):
            threading.Thread(target=job, name="lifeline", daemon=True).start()
        logging.getLogger().addHandler(self)
        logging.getLogger("latent_cinema").setLevel(logging.INFO)
        faulthandler.enable()

    def send(self, **message: object) -> None:
        self._waiting.append(message)

    def emit(self, record: logging.LogRecord) -> None:
        self.send(log=self.format(record), level=record.levelno)

    def run(self, job: Callable[["Lifeline"], None]) -> NoReturn:
        """Do the child's work, and exit without waiting for threads that may be stuck on a camera or a drive."""
        code = 1
        try:
            job(self)
            code = 0
        except UserError as error:
            self.send(error=str(error), kind=type(error).__name__)
        except Exception as error:
            traceback.print_exc()
            self.send(
                error=f"An unexpected {type(error).__name__}. The log has the details.", kind="unexpected"
            )
        self.flush()
        os._exit(code)

    def flush(self) -> None:
        with self._writing:
            try:
                while self._waiting:
                    print(json.dumps(self._waiting.popleft()), file=self._out, flush=True)
            except OSError:
                os._exit(1)

    def _listen(self) -> None:
        for line in sys.stdin:
            self.orders.update(json.loads(line))
        os._exit(1)

    def _talk(self) -> None:
        while True:
            if self.heartbeat:
                self.send(**self.heartbeat())
            self.flush()
            time.sleep(_BEAT_SECONDS)
