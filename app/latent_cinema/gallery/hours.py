"""Opening hours as moments in time, and the attendant that keeps them."""

import itertools
import logging
import math
import time
from collections.abc import Callable, Iterator
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple
from zoneinfo import ZoneInfo

from latent_cinema.config.gallery import DAY, WEEKDAYS, HoursSettings, Opening

if TYPE_CHECKING:
    from latent_cinema.playback.player import Player

log = logging.getLogger(__name__)

_DAYS_AHEAD = 400
"""Further than any yearly date."""
_RECKON_AGAIN_SECONDS = 3600


class Spell(NamedTuple):
    is_open: bool
    until: float
    """Seconds since 1970. Infinite if no change is in sight."""


class Schedule:
    def __init__(self, hours: HoursSettings) -> None:
        self._hours = hours
        self._zone = ZoneInfo(hours.timezone) if hours.timezone else None
        week = [getattr(hours, day) for day in WEEKDAYS]
        # `monday: closed` alone leaves the other days on; `saturday: 10-18` alone leaves them off.
        unnamed = hours.daily if hours.daily is not None else () if any(week) else (Opening(0, DAY),)
        self._week = [unnamed if day is None else day for day in week]

    def at(self, now: float) -> Spell:
        today = datetime.fromtimestamp(now, self._zone).date()
        open_until = now
        for opens, closes in self._spans(today - timedelta(days=1)):
            if opens > open_until:
                return Spell(False, opens) if open_until == now else Spell(True, open_until)
            open_until = max(open_until, closes)
        endless = open_until == now or open_until >= self._moment(today, (_DAYS_AHEAD - 1) * DAY)
        return Spell(open_until > now, math.inf if endless else open_until)

    def in_words(self, moment: float) -> str:
        return datetime.fromtimestamp(moment, self._zone).strftime("%a %d %b %H:%M")

    def _spans(self, first: date) -> Iterator[tuple[float, float]]:
        for day in (first + timedelta(days=n) for n in range(_DAYS_AHEAD)):
            for opening in self._openings(day):
                opens, closes = self._moment(day, opening.opens), self._moment(day, opening.closes)
                if opens < closes:  # the hour that is skipped in spring may hold a whole opening
                    yield opens, closes

    def _openings(self, day: date) -> tuple[Opening, ...]:
        """Those that begin on this day."""
        closed = ((dates, ()) for dates in self._hours.closed)
        exceptions = itertools.chain(self._hours.special, closed)
        return next((hours for dates, hours in exceptions if dates.include(day)), self._week[day.weekday()])

    def _moment(self, day: date, minutes: int) -> float:
        """Adding to a datetime moves the wall clock's hands, which is right across daylight saving."""
        midnight = datetime(day.year, day.month, day.day, tzinfo=self._zone)
        return (midnight + timedelta(minutes=minutes)).timestamp()


class Doorkeeper:
    """Opens and closes the show. An override lasts until the next scheduled change."""

    def __init__(
        self, hours: HoursSettings, override_until: float | None = None, now: Callable[[], float] = time.time
    ) -> None:
        self.override_until = override_until
        self._schedule, self._now = Schedule(hours), now
        self._reckoned = now()
        self._spell = self._schedule.at(self._reckoned)

    @property
    def next_change(self) -> str | None:
        """Of the schedule, in words."""
        if math.isinf(self._spell.until):
            return None
        return f"{'closes' if self._spell.is_open else 'opens'} {self._schedule.in_words(self._spell.until)}"

    def __call__(self, player: "Player") -> None:
        state, now = player.state, self._now()
        if not self._reckoned <= now < min(self._spell.until, self._reckoned + _RECKON_AGAIN_SECONDS):
            self._reckoned, self._spell = now, self._schedule.at(now)
        # Unequal rather than past, so that a clock set back into another spell also ends the override.
        if self.override_until not in (None, self._spell.until):
            state.hours_overridden = False
        self.override_until = self._spell.until if state.hours_overridden else None
        closed = self._spell.is_open == state.hours_overridden
        if closed != state.closed:
            state.closed = closed
            player.redraw()
            reason = "by override" if state.hours_overridden else "by the opening hours"
            log.info("%s %s.", "Closed" if closed else "Opened", reason)
