"""Whatever the container says, frame N is frame N: in the one whole decode, and after any seek."""

import logging
import re
import struct

import av
import numpy as np
import pytest

from latent_cinema.media.frame import grey
from latent_cinema.media.reader import FrameReader
from latent_cinema.media.timeline import Timeline
from latent_cinema.precompute.sources import FilmSource
from support.clips import RATE, SIZE, numbered_film, numbered_frame, read_number, write_film

COUNT = 120
LONG_GOP = {"crf": "14", "preset": "veryfast", "x264-params": "keyint=50:scenecut=0:bframes=3"}
OPEN_GOP = LONG_GOP | {"x264-params": "keyint=20:scenecut=0:bframes=3:b-adapt=0:open-gop=1"}
MPEG = {"g": "15", "bf": "2", "b": "2M", "sc_threshold": "1000000000"}
HEVC = {"preset": "ultrafast", "x265-params": "keyint=20:scenecut=0:crf=14:log-level=none:pools=1"}
UNEVEN = np.cumsum([0, *np.resize([0.02, 0.04, 0.04, 0.25, 0.033], COUNT - 1)])

STEADY = {
    "long.mp4": ("libx264", LONG_GOP),
    "open.mp4": ("libx264", OPEN_GOP),
    "long.mkv": ("libx264", LONG_GOP),
    "open.mkv": ("libx264", OPEN_GOP),
    "long.ts": ("libx264", LONG_GOP),
    "open.ts": ("libx264", OPEN_GOP),
    "long.flv": ("libx264", LONG_GOP),
    "h264.avi": ("libx264", LONG_GOP),
    "mpeg4.avi": ("mpeg4", MPEG),
    "mpeg2.mpg": ("mpeg2video", MPEG),
    "mpeg2.vob": ("mpeg2video", MPEG),
    "mpeg2.ts": ("mpeg2video", MPEG),
    "hevc.mp4": ("libx265", HEVC),
    "vp9.webm": ("libvpx-vp9", {"g": "40", "deadline": "realtime", "crf": "15"}),
    "raw.h264": ("libx264", LONG_GOP),
    "raw.m2v": ("mpeg2video", MPEG),
    "raw.y4m": ("rawvideo", {}),
}


@pytest.fixture
def decoded(tmp_path):
    return lambda path: FilmSource(path, path.name, tmp_path / "cache", crop_bars=False)


def numbers_of(film):
    return [read_number(thumbnail) for thumbnail in film.thumbnails[range(len(film.timeline))]]


def assert_seeks_agree(film):
    """The reader gives the frame that the analysis saw under the same number."""
    expected, count = numbers_of(film), len(film.timeline)
    wanted = [count - 1, 0, *np.random.default_rng(0).permutation(count)[:40], *range(count)]
    with FrameReader(film.path, film.timeline) as reader:
        found = [read_number(grey(reader.read(int(number)), film.geometry, SIZE)) for number in wanted]
    assert found == [expected[number] for number in wanted]


@pytest.mark.parametrize("name", STEADY)
def test_steady_film(tmp_path, decoded, name):
    codec, options = STEADY[name]
    film = decoded(numbered_film(tmp_path / name, COUNT, codec=codec, options=options))
    assert numbers_of(film) == list(range(COUNT))
    np.testing.assert_allclose(film.timeline.edges, np.arange(COUNT + 1) / RATE, atol=0.002)
    assert_seeks_agree(film)


@pytest.mark.parametrize("suffix", ["mp4", "mkv", "ts", "mov"])
@pytest.mark.parametrize("start", [0, 7.5])
def test_variable_rate_and_late_start(tmp_path, decoded, suffix, start):
    film = decoded(numbered_film(tmp_path / f"film.{suffix}", COUNT, times=UNEVEN + start, options=LONG_GOP))
    assert numbers_of(film) == list(range(COUNT))
    np.testing.assert_allclose(film.timeline.times, UNEVEN, atol=0.002)
    assert [film.timeline.frame_at(seconds + 0.01) for seconds in UNEVEN] == list(range(COUNT))
    assert_seeks_agree(film)


def test_repeated_stamps_cause_no_drift(tmp_path, decoded):
    times = np.arange(COUNT) / 25
    stamped = np.where(np.arange(COUNT) % 5 == 2, times - 1 / 25, times)
    film = decoded(
        numbered_film(
            tmp_path / "film.mkv",
            COUNT,
            times=stamped,
            options={"x264-params": "keyint=12:scenecut=0:bframes=0"},
        )
    )
    np.testing.assert_allclose(film.timeline.times, times, atol=0.002)
    assert_seeks_agree(film)


def test_one_garbled_stamp_holds_nothing_up():
    stamps = 40 * np.arange(COUNT)
    stamps[50] = 900_000
    timeline = Timeline.measured(stamps, np.array([0]), 0.001, 25)
    np.testing.assert_allclose(timeline.edges, np.arange(COUNT + 1) / 25)


def test_dropped_frames_in_an_avi_keep_their_time(tmp_path, decoded):
    times = np.delete(np.arange(COUNT + 10), range(50, 60)) / 25
    film = decoded(
        numbered_film(tmp_path / "film.avi", COUNT, times=times, codec="mpeg4", options={"b": "9M"})
    )
    np.testing.assert_allclose(film.timeline.times, times, atol=0.002)
    assert_seeks_agree(film)


@pytest.mark.parametrize("stated", [0, 30, 5000, 2**30])
def test_wrong_frame_count_in_the_header(tmp_path, decoded, stated):
    path = numbered_film(tmp_path / "film.avi", COUNT, codec="mpeg4", options={"b": "2M"})
    data = bytearray(path.read_bytes())
    struct.pack_into("<I", data, data.index(b"avih") + 24, stated)
    struct.pack_into("<I", data, data.index(b"strh") + 40, stated)
    path.write_bytes(data)
    with av.open(path) as container:
        assert container.streams.video[0].frames != COUNT
    film = decoded(path)
    assert numbers_of(film) == list(range(COUNT))
    assert_seeks_agree(film)


def test_a_download_cut_short_plays_as_far_as_it_goes(tmp_path, decoded):
    path = numbered_film(tmp_path / "film.mkv", COUNT)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    film = decoded(path)
    assert 60 < len(film.timeline) < COUNT
    assert numbers_of(film)[:60] == list(range(60))
    assert_seeks_agree(film)


def test_a_recording_that_starts_between_keyframes(tmp_path, decoded):
    path = numbered_film(tmp_path / "film.ts", COUNT, options=LONG_GOP)
    path.write_bytes(path.read_bytes()[path.stat().st_size // 5 // 188 * 188 :])
    film = decoded(path)
    assert numbers_of(film) == list(range(50, COUNT))
    assert_seeks_agree(film)


@pytest.mark.parametrize("second_starts", [0, 30_000])
def test_recordings_joined_end_to_end(tmp_path, decoded, second_starts):
    """The clock starts again, or leaps by hours, and the size changes."""
    times = np.arange(60) / 25
    first = numbered_film(tmp_path / "a.ts", 60, times=times)
    pictures = (numbered_frame(number, (320, 192)) for number in range(60, COUNT))
    second = write_film(tmp_path / "b.ts", pictures, times=times + second_starts)
    (path := tmp_path / "film.ts").write_bytes(first.read_bytes() + second.read_bytes())
    film = decoded(path)
    assert numbers_of(film) == list(range(COUNT))
    assert film.timeline.duration == pytest.approx(COUNT / 25, abs=0.01)
    assert_seeks_agree(film)


@pytest.mark.parametrize("name", ["long.mp4", "long.mkv", "long.ts", "mpeg4.avi", "mpeg2.mpg"])
def test_damage_in_the_middle(tmp_path, decoded, caplog, name):
    codec, options = STEADY[name]
    path = numbered_film(tmp_path / name, 240, codec=codec, options=options)
    data = bytearray(path.read_bytes())
    start, length = len(data) * 4 // 10, len(data) // 25
    data[start : start + length] = np.random.default_rng(1).bytes(length)
    path.write_bytes(data)

    with caplog.at_level(logging.WARNING):
        film = decoded(path)
    assert caplog.text.count("is damaged") == 1
    numbers, count = numbers_of(film), len(film.timeline)
    assert numbers[-60:] == list(range(180, 240))
    np.testing.assert_allclose(film.timeline.times[-60:], np.arange(180, 240) / RATE, atol=0.002)
    with FrameReader(path, film.timeline) as reader:
        for number in (count - 1, 5, count - 50, *range(count)):
            found = read_number(grey(reader.read(number), film.geometry, SIZE))
            assert found == numbers[number] or 50 <= number < count - 60


@pytest.mark.parametrize("threads", [0, 1])
def test_a_seek_allows_for_the_quirks_of_the_encoder_named_in_the_first_frame(tmp_path, decoded, threads):
    """FFmpeg decodes some films from x264 before build 151 differently, so this one claims to be that old."""
    path = numbered_film(tmp_path / "old.mp4", 60, options={"qp": "0", "g": "20"})

    def in_order():
        with av.open(path) as container:
            return [frame.to_ndarray() for frame in container.decode(video=0)]

    as_made = in_order()
    path.write_bytes(re.sub(rb"x264 - core \d{3}", b"x264 - core 142", path.read_bytes()))
    expected = in_order()
    assert not np.array_equal(expected[45], as_made[45])
    with FrameReader(path, decoded(path).timeline, threads) as reader:
        assert np.array_equal(reader.read(45).to_ndarray(), expected[45])
