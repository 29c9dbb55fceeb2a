from itertools import combinations

import numpy as np
import pytest

from latent_cinema.show.glow import eased, glow
from latent_cinema.show.layouts import arrange

SCREENS = [(1920, 1080), (1024, 768), (1080, 1920), (3440, 1440), (900, 900)]
ASPECTS = [4 / 3, 16 / 9, 2.39, 9 / 16]
VIEWS = ["single", "study", "left", "centre", "right", "reconstruction", "original"]


def rects_of(places):
    tiles = [rect for rects in places.tiles.values() for rect in rects]
    return [*filter(None, [places.original]), *places.mixes.values(), *tiles]


@pytest.mark.parametrize("counts", [(30, 30, 30, 30), (1,), (7, 3, 12), (20, 5, 5, 9, 1, 2, 3, 4)])
@pytest.mark.parametrize("view", VIEWS)
def test_pictures_keep_their_shape_stay_on_screen_and_never_overlap(view, counts):
    for size in SCREENS:
        for aspect in ASPECTS:
            places = arrange(view, size, aspect, counts, len(counts) - 1)
            rects = rects_of(places)
            assert all(len(tiles) == counts[number] for number, tiles in places.tiles.items())
            for x, y, width, height in rects:
                assert 0 <= x <= size[0] - width
                assert 0 <= y <= size[1] - height
                assert abs(width - height * aspect) <= (1 + aspect) / 2 + 0.01
            for a, b in combinations(rects, 2):
                assert (
                    a.x + a.width <= b.x
                    or b.x + b.width <= a.x
                    or a.y + a.height <= b.y
                    or b.y + b.height <= a.y
                )


@pytest.mark.parametrize("aspect", ASPECTS)
@pytest.mark.parametrize("size", SCREENS)
def test_single_shows_everything_and_fills_the_screen(size, aspect):
    rects = rects_of(arrange("single", size, aspect, (30,) * 4, 0))
    assert len(rects) == 125
    assert sum(rect.width * rect.height for rect in rects) > 0.65 * size[0] * size[1]


@pytest.mark.parametrize("size", [(16, 16), (16, 4000), (4000, 16)])
@pytest.mark.parametrize("view", VIEWS)
def test_any_window_shape_has_a_layout(view, size):
    assert min(min(rect[2:]) for rect in rects_of(arrange(view, size, 1.85, (128,) * 4, 0))) >= 1


def test_the_wall_gives_each_side_two_dictionaries():
    left, centre, right = (
        arrange(side, (1920, 1080), 1.78, (30,) * 4, 0) for side in ("left", "centre", "right")
    )
    assert (list(left.tiles), list(right.tiles), list(centre.mixes), centre.tiles) == (
        [0, 1],
        [2, 3],
        [0, 1, 2, 3],
        {},
    )


def test_tiles_glow_faintly_at_rest_rise_with_their_weight_and_never_strobe():
    weights = np.tile(np.array([0, 0.05, 0.2, 1, 9], np.float32), (48, 1))
    steady = glow(eased(weights, 0, 24), 1)
    assert 0 < steady[0] < 0.2
    assert (np.diff(steady) > 0).all()
    assert steady[-1] <= 1
    weights[::2] = 0
    flickering = np.array([glow(eased(weights, row, 24), 1) for row in [*range(48), 0]])
    assert np.abs(np.diff(flickering, axis=0)).max() < 0.05
