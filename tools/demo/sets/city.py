"""The city from afar: towers, bridges, roofs and the port."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from ..figures import man
from ..mesh import (
    ASPHALT,
    BLACK,
    BULB,
    PLASTER,
    STONE,
    WATER,
    Mesh,
    arch,
    ball,
    box,
    circle,
    disc,
    glowing,
    grille,
    ground,
    join,
    lathe,
    panel,
    place,
    radial,
    repeat,
    rod,
    tube,
)
from ..props import (
    girder,
    railing,
    skyline,
    street_lamp,
    tower,
)
from ..shot import Camera, Light, Shot
from ..textures import Texture


def towers(rng: Generator) -> Iterator[Shot]:
    yield Shot(
        "skyline",
        join(ground(WATER), skyline(rng, 230, 78), place(disc(17, glowing(5)), (-125, 132, 380))),
        Camera((0, 4, 0), (0, 32, 230), (9, 0, 5), 34),
        [Light((-122, 129, 370), 90)],
        haze=0.0015,
        depth=420,
        fog=0.0007,
        sky=0.4,
        level=0.33,
    )
    block = join(
        tower(x, z, 26, h, texture)
        for x, z, h, texture in (
            (-28, 6, 130, Texture.OFFICES),
            (26, 14, 160, Texture.WINDOWS),
            (0, 48, 190, Texture.WINDOWS),
            (6, -30, 120, Texture.OFFICES),
        )
    )
    yield Shot(
        "towers from below",
        block,
        Camera((0, 2, 0), (0, 100, 14), (2, 0, 2), 62, roll=20, spin=7),
        [Light((0, 190, 10), 50)],
        haze=0.003,
        depth=220,
        fog=0.005,
        sky=1.2,
        level=0.38,
    )
    yield Shot(
        "office windows",
        join(box((0, 90), (0, 140), (0, 60), glowing(2, Texture.OFFICES))),
        Camera((-12, 40, -26), (14, 48, 0), (0, 2.5, 0), 40, roll=-14),
        [Light((-20, 20, 60), 25)],
        haze=0.003,
        depth=120,
        fog=0.004,
        sky=0.2,
        level=0.36,
    )
    yield Shot(
        "searchlights",
        join(skyline(rng, 170, 60), tower(10, 150, 26, 115)),
        Camera((0, 20, 0), (0, 72, 160), (6, 0, 0), 42),
        lambda t: [
            Light((x, -25, 262), 330, (x + lean + sweep * t, 170, 262), 6)
            for x, lean, sweep in ((-140, 120, 26), (140, -60, -30), (-35, -90, 16))
        ],
        haze=0.006,
        depth=400,
        fog=0.002,
        sky=0.08,
        level=0.28,
    )


def bridges(rng: Generator) -> Iterator[Shot]:
    x = np.linspace(0, 120, 31)
    cable = np.c_[x, 12 + 30 * (x / 60 - 1) ** 2, 0 * x]
    span = join(
        tube(cable, 0.3, BLACK),
        (rod(point, (point[0], 10, 0), 0.09) for point in cable),
        (ball(point, 0.42, BULB, 6) for point in cable),
        girder((0, 9, 0), (120, 9, 0), 2.4, 40, 0.16),
    )
    pylon = place(
        join(arch(3, 30, 5.5, 44, 4, STONE), box((-5, 5), (8, 10), (-120, 120), BLACK)), (-2, 0, 4), yaw=90
    )
    bridge = join(
        ground(WATER),
        repeat(join(pylon, place(span), place(span, (0, 0, 8))), 3, (120, 0, 0)),
        place(span, (-120, 0, 0)),
    )
    yield Shot(
        "suspension bridge",
        bridge,
        Camera((-42, 3, -58), (22, 19, 0), (4, 0, 0), 42),
        [Light((70, 22, 70), 40)],
        haze=0.003,
        depth=220,
        fog=0.004,
        sky=0.35,
        level=0.38,
    )
    posts = (-10, 0, 10)
    stone = join(
        ground(WATER),
        repeat(place(arch(4.2, 0.2, 5, 5.4, 4, STONE), (-25, 0, 0)), 6, (10, 0, 0)),
        railing((-30, 5.4, 0), (30, 5.4, 0), 150),
        (street_lamp(x, 0.3, 5.4) for x in posts),
        man((-3.4, 5.4, 0.5)),
    )
    yield Shot(
        "stone bridge",
        stone,
        Camera((-9, 1.2, -23), (-1, 3.7, 0), (1.2, 0, 0), 38),
        [Light((2, 2, 16), 13)] + [Light((x, 9.6, 0.3), 2.6) for x in posts],
        haze=0.014,
        depth=45,
        sky=0.08,
        level=0.33,
    )
    portal = join(
        girder((-4, 6, 0), (4, 6, 0), 1.2, 6, 0.05),
        (girder((s * 4, 0, 0), (s * 4, 6.6, 0), 0.5, 10, 0.04) for s in (-1, 1)),
        (rod((s * 4, y, 0), (s * 4, 6.5 - y, 6), 0.13) for s in (-1, 1) for y in (0, 6.5)),
        (rod((s * 4, 6.6, 0), (-s * 4, 6.6, 6), 0.08) for s in (-1, 1)),
    )
    yield Shot(
        "iron bridge",
        join(ground(ASPHALT), repeat(portal, 9, (0, 0, 6))),
        Camera((1.5, 1.2, -2), (-1, 3.2, 20), (0, 0, 1.2), 52, roll=9),
        [Light((-1, 5, 42), 14)],
        lambda t: man((-0.6, 0, 6), 0, 2 * t),
        haze=0.004,
        depth=55,
        fog=0.014,
        sky=0.5,
        level=0.45,
    )


def roofs(rng: Generator) -> Iterator[Shot]:
    tank = join(
        lathe([(0.01, 3), (1.6, 3), (1.6, 3.1), (1.55, 6), (1.8, 6), (0.01, 7.2)], BLACK),
        (girder((x, 0, 0), (x * 0.8, 3, 0), 0.7, 3, 0.04) for x in (-1.2, 1.2)),
    )
    chimneys = (
        join(
            box((x, x + 1.3), (0, h), (0, 1), BLACK),
            repeat(box((x + 0.1, x + 0.32), (h, h + 0.55), (0.3, 0.5), BLACK), 3, (0.43, 0, 0)),
        )
        for x, h in ((-3, 1.4), (6.5, 2.2), (9, 1))
    )
    gable = join(
        place(box((-2, 2), (-2, 2), (0, 1), BLACK), roll=45),
        panel((-0.4, 0.4), (0.6, 1.7), -0.05, glowing(2)),
        grille((-0.4, 0.4), (0.6, 1.7), -0.1, 2, 2, 0.03),
    )
    gables = (place(gable, (x, y, -3)) for x, y in ((-6.5, -2.2), (-1.4, -2.5), (5.8, -1.9)))
    roof = join(
        gables,
        box((-30, 30), (-9, 0.1), (-1, 3), glowing(0.05, Texture.BRICK)),
        place(tank, (-6, 0, 1)),
        chimneys,
        place(disc(10, glowing(3, Texture.PLASTER)), (9, 13, 75)),
        man((2.4, 0.1, 0), -25),
    )
    yield Shot(
        "moon over the roofs",
        roof,
        Camera((0, -0.2, -24), (0.4, 3.2, 0), (1.2, 0, 0), 23),
        [Light((9, 13, 72), 14)],
        haze=0.006,
        depth=110,
        fog=0.003,
        sky=0.2,
        level=0.33,
    )
    rim = join(
        (tube(circle(r), 0.13, BLACK) for r in (20, 18.3, 9)),
        radial(rod((0, 0, 0), (0, 20, 0), 0.08), 24),
        radial(ball((0, 20, -0.3), 0.25, BULB, 6), 72),
        radial(repeat(ball((0, 4, -0.3), 0.17, BULB, 6), 8, (0, 1.9, 0)), 12),
    )
    cabin = box((-1.1, 1.1), (-2.4, -0.5), (-1, 1), BLACK)

    def wheel(t: float) -> Mesh:
        return place(
            join(
                place(rim, roll=5 * t), (place(cabin, hub) for hub in circle(20, 5 * t, 360 + 5 * t, 16)[1:])
            ),
            (0, 23, 0),
        )

    yield Shot(
        "big wheel",
        join(girder((s * 11, 0, -1), (0, 23, -1), 1.6, 12, 0.1) for s in (-1, 1)),
        Camera((-20, 3, -36), (-10, 23, 0), (1.5, 0, 0), 48),
        [Light((3, 18, 12), 15)],
        wheel,
        haze=0.008,
        depth=70,
        fog=0.004,
        sky=0.1,
    )


def port(rng: Generator) -> Iterator[Shot]:
    crane = join(
        (girder((x, 0, 0), (x / 3, 16, 0), 1.2, 9, 0.08) for x in (-4, 4)),
        box((-3, 2), (15, 18), (-1, 1), BLACK),
        girder((1, 17, 0), (17, 31, 0), 1.3, 14, 0.08),
        rod((-2, 24, 0), (17, 31, 0), 0.07),
        rod((-2, 24, 0), (-2, 17, 0), 0.2),
        rod((17, 31, 0), (17, 14, 0), 0.07),
        box((15.5, 18.5), (12, 14), (-1, 1), BLACK),
    )
    docks = join(
        ground(WATER),
        (
            place(join(crane, box((-14, 9), (0, 1.5), (-2, 2), BLACK)), at)
            for at in ((-24, 0, 60), (8, 0, 95), (45, 0, 135))
        ),
    )
    yield Shot(
        "cranes",
        docks,
        Camera((0, 2, 0), (0, 13, 70), (3, 0, 0), 36),
        [Light((40, 8, 150), 40)],
        haze=0.004,
        depth=190,
        fog=0.007,
        sky=0.7,
        level=0.52,
    )
    beacon = join(
        lathe([(9, 0), (4, 2), (2.4, 2.2), (1.6, 16), (2.5, 16.5), (2.5, 17), (1.2, 17)], PLASTER),
        lathe([(1.2, 17), (1.2, 19)], BULB),
        lathe([(1.7, 19), (0.05, 20.8)], BLACK),
    )
    yield Shot(
        "lighthouse",
        join(ground(WATER), beacon),
        Camera((-16, 2.5, -48), (-15, 10, 0), (2, 0, 0), 34),
        lambda t: [Light((0, 18, 0), 60, (-40, 17, -4 - 20 * t), 13), Light((0, 18, -2), 5)],
        haze=0.014,
        depth=75,
        fog=0.006,
        sky=0.16,
        level=0.28,
    )


SETS = [towers, bridges, roofs, port]
