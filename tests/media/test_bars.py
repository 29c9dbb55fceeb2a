"""Black bars are cropped, and darkness that belongs to the picture is not."""

import cv2
import numpy as np
import pytest

from latent_cinema.media.frame import WHOLE
from latent_cinema.media.survey import survey
from latent_cinema.precompute.sources import FilmSource
from support.clips import shot, write_film

SIZE = (320, 180)


def boxed(picture, black=0):
    across, down = (SIZE[0] - picture.shape[1]) // 2, (SIZE[1] - picture.shape[0]) // 2
    return np.pad(picture, ((down, down), (across, across)), constant_values=black)


def geometry_of(tmp_path, picture_for, name="film.mp4", **how):
    path = write_film(tmp_path / name, (picture_for(number // 4) for number in range(96)), **how)
    return survey(path, crop_bars=True)


@pytest.mark.parametrize("inside", [(320, 134), (240, 180), (240, 134), (100, 180), (320, 172)])
@pytest.mark.parametrize("name", ["film.mp4", "film.ts", "film.h264"])
def test_bars_are_cropped(tmp_path, inside, name):
    assert geometry_of(tmp_path, lambda n: boxed(shot(n, inside)), name).size == pytest.approx(inside, abs=2)


def test_noisy_bars_from_tape_are_cropped(tmp_path):
    def picture(n):
        noise = np.random.default_rng(n).normal(0, 1.5, SIZE[::-1])
        return np.clip(boxed(shot(n, (320, 134)), black=6) + noise, 0, 255).astype(np.uint8)

    assert geometry_of(tmp_path, picture).size == pytest.approx((320, 134), abs=2)


def test_bars_round_a_dark_film_are_cropped_and_no_more(tmp_path):
    assert geometry_of(tmp_path, lambda n: boxed(shot(n, (320, 134)) // 8)).size == pytest.approx(
        (320, 134), abs=2
    )


def test_a_film_that_opens_in_black_keeps_its_bars_cropped(tmp_path):
    geometry = geometry_of(tmp_path, lambda n: boxed(shot(n, (240, 180)) * (n > 8)))
    assert geometry.size == pytest.approx((240, 180), abs=2)


def test_bars_of_a_turned_film(tmp_path):
    geometry = geometry_of(
        tmp_path,
        lambda n: boxed(shot(n, (320, 134))),
        configure=lambda _, stream: stream.set_display_rotation(90),
    )
    assert geometry.size == pytest.approx((134, 320), abs=2)


def stars(n):
    sky = np.zeros(SIZE[::-1], np.uint8)
    for x, y in np.random.default_rng(n // 8).integers(0, SIZE, (30, 2)):
        sky[y, x] = 255
    return cv2.circle(sky, (160, 90), 40, 180, -1)


def vignette(n):
    y, x = np.mgrid[-1 : 1 : SIZE[1] * 1j, -1 : 1 : SIZE[0] * 1j]
    return (shot(n, SIZE) * np.clip(1.4 - 2 * np.hypot(x, y), 0, 1)).astype(np.uint8)


NOT_BARS = {
    "dark": lambda n: shot(n, SIZE) // 20,
    "black": lambda n: np.zeros(SIZE[::-1], np.uint8),
    "stars": stars,
    "vignette": vignette,
    "iris": lambda n: shot(n, SIZE) * cv2.circle(np.zeros(SIZE[::-1], np.uint8), (160, 90), 70, 1, -1),
    "night sky": lambda n: np.pad(shot(n, (320, 110)), ((70, 0), (0, 0))),
    "a lit window": lambda n: boxed(shot(n, (60, 50))),
    "two shapes": lambda n: shot(n, SIZE) if 10 < n < 16 else boxed(shot(n, (320, 134))),
}


@pytest.mark.parametrize("name", NOT_BARS)
def test_darkness_is_not_bars(tmp_path, name):
    assert geometry_of(tmp_path, NOT_BARS[name]).crop == WHOLE


def test_every_view_is_cropped_alike_unless_asked_not_to(tmp_path):
    path = write_film(tmp_path / "film.mp4", (boxed(shot(n, (240, 134))) for n in range(24)))
    film = FilmSource(path, "content", tmp_path / "cache", crop_bars=True)
    for view in (film.pictures([5], film.geometry.size)[0], film.thumbnails[[5]][0]):
        assert np.abs(view - shot(5, view.shape[::-1]).astype(int)).mean() < 4
    assert survey(path, crop_bars=False).size == SIZE
