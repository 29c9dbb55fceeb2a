"""Trains, stations and tunnels."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from ..figures import man, woman
from ..mesh import (
    ASPHALT,
    BLACK,
    BRICK,
    BULB,
    COBBLES,
    IRON,
    PAVING,
    PLASTER,
    POLISHED,
    STONE,
    TILES,
    WATER,
    WHITE,
    WOOD,
    Material,
    Mesh,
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
    place,
    repeat,
    rod,
    tube,
    vault,
)
from ..props import (
    gear,
)
from ..shot import Camera, Light, Shot


def track(length: int) -> Mesh:
    rails = (
        box((x - 0.04, x + 0.04), (0.1, 0.24), (0, length), Material(0.4, gloss=1)) for x in (-0.72, 0.72)
    )
    return join(rails, repeat(box((-1.25, 1.25), (0, 0.1), (0, 0.26), WOOD), int(length / 0.7), (0, 0, 0.7)))


def locomotive() -> Mesh:
    """Faces -z, with its smokebox door at z = 0."""
    boiler = lathe([(0.01, -0.3), (0.6, -0.18), (0.9, 0), (0.92, 0.2), (0.92, 7)], IRON, 28)
    return join(
        place(boiler, (0, 2.3, 0), pitch=90),
        place(lathe([(0.26, 3), (0.24, 3.8), (0.34, 4)], IRON), (0, 0, 0.9)),
        ball((0, 3.2, 3), 0.48, IRON),
        box((-1.45, 1.45), (1, 1.35), (-0.4, 9), IRON),
        box((-1.4, 1.4), (1.3, 3.7), (6.5, 9), IRON),
        box((-1.4, 1.4), (0.6, 3.5), (9.5, 40), IRON),
        box((-0.9, 0.9), (0.3, 1.6), (0, 9), BLACK),
        (rod((x, 1, -0.4), (x * 0.9, 0.25, -1.3 + abs(x) * 0.6), 0.04) for x in np.linspace(-1.3, 1.3, 13)),
        (place(gear(0.7, 3), (x, 0.95, z), yaw=90) for x in (-1, 1) for z in (2, 3.7, 5.4)),
        ball((0, 3.1, -0.2), 0.22, glowing(40)),
        (ball((x, 1.5, -0.4), 0.13, BULB) for x in (-1.1, 1.1)),
    )


def trains(rng: Generator) -> Iterator[Shot]:
    engine = locomotive()
    poles = repeat(
        join(rod((3.5, 0, 10), (3.5, 7, 10), 0.1), (rod((2.6, y, 10), (4.4, y, 10), 0.05) for y in (6, 6.6))),
        5,
        (0, 0, 10),
    )
    yield Shot(
        "locomotive",
        join(ground(COBBLES), track(60), poles),
        Camera((-2.8, 0.8, 4.2), (-0.9, 2.3, 12), (0.2, 0, 0), 42, roll=-5),
        lambda t: [
            Light((0, 3.1, 12.4 - 2.4 * t), 6, (0, 0.5, 0), 26),
            Light((0, 3.1, 12.2 - 2.4 * t), 1),
            Light((0, 5, 21), 10),
        ],
        lambda t: place(engine, (0, 0, 13 - 2.4 * t)),
        haze=0.02,
        depth=35,
        level=0.35,
    )
    window = join(
        panel((0, 1.3), (1.2, 2.3), 2.95, glowing(2.6)),
        grille((0, 1.3), (1.2, 2.3), 2.93, 1, 1),
        rod((0, 2, 2.93), (1.3, 2, 2.93), 0.02),
    )
    carriage = join(
        box((-42, 14), (0.1, 3), (3, 5), Material(0.3, gloss=0.5)),
        repeat(place(window, (-41, 0, 0)), 31, (1.75, 0, 0)),
    )
    yield Shot(
        "train passing",
        join(ground(ASPHALT), woman((1.2, 0, 0.9), -30), box((0.4, 0.9), (0, 0.4), (0.4, 0.58), IRON)),
        Camera((3.9, 1.1, -2.2), (-1.8, 1.3, 3), (0.2, 0, 0.2), 38),
        [Light((-9, 2, 0.5), 3), Light((-0.5, 1.2, 1.6), 1.3, halo=0)],
        lambda t: place(carriage, (3.5 * t, 0, 0)),
        haze=0.02,
        depth=20,
    )


def station(rng: Generator) -> Iterator[Shot]:
    window = join(arch(1.7, 4.5, 3.5, 12, 0.4, STONE), grille((-1.7, 1.7), (0, 6.5), 0.2, 3, 5, 0.07))
    wall = join(
        repeat(place(window, (-35, 6, 14)), 9, (7, 0, 0)),
        box((-50, 30), (0, 6), (14, 14.4), STONE),
        panel((-38, 24), (5, 14), 15, glowing(2.5)),
        box((-50, 50), (18, 60), (14, 14.4), STONE),
    )
    crowd = [(rng.uniform(-9, 7), rng.uniform(-4, 8), rng.uniform(0, 360)) for _ in range(6)]
    yield Shot(
        "concourse",
        join(ground(POLISHED), wall, (man((x, 0, z), yaw) for x, z, yaw in crowd)),
        Camera((7, 1.8, -12), (-1, 5.6, 10), (1, 0, 0.3), 44),
        [Light((22, 42, 50), 75, (-3, 9, 14), 19)],
        haze=0.025,
        depth=33,
        ambient=0.04,
    )
    fanlight = join(
        (tube(circle(r, 0, 180), 0.14, BLACK) for r in (3, 6, 9, 11.8)),
        (rod(p / 4, p, 0.09) for p in circle(12, 0, 180, 18)),
    )
    shed = join(
        ground(PAVING),
        vault(12, (-10, 30), IRON),
        place(fanlight, (0, 0, 30)),
        panel((-13, 13), (0, 13), 30.5, glowing(1.5)),
        place(locomotive(), (5, 0, 14)),
        man((-1.6, 0, 3), 45),
        woman((-0.8, 0, 3), -130),
    )
    yield Shot(
        "train shed",
        shed,
        Camera((0, 1.3, -6), (0, 4, 30), (0.5, 0, 0.8), 38),
        [Light((0, 6, 27), 5)],
        haze=0.008,
        depth=38,
        level=0.36,
    )


def tunnels(rng: Generator) -> Iterator[Shot]:
    sewer = join(
        ground(WATER),
        place(vault(2.6, (-6, 14), BRICK, -30, 210), (0, 1, 0)),
        repeat(place(tube(circle(2.6), 0.14, STONE), (0, 1, 0)), 5, (0, 0, 3.5)),
        panel((-5, 5), (0, 5), 14.5, glowing(2.5)),
    )
    yield Shot(
        "sewer",
        sewer,
        Camera((-0.7, 1, -1), (2.4, 1.3, 14), (0, 0, 0.8), 42, roll=-8),
        [Light((0, 1.7, 14), 9, (0, 1, 0), 65)],
        lambda t: man((0.2, 0, 7), 0, 2.5 * t),
        haze=0.008,
        depth=17,
    )
    bend = [(0.006 * z * z, z) for z in range(0, 60, 3)]
    section = join(
        vault(4.6, (-0.3, 3.3), TILES),
        (box((x, x + 0.14), (3.6, 3.66), (0, 1.7), BULB) for x in (-2.5, 2.4)),
        box((-0.08, 0.08), (0, 0.025), (0, 1.5), WHITE),
    )
    road = join(
        ground(ASPHALT), (place(section, (-x, 0, z), yaw=-np.degrees(np.arctan(0.012 * z))) for x, z in bend)
    )
    yield Shot(
        "road tunnel",
        road,
        Camera((1.2, 1, 3), (0.8, 1.6, 30), (-0.2, 0, 3.6), 56, roll=7),
        [Light((-x, 2.8, z), 2) for x, z in bend[2:15:3]],
        haze=0.003,
        depth=45,
        level=0.4,
    )
    flight = join(
        repeat(box((-3, 3), (-0.3, 0.02), (0, 0.36), PLASTER), 50, (0, 0.18, 0.33)),
        (rod((x, 1, 0), (x, 10, 16.5), 0.06) for x in (-1.9, -0.65, 0.65, 1.9)),
    )
    globes = (
        repeat(join(ball((x, 2.3, 1), 0.15, BULB), rod((x, 0.6, 1), (x, 2.2, 1), 0.025)), 6, (0, 1.45, 2.66))
        for x in (-1.3, 1.3)
    )
    shaft = join(
        flight,
        globes,
        place(vault(2.8, (-4, 19), TILES, -30, 210), (0, 1, 0), pitch=-28.6),
        panel((-4, 4), (8, 15), 17, glowing(2)),
    )
    yield Shot(
        "escalator",
        shaft,
        Camera((0, 1.5, -1.4), (0, 6.4, 15), (0, 0.4, 0.7), 52),
        [Light((0, 3.2 + 2.9 * i, 2 + 5.3 * i), 1.3) for i in range(3)],
        lambda t: man((0, 1.65 + 0.4 * t, 3 + 0.73 * t), 0),
        haze=0.002,
        level=0.42,
    )


SETS = [trains, station, tunnels]
