"""Where an exhibit keeps its lock, status, log and last good settings: one folder for each piece."""

import hashlib
import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from latent_cinema.config.piece import DEFAULT_FILE, locate
from latent_cinema.errors import UserError

log = logging.getLogger(__name__)

# Asking whether an exhibit runs takes the lock for an instant, so both sides wait a little for it.
_CLAIM_SECONDS = 1.0
_ASK_SECONDS = 0.1


class AlreadyRunningError(UserError):
    def __init__(self, piece: Path) -> None:
        super().__init__(f"{piece} is already being exhibited. `latent-cinema status` tells how it is doing.")


class Records:
    def __init__(self, named: Path | None) -> None:
        path = locate(named)
        is_late_folder = not path.suffix and not path.exists()
        self.piece = path / DEFAULT_FILE if is_late_folder else path
        """The YAML file or film. Its drive need not be there yet."""
        key = hashlib.sha256(os.fsencode(os.path.realpath(self.piece))).hexdigest()[:16]
        self.folder = platformdirs.user_state_path("latent-cinema", appauthor=False) / key
        self.status = self.folder / "status.json"
        self.log = self.folder / "exhibit.log"
        self.last_good = self.folder / "last-good.json"
        self._lock = self.folder / "lock"

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """The system frees the lock however the process ends, so nothing stale can block the next start."""
        with ExitStack() as held:
            try:
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                held.enter_context(FileLock(self._lock, timeout=_CLAIM_SECONDS))
            except Timeout:
                raise AlreadyRunningError(self.piece) from None
            except OSError as error:
                log.warning(
                    "Cannot write in %s: %s. Going on with no log or status.", self.folder, error.strerror
                )
            yield

    def is_claimed(self) -> bool:
        try:
            if self._lock.exists():
                with FileLock(self._lock, timeout=_ASK_SECONDS):
                    pass
        except Timeout:
            return True
        except OSError as error:
            raise UserError(f"Cannot read {self.folder}: {error.strerror}.") from None
        return False
