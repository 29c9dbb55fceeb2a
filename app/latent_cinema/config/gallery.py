"""The settings for running unattended: opening hours, as a sign on the door gives them, and remote control."""

import re
from contextlib import suppress
from datetime import date
from ipaddress import ip_address
from typing import Annotated, Any, NamedTuple
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from latent_cinema.config.values import Section

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAY = 24 * 60
"""In minutes."""
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_GROUPS = {"weekdays": "mon-fri", "weekend": "sat-sun", "weekends": "sat-sun"}
_TO = r"\u2013|\u2014|\.\.|\bto\b|\buntil\b"
_AND = r"\s*(?:[,;&]|\band\b)\s*"
_TIME = re.compile(r"(\d{1,2})(?:[:.h]([0-5]\d)|h)?\s*(?:([ap])\.?m\.?)?")
_NAMED_TIMES = {"noon": "12pm", "midday": "12pm", "midnight": "12am"}
_HOURS_HINT = "should be hours such as 10:00-18:00, 10am-6pm or 22:00-02:00, or closed"
_DATE_HINT = "should be a date such as 2027-12-25, 25 Dec for every year, or 2027-08-01 to 2027-08-15"
_LEAP_YEAR = 2000


class Opening(NamedTuple):
    """Minutes by the wall clock from the day's first midnight, so that a late night closes after 1440."""

    opens: int
    closes: int


class Dates(NamedTuple):
    """Both ends are included."""

    first: date
    last: date
    yearly: bool

    def include(self, day: date) -> bool:
        day = day.replace(year=_LEAP_YEAR) if self.yearly else day
        if self.first <= self.last:
            return self.first <= day <= self.last
        return day >= self.first or day <= self.last


def _index_of(word: str, names: tuple[str, ...]) -> int | None:
    return next((n for n, name in enumerate(names) if len(word) >= 3 and name.startswith(word)), None)


def _readings(text: str, twelve_hour: bool) -> list[int]:
    """The minutes that a time may mean: two where its partner has am or pm and it has not."""
    if not (match := _TIME.fullmatch(text)):
        raise ValueError(_HOURS_HINT)
    hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
    if hour * 60 + minute > DAY or (half and not 1 <= hour <= 12):
        raise ValueError(_HOURS_HINT)
    if half or (twelve_hour and 1 <= hour <= 12 and text[0] != "0"):
        return [(hour % 12 + 12 * (which == "p")) * 60 + minute for which in half or "ap"]
    return [hour * 60 + minute]


def _opening(text: str) -> Opening:
    ends = [_NAMED_TIMES.get(end, end) for end in re.split(rf"\s*(?:-+|{_TO})\s*", text)]
    if len(ends) != 2:
        raise ValueError(_HOURS_HINT)
    twelve_hour = any("m" in end for end in ends)
    starts, stops = (_readings(end, twelve_hour) for end in ends)
    could_be_afternoon = all(end[0] != "0" for end in ends) and max(starts + stops) < 13 * 60
    if not twelve_hour and could_be_afternoon and not 7 * 60 <= starts[0] < stops[0]:
        raise ValueError("could be day or night: write it as 10:00-18:00, 10am-6pm or 10:00-06:00")
    length, opens = min(((stop - start) % DAY or DAY, start % DAY) for start in starts for stop in stops)
    return Opening(opens, opens + length)


def _parts(typed: object, hint: str, separator: str = _AND) -> list[str]:
    items = typed if isinstance(typed, list | tuple) else [typed]
    if not all(isinstance(item, str) for item in items):
        raise ValueError(hint)
    return [part for item in items for part in re.split(separator, str(item).strip().lower()) if part]


def _day_hours(typed: object) -> tuple[Opening, ...]:
    parts = _parts(typed, _HOURS_HINT)
    if parts in (["closed"], ["off"]):
        return ()
    if parts in (["open"], ["all day"], ["always"], ["24h"], ["24 hours"]):
        return (Opening(0, DAY),)
    return tuple(sorted(map(_opening, parts)))


def _date(text: str) -> tuple[date, bool]:
    """And whether it comes every year. 01/05 is refused, since it is two different days."""
    with suppress(ValueError):
        if match := re.fullmatch(r"(\d{4})-(\d\d?)-(\d\d?)", text):
            return date(*map(int, match.groups())), False
        text = re.sub(r"^([a-z]+)\.? +(\d\d?)(?:st|nd|rd|th)?\b", r"\2 \1", text)
        match = re.fullmatch(r"(\d\d?)(?:st|nd|rd|th|\.)? +([a-z]+)\.?(?:,? +(\d{4}))?", text)
        if match and (month := _index_of(match[2], _MONTHS)) is not None:
            return date(int(match[3] or _LEAP_YEAR), month + 1, int(match[1])), not match[3]
    raise ValueError(_DATE_HINT)


def _dates(text: str) -> Dates:
    # A bare hyphen joins two dates only where it cannot be inside one.
    hyphen = r" -+ |(?<=-\d\d)-+(?=\d{4})|(?<=[a-z])-+|-+(?=[a-z]|\d\d? +[a-z])"
    text = text.lower()
    ends = [_date(end.strip()) for end in re.split(_TO if re.search(_TO, text) else hyphen, text)]
    (first, yearly), (last, last_yearly) = ends[0], ends[-1]
    if len(ends) > 2 or yearly != last_yearly:
        raise ValueError(_DATE_HINT)
    if last < first and not yearly:
        raise ValueError("should end after it starts")
    return Dates(first, last, yearly)


def _closed_dates(typed: object) -> tuple[Dates, ...]:
    # The comma of "Dec 25, 2027" does not end a date.
    return tuple(map(_dates, _parts(typed, _DATE_HINT, _AND + r"(?!\s*\d{4}(?![\d-]))")))


def _special_days(typed: Any) -> tuple[tuple[Dates, tuple[Opening, ...]], ...]:
    lines = typed if isinstance(typed, list) else [typed]
    if not all(isinstance(line, dict) and all(line.values()) for line in lines):
        raise ValueError("should be lines such as `2027-12-24: 10:00-14:00`")
    return tuple((_dates(days), _day_hours(hours)) for line in lines for days, hours in line.items())


def _weekdays(key: str) -> list[str]:
    """The days that `tue-sun`, `sat, sun` or `weekdays` stands for. Empty for any other key."""
    days = []
    for part in re.split(_AND, key.lower()):
        words = re.split(rf"\s*(?:-|{_TO})\s*", _GROUPS.get(part, part))
        first, last = _index_of(words[0], WEEKDAYS), _index_of(words[-1], WEEKDAYS)
        if first is None or last is None or len(words) > 2:
            return []
        days += [WEEKDAYS[(first + n) % 7] for n in range((last - first) % 7 + 1)]
    return days


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise ValueError("should be a time zone such as Europe/Paris") from None
    return name


def _own_address(text: str) -> str:
    try:
        return str(ip_address("127.0.0.1" if text == "localhost" else text))
    except ValueError:
        raise ValueError("should be an IP address of this machine, or 0.0.0.0 for all of them") from None


DayHours = Annotated[tuple[Opening, ...] | None, BeforeValidator(_day_hours)]


class HoursSettings(Section):
    """When the piece is on."""

    daily: DayHours = Field(
        default=None,
        description="The hours of every day not named below: 10:00-18:00, 10am-6pm, 22:00-02:00, "
        "several with commas between, or closed. With no hours here or below, the piece is always on.",
    )
    monday: DayHours = Field(
        default=None,
        description="Monday's hours. Empty: as `daily`, or without that closed, once any day has hours.",
    )
    tuesday: DayHours = Field(default=None, description="The same for Tuesday.")
    wednesday: DayHours = Field(default=None, description="The same for Wednesday.")
    thursday: DayHours = Field(default=None, description="The same for Thursday.")
    friday: DayHours = Field(default=None, description="The same for Friday.")
    saturday: DayHours = Field(default=None, description="The same for Saturday.")
    sunday: DayHours = Field(default=None, description="The same for Sunday.")
    closed: Annotated[tuple[Dates, ...], BeforeValidator(_closed_dates)] = Field(
        default=(),
        description="Closed dates, such as [25 Dec, 2027-08-01 to 2027-08-15]. With no year, every year.",
    )
    special: Annotated[tuple[tuple[Dates, tuple[Opening, ...]], ...], BeforeValidator(_special_days)] = Field(
        default=(), description="Dates with hours of their own, such as {2027-12-24: 10:00-14:00}."
    )
    timezone: Annotated[str, AfterValidator(_known_zone)] | None = Field(
        default=None, description="Such as Europe/Paris. Empty: this machine's."
    )

    @model_validator(mode="wrap")
    @classmethod
    def _days_as_on_a_sign(cls, typed: Any, validate: Any) -> Any:
        """`hours: 10-18` is every day, and `tue-sun` is six keys. The key that names fewer days wins."""
        if isinstance(typed, str | list):
            typed = {"daily": typed}
        if isinstance(typed, dict):
            widest_first = sorted(typed.items(), key=lambda item: -len(_weekdays(item[0])))
            typed = {
                name: value
                for key, value in widest_first
                for name in _weekdays(key) or [key]
                if value is not None
            }
        return validate(typed)


class RemoteSettings(Section):
    """Control by OSC."""

    enabled: bool = Field(default=False, description="Obey OSC messages, such as /latent-cinema/blackout 1.")
    address: Annotated[str, AfterValidator(_own_address)] = Field(
        default="127.0.0.1",
        description="The address to listen on. 127.0.0.1 hears only this machine; 0.0.0.0 hears anyone "
        "on its networks, with no password.",
    )
    port: int = Field(default=9000, ge=1, le=65535, description="The UDP port.")
