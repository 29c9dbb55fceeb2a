"""The supervisor's judgements, on a fake clock: freezes, back-off, settings, status and the log."""

import logging
import time

import pytest

from latent_cinema.gallery import journal as journal_module
from latent_cinema.gallery.editions import Editions
from latent_cinema.gallery.journal import journal
from latent_cinema.gallery.records import Records
from latent_cinema.gallery.status import read_status, write_status
from latent_cinema.gallery.watchdog import BackOff, Watchdog, WatchTime


class Clock:
    seconds = 0.0

    def __call__(self):
        return self.seconds


def watched(phase, seconds, progress, failed_starts=0):
    """A watchdog that heard a beat each second, and whether it ever cried freeze."""
    clock = Clock()
    watchdog, cried = Watchdog(clock, failed_starts), False
    for clock.seconds in range(seconds + 1):
        report = {"state": "playing"} if phase == "showing" else {}
        watchdog.hear({"phase": phase, "progress": progress(clock.seconds), "report": report})
        cried |= watchdog.is_frozen
    return watchdog, cried, clock


@pytest.mark.parametrize(
    ("phase", "seconds", "progress", "frozen"),
    [
        ("preparing", 7200, lambda t: t // 30, False),
        ("preparing", 700, lambda t: 0, True),
        ("showing", 600, lambda t: t // 2, False),
        ("showing", 15, lambda t: min(t, 5), True),
        ("starting", 13, lambda t: 0, True),
    ],
)
def test_a_freeze_is_a_lack_of_progress_even_while_the_heart_beats(phase, seconds, progress, frozen):
    assert watched(phase, seconds, progress)[1] == frozen


def test_a_player_stopped_while_preparing_is_frozen_and_a_slow_start_gets_longer_next_time():
    watchdog, _, clock = watched("preparing", 5, int)
    clock.seconds += 13
    assert watchdog.is_frozen
    assert not watched("starting", 40, lambda t: 0, failed_starts=2)[1]


def test_a_suspend_is_not_a_freeze():
    clock = Clock()
    watchdog = Watchdog(WatchTime(clock))
    watchdog.hear({"phase": "showing", "progress": 1, "report": {"state": "playing"}})
    clock.seconds += 8 * 3600
    assert not watchdog.is_frozen


def test_it_backs_off_only_while_the_fault_repeats_and_never_gives_up():
    back_off = BackOff()
    never_drew, drew_briefly, ran = (
        Watchdog(Clock()),
        watched("showing", 1, int)[0],
        watched("showing", 60, int)[0],
    )
    waits = [back_off.wait_after(never_drew) for _ in range(2000)]
    assert waits == sorted(waits) and (waits[0], waits[-1]) == (0, 30)
    assert [back_off.wait_after(ran) for _ in range(20)] == [0] * 20
    waits = [back_off.wait_after(drew_briefly) for _ in range(20)]
    assert (waits[0], waits[-1]) == (0, 2)


@pytest.fixture
def records(installation):
    records = Records(installation())
    with records.claimed():
        yield records


def settled(editions):
    editions.look()
    editions.look()
    return editions.choice


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "is empty"),
        ("film: gone.mp4", "Cannot find"),
        ("\tatoms: 3", "tab"),
        ("hours: 10-6", "day or night"),
    ],
)
def test_a_bad_edit_falls_back_to_what_gave_a_picture(records, text, problem):
    editions = Editions(records, [], None)
    editions.proved(good := settled(editions).typed)
    records.piece.write_text(text)
    for running in (editions, None):
        choice = settled(running or Editions(records, [], None))
        assert choice.typed == good and problem in choice.problem


def test_with_the_score_away_too_it_waits_instead_of_drafting_a_new_one(records):
    editions = Editions(records, [], None)
    editions.proved(good := settled(editions).typed)
    records.piece.unlink()
    assert settled(editions).typed is None and not editions.needs_mending
    records.piece.with_suffix(".score").mkdir()
    assert settled(editions).typed == good


def test_refused_settings_get_another_try_after_prepare(records, installation):
    editions = Editions(records, [], None)
    editions.proved(good := settled(editions).typed)
    installation("seed: 2")
    editions.refused(edited := settled(editions).typed, "Not this film's score.")
    assert settled(editions) == (good, "Not this film's score.")
    records.piece.with_suffix(".score").mkdir()
    assert settled(editions) == (edited, None)


def test_status_vouches_only_for_a_supervisor_that_is_alive_and_turning(installation):
    records, playing = Records(installation()), {"state": "playing", "pid": 1234}
    with records.claimed():
        write_status(records, playing, time.monotonic())
        assert read_status(records)["health"] == "ok"
        write_status(records, playing, time.monotonic() - 60)
        assert read_status(records)["state"] == "unresponsive"
        records.status.write_bytes(b"\0" * 100)
        assert read_status(records)["health"] == "critical"
        write_status(records, playing, time.monotonic())
    assert {"state": "stopped", "pid": None, "health": "critical"}.items() <= read_status(records).items()


def test_a_state_folder_that_cannot_be_made_stops_nothing(installation, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(installation() / "under a file"))
    records = Records(tmp_path)
    with records.claimed():
        editions = Editions(records, [], None)
        editions.proved(settled(editions).typed)
        assert settled(editions).typed
        write_status(records, {}, 0)


def test_the_log_rotates_and_holds_no_password(tmp_path, monkeypatch):
    monkeypatch.setattr(journal_module, "FILE_BYTES", 1000)
    monkeypatch.setattr(logging, "raiseExceptions", True)
    ours = logging.getLogger("latent_cinema")
    with journal(tmp_path / "exhibit.log"):
        for number in range(300):
            ours.info("%d: cannot open 'rtsp://admin:hunter2@camera:554/a?key=hunter2'.", number)
    ours.setLevel(logging.NOTSET)
    logs = [path.read_text() for path in sorted(tmp_path.glob("exhibit.log*"))]
    assert len(logs) == 5 and max(map(len, logs)) <= 1000
    assert logs[0].endswith("299: cannot open 'rtsp://camera:554'.\n")
