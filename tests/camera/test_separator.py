import tracemalloc
from concurrent.futures import Future

import cv2
import numpy as np
import pytest

from camera.rooms import HEIGHT, WIDTH, Shoot, f_measure, figure, room, with_visitor
from latent_cinema.live.memory import REFRESH_DELAY, Memory
from latent_cinema.live.threads import at_once

ROOM = room()
VISITOR = figure(0.5)
VISITED = with_visitor(ROOM, VISITOR)
ROWS, COLUMNS = np.mgrid[:HEIGHT, :WIDTH].astype(np.float32)


def learnt(**options):
    shoot = Shoot(**options)
    shoot.film(3, ROOM)
    return shoot


def test_nothing_is_shown_while_learning_and_a_visitor_is_afterwards():
    shoot = Shoot()
    assert not shoot.mattes(0.5, lambda t: with_visitor(ROOM, figure(2 * t))).any()
    assert shoot.separator.learning
    shoot.film(1, ROOM)
    assert f_measure(shoot.film(0.1, VISITED)[0], VISITOR) > 0.95
    assert shoot.separator.area == pytest.approx(VISITOR.mean(), rel=0.1)


@pytest.mark.parametrize("gain", [1.4, 0.6, (1.2, 1.0, 0.75)])
def test_a_jump_of_gain_leaves_an_empty_room_empty(gain):
    shoot = learnt()
    assert shoot.film(2, ROOM * np.float32(gain)).mean(axis=(1, 2)).max() < 0.01
    assert shoot.film(2, ROOM).mean(axis=(1, 2)).max() < 0.01


def test_gain_falls_on_a_room_learnt_with_burnt_out_highlights():
    shoot = Shoot()
    shoot.film(3, ROOM * 1.7)
    assert shoot.film(2, ROOM * 1.02)[10:].mean(axis=(1, 2)).max() < 0.01


def test_a_visitor_survives_a_jump_of_gain():
    shoot = learnt()
    shoot.film(1, VISITED)
    assert min(f_measure(mask, VISITOR) for mask in shoot.film(4, VISITED * 0.6)) > 0.9


def test_a_visitor_who_comes_just_after_a_jump_of_gain_stays():
    shoot = learnt()
    shoot.film(0.3, ROOM * 0.6)
    assert f_measure(shoot.film(3, VISITED * 0.6)[-1], VISITOR) > 0.9


def test_a_screen_that_stays_lit_when_the_lights_go_down_is_not_a_visitor():
    dimmed = ROOM * 0.3
    dimmed[10:30, 10:40] = 230
    shoot = learnt()
    shoot.film(2, VISITED)
    masks = shoot.film(3, with_visitor(dimmed, VISITOR, (51, 12, 15)))
    assert masks[0, 20, 25]
    assert f_measure(masks[-1], VISITOR) > 0.9


def test_a_lamp_never_seen_before_is_not_a_visitor():
    lamp = 1 + 0.7 * np.exp(-((COLUMNS - 30) ** 2 + (ROWS - 20) ** 2) / 1500)
    assert learnt().film(2, ROOM * lamp[..., None])[10:].mean() < 0.01


def test_old_lighting_is_remembered_after_a_long_night():
    night = room(seed=5) * 0.15
    shoot = Shoot(rate=2)
    shoot.film(20, ROOM)
    assert shoot.film(90, night)[30:].mean() < 0.01
    assert f_measure(shoot.film(1, VISITED)[-1], VISITOR) > 0.9


def test_a_visitor_stays_for_two_minutes_and_fades_after_five():
    shoot = Shoot(rate=1)
    shoot.film(10, ROOM)
    assert min(f_measure(mask, VISITOR) for mask in shoot.film(290, VISITED)) > 0.9
    assert not shoot.film(20, VISITED)[-1].any()


def test_the_time_to_fade_is_settable_and_what_faded_can_leave():
    shoot = learnt(fade_after=4)
    masks = shoot.film(7, VISITED)
    assert f_measure(masks[35], VISITOR) > 0.9
    assert not masks[-1].any()
    assert not shoot.film(2, ROOM)[-1].any()


def test_someone_who_keeps_moving_does_not_fade():
    masks = learnt(fade_after=2).film(8, lambda t: with_visitor(ROOM, figure(0.5 + 0.3 * np.sin(2 * t))))
    assert f_measure(masks[-1], figure(0.5 + 0.3 * np.sin(2 * 7.9))) > 0.9


def test_it_learns_with_one_person_standing_and_another_walking():
    shoot = Shoot()
    shoot.film(3, lambda t: with_visitor(with_visitor(ROOM, figure(0.2)), figure(0.4 + t / 2), (20, 30, 90)))
    assert f_measure(shoot.film(2, with_visitor(ROOM, figure(0.7)))[-1], figure(0.7)) > 0.95


def test_a_visitor_may_fill_most_of_the_view():
    close = figure(0.5, size=3.4)
    assert close.mean() > 0.55
    assert f_measure(learnt().film(7, with_visitor(ROOM, close, (30, 30, 45)))[-1], close) > 0.95


def test_a_shaking_camera():
    random = np.random.default_rng(0)
    shoot = learnt()
    for _ in range(20):
        shift = np.float32([[1, 0, random.uniform(-3, 3)], [0, 1, random.uniform(-3, 3)]])
        shaken = cv2.warpAffine(VISITED, shift, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REFLECT)
        truth = cv2.warpAffine(np.float32(VISITOR), shift, (WIDTH, HEIGHT)) > 0.5
        assert f_measure(shoot.film(0.1, shaken)[0], truth) > 0.9


def test_a_camera_turned_to_another_view_learns_it():
    shoot, other = learnt(), room(seed=9)
    assert shoot.film(12, other)[-10:].mean() < 0.01
    assert f_measure(shoot.film(0.5, with_visitor(other, VISITOR))[-1], VISITOR) > 0.9


def test_a_shadow_is_not_part_of_its_visitor():
    shadow = 1 - 0.25 * cv2.GaussianBlur(np.float32(figure(0.68)), (0, 0), 1.5)
    assert f_measure(learnt().film(1, with_visitor(ROOM * shadow[..., None], VISITOR))[-1], VISITOR) > 0.95


def test_flicker_is_learnt():
    def screen(t):
        picture = ROOM.copy()
        top = 10 + 16 * (round(t * 10) % 3)
        picture[top : top + 6, 10:40] = 250
        return picture if round(t * 10) % 4 else ROOM

    masks = learnt().film(15, screen)
    assert masks[:5].any()
    assert not masks[-20:].any()


def test_a_busy_doorway_is_not_learnt_as_flicker():
    masks = learnt().film(15, lambda t: with_visitor(ROOM, figure(0.1 + t % 1.5 / 2, 0.6), (90, 70, 70)))
    assert f_measure(masks[-14], figure(0.15, 0.6)) > 0.8


def test_an_ignored_area_may_show_anything():
    def projected(t):
        picture = with_visitor(ROOM, figure(0.75))
        picture[:48, :64] = room(seed=round(t) + 1)[:48, :64] * 0.4
        return picture

    assert learnt().film(2, projected)[:, :48, :64].any()
    mattes = learnt(ignore=[(0, 0, 0.5, 0.5)]).mattes(2, projected)
    assert not mattes[:, :48, :64].any()
    assert f_measure(mattes[-1] >= 128, figure(0.75)) > 0.95


def test_an_area_no_longer_ignored_is_room_as_it_now_is():
    shoot = learnt(ignore=[(0.25, 0, 0.5, 1)])
    shoot.film(1, VISITED)
    shoot.separator.ignored = ()
    assert not shoot.film(1, VISITED).any()


def test_sensitivity_decides_on_a_faint_visitor():
    wall = np.full_like(ROOM, 100)
    found = {}
    for sensitivity in 0.4, 2:
        shoot = Shoot(sensitivity=sensitivity)
        shoot.film(2, wall)
        found[sensitivity] = shoot.film(0.5, with_visitor(wall, VISITOR, (122, 122, 122)))[-1]
    assert not found[0.4].any()
    assert f_measure(found[2], VISITOR) > 0.9


def test_the_plain_projection_is_dragged_and_the_robust_one_is_not():
    errors = {}
    for projection in "plain", "robust":
        shoot = learnt(projection=projection)
        shoot.film(0.5, with_visitor(ROOM, figure(0.5, 1.5), (10, 10, 10)))
        errors[projection] = np.abs(shoot.separator.explain()[0] - ROOM).mean()
    assert errors["robust"] < 2 < 10 < errors["plain"]


def test_the_matte_is_solid_with_a_soft_steady_edge_at_the_pictures_size():
    empty, visitor = cv2.resize(ROOM, (640, 480)), figure(0.4, shape=(480, 640))
    shoot = Shoot(rate=5, noise=3)
    shoot.film(1.6, empty)
    shoot.rate = 30
    mattes = shoot.mattes(0.3, cv2.GaussianBlur(with_visitor(empty, visitor), (0, 0), 1))[3:]
    distance = cv2.distanceTransform(visitor.view(np.uint8), cv2.DIST_L2, 3)
    assert f_measure(mattes[-1] >= 128, visitor) > 0.985
    assert (mattes[:, distance > 6] == 255).all()
    edge = mattes[:, (distance > 0) & (distance < 1.5)].astype(float)
    assert ((edge > 20) & (edge < 235)).mean() > 0.3
    assert np.abs(np.diff(edge, axis=0)).mean() < 10


@pytest.mark.parametrize("size", [(1, 1), (2, 7), (33, 17), (641, 3), (5, 700)])
@pytest.mark.parametrize("level", [0, 255])
def test_any_size_and_blank_pictures(size, level):
    shoot, blank = Shoot(rate=4, noise=0), np.full((*size, 3), level, np.float32)
    with np.errstate(all="raise", under="ignore"):
        mattes = shoot.mattes(4, blank)
        shoot.mattes(2, 255 - blank)
    assert mattes.shape[1:] == size
    assert not mattes.any()


def test_a_grey_camera():
    shoot, grey = Shoot(), ROOM.mean(axis=2, keepdims=True).repeat(3, axis=2)
    shoot.film(2, grey)
    assert f_measure(shoot.film(1, with_visitor(grey, VISITOR, (35, 35, 35)))[-1], VISITOR) > 0.9


@pytest.mark.parametrize(("pause", "kept"), [(60, True), (3600, False)])
def test_the_room_is_kept_over_a_short_pause_only(pause, kept):
    shoot = learnt()
    shoot.now += pause
    assert shoot.film(0.1, VISITED).any() == kept


def test_frames_do_not_wait_for_a_batch_and_batches_do_not_pile_up():
    batches = []
    shoot = learnt(submit=lambda work: batches.append(work) or Future(), refresh_every=1)
    assert f_measure(shoot.film(3, VISITED)[-1], VISITOR) > 0.95
    assert len(batches) == 1


def test_a_batch_lands_late_even_if_it_is_done_at_once():
    memory = Memory(10, at_once)
    for second in range(6):
        memory.offer(ROOM.transpose(2, 0, 1).copy(), second)
    assert memory.refreshed_basis(6) is None
    assert memory.refreshed_basis(6 + 0.9 * REFRESH_DELAY) is None
    assert memory.refreshed_basis(6 + REFRESH_DELAY).shape == (ROOM.size, 1)


def test_memory_is_flat():
    shoot = Shoot(rate=0.5, refresh_every=8)
    tracemalloc.start()
    try:
        shoot.film(120, ROOM)
        before = tracemalloc.get_traced_memory()[0]
        shoot.film(128, ROOM)
        grown = tracemalloc.get_traced_memory()[0] - before
    finally:
        tracemalloc.stop()
    assert grown < 20 * ROOM.size
