"""Keeps one player on the wall, whatever becomes of it. It never waits for a disk, and draws nothing itself."""

import logging
import os
from collections.abc import Callable
from datetime import datetime
from typing import Any

from latent_cinema.gallery.child import Child
from latent_cinema.gallery.curtain import NO_DISPLAY, Curtain
from latent_cinema.gallery.editions import Editions, Typed
from latent_cinema.gallery.journal import without_secrets
from latent_cinema.gallery.watchdog import BackOff, Watchdog, WatchTime

log = logging.getLogger(__name__)

_GRACE_SECONDS = 3.0
"""For a player to save what was adjusted."""
_LOOK_AGAIN_SECONDS = 1.5
"""After a player gives up, for the settings and the drive to be looked at before the next one starts."""
_EARLY_DEATHS_AT_ONE_PLACE = 3
_SKIP_SECONDS = 2.0
_NO_DISPLAY_LINE = "There is no display."


class Supervisor:
    """Call `turn` several times a second until `quit`."""

    def __init__(self, editions: Editions, environment: Callable[[], dict[str, str]]) -> None:
        self.quit = False
        self._editions, self._environment = editions, environment
        self._now = WatchTime()
        self._curtain = Curtain(self._now, environment)
        self._back_off = BackOff()
        self._watchdog = Watchdog(self._now)
        self._player: Child | None = None
        self._typed: Typed = {}
        self._resume: dict[str, Any] = {}
        self._start_at = 0.0
        self._waiting_for: str | None = None
        self._complaint: dict[str, str] = {}
        self._history: dict[str, Any] = {"since": _time_of_day(), "restarts": 0}

    def turn(self) -> None:
        times_in_front = self._curtain.times_in_front
        self._curtain.attend(self._reason() or "")
        if self._player and self._curtain.times_in_front != times_in_front:
            self._player.tell({"come_to_the_front": True})
        self.quit |= self._curtain.quit
        if self._player:
            self._watch(self._player)
        if not (self._player or self.quit):
            try:
                self._start_when_possible()
            except OSError as error:  # no memory, or no more processes
                self._note_fault(f"Cannot start a process: {error.strerror}.")
                self._start_at = self._now() + self._back_off.wait_after(Watchdog(self._now))

    def close(self) -> None:
        self._stop_player(_GRACE_SECONDS)
        self._curtain.close()

    def status(self) -> dict[str, Any]:
        report = dict(self._watchdog.report) if self._player else {}
        report.pop("resume", None)
        settings_error = self._editions.choice.problem
        problems = report.get("problems", [])
        if settings_error and report:
            problems = [f"The last good settings are showing. {settings_error}", *problems]
        return {
            "position": self._resume.get("position"),
            **report,
            **self._history,
            "state": self._state(),
            "reason": self._reason(),
            "pid": self._player and self._player.pid,
            "supervisor_pid": os.getpid(),
            "settings_error": settings_error,
            "problems": problems,
        }

    def _state(self) -> str:
        watchdog = self._watchdog
        if not self._player:
            return (
                "waiting" if self._waiting_for else "restarting" if self._history["restarts"] else "starting"
            )
        if watchdog.has_drawn:
            return "frozen" if watchdog.is_in_doubt else watchdog.report["state"]
        return "preparing" if watchdog.phase == "preparing" else "starting"

    def _reason(self) -> str | None:
        """Why there is no picture."""
        return {
            "waiting": self._waiting_for,
            "restarting": self._history.get("last_error"),
            "starting": self._history.get("last_error", "The player is starting."),
            "preparing": "The film is being read, and prepared if it has no score. That can take minutes.",
            "frozen": "The player has stopped drawing, and is about to be replaced.",
        }.get(self._state())

    def _start_when_possible(self) -> None:
        if self._now() < self._start_at:
            return
        is_covered = self._curtain.draw()
        typed, problem = self._editions.choice
        waiting_for = None
        if self._curtain.has_no_display:
            waiting_for = _NO_DISPLAY_LINE
        elif typed is None:
            waiting_for = problem
        if waiting_for and waiting_for != self._waiting_for:
            log.warning("%s Waiting.", waiting_for)
        self._waiting_for = waiting_for
        if typed is None or not is_covered:
            return
        editions = self._editions
        if typed != self._typed:  # what the new settings say counts for more than what was pressed
            self._resume.pop("state", None)
        orders = {
            "typed": typed,
            "file": editions.file,
            "changes": editions.changes,
            "score_folder": editions.score_folder,
            "resume": self._resume,
        }
        self._player, self._typed, self._complaint = Child("player", orders, self._environment()), typed, {}
        self._watchdog = Watchdog(self._now, self._back_off.failed_starts)
        log.info("Started player %d.", self._player.pid)

    def _watch(self, player: Child) -> None:
        ending = player.ending()
        self._hear(player)
        if self.quit:
            return
        typed = self._editions.choice.typed
        if ending:
            self._recover(self._complaint.get("error") or f"The player {ending}.")
        elif self._watchdog.is_frozen:
            self._recover("The player froze.")
        elif typed is not None and typed != self._typed:
            log.info("The settings have changed.")
            self._stop_player(_GRACE_SECONDS)
            self._back_off = BackOff()

    def _hear(self, player: Child) -> None:
        for message in player.messages():
            if "phase" in message:
                self._watchdog.hear(message)
            elif "log" in message:
                log.log(message["level"], "%s", message["log"])
                if message["level"] >= logging.WARNING:
                    self._remember("warning", message["log"])
            elif "error" in message:
                self._complaint = message
            elif "quit" in message:
                self.quit = True
        if self._watchdog.has_drawn:
            self._editions.proved(self._typed)
            self._resume = dict(self._watchdog.report["resume"])

    def _recover(self, fault: str) -> None:
        self._stop_player(0.0)
        watchdog = self._watchdog
        if self._complaint.get("kind") == NO_DISPLAY:
            fault = _NO_DISPLAY_LINE
        elif self._complaint and not watchdog.has_drawn:
            self._editions.refused(self._typed, fault)
        wait = self._back_off.wait_after(watchdog)
        if self._complaint:
            wait = max(wait, _LOOK_AGAIN_SECONDS)
        if watchdog.has_drawn and self._back_off.early_deaths >= _EARLY_DEATHS_AT_ONE_PLACE:
            self._resume["position"] += _SKIP_SECONDS  # the film itself may be at fault just here
        self._start_at = self._now() + wait
        self._history["restarts"] += 1
        self._note_fault(fault)
        log.info("Starting again in %g s.", wait)

    def _stop_player(self, grace: float) -> None:
        if self._player:
            self._player.stop(grace)
            self._hear(self._player)
        self._player = None
        self._curtain.try_again()

    def _note_fault(self, text: str) -> None:
        log.error("%s", text)
        self._remember("error", text)

    def _remember(self, kind: str, text: str) -> None:
        self._history |= {f"last_{kind}": without_secrets(text), f"last_{kind}_at": _time_of_day()}


def _time_of_day() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")
