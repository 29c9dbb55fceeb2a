"""The exhibit's log. It rotates, holds no password, and never makes the supervisor wait."""

import logging
import queue
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import QueueHandler, RotatingFileHandler
from pathlib import Path

from latent_cinema.config.camera import StreamUrl

FILE_BYTES = 1 << 20
OLD_FILES = 4
_MOST_WAITING = 10_000
_URL = re.compile(r"\b[a-z][a-z0-9+.-]{1,15}://[^\s]*[^\s'\".,:;)]", re.IGNORECASE)


def without_secrets(text: str) -> str:
    return _URL.sub(lambda url: str(StreamUrl(url[0])), text)


@contextmanager
def journal(path: Path) -> Iterator[None]:
    """Everything goes to `path`, and warnings also where they went before."""
    logging.raiseExceptions = False  # a full disk loses lines, and nothing else
    file = RotatingFileHandler(
        path, maxBytes=FILE_BYTES, backupCount=OLD_FILES, encoding="utf-8", errors="replace", delay=True
    )
    file.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S%z"))
    root = logging.getLogger()
    terminal = root.handlers
    lines: queue.Queue[logging.LogRecord | None] = queue.Queue(_MOST_WAITING)

    def write() -> None:
        while line := lines.get():
            line.msg = without_secrets(line.getMessage())
            for handler in (file, *terminal) if line.levelno >= logging.WARNING else (file,):
                handler.handle(line)

    # Not a QueueListener, whose `stop` waits without end for a disk or a terminal that is stuck.
    writer = threading.Thread(target=write, name="journal", daemon=True)
    writer.start()
    root.handlers = [QueueHandler(lines)]
    logging.getLogger("latent_cinema").setLevel(logging.INFO)
    try:
        yield
    finally:
        root.handlers = terminal
        if not lines.full():
            lines.put(None)
        writer.join(2)
        if not writer.is_alive():
            with suppress(OSError):
                file.close()
