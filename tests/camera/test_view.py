import cv2
import numpy as np
import pytest

from latent_cinema.config.camera import CameraSettings
from latent_cinema.live.presence import Presence
from latent_cinema.live.view import camera_view


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (641, 479), (720, 1280)])
@pytest.mark.parametrize("aspect", [4 / 3, 2.39, 9 / 16])
def test_the_view_has_the_films_shape_and_a_circle_stays_round(size, aspect):
    frame = np.zeros((size[1], size[0], 3), np.uint8)
    cv2.circle(frame, (size[0] // 2, size[1] // 2), 100, (255, 0, 0), -1)
    view = camera_view(frame, aspect, mirror=True)
    assert max(view.shape) <= 640
    assert view.shape[1] / view.shape[0] == pytest.approx(aspect, rel=0.01)
    x, _, width, height = cv2.boundingRect((view[..., 2] > 127).view(np.uint8))
    assert abs(width - height) <= 1
    assert x + width / 2 == pytest.approx(view.shape[1] / 2, abs=1.5)


def presence_over(areas):
    """At ten frames a second."""
    presence = Presence(CameraSettings())
    return [presence.update(area, index / 10) for index, area in enumerate(areas)]


def test_a_glimpse_is_not_an_arrival():
    assert not any(presence_over([0.2, 0.2, 0.2, 0] * 20))


def test_presence_does_not_flap_at_the_threshold_or_over_a_short_absence():
    present = presence_over([0.1] * 10 + [0.009] * 100 + [0] * 40 + [0.1] + [0] * 60)
    assert np.flatnonzero(np.diff(present)).tolist() == [4, 200]
