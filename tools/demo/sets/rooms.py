"""Back rooms and machines: the lamp, the fan, clocks, the bar and the cinema."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from ..figures import man, woman
from ..mesh import (
    ASPHALT,
    BLACK,
    BRICK,
    CHEQUER,
    IRON,
    PAVING,
    PLASTER,
    POLISHED,
    WHITE,
    WOOD,
    Material,
    Mesh,
    ball,
    box,
    circle,
    disc,
    glowing,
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
    bottle,
    chair,
    clock,
    fan,
    gear,
    table,
)
from ..shot import Camera, Light, Shot
from ..textures import Texture


def cellar(rng: Generator) -> Iterator[Shot]:
    shade = lathe([(0.3, -1.52), (0.26, -1.44), (0.08, -1.32), (0.04, -1.2)], Material(0.1, gloss=0.5), 32)
    pendant = join(shade, rod((0, 0, 0), (0, -1.25, 0), 0.008), ball((0, -1.52, 0), 0.06, glowing(40)))

    def swing(t: float) -> float:
        return 24 * np.sin(3.2 * t - 1.2)

    def lamp(t: float) -> Mesh:
        return place(pendant, (0, 3.7, 0), roll=swing(t))

    def light(t: float) -> list[Light]:
        down = np.array([np.sin(np.radians(swing(t))), -np.cos(np.radians(swing(t))), 0])
        bulb, below = (tuple(down * metres + (0, 3.7, 0)) for metres in (1.53, 3))
        return [Light(bulb, 2.6, below, 58), Light((0, 1.6, 0.4), 0.6, halo=0)]

    room = join(
        ground(PAVING),
        panel((-20, 9), (0, 6), 1.5, BRICK),
        table((0, 0, 0)),
        chair((-1, 0, 0), 90),
        bottle((0.2, 0.76, 0.1)),
        man((1.35, 0, 0.3), -110),
    )
    yield Shot(
        "swinging lamp",
        room,
        Camera((-0.4, 1.3, -4), (0, 1.3, 0), (0.3, 0, 0.3), 42),
        light,
        lamp,
        haze=0.011,
        depth=6,
        ambient=0.006,
        level=0.28,
    )
    yield Shot(
        "lamp close",
        room,
        Camera((2.5, 1.5, -1.1), (0.45, 1.85, 0.25), (0.1, 0.05, 0.1), 34, roll=-8),
        light,
        lamp,
        haze=0.011,
        depth=6,
        level=0.28,
    )


def extractor(rng: Generator) -> Iterator[Shot]:
    duct = join(
        disc(30, BRICK, 1.5),
        tube(circle(1.52), 0.09),
        radial(rod((0, 0, -0.1), (0, 1.5, -0.1), 0.02), 4),
        panel((-5, 5), (-3, 5), 1, glowing(3)),
    )
    rotor = fan(1.42, 5)
    yield Shot(
        "wall fan",
        join(place(duct, (0, 2.6, 0)), ground(PAVING), man((-1.25, 0, -3), 50)),
        Camera((-0.6, 0.9, -6.8), (-1.3, 2, 0), (0.5, 0, 0.3), 42),
        [Light((0.3, 3.6, 3), 7, (0, 2.4, 0), 32), Light((-3, 2, -1), 0.9, halo=0)],
        lambda t: place(rotor, (0, 2.6, 0.2), roll=70 * t),
        haze=0.07,
        depth=8,
    )


def clocks(rng: Generator) -> Iterator[Shot]:
    loft_room = join(
        ground(POLISHED),
        place(join(clock(2.5, glowing(1.6)), disc(30, BRICK, 2.5)), (0, 2.6, 0)),
        man((1.1, 0, -1.5), -20),
    )
    yield Shot(
        "behind the dial",
        loft_room,
        Camera((0, 1.2, -7.6), (0, 2.1, 0), (0.4, 0, 0.6), 44),
        [Light((0, 2.6, -1), 1.4)],
        level=0.36,
    )
    bracket = join(
        rod((-3, 1.2, 0.1), (0.4, 1.2, 0.1), 0.04),
        rod((0, 1, 0.1), (0, 1.2, 0.1), 0.06),
        clock(1, glowing(1.8)),
    )
    roof = repeat(place(tube(circle(9, 0, 180), 0.16, BLACK), (5, -5, 3)), 9, (0, 0, 3))
    yield Shot(
        "station clock",
        join(bracket, roof),
        Camera((1.5, -0.7, -3.1), (1.05, 0.1, 0), (0.35, 0, 0.1), 42, roll=-7),
        [Light((5, -3, 20), 5)],
        depth=35,
        sky=0.12,
        fog=0.02,
        level=0.36,
    )
    wheels = [
        (gear(radius, round(radius * 26)), at, turn / radius)
        for radius, at, turn in (
            (1.5, (-1.4, 0.5, 0), 14),
            (0.85, (0.95, -0.2, 0), -14),
            (1.15, (2.6, 1.12, 0), 14),
            (1.2, (2.2, -1.9, 0.2), 14),
        )
    ]
    yield Shot(
        "clockwork",
        panel((-12, 12), (-9, 9), 1.2, PLASTER),
        Camera((0, -0.4, -4.6), (0.3, 0, 0), (0.4, 0, 0), 44),
        [Light((-3, 3, -5), 8, (0.5, 0, 1), 34)],
        lambda t: join(place(wheel, at, roll=turn * t) for wheel, at, turn in wheels),
        haze=0.002,
        level=0.38,
    )


def bar(rng: Generator) -> Iterator[Shot]:
    bottles = (
        bottle((x + rng.uniform(-0.02, 0.02), y, 0), rng.uniform(0.8, 1.25))
        for y in (0, 0.5)
        for x in np.arange(-1.2, 2.4, 0.15)
        if rng.random() < 0.8
    )
    shelves = join(
        bottles,
        ground(ASPHALT),
        box((-2, 3), (0.47, 0.5), (-0.1, 0.2), BLACK),
        panel((-3, 4), (0, 2), 0.3, PLASTER),
    )
    yield Shot(
        "bottles",
        shelves,
        Camera((-0.7, 0.25, -1.3), (0, 0.3, 0), (0.25, 0, 0), 38),
        [Light((x, 0.15, 0.1), 0.5) for x in (-0.4, 0.5, 1.4)],
        depth=4,
        level=0.38,
    )
    ivory = repeat(box((0, 0.22), (0.1, 0.3), (0, 1.5), Material(0.85, gloss=0.2)), 42, (0.235, 0, 0))
    ebony = (
        box((i * 0.235 + 0.16, i * 0.235 + 0.29), (0.3, 0.42), (0.55, 1.5), Material(0.015, gloss=0.5))
        for i in range(41)
        if i % 7 not in (2, 6)
    )
    yield Shot(
        "piano",
        join(ivory, ebony, box((-2, 12), (0, 3), (1.5, 2), IRON), box((-2, 12), (-1, 0.12), (-0.2, 0), IRON)),
        Camera((1, 1.7, -0.7), (2.8, 0.2, 0.8), (0.4, 0, 0), 40, roll=-6),
        [Light((5.5, 2, 0.8), 4, (3, 0, 0.7), 48)],
        haze=0.001,
        depth=9,
        level=0.34,
    )
    pawn = [
        (0.2, 0),
        (0.2, 0.06),
        (0.12, 0.14),
        (0.06, 0.38),
        (0.13, 0.42),
        (0.05, 0.45),
        *(circle(0.11, -60, 89, 7)[:, :2] + (0, 0.55)),
    ]
    queen = [
        (0.24, 0),
        (0.24, 0.08),
        (0.15, 0.2),
        (0.07, 0.7),
        (0.17, 0.76),
        (0.08, 0.82),
        (0.16, 1.05),
        (0.06, 1.07),
        (0.05, 1.14),
        (0.001, 1.18),
    ]
    squares = [
        (-2, 1, pawn),
        (0, 0, queen),
        (2, 2, pawn),
        (-3, 4, queen),
        (1, 4, pawn),
        (3, -1, pawn),
        (-1, 6, pawn),
        (4, 5, queen),
    ]
    pieces = (
        place(
            lathe(shape, Material(0.8 if i % 3 == 0 else 0.02, gloss=0.6)),
            ((x + 0.5) * 0.625, 0, (z + 0.5) * 0.625),
        )
        for i, (x, z, shape) in enumerate(squares)
    )
    yield Shot(
        "chess",
        join(ground(CHEQUER), pieces),
        Camera((1.6, 1.2, -2.4), (0.3, 0.4, 1), (0.5, 0, 0.1), 36),
        [Light((-3, 2.8, 5), 7, (0.4, 0, 0.6), 34)],
        haze=0.005,
        depth=10,
        level=0.34,
    )


def cinema(rng: Generator) -> Iterator[Shot]:
    screen = panel((0, 10), (0, 10), 0, Material(1, Texture.EYE))
    yield Shot(
        "eye",
        screen,
        Camera((5.1, 5.3, -6), (5.1, 5.3, 0), (0, 0, 0.7), 42, spin=2),
        [Light((7, 6, -5), 6, (5.3, 5, 0), 55)],
        haze=0,
        level=0.46,
    )
    seat = join(box((-0.3, 0.3), (0, 0.9), (0, 0.1), BLACK), place(disc(0.3, BLACK), (0, 0.85, 0)))
    rows = join(
        repeat(repeat(place(seat, (0, 1.5, -13)), 16, (0.66, 0, 0)), 4, (0, -0.05, 1.5)),
        man((3.96, 1.25, -12.6), 10),
        woman((5.94, 1.25, -11.2), 0),
        man((7.3, 1.2, -9.6), -10),
    )
    yield Shot(
        "cinema",
        join(
            rows,
            panel((0.5, 9.5), (3, 8.6), 0, glowing(2, Texture.EYE)),
            ground(WOOD, 1),
            panel((-12, 22), (0, 14), 0.2, BRICK),
        ),
        Camera((5.2, 2.8, -16), (5, 4, 0), (0.6, 0, 0), 30),
        [Light((5, 4, -2), 2.5)],
        haze=0.012,
        level=0.27,
    )
    reel = join(disc(0.4, IRON, 0.33), disc(0.12, IRON), radial(panel((-0.04, 0.04), (0, 0.35), 0, IRON), 5))
    machine = join(
        box((-0.45, 0.35), (1.1, 1.65), (-0.1, 0.2), IRON),
        tube([(0.3, 1.4, 0), (0.7, 1.4, 0)], [0.07, 0.1], sides=12),
        (rod((0, 1.2, 0), (x, 0, 0), 0.03) for x in (-0.6, 0.5)),
        (rod((0, 1.5, 0.05), (x, 2.1, 0.05), 0.03) for x in (-0.5, 0.4)),
        panel((-9, 9), (0, 6), 1.5, BRICK),
    )
    yield Shot(
        "projector",
        machine,
        Camera((1.3, 1.4, -3.4), (1.1, 1.7, 0), (0.3, 0, 0.1), 38),
        [Light((0.55, 1.39, 0), 5.5, (5, 1.9, -0.3), 17), Light((-0.3, 1.8, 0.7), 0.9, halo=0.2)],
        lambda t: join(place(reel, (x, 2.1, 0), roll=-130 * t + 40 * x) for x in (-0.5, 0.4)),
        haze=0.075,
        depth=5.5,
    )


def computer(rng: Generator) -> Iterator[Shot]:
    spool = join(disc(0.22, WHITE, 0.07), radial(panel((-0.025, 0.025), (0.1, 0.19), -0.005, BLACK), 3))
    cabinet = join(box((0, 1.1), (0, 2.3), (0, 0.7), PLASTER), panel((0.05, 1.05), (1.4, 2.1), -0.01, BLACK))
    lamps = (
        panel(
            (x + i * 1.2, x + i * 1.2 + 0.06),
            (y, y + 0.06),
            -0.03,
            glowing(6) if rng.random() < 0.5 else BLACK,
        )
        for i in range(9)
        for x in np.arange(0.14, 1, 0.13)
        for y in (0.9, 1.05, 1.2)
    )
    hall = join(
        ground(POLISHED),
        repeat(cabinet, 9, (1.2, 0, 0)),
        lamps,
        repeat(box((0, 0.12), (3, 3.04), (-2.4, 0), glowing(6)), 8, (1.5, 0, 0)),
        man((6.5, 0, -1.3), -30),
        box((12, 13), (0, 4), (-6, 1), PLASTER),
    )
    yield Shot(
        "tape drives",
        hall,
        Camera((0, 1.4, -1.8), (4, 1.5, 0), (0.5, 0, 0), 46),
        [Light((x, 2.8, -1.3), 1.9) for x in (1.5, 5, 10.5)],
        lambda t: join(
            place(spool, (i * 1.2 + x, 1.75, -0.03), roll=(90 + 30 * i) * t * (-1) ** i)
            for i in range(9)
            for x in (0.3, 0.8)
        ),
        haze=0.004,
        level=0.34,
    )


SETS = [cellar, extractor, clocks, bar, cinema, computer]
