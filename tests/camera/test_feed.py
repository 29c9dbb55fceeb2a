import bisect
import logging
import threading
import time
from itertools import pairwise

import cv2
import numpy as np
import psutil
import pytest

from camera.cameras import FakeCamera, wait_for
from camera.rooms import f_measure, figure, record, room, with_visitor
from latent_cinema.config.camera import CameraSettings
from latent_cinema.live import capture, separator
from latent_cinema.live.connection import Patience
from latent_cinema.live.feed import CameraFeed

IMPATIENT = Patience(opening=0.5, stalled=0.4, frozen=0.1, retry=0.02)


def camera_threads():
    return [thread for thread in threading.enumerate() if thread.name.startswith("camera")]


@pytest.fixture
def camera(monkeypatch, tmp_path):
    fake = FakeCamera()
    monkeypatch.setattr(cv2, "VideoCapture", fake)
    monkeypatch.setattr(capture, "_DEVICES", tmp_path)
    yield fake
    fake.flowing.set()


@pytest.fixture
def watch(monkeypatch):
    """Starts a feed, and gives it with the list that its observations go to."""
    monkeypatch.setattr(separator, "_FIRST_INTERVAL", 0.01)
    feeds = []

    def start(aspect=4 / 3, on_observation=None, **settings):
        seen = []
        feeds.append(CameraFeed(CameraSettings(**settings), aspect, on_observation or seen.append, IMPATIENT))
        feeds[-1].start()
        return feeds[-1], seen

    yield start
    for feed in feeds:
        feed.stop()
    wait_for(lambda: not camera_threads())


def reach(feed, status):
    wait_for(lambda: feed.status == status)


def test_a_visitor_is_mirrored_cut_out_and_present_until_gone(camera, watch):
    feed, seen = watch(arrive_after=0.05, leave_after=0.05)
    reach(feed, "running")
    assert not seen[0].matte.any()
    assert not seen[-1].present
    camera.scene = with_visitor(room(), figure(0.25))
    wait_for(lambda: seen[-1].present)
    observation = seen[-1]
    assert observation.picture.flags.c_contiguous
    assert np.abs(observation.picture - camera.scene[:, ::-1]).mean() < 3
    assert f_measure(observation.matte >= 128, figure(0.25)[:, ::-1]) > 0.9
    assert "[" not in repr(observation)

    feed.set_ignored([(0.5, 0, 0.5, 1)])
    wait_for(lambda: not seen[-1].present and not seen[-1].matte.any())


def test_it_asks_for_mjpg_then_size_then_rate(camera, watch):
    reach(watch(width=800, height=600, rate=25)[0], "running")
    assert camera.requests == [
        (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")),
        (cv2.CAP_PROP_FRAME_WIDTH, 800),
        (cv2.CAP_PROP_FRAME_HEIGHT, 600),
        (cv2.CAP_PROP_FPS, 25),
    ]


def test_tuning_adds_the_background_and_relearning_replaces_it(camera, watch):
    feed, seen = watch(mirror=False)
    reach(feed, "running")
    assert seen[-1].background is None
    camera.scene, feed.tuning = with_visitor(room(), figure(0.5)), True
    wait_for(lambda: seen[-1].background is not None and seen[-1].matte.any())
    assert np.abs(seen[-1].background - room()).mean() < 3
    assert np.median(seen[-1].residual[figure(0.5)]) > 128 > np.median(seen[-1].residual)
    feed.relearn()
    wait_for(lambda: feed.status == "running" and np.abs(seen[-1].background - camera.scene).mean() < 2.5)
    assert not seen[-1].matte.any()


def test_a_frozen_camera_is_lost_once_and_comes_back(camera, watch, caplog):
    caplog.set_level(logging.INFO)
    feed, _ = watch()
    reach(feed, "running")
    camera.frozen = True
    reach(feed, "lost")
    assert feed.problem == "camera 0 repeats one picture"
    wait_for(lambda: camera.opened >= 4)
    camera.frozen = False
    reach(feed, "running")
    assert feed.problem is None
    said = [record.getMessage() for record in caplog.records]
    assert [sum(word in line for line in said) for word in ("learning", "lost", "running")] == [1, 1, 2]


def test_a_blocked_camera_holds_up_no_call_and_only_a_few_threads(camera, watch):
    feed, _ = watch()
    reach(feed, "running")
    camera.flowing.clear()
    reach(feed, "lost")
    assert feed.problem == "camera 0 does not answer"
    wait_for(lambda: camera.opened == 3)
    feed.stop()
    wait_for(lambda: "camera worker" not in [thread.name for thread in camera_threads()])
    feed.start()
    reach(feed, "lost")
    assert camera.opened == 3
    camera.flowing.set()
    reach(feed, "running")
    wait_for(lambda: camera.opened - camera.released == 1)


def test_a_camera_that_is_plugged_in_late(camera, watch):
    camera.address = None
    feed, _ = watch()
    reach(feed, "lost")
    assert feed.problem == "camera 0 cannot be opened"
    camera.address = 0
    reach(feed, "running")


def test_a_camera_returns_under_a_new_number_and_size(camera, watch, tmp_path):
    link = tmp_path / "v4l/by-id/usb-Webcam-video-index0"
    link.parent.mkdir(parents=True)
    link.symlink_to(tmp_path / "video0")
    (tmp_path / "video0").touch()
    feed, seen = watch(aspect=2)
    reach(feed, "running")
    assert seen[-1].picture.shape == (64, 128, 3)

    camera.address = None
    link.unlink()
    reach(feed, "lost")
    (tmp_path / "video2").touch()
    link.symlink_to(tmp_path / "video2")
    camera.scene, camera.address = room(width=161, height=121), str(link)
    reach(feed, "running")
    assert seen[-1].picture.shape == (80, 161, 3)
    assert seen[-1].matte.shape == (80, 161)


def test_a_slow_reader_gets_the_newest_frame(camera, watch):
    behind, numbers = [], []

    def read_slowly(observation):
        numbers.append(observation.number)
        behind.append((bisect.bisect(camera.sent_at, observation.arrived), camera.sent))
        wait_for(lambda: camera.sent >= behind[-1][1] + 5 or feed.status == "off")

    feed, _ = watch(on_observation=read_slowly)
    wait_for(lambda: len(behind) > 4)
    for (_, sent_before), (number, _) in pairwise(behind[:5]):
        assert number >= sent_before + 4
    assert all(after - before >= 4 for before, after in pairwise(numbers[:5])), (
        "those passed over are counted"
    )


def test_stop_releases_the_camera_and_keeps_the_room(camera, watch):
    feed, seen = watch()
    reach(feed, "running")
    feed.stop()
    feed.stop()
    assert feed.status == "off"
    wait_for(lambda: not camera_threads())
    assert camera.released == camera.opened == 1

    seen.clear()
    camera.scene = with_visitor(room(), figure(0.5))
    feed.start()
    feed.start()
    wait_for(lambda: seen)
    assert seen[0].matte.any()
    assert camera.opened == 2


def test_a_failing_receiver_does_not_end_the_feed_or_quote_pixels(camera, watch, caplog):
    failing = threading.Event()
    failing.set()

    def receive(observation):
        if failing.is_set():
            raise ValueError(f"secret {observation.picture}")

    feed, _ = watch(on_observation=receive)
    reach(feed, "lost")
    failing.clear()
    reach(feed, "running")
    assert "ValueError" in caplog.text
    assert "secret" not in caplog.text


def test_thousands_of_starts_leave_threads_and_files_flat(watch, tmp_path):
    video = record(tmp_path / "clip.mkv", [room().astype(np.uint8)] * 3)
    files = psutil.Process().num_fds()
    feed, seen = watch(source=video)
    for cycle in range(3000):
        feed.stop()
        if cycle % 300 == 0:
            wait_for(lambda: not camera_threads())
            seen.clear()
        feed.start()
        wait_for(lambda: seen)
        assert len(camera_threads()) <= 6
    feed.stop()
    wait_for(lambda: not camera_threads())
    assert psutil.Process().num_fds() <= files


def test_a_file_plays_in_real_time_and_loops_even_if_it_is_still(watch, tmp_path):
    levels = [50] * 4 + [200]
    video = record(tmp_path / "vidéo 1.mkv", [np.full((24, 32, 3), level, np.uint8) for level in levels], 20)
    started = time.monotonic()
    feed, seen = watch(source=video)
    wait_for(lambda: sum(each.picture[0, 0, 0] == 200 for each in seen) >= 3)
    assert time.monotonic() - started >= 14 / 20
    assert feed.problem is None


def test_a_file_that_is_no_video_is_reported(watch, tmp_path):
    (tmp_path / "notes.mp4").write_text("not a video")
    feed, _ = watch(source=tmp_path / "notes.mp4")
    reach(feed, "lost")
    assert feed.problem.endswith("notes.mp4 cannot be opened")
