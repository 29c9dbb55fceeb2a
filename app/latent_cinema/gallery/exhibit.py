"""The `exhibit` command: one supervisor for a piece, with its lock, its log and its status."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from latent_cinema.errors import UserError
from latent_cinema.gallery.autostart import login_environment
from latent_cinema.gallery.editions import Editions
from latent_cinema.gallery.journal import journal
from latent_cinema.gallery.records import AlreadyRunningError, Records
from latent_cinema.gallery.status import write_status
from latent_cinema.gallery.supervisor import Supervisor

log = logging.getLogger(__name__)

_TURN_SECONDS = 0.1
_LOOK_SECONDS = 1.0
_PUBLISH_SECONDS = 0.25


def exhibit(named: Path | None, changes: Sequence[str], score_folder: Path | None, *, at_login: bool) -> None:
    """Returns only after the quit key, SIGTERM or SIGINT."""
    records = Records(named)
    try:
        with records.claimed():
            editions = Editions(records, changes, score_folder)
            with journal(records.log):
                editions.look()
                # Someone at a terminal can mend the file. At login there is nobody, so it waits in black.
                if editions.needs_mending and not at_login:
                    raise UserError(editions.choice.problem)
                log.info("Exhibiting %s.", records.piece)
                environment = login_environment if at_login else os.environ.copy
                _supervise(records, editions, Supervisor(editions, environment))
    except AlreadyRunningError as error:
        if not at_login:
            raise
        log.warning("%s", error)  # as a failure, it would be retried until the other copy had been quit


def _supervise(records: Records, editions: Editions, supervisor: Supervisor) -> None:
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: signals.append(number))
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the technician's terminal may close

    status, moment = supervisor.status(), time.monotonic()
    done = threading.Event()
    _repeat(editions.look, _LOOK_SECONDS, done)
    publisher = _repeat(lambda: write_status(records, status, moment), _PUBLISH_SECONDS, done)
    with closing(supervisor):
        while not (supervisor.quit or signals):
            supervisor.turn()
            status, moment = supervisor.status(), time.monotonic()
            time.sleep(_TURN_SECONDS)
        done.set()
    reason = "It was quit from the keyboard." if supervisor.quit else "It was stopped by a signal."
    log.info("%s", reason)
    publisher.join(1)
    write_status(records, supervisor.status() | {"state": "stopped", "reason": reason}, time.monotonic())


def _repeat(job: Callable[[], None], seconds: float, done: threading.Event) -> threading.Thread:
    """Each job that touches a disk has a thread, so that a stuck drive holds up nothing else."""

    def run() -> None:
        while not done.wait(seconds):
            try:
                job()
            except Exception:
                log.exception("A chore of the supervisor failed, and will be tried again.")

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread
