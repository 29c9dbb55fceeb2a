"""Visitors in the picture. Camera frames here are red where nothing in the film is."""

import json
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from camera.rooms import RED_COAT, figure, photograph, record, room, with_visitor
from latent_cinema.config.calibration import read_calibration
from latent_cinema.config.piece import open_piece
from latent_cinema.live.feed import Observation
from latent_cinema.live.fitting import LiveFitter
from latent_cinema.playback import lobby
from latent_cinema.playback.work import open_work
from latent_cinema.render.context import offscreen_context
from latent_cinema.render.renderer import Renderer
from latent_cinema.show.camera_view import panes
from latent_cinema.show.compose import Visitors
from latent_cinema.show.layouts import arrange, largest_fit
from latent_cinema.show.scene import Scene
from support.clips import SIZE, read_number
from support.commands import eventually
from support.pictures import within

SHAPE, ASPECT = SIZE[::-1], SIZE[0] / SIZE[1]


def observation(x, present=True, number=1):
    mask = figure(x, shape=SHAPE) & present
    picture = with_visitor(room(0, *SIZE), mask).astype(np.uint8)
    return Observation(time.monotonic(), number, picture, 255 * mask.astype(np.uint8), present)


def reds(picture):
    return np.abs(picture[..., :3].astype(int) - RED_COAT).max(axis=2) < 20


@pytest.fixture
def work(installation):
    return open_work(open_piece(installation("original: colour")))


@pytest.fixture
def draw(work):
    renderer = Renderer(offscreen_context())
    with work.reader() as reader:
        film = work.film_picture(reader.read(7))

    def drawn(layout, size, visitors, style="image"):
        state = work.opening_state(remember_levels=False)
        state.layout, state.style = layout, style
        return renderer.picture(
            Scene.plain(size, work.composer.items(state, "centre", size, 7, film, visitors))
        )[..., :3]

    yield drawn
    renderer.context.release()


def visitors_of(seen, cut_out=1, live=0):
    return Visitors(seen, np.full(24, 0.1), np.zeros(24), cut_out, live)


def test_each_style_fills_the_visitors_shape_and_nothing_else(draw):
    seen = observation(0.3)
    inside, plain = seen.matte > 0, draw("reconstruction", SIZE, None)
    fills = {
        "image": seen.picture,
        "silhouette": np.zeros_like(plain),
        "window": draw("original", SIZE, None),
    }
    for style, fill in fills.items():
        drawn = draw("reconstruction", SIZE, visitors_of(seen), style)
        assert np.array_equal(drawn, np.where(inside[..., None], fill, plain)), style


@pytest.mark.parametrize("layout", ["single", "wall", "study", "reconstruction", "original"])
def test_visitors_show_in_every_layout_and_the_fade_is_a_true_mix(draw, layout):
    seen, size = observation(0.5), (640, 360)
    places = arrange("centre" if layout == "wall" else layout, size, ASPECT, (6,) * 4, 0)
    overlay = draw(layout, size, visitors_of(seen))
    assert all(
        reds(within(overlay, rect)).mean() > 0.03 for rect in places.mixes.values() or [places.original]
    )
    film, half, live = (
        draw(layout, size, visitors_of(seen, 0, amount)).astype(int) for amount in (0, 0.5, 1)
    )
    assert np.abs(film - live).max() > 50
    assert np.percentile(np.abs(half - (film + live) / 2), 99) <= 2


@pytest.mark.parametrize("polarity", ["light", "ink"])
def test_the_ghosts_follow_the_visitor_and_are_never_blank(installation, polarity):
    score = open_work(open_piece(installation(f"polarity: {polarity}"))).score
    atoms = 255 - score.atoms if score.ink else score.atoms
    fitter = LiveFitter(score, "foreground")
    left, right, empty = (
        np.tensordot(fitter.weights(seen), atoms, 1) / 4
        for seen in (observation(0.2), observation(0.8), observation(0.5, present=False))
    )
    assert (left - right)[figure(0.2, shape=SHAPE)].mean() > 10
    assert (right - left)[figure(0.8, shape=SHAPE)].mean() > 10
    assert min(left.mean(), empty.mean()) > 0.6 * atoms.mean()


def test_a_frame_of_the_film_from_the_camera_gets_the_films_own_weights(work):
    atom = work.score.thumbnails[8]
    seen = Observation(0, 1, np.dstack([atom] * 3), np.zeros_like(atom), False)
    stored = work.score.weights[work.score.frames[8]]
    assert LiveFitter(work.score, "frame").weights(seen) == pytest.approx(stored, abs=0.02)


def test_the_camera_is_open_only_when_needed_and_auto_follows_presence(work, monkeypatch):
    class Feed:
        status, problem, running = "off", None, False

        def __init__(self, settings, aspect, deliver):
            Feed.deliver = staticmethod(deliver)

        def start(self):
            Feed.running = True

        def stop(self):
            Feed.running = False

        def set_ignored(self, areas):
            assert not areas

    monkeypatch.setattr(lobby, "CameraFeed", Feed)
    door = lobby.Lobby(work.piece.settings.camera, work.score, lambda: None)
    state, fades = work.opening_state(remember_levels=False), []

    def live(present):
        if present is not None:
            Feed.deliver(observation(0.5, present))
        fades.append(visitors.live if (visitors := door.update(state)) else 0)
        return fades[-1]

    assert (live(None), Feed.running) == (0, False)
    state.mode = "auto"
    assert (live(None), Feed.running, live(False)) == (0, True, 0)
    eventually(lambda: live(True) == 1, "live")
    assert any(0.2 < fade < 0.8 for fade in fades)
    eventually(lambda: live(False) == 0, "the film, once the room is empty")
    eventually(lambda: live(True) == 1, "live again")
    eventually(lambda: live(None) == 0, "the film, once the camera is silent")
    state.closed = True
    assert (live(True), Feed.running) == (0, False)


def test_real_keys_bring_the_camera_in_and_no_still_shows_it(launch, screen, installation, tmp_path):
    empty, random = room(0, *SIZE), np.random.default_rng(0)
    masks = [figure(0.5 + 0.3 * np.sin(n / 9), shape=SHAPE) & (n > 60) for n in range(300)]
    camera = record(
        tmp_path / "camera.mkv", [photograph(with_visitor(empty, mask), random) for mask in masks], 20
    )
    piece = installation("original: colour", "camera:", f"  source: {camera}")
    process = launch(piece, "--report", "report.json", env=screen.env)
    eventually(lambda: screen.grab().any())
    places = arrange("single", screen.size, ASPECT, (6,) * 4, 0)
    screen.press("F2")
    eventually(lambda: reds(within(screen.grab(), places.mixes[3])).mean() > 0.03, "a cut-out")
    assert not reds(within(screen.grab(), places.original)).any()
    screen.press("F3")
    eventually(lambda: reds(within(screen.grab(), places.original)).mean() > 0.03, "the camera for the film")
    screen.press("s")
    still = np.asarray(Image.open(eventually(lambda: next(Path().glob("numbered-*.png"), None))))
    assert np.ptp(still, axis=2).max() < 8, "the film is grey, and the room is not"

    screen.press("k")
    frame, _, _, matte = panes(screen.size, ASPECT)
    eventually(lambda: (within(screen.grab(), matte) == 255).mean() > 0.03, "the matte")
    screen.drag((frame.x, frame.y), (frame.x + frame.width + 5, frame.y + frame.height + 5))
    eventually(lambda: read_calibration(Path("installation.calibration.yaml")).ignore == ((0, 0, 1, 1),))
    screen.press("Escape", "F2")
    eventually(lambda: not reds(screen.grab()).any(), "the ignored area to empty")
    screen.press("r", "F1", "ctrl+q")
    assert process.wait(30) == 0
    assert json.loads(Path("report.json").read_text())["mode"] == "film"


def test_with_no_camera_the_film_plays_on(launch, screen, installation):
    process = launch(
        installation(),
        "--mode",
        "live",
        "--layout",
        "original",
        "--set",
        "camera.source=absent.mkv",
        env=screen.env,
    )
    assert "camera is lost" in process.stderr.readline()
    screen.press("space", "Home", "period")
    eventually(lambda: read_number(within(screen.grab(), largest_fit(ASPECT, screen.size))) == 1)
