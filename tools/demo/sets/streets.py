"""At street level: lamps, headlights, alleys, steps and arcades."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from ..figures import man, umbrella, woman
from ..mesh import (
    ASPHALT,
    BLACK,
    BRICK,
    BULB,
    COBBLES,
    IRON,
    PAVING,
    PLASTER,
    STONE,
    WOOD,
    Material,
    arch,
    ball,
    box,
    circle,
    glowing,
    grille,
    ground,
    join,
    lathe,
    panel,
    pierced_wall,
    place,
    repeat,
    tube,
)
from ..props import (
    LAMP_HEIGHT,
    bottle,
    car,
    house_fronts,
    lettering,
    railing,
    sconce,
    street_lamp,
    tree,
)
from ..shot import Camera, Light, Shot
from ..textures import Texture


def lamp_light(x: float, z: float, y: float = 0, reach: float = 3) -> Light:
    return Light((x, y + LAMP_HEIGHT, z), reach)


def boulevard(rng: Generator) -> Iterator[Shot]:
    houses = join(
        place(house_fronts(rng, 9), (-7, 0, -6), yaw=-90), place(house_fronts(rng, 9), (7, 0, 66), yaw=90)
    )
    posts = [(4.6 * (-1) ** i, 7 + 6.5 * i) for i in range(6)]
    street = join(ground(COBBLES), houses, (street_lamp(*post) for post in posts))
    yield Shot(
        "wet street",
        street,
        Camera((0.6, 1, -2), (0, 2.6, 30), (0.3, 0, 1), 44),
        [lamp_light(*post, reach=2.6) for post in posts],
        lambda t: man((-0.7, 0, 4), 0, 2.5 * t),
        haze=0.014,
        depth=50,
        fog=0.02,
        sky=0.3,
        level=0.33,
    )
    yield Shot(
        "headlights",
        join(ground(ASPHALT), houses),
        Camera((-1.3, 0.55, 3), (0.6, 1, 12), (0.2, 0, 0), 34, roll=6),
        lambda t: (
            [Light((x, 0.76, 10.4 - 2.4 * t), 1.3) for x in (-0.64, 0.64)]
            + [Light((0, 0.8, 10.6 - 2.4 * t), 5, (0, 0, 0), 40, 0.2), Light((1, 3, 24), 5)]
        ),
        lambda t: car((0, 0, 13 - 2.4 * t)),
        haze=0.02,
        depth=30,
        sky=0.1,
        level=0.3,
    )
    yield Shot(
        "caught in the beams",
        join(ground(COBBLES), car((0.6, 0, 9), 180), woman((-0.25, 0, 2.6), 170)),
        Camera((-0.9, 0.7, -1.4), (-0.75, 1.05, 4), (0.4, 0, 0), 34),
        [Light((0.5, 0.85, 6.4), 5, (0, 1, 0), 50), Light((1.25, 0.76, 6.6), 1), Light((0, 0.76, 6.6), 1)],
        haze=0.035,
        depth=12,
        level=0.36,
    )
    stripes = repeat(box((-7, -6.3), (-0.1, 0.01), (-2, 2), Material(0.9, Texture.PLASTER)), 11, (1.4, 0, 0))
    yield Shot(
        "crossing",
        join(ground(ASPHALT), stripes),
        Camera((0, 10, -3), (0, 0, 0), (0.5, 0, 0), 38, roll=-28, spin=4),
        [Light((6, 4.5, 5), 11, (-0.5, 0, -0.5), 36)],
        lambda t: join(
            man((0.6, 0, 1), -90, 2 * t), umbrella((2.4 + 1.1 * t, 0, -0.6)), woman((2.4, 0, -0.6), 90, 2 * t)
        ),
        haze=0.002,
        level=0.34,
    )
    garage = join(
        ground(COBBLES),
        panel((-20, 20), (0, 12), 2.5, BRICK),
        car((0, 0, 0), -90),
        sconce((1.4, 3.6, 1.2), 1.3),
        man((3.1, 0, -0.3), -100),
    )
    yield Shot(
        "parked car",
        garage,
        Camera((-1.2, 0.8, -8), (0.3, 1.5, 0), (0.7, 0, 0), 33),
        [Light((-2.3, 0.76, 0), 4, (-9, 0.4, 0), 20, 5), Light((1.4, 3.6, 1.2), 3.6, (1, 0, 2), 62)],
        haze=0.012,
        depth=13,
    )


def lone_lamp(rng: Generator) -> Iterator[Shot]:
    crook = join(
        tube([(-1.1, 0, 0), *(circle(0.55, 180, 10, 10) + np.array([-0.55, 4.3, 0]))], 0.05),
        place(lathe([(0.3, 0), (0.05, 0.2)], IRON), (0, 4.2, 0)),
        ball((0, 4.17, 0), 0.11, glowing(40)),
    )
    yield Shot(
        "under the lamp",
        join(ground(COBBLES), crook, man((-0.2, 0, -0.5), 140), panel((-20, 20), (0, 12), 4, BRICK)),
        Camera((2, 1.3, -8), (2.1, 2.1, 0), (0.5, 0, 0.3), 38),
        [Light((0, 4.05, 0), 5, (0, 0, 0), 36), Light((0, 4.1, 0), 0.8)],
        haze=0.06,
        depth=12,
        level=0.24,
    )
    posts = [(-2.4, 5 + 7 * i) for i in range(6)]
    quay = join(
        ground(PAVING), (street_lamp(*post) for post in posts), railing((-2.9, 0, 0), (-2.9, 0, 50), 150)
    )
    yield Shot(
        "lamps in fog",
        quay,
        Camera((1.6, 1.5, -2.6), (0.6, 2.9, 12), (0, 0, 0.8), 40),
        [lamp_light(*post) for post in posts],
        lambda t: join(woman((0.9, 0, 7), 0, 2 * t), man((1.6, 0, 7), 0, 2 * t)),
        haze=0.035,
        depth=45,
        fog=0.05,
        sky=0.12,
        level=0.42,
    )
    grove = join(
        ground(PAVING),
        (tree(rng, (x, 0, z), 4 + (z < 10)) for x, z in ((-4, 6), (4.5, 8), (-8, 14), (9, 17), (-1.5, 20))),
        street_lamp(1.4, 13),
    )
    yield Shot(
        "bare trees",
        grove,
        Camera((0, 1, -4), (0.5, 4, 12), (0.8, 0, 0), 46),
        [lamp_light(1.4, 13, reach=7)],
        haze=0.025,
        depth=30,
        fog=0.03,
        sky=0.2,
        level=0.42,
    )


def alley(rng: Generator) -> Iterator[Shot]:
    wall = join(
        ground(COBBLES), panel((-40, 40), (0, 30), 3, BRICK), tube([(-3.6, 0, 2.9), (-3.6, 14, 2.9)], 0.08)
    )
    yield Shot(
        "giant shadow",
        wall,
        Camera((-1.2, 1.2, -6.8), (1.4, 2.1, 3), (0.4, 0, 0.2), 44, roll=-7),
        [Light((1.6, 0.35, -4), 10, (0, 2.8, 3), 32)],
        lambda t: man((1.55, 0, -1.3), -85, 1.2 * t),
        haze=0.002,
        level=0.34,
    )
    landing = join(
        repeat(box((-2.5, 2.5), (0, 0.04), (1.8, 1.86), IRON), 7, (0, 0, 0.17)),
        railing((-2.5, 0, 1.8), (2.5, 0, 1.8), 22),
        repeat(box((-1.8, -1.55), (0, 0.03), (1.9, 2.5), IRON), 13, (0.26, 0.24, 0)),
        railing((-1.8, 0, 1.9), (1.5, 3.1, 1.9), 8, 0.9),
        panel((1.3, 2.3), (0.7, 2.4), 2.97, BLACK),
        panel((-2.3, -1.3), (0.7, 2.4), 2.97, glowing(1.2)),
        grille((-2.3, -1.3), (0.7, 2.4), 2.95, 2, 2),
    )
    yield Shot(
        "fire escape",
        join(wall, repeat(place(landing, (0, 3, 0)), 5, (0, 3.1, 0))),
        Camera((4, 1.5, -3), (0, 7, 3), (0.3, 0.5, 0), 48, roll=14),
        [Light((-7, 3, -3), 11, (0, 7, 3), 42)],
        haze=0.003,
        level=0.32,
    )
    lane = join(
        ground(COBBLES),
        box((-9, -1.5), (0, 14), (-4, 14), BRICK),
        box((1.5, 9), (0, 11), (-4, 14), BRICK),
        place(arch(1.3, 2.6, 2, 5.5, 0.6, STONE), (0, 0, 9)),
    )
    yield Shot(
        "alley",
        lane,
        Camera((-0.5, 0.8, 0), (-2, 2.5, 12), (0, 0, 0.8), 50, roll=4),
        [Light((0.3, 3, 16), 11, (0, 1, 0), 55), Light((0.6, 4, 4), 0.8, halo=0)],
        lambda t: man((0.1, 0, 7.6), 180, 2 * t),
        haze=0.022,
        depth=20,
        sky=0.15,
    )


def steps(rng: Generator) -> Iterator[Shot]:
    flight = join(
        repeat(box((-9, 9), (-1, 0.17), (0, 0.42), PLASTER), 36, (0, 0.17, 0.36)),
        railing((0, 0.1, 0), (0, 6.2, 13), 24),
    )
    hill = join(
        flight,
        ground(COBBLES),
        (box((s * 3.4, s * 12), (0, 13), (2, 13), STONE) for s in (-1, 1)),
        street_lamp(-1.8, 13, 6),
        street_lamp(2.8, 5, 2.4),
        woman((1.1, 4.4, 9.2)),
    )
    yield Shot(
        "hill steps",
        hill,
        Camera((-1.6, 4.2, -2), (1.4, 5.6, 12), (0.3, 0.3, 0.4), 44),
        [lamp_light(-1.8, 13, 6, 6), lamp_light(2.8, 5, 2.4, 3.4)],
        haze=0.008,
        depth=26,
        sky=0.15,
        level=0.33,
    )


def arcade(rng: Generator) -> Iterator[Shot]:
    arches = place(repeat(arch(1.2, 3, 1.6, 6, 0.6, STONE), 12, (3.2, 0, 0)), (-2, 0, 0), yaw=-90)
    walk = join(
        ground(PAVING),
        arches,
        box((2, 3), (0, 6), (-3, 38), PLASTER),
        box((-2, 3), (5.6, 6), (-3, 38), PLASTER),
        repeat(arch(1.9, 3.3, 2.1, 5.7, 0.4, STONE), 6, (0, 0, 6.4)),
    )
    yield Shot(
        "arcade",
        walk,
        Camera((-0.6, 1.5, 1.2), (2.4, 2, 14), (0, 0, 0.9), 54),
        [Light((-24, 9, 14), 36, (0, 2, 10), 27)],
        lambda t: man((0.4, 0, 8), 0, 2 * t),
        haze=0.005,
        depth=30,
        sky=0.3,
        ambient=0.04,
        level=0.33,
    )
    column = lathe([(0.55, 0), (0.55, 0.25), (0.42, 0.35), (0.42, 0.6), (0.36, 7), (0.55, 7.3)], PLASTER)
    portico = join(ground(PAVING), repeat(place(column, (-11, 0, 4)), 11, (2.2, 0, 0)))
    yield Shot(
        "columns",
        portico,
        Camera((0.6, 3, -7), (0, 1.6, 4), (0.8, 0, 0), 44),
        [Light((1.2, 4.5, 11), 13, (0, 0, 0), 62)],
        lambda t: man((-1.9, 0, 1.6), 90, 2 * t),
        haze=0.012,
        depth=22,
        level=0.36,
    )


def shop_windows(rng: Generator) -> Iterator[Shot]:
    diner = join(
        ground(ASPHALT),
        pierced_wall((-5, 5), (0.8, 3), 0, Material(0.15, Texture.TILES)),
        grille((-5, 5), (0.8, 3), 0, 4, 1, 0.04),
        panel((-9, 9), (0, 4), 3, PLASTER),
        box((-4, 4), (0, 1.1), (1.6, 2), WOOD),
        man((-1.6, 0, 1), 70),
        woman((-0.6, 0, 1.1), -100),
        man((3.3, 0, 1.1), -30),
        (bottle((x, 1.1, 1.8), 1.3) for x in (0.6, 0.9, 2)),
        (ball((x, 2.65, 1.5), 0.16, BULB) for x in (-3.5, -1, 1.5, 4)),
        place(lettering("CAFÉ MINUIT", 0.6, glowing(6), 0.03), (0, 3.35, -0.1)),
    )
    yield Shot(
        "cafe",
        diner,
        Camera((-5.5, 1.2, -6.6), (-0.8, 2.15, 0), (0.7, 0, 0), 36),
        [Light((0, 2.9, 2.2), 4, (0, 0, -3), 65), Light((-2.5, 2.3, 1.8), 1.8), Light((3, 2.3, 1.8), 1.8)],
        haze=0.001,
    )
    side = grille((-0.55, 0.55), (0.1, 2.3), -0.55, 3, 6, 0.022)
    kiosk = join(
        (place(side, yaw=a) for a in (0, 90, 180, 270)),
        box((-0.62, 0.62), (2.3, 2.65), (-0.62, 0.62), IRON),
        panel((-0.45, 0.45), (2.38, 2.56), -0.63, glowing(4)),
        panel((-0.5, 0.5), (0.1, 2.3), 0.5, glowing(1.6)),
        man((0, 0, -0.1), 100),
    )
    yield Shot(
        "telephone box",
        join(ground(PAVING), kiosk, place(house_fronts(rng, 4), (-22, 0, 14))),
        Camera((-1.4, 1.6, -5.6), (-1.7, 1.1, 0), (0.5, 0, 0), 40),
        [Light((0, 2.2, 0.3), 3.6, (0, 0, 0), 72), Light((-7, 4, 10), 2, halo=0)],
        haze=0.02,
        depth=22,
        fog=0.04,
        level=0.27,
    )


SETS = [boulevard, lone_lamp, alley, steps, arcade, shop_windows]
