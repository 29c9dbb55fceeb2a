"""The supervisor's end of a child process. They talk in lines of JSON, so no password is on a command line."""

import json
import logging
import os
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import IO, Any

log = logging.getLogger(__name__)

Message = dict[str, Any]
_LONGEST_LINE = 1 << 16
_MOST_WAITING = 1000
_KILL_SECONDS = 1.0
"""A process that waits on a dead drive cannot be killed until the drive answers. It is left behind."""


def python_command(module: str) -> list[str]:
    """`-P` keeps stray files in the working folder from being imported."""
    return [sys.executable, "-P", "-m", module]


class Child:
    """Start it from the main thread: Linux ends the child when the thread that started it ends."""

    def __init__(self, name: str, orders: Message, environment: dict[str, str]) -> None:
        self._name = name
        self._messages: deque[Message] = deque(maxlen=_MOST_WAITING)
        self._process = subprocess.Popen(
            python_command(f"latent_cinema.gallery.{name}_process"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=environment,
            start_new_session=True,  # Ctrl+C in the terminal is for the supervisor alone
        )
        self.pid = self._process.pid
        self._listener = _read_lines(self._process.stdout, self._take_message)
        _read_lines(self._process.stderr, self._log_output)
        self.tell(orders)

    def tell(self, message: Message) -> None:
        assert self._process.stdin
        with suppress(OSError):  # it has died, which `ending` will say
            self._process.stdin.write(json.dumps(message, default=str).encode() + b"\n")
            self._process.stdin.flush()

    def messages(self) -> Iterator[Message]:
        while self._messages:
            yield self._messages.popleft()

    def ending(self) -> str | None:
        """How it ended, in words; None while it runs. Its last messages can be read after this."""
        if (code := self._process.poll()) is None:
            return None
        self._listener.join(_KILL_SECONDS)
        if code >= 0:
            return f"stopped with exit code {code}"
        return f"was ended by signal {-code} ({signal.strsignal(-code)})"

    def stop(self, grace: float = 0.0) -> None:
        """Ask it to end, and after `grace` seconds make it."""
        with suppress(subprocess.TimeoutExpired):
            self._process.terminate()
            self._process.wait(grace)
        with suppress(subprocess.TimeoutExpired):
            self._process.kill()
            self._process.wait(_KILL_SECONDS)
        self._listener.join(_KILL_SECONDS)
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def _take_message(self, line: bytes) -> None:
        with suppress(ValueError):  # cut short by a kill, or printed by a library
            if isinstance(message := json.loads(line), dict):
                self._messages.append(message)

    def _log_output(self, line: bytes) -> None:
        log.info("%s: %s", self._name, os.fsdecode(line).rstrip())


def _read_lines(stream: IO[bytes] | None, take: Callable[[bytes], None]) -> threading.Thread:
    def read() -> None:
        assert stream
        with stream:
            for line in iter(partial(stream.readline, _LONGEST_LINE), b""):
                take(line)

    thread = threading.Thread(target=read, name="child's output", daemon=True)
    thread.start()
    return thread
