import cv2
import numpy as np
import pytest
from PIL import Image

from latent_cinema.config.calibration import Projector
from latent_cinema.config.values import Rect
from latent_cinema.precompute.score import read_score
from latent_cinema.show.layouts import arrange
from latent_cinema.show.scene import AtomSet, Channel, Mix, Picture, Scene, Tiles, block
from support.clips import SIZE, read_number, shot
from support.commands import run
from support.pictures import assert_same_picture, within


def formula(atoms, weights, ink):
    total = np.tensordot(weights, 255.0 - atoms if ink else atoms, 1)
    return np.clip(255 - total if ink else total, 0, 255)


@pytest.mark.parametrize("ink", [False, True])
@pytest.mark.parametrize(("width", "count"), [(64, 30), (61, 1), (63, 128)])
def test_a_mix_is_the_formula(renderer, ink, width, count):
    rng = np.random.default_rng(count)
    atoms = rng.integers(0, 256, (count, 37, width), np.uint8)
    pictures = AtomSet(atoms, ink=ink)
    sparse = rng.random(count) * (rng.random(count) < 0.3) / count * 5
    for weights in (sparse, np.full(count, 1.1 / count), 3 * np.eye(count)[0], np.zeros(count)):
        drawn = renderer.picture(Scene.plain((width, 37), [Mix(Rect(0, 0, width, 37), pictures, weights)]))
        assert_same_picture(drawn[..., 0], formula(atoms, weights, ink), "mix", levels=1)


@pytest.mark.parametrize("ink", [False, True])
def test_contrast_turns_about_the_pictures_mean(renderer, ink):
    atoms = np.array([shot(0) // 4 + 40, shot(1) // 4 + 40])
    plain = formula(atoms, np.array([0.5, 0.5]), ink)
    mix = Mix(Rect(0, 0, *SIZE), AtomSet(atoms, ink=ink), np.array([0.5, 0.5]), contrast=2)
    drawn = renderer.picture(Scene.plain(SIZE, [mix]))[..., 0]
    assert_same_picture(drawn, 2 * plain - plain.mean(), "contrast", levels=2)


def test_one_renderer_draws_at_any_size_in_turn(renderer):
    atoms = AtomSet([np.full((30, 40), 200, np.uint8)], ink=False)
    for width in range(16, 40):
        mix = Mix(Rect(0, 0, width, 20), atoms, np.array([0.5]))
        assert (renderer.picture(Scene.plain((width, 20), [mix]))[..., 0] == 100).all()


def test_tiles_are_filtered_and_do_not_bleed(renderer):
    stripes = np.tile(np.array([0, 255], np.uint8), (120, 100))
    atoms = AtomSet([stripes, np.full_like(stripes, 255), np.zeros_like(stripes)], ink=False)
    rects = [Rect(30 * n, 0, 27, 16) for n in range(3)]
    drawn = renderer.picture(Scene.plain((90, 16), [Tiles(rects, atoms, np.array([1, 0.4, 1]))]))[..., 0]
    assert np.abs(within(drawn, rects[0]) - 127.5).max() < 16
    assert (within(drawn, rects[1]) == 102).all()
    assert not within(drawn, rects[2]).any()


def test_the_corner_pin_is_a_true_perspective(renderer):
    corners = ((0.2, 0.1), (0.8, 0.0), (1.0, 1.0), (0.0, 0.8))
    picture = shot(3, (200, 120))
    channel = Channel(
        Rect(50, 0, 200, 120), [Picture(Rect(0, 0, 200, 120), picture)], Projector(corners=corners)
    )
    drawn = renderer.picture(Scene((250, 120), [channel]))[:, 50:, 0]
    square = np.float32([(0, 0), (200, 0), (200, 120), (0, 120)])
    matrix = cv2.getPerspectiveTransform(square - 0.5, np.float32(np.multiply(corners, (200, 120))) - 0.5)
    expected = cv2.warpPerspective(picture, matrix, (200, 120))
    covered = cv2.warpPerspective(np.full_like(picture, 255), matrix, (200, 120))
    inside = cv2.erode(covered, np.ones((5, 5))) == 255
    inside[-2:] = False
    assert_same_picture(drawn * inside, expected * inside, "pin", levels=2)
    assert not drawn[covered == 0].any()


def test_flip_black_level_and_gamma(renderer):
    projector = Projector(flip=True, black=0.1, gamma=2)
    items = [block(Rect(0, 0, 10, 20), (64, 64, 64))]
    drawn = renderer.picture(Scene((40, 20), [Channel(Rect(0, 0, 40, 20), items, projector)]))[5, :, 0]
    assert drawn[:30] == pytest.approx([25.5] * 30, abs=1)
    assert drawn[30:] == pytest.approx([255 * (0.1 + 0.9 * (64 / 255) ** 0.5)] * 10, abs=1)


@pytest.mark.parametrize("polarity", ["light", "ink"])
def test_render_draws_the_stored_weights_of_the_frame_that_it_shows(installation, tmp_path, polarity):
    installation(f"polarity: {polarity}")
    run(
        "render",
        "-o",
        "ghost.png",
        "--at",
        2.1,
        "--layout",
        "reconstruction",
        "--dictionary",
        3,
        "--size",
        "160x96",
    )
    score = read_score(tmp_path / "installation.score/score.npz")
    columns = score.columns[2]
    expected = formula(score.atoms[columns], score.weights[50, columns], score.ink)
    assert_same_picture(
        np.asarray(Image.open("ghost.png").convert("L")), expected, f"ghost-{polarity}", levels=2
    )

    atom = int(score.frames[columns][1])
    run("render", "-o", "all.png", "--at", score.times[atom], "--size", "1280x720")
    picture = np.asarray(Image.open("all.png").convert("L"))
    places = arrange("single", (1280, 720), score.geometry.aspect, score.sizes, 0)
    assert (
        read_number(within(picture, places.original)) == read_number(within(picture, places.mixes[2])) == atom
    )
    glows = [
        within(picture, rect).mean() / a.mean()
        for rect, a in zip(places.tiles[2], score.atoms[columns], strict=True)
    ]
    assert np.argmax(glows) == 1
