"""What is no film, or is past a stated limit, is refused before it is decoded."""

import av
import numpy as np
import pytest
from av.stream import Disposition
from PIL import Image

from latent_cinema.errors import UserError
from latent_cinema.media import survey as limits
from latent_cinema.media.survey import check_length, ends_before, survey
from support.clips import numbered_film, shot, write_film


def test_the_limits_are_above_four_hours_of_4k(tmp_path):
    check_length(tmp_path, 4 * 3600, 4 * 3600 * 60)
    wide = np.full((16, 4096), 128, np.uint8)
    path = write_film(tmp_path / "film.mkv", [wide] * 17, times=np.arange(17) * 900)
    assert survey(path, crop_bars=False).size == (4096, 16)


@pytest.mark.parametrize("suffix", ["mkv", "mp4", "ts"])
def test_too_long(tmp_path, suffix):
    path = numbered_film(tmp_path / f"film.{suffix}", 730, (16, 16), times=np.arange(730) * 30)
    with pytest.raises(UserError, match="too long: the limit is 6 hours"):
        survey(path, crop_bars=True)


def test_too_many_frames(film, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FRAMES", 90)
    with pytest.raises(UserError, match="90 frames"):
        survey(film, crop_bars=True)


def test_too_large(tmp_path):
    path = write_film(tmp_path / "film.mkv", [np.zeros((16, 8200), np.uint8)] * 2)
    with pytest.raises(UserError, match="8200x16: the limit is 8192"):
        survey(path, crop_bars=True)


def song_with_a_cover(path):
    with av.open(path, "w", "mp4") as container:
        sound = container.add_stream("aac", 48000, layout="mono")
        cover = container.add_stream("mjpeg", width=160, height=96, pix_fmt="yuvj420p")
        cover.disposition = Disposition.attached_pic.value
        container.mux(cover.encode(av.VideoFrame.from_ndarray(shot(1), "gray")))
        block = av.AudioFrame.from_ndarray(np.zeros((1, 9600), np.float32), "fltp", "mono")
        block.rate = 48000
        container.mux([*sound.encode(block), *sound.encode()])


@pytest.mark.parametrize(
    ("name", "make", "message"),
    [
        ("gone.mp4", lambda path: None, "Cannot find"),
        ("folder.mp4", lambda path: path.mkdir(), "not a film file"),
        ("empty.mp4", lambda path: path.touch(), "not a film"),
        ("notes.txt", lambda path: path.write_text("A letter.\n" * 500), "not a film"),
        ("noise.mkv", lambda path: path.write_bytes(np.random.default_rng(0).bytes(9000)), "not a film"),
        ("still.png", lambda path: Image.fromarray(shot(1)).save(path), "one still picture"),
        ("song.m4a", song_with_a_cover, "no moving picture"),
    ],
)
def test_what_is_no_film(tmp_path, name, make, message):
    make(tmp_path / name)
    with pytest.raises(UserError, match=message):
        survey(tmp_path / name, crop_bars=True)


@pytest.mark.parametrize("suffix", ["mp4", "mkv", "ts", "avi"])
def test_a_time_past_the_end_is_known_without_decoding(tmp_path, suffix):
    path = numbered_film(tmp_path / f"film.{suffix}")
    assert ends_before(path, 3.99) is None
    assert ends_before(path, 60) == pytest.approx(4, abs=0.1)
