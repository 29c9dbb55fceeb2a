"""Opening hours, from what is typed to what the player does, on a fake clock."""

import math
import time
from datetime import datetime
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest

from latent_cinema.config.piece import piece_from
from latent_cinema.config.reading import parse_yaml
from latent_cinema.config.settings import Settings
from latent_cinema.config.template import commented_yaml
from latent_cinema.errors import UserError
from latent_cinema.gallery.hours import Doorkeeper, Schedule
from latent_cinema.show.state import State

PARIS = ZoneInfo("Europe/Paris")


def hours(*lines):
    text = "\n  ".join(["hours:", "timezone: Europe/Paris", *lines])
    return piece_from(parse_yaml(text, "test"), None).settings.hours


def moment(text):
    return datetime.fromisoformat(text).replace(tzinfo=PARIS).timestamp()


class Gallery:
    def __init__(self, settings, start):
        self.now = moment(start)
        self.state = State.opening(Settings())
        self._doorkeeper = Doorkeeper(settings, now=lambda: self.now)

    def is_open(self, at=None):
        self.now = moment(at) if at else self.now
        self._doorkeeper(SimpleNamespace(state=self.state, redraw=lambda: None))
        return not self.state.closed

    def changes(self, days):
        """Minute by minute."""
        seen, was_open = [], False
        for _ in range(days * 1440):
            if self.is_open() != was_open:
                was_open = not was_open
                seen.append(
                    f"{'on' if was_open else 'off'} {datetime.fromtimestamp(self.now, PARIS):%a %H:%M}"
                )
            self.now += 60
        return ", ".join(seen)


@pytest.mark.parametrize(
    ("typed", "spans"),
    [
        ("10:00-18:00", [(10, 18)]),
        ("10am-6pm", [(10, 18)]),
        ("10 - 6 P.M.", [(10, 18)]),
        ("10am to 6", [(10, 18)]),
        ("1-5pm", [(13, 17)]),
        ("9-12", [(9, 12)]),
        ("10h30\u201318h", [(10.5, 18)]),
        ("22:00-02:00", [(22, 26)]),
        ("10pm-2am", [(22, 26)]),
        ("noon until midnight", [(12, 24)]),
        ("00:00-24:00", [(0, 24)]),
        ("10:00-06:00", [(10, 30)]),
        ("14-18, 10.00-13.00", [(10, 13), (14, 18)]),
        ("[10:00-13:00, 14:00-18:00]", [(10, 13), (14, 18)]),
        ("Closed", []),
    ],
)
def test_hours_mean_what_the_person_meant(typed, spans):
    assert [(opens / 60, closes / 60) for opens, closes in hours(f"monday: {typed}").monday] == spans


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("monday: 10-6", "day or night"),
        ("monday: 1-5", "day or night"),
        ("monday: 10:00", "such as 10:00-18:00"),
        ("monday: 10:00-25:00", "such as 10:00-18:00"),
        ("monday: {open: 10}", "such as 10:00-18:00"),
        ("mondya: 10-18", "Did you mean hours.monday"),
        ("closed: 01/05/2027", "such as 2027-12-25"),
        ("closed: 2027-02-30", "such as 2027-12-25"),
        ("closed: 1-15 Aug", "such as 2027-12-25"),
        ("closed: 2027-08-15 to 2027-08-01", "end after"),
        ("special: 2027-12-24", "lines such as"),
    ],
)
def test_what_is_unclear_is_refused_in_one_line(line, said):
    with pytest.raises(UserError, match=said) as refusal:
        hours(line)
    assert "\n" not in str(refusal.value)


def test_the_written_file_gives_the_defaults_which_are_always_open():
    settings = piece_from(parse_yaml(commented_yaml(), "test"), None).settings
    assert (settings.hours, settings.remote) == (Settings().hours, Settings().remote)
    assert not settings.remote.enabled and settings.remote.address == "127.0.0.1"
    assert Schedule(settings.hours).at(moment("2027-06-01 03:00")) == (True, math.inf)


def test_a_week_with_a_closed_date_a_late_night_and_the_start_of_summer_time():
    week = hours(
        "sat: 10-18, 22:00-04:00",
        "tue-sun: 10am-6pm",
        "closed: [2027-03-24]",
        "special: {26 March: 12:00-14:00}",
    )
    assert Gallery(week, "2027-03-22").changes(7) == (
        "on Tue 10:00, off Tue 18:00, on Thu 10:00, off Thu 18:00, on Fri 12:00, off Fri 14:00, "
        "on Sat 10:00, off Sat 18:00, on Sat 22:00, off Sun 04:00, on Sun 10:00, off Sun 18:00"
    )


def test_the_repeated_hour_of_autumn_does_not_open_twice():
    gallery = Gallery(hours("saturday: 22:00-02:30", "sunday: 10-18"), "2027-10-30")
    assert gallery.changes(2) == "on Sat 22:00, off Sun 02:30, on Sun 10:00, off Sun 18:00"


def test_the_machines_own_zone_is_the_default(monkeypatch):
    with monkeypatch.context() as patched:
        patched.setenv("TZ", "Europe/Paris")
        time.tzset()
        spell = Schedule(piece_from({"hours": "10-18"}, None).settings.hours).at(moment("2027-03-27 19:00"))
    time.tzset()
    assert spell == (False, moment("2027-03-28 10:00"))


@pytest.mark.parametrize(
    ("line", "closed_from", "opens"),
    [
        ("monday: closed", "2027-06-07", "2027-06-08"),
        ("closed: 24 Dec - 2 Jan", "2030-12-24", "2031-01-03"),
        ("closed: Dec 25, 2027, December 26th", "2027-12-25", "2027-12-27"),
        ("closed: 2027-08-01 to 2027-08-15", "2027-08-01", "2027-08-16"),
        ("closed: 2027-08-01-2027-08-15", "2027-08-01", "2027-08-16"),
        ("closed: 1 Aug-15 Aug", "2027-08-01", "2027-08-16"),
        ("closed: 2027-08-01..2027-08-15", "2027-08-01", "2027-08-16"),
    ],
)
def test_closed_days_alone_leave_the_rest_open(line, closed_from, opens):
    schedule = Schedule(hours(line))
    assert schedule.at(moment(closed_from) - 1) == (True, moment(closed_from))
    assert schedule.at(moment(closed_from)) == (False, moment(opens))


def test_an_override_lasts_until_the_next_scheduled_change():
    gallery = Gallery(hours("daily: 10-18"), "2027-06-01 19:00")
    assert not gallery.is_open()
    gallery.state.hours_overridden = True
    assert gallery.is_open() and gallery.is_open("2027-06-02 09:59") and gallery.is_open("2027-06-02 10:00")
    assert not gallery.state.hours_overridden
    gallery.state.hours_overridden = True
    assert not gallery.is_open()
    assert gallery.is_open("2027-06-03 11:00"), "asleep through a closing and an opening"
    assert not gallery.is_open("2027-06-03 08:00"), "the clock is set back"
