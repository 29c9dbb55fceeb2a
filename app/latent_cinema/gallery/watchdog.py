"""When a player counts as frozen, and how long to wait before starting the next. Times are in seconds."""

import time
from collections.abc import Callable
from typing import Any

FREEZE = 8.0
"""Without a draw. A stuck decoder adds 5 of its own, which still leaves time to be back within 20."""
DOUBT = 4.0
"""Without a draw, after which `status` stops vouching for the picture. A closed show draws every 2."""
START = 12.0
"""Without progress before the first picture. It doubles for each start that fails, for slow disks."""
SETTLED = 10.0
"""A player that has drawn for this long did not die of starting."""
_IDLE_PREPARING = 600.0
_LONGEST_START = 300.0
_LONGEST_STEP = 1.0
_WAITS = (0.0, 0.0, 0.0, 1.0, 2.0, 4.0, 8.0, 15.0, 30.0)
_LONGEST_WAIT_AFTER_A_PICTURE = 2.0


class WatchTime:
    """Time in which the supervisor was itself running: a suspend or a change of the clock adds none."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now, self._last, self._total = now, now(), 0.0

    def __call__(self) -> float:
        last, self._last = self._last, self._now()
        self._total += min(self._last - last, _LONGEST_STEP)
        return self._total


class Watchdog:
    """Watches one player's heartbeats."""

    def __init__(self, now: Callable[[], float], failed_starts: int = 0) -> None:
        self.phase = "starting"
        self.report: dict[str, Any] = {}
        """The newest that came with a new draw."""
        self._now = now
        self._patience = min(START * 2 ** min(failed_starts, 10), _LONGEST_START)
        self._heard = self._progressed = now()
        self._progress: object = None
        self._first_picture: float | None = None

    def hear(self, beat: dict[str, Any]) -> None:
        self._heard, self.phase = self._now(), beat["phase"]
        if (progress := (self.phase, beat["progress"])) != self._progress:
            self._progress, self._progressed = progress, self._heard
            self.report = beat["report"] or self.report
        if self.report and self._first_picture is None:
            self._first_picture = self._heard

    @property
    def has_drawn(self) -> bool:
        return self._first_picture is not None

    @property
    def has_settled(self) -> bool:
        return self._first_picture is not None and self._progressed - self._first_picture >= SETTLED

    @property
    def is_in_doubt(self) -> bool:
        return self.has_drawn and self._now() - self._progressed > DOUBT

    @property
    def is_frozen(self) -> bool:
        now = self._now()
        if self.phase == "preparing":
            return now - self._heard > self._patience or now - self._progressed > _IDLE_PREPARING
        return now - self._progressed > (FREEZE if self.has_drawn else self._patience)


class BackOff:
    """Counts the faults that came one after another."""

    def __init__(self) -> None:
        self.early_deaths = 0
        self.failed_starts = 0

    def wait_after(self, ended: Watchdog) -> float:
        """A player that does get a picture up is always worth starting again soon."""
        self.early_deaths = 0 if ended.has_settled else self.early_deaths + 1
        self.failed_starts = 0 if ended.has_drawn else self.failed_starts + 1
        if ended.has_drawn:
            return min(_wait(self.early_deaths), _LONGEST_WAIT_AFTER_A_PICTURE)
        return _wait(self.failed_starts + 1)


def _wait(faults: int) -> float:
    return _WAITS[min(faults, len(_WAITS) - 1)]
