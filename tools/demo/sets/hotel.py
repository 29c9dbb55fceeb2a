"""The hotel: corridors, doorways, stairs and the lift."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from ..figures import man, woman
from ..mesh import (
    BLACK,
    BRICK,
    BULB,
    CHEQUER,
    IRON,
    PAVING,
    PLASTER,
    POLISHED,
    STONE,
    WHITE,
    WOOD,
    Material,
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
    rod,
    surface,
    tube,
)
from ..props import (
    girder,
    lettering,
    sconce,
)
from ..shot import Camera, Light, Shot
from ..textures import Texture


def corridor(rng: Generator) -> Iterator[Shot]:
    door = join(
        box((-0.62, 0.62), (0, 2.25), (-0.04, 0), WHITE), box((-0.5, 0.5), (0, 2.13), (-0.06, 0), WOOD)
    )
    bay = join(
        (place(door, (s * 1.3, 0, 1.8), yaw=s * 90) for s in (-1, 1)),
        (box((s * 1.18, s * 1.3), (0, 3), (0, 0.25), PLASTER) for s in (-1, 1)),
        box((-1.3, 1.3), (2.8, 3), (0, 0.25), PLASTER),
        ball((0, 2.72, 1.8), 0.14, BULB),
    )
    walls = join(
        (box((s * 1.3, s * 1.5), (0, 3), (-3, 22), PLASTER) for s in (-1, 1)), ground(PLASTER, 3, 30)
    )
    hall = join(ground(POLISHED), walls, repeat(bay, 6, (0, 0, 3.6)), panel((-2, 2), (0, 3), 21, glowing(3)))
    lamps = [Light((0, 2.35, 1.8 + 3.6 * i), 1.1) for i in range(5)]
    yield Shot(
        "corridor",
        hall,
        Camera((0, 1.3, -0.5), (0, 1.4, 20), (0, 0, 1.1), 48),
        lamps,
        lambda t: man((0.1, 0, 4.6), 0, 2 * t),
        ambient=0.01,
        level=0.36,
    )

    pier = join(
        box((2, 2.2), (0, 4.5), (0, 1.2), PLASTER),
        place(grille((0, 1.8), (0, 3.6), 0, 3, 5), (2.1, 0, 3), yaw=90),
    )
    gallery = join(
        ground(CHEQUER),
        repeat(pier, 10, (0, 0, 3)),
        box((2, 2.2), (3.6, 9), (0, 30), PLASTER),
        box((-2.2, -2), (0, 4.5), (0, 30), PLASTER),
        box((-2.2, 2.2), (4.5, 4.7), (0, 30), PLASTER),
        panel((-2, 2), (0, 5), 30, PLASTER),
        box((2.4, 2.5), (0, 4), (0, 30), glowing(1.5)),
    )
    yield Shot(
        "gallery",
        gallery,
        Camera((0.9, 1.2, 1.4), (-1.6, 1.4, 10), (0, 0, 0.7), 52, roll=-11),
        [Light((12, 5.5, 16), 22, (0, 1.5, 8.8), 22), Light((0, 2, 25), 3)],
        lambda t: woman((0.1, 0, 7.4), 180, 2 * t),
        haze=0.008,
    )


def doorway(rng: Generator) -> Iterator[Shot]:
    frame = join(
        (box((s * 0.58, s * 0.7), (0, 2.4), (-0.05, 0.1), WOOD) for s in (-1, 1)),
        box((-0.7, 0.7), (2.3, 2.42), (-0.05, 0.1), WOOD),
    )
    room = join(
        ground(POLISHED),
        pierced_wall((-0.6, 0.6), (0, 2.3), 0, PLASTER),
        frame,
        panel((-4, 4), (0, 4), 1.6, glowing(3.5)),
        box((-9, -0.7), (0, 1), (-0.03, 0), WOOD),
        box((0.7, 9), (0, 1), (-0.03, 0), WOOD),
    )
    behind = [Light((0.05, 2.5, 3), 8, (0, 0.6, -2), 38), Light((0, 1, -1.6), 0.45, halo=0)]
    visitor = join(room, man((0, 0, 0.05)))
    yield Shot(
        "man in the doorway",
        visitor,
        Camera((0, 0.9, -4.4), (0, 1.05, 0), (0, 0, 0.6)),
        behind,
        haze=0.03,
        depth=6,
        level=0.25,
    )
    yield Shot(
        "long shadow",
        visitor,
        Camera((2.2, 5, -3.4), (0, 0, -2.3), (0.2, 0, 0.4), 48, roll=20),
        [Light((0, 3.1, 3), 11, (0, 0, -2), 38), Light((0, 2, -2.5), 0.8, halo=0)],
        haze=0.004,
        depth=8,
        level=0.24,
    )
    yield Shot(
        "woman in the doorway",
        join(room, woman((0, 0, 0.1), 165), sconce((-2.4, 2.1, -0.3), 0.3)),
        Camera((-0.9, 1.2, -3.6), (-1.15, 1.2, 0), (0.35, 0, 0.1), 42, roll=6),
        [Light((2, 2.2, 2.5), 6, (-1, 1, -1), 35), Light((-2.4, 2.1, -0.3), 1.2, (-2.4, 0, 0.1), 55)],
        haze=0.03,
        depth=6,
    )

    slot = [*circle(0.5, -55, 235, 40) + np.array([0, 0.42, 0]), (-0.5, -1, 0), (0.5, -1, 0)]
    slot = np.array([*slot, slot[0]])
    plate = surface([slot, (slot - (0, 0.1, 0)) * 20], Material(0.2, Texture.PLASTER, gloss=0.3))
    keyhole = join(
        plate,
        tube(circle(1.35), 0.04),
        panel((-9, 9), (-9, 9), 7, PLASTER),
        place(woman((0, 0, 0), 140), (0.1, -2.4, 4), scale=2),
    )
    yield Shot(
        "keyhole",
        keyhole,
        Camera((0, 0, -3), (0, 0, 0), (0.2, 0, 0.4), 42),
        [Light((0.5, 1, 5), 3.5), Light((-1.8, 1.2, -0.7), 0.9)],
        haze=0.002,
        level=0.28,
    )


def spiral_stair(rng: Generator) -> Iterator[Shot]:
    angles = np.radians(np.arange(0, 2161, 7.5))
    rise = 3.2  # metres a turn

    def helix(radius: float, lift: float) -> np.ndarray:
        return np.c_[radius * np.cos(angles), angles * rise / (2 * np.pi) + lift, -radius * np.sin(angles)]

    tread = join(
        box((1.15, 2.7), (-0.1, 0.02), (-0.27, 0.27), WHITE), rod((1.18, 0, 0), (1.18, 0.95, 0), 0.016)
    )
    stair = join(
        (place(tread, (0, i * rise / 30, 0), yaw=12 * i) for i in range(180)),
        tube(helix(1.18, 0.95), 0.045),
        surface([helix(1.12, -0.25), helix(2.7, -0.25)], PLASTER),
        surface([helix(1.12, -0.25), helix(1.12, 0.08)], IRON),
    )
    well = join(stair, lathe([(2.65, 0), (2.65, 20)], PLASTER, 40))
    yield Shot(
        "stairwell from above",
        join(well, ground(CHEQUER, -0.1)),
        Camera((0.25, 15.5, 0.2), (-0.5, 0, 0), (0, -0.5, 0), 62, spin=14),
        [Light((0.3 * (-1) ** i, y, 0), 1.6) for i, y in enumerate((2, 6, 10, 13.4))],
        haze=0.002,
        level=0.38,
    )
    yield Shot(
        "stairwell from below",
        join(well, ground(glowing(8), 19.8)),
        Camera((0.5, 5, -0.3), (-2.6, 19, 0), (0, 0.5, 0), 66, spin=-14),
        [Light((0, y, 0), reach) for y, reach in ((18, 4), (13, 1.6), (8.5, 0.8))],
        haze=0.006,
        level=0.34,
    )
    rung = join(box((0, 1.1), (0, 0.04), (-0.16, 0.16), IRON), rod((1.08, 0, 0), (1.08, 0.95, 0), 0.016))
    iron = join(
        (place(rung, (0, i * rise / 18, 0), yaw=20 * i) for i in range(54)),
        tube(helix(1.08, 0.95)[:145], 0.03),
        tube([(0, 0, 0), (0, 10, 0)], 0.09),
    )
    yield Shot(
        "iron stair",
        join(iron, ground(PAVING), panel((-14, 14), (0, 14), 2, PLASTER)),
        Camera((0.6, 2.2, -6), (1.7, 3.2, 1), (0.3, 0.5, 0), 46, roll=5),
        [Light((-4.5, 1, -4), 9, (2, 3.4, 2), 30)],
        haze=0.002,
        level=0.38,
    )


def lift(rng: Generator) -> Iterator[Shot]:
    lattice = join(
        grille((-1, 1), (0, 2.5), 0, 8, 1, 0.014),
        (
            rod((x, y + 0.25 - s, 0), (x + 0.25, y + 0.25 + s, 0), 0.009)
            for x in np.arange(-1, 1, 0.25)
            for y in np.arange(0, 2.5, 0.5)
            for s in (-0.25, 0.25)
        ),
    )
    landing = join(
        ground(POLISHED),
        pierced_wall((-1, 1), (0, 2.5), 0, STONE),
        lattice,
        panel((-3, 3), (0, 4), 2, PLASTER),
        man((0.35, 0, 0.6), 200),
    )
    yield Shot(
        "lift cage",
        landing,
        Camera((-1.3, 1.7, -4.3), (0.7, 0.85, -0.4), (0.5, 0, 0.2), 48),
        lambda t: [Light((-0.2, 2.1 + 0.4 * t, 1.5), 4.5, (0, 0, -2), 55), Light((0, 1.8, 1.3), 1.3)],
        haze=0.003,
        depth=8,
    )
    side = join(
        girder((0, 0, 1.5), (0, 30, 1.5), 3, 12, 0.035), grille((-1.5, 1.5), (0, 30), 1.5, 6, 12, 0.018)
    )
    shaft = join(
        (place(side, yaw=a) for a in (0, 90, 180, 270)),
        (place(panel((-3, 3), (0, 32), 2.2, BRICK), yaw=a) for a in (0, 90, 180, 270)),
        ground(glowing(6), 31),
        (rod((x, 0, 0.3), (x, 30, 0.3), 0.015) for x in (-0.2, 0.2)),
    )
    yield Shot(
        "lift shaft",
        shaft,
        Camera((0.6, 3, -0.6), (3.5, 30, 1), (0, 1.3, 0), 60, roll=28, spin=5),
        [Light((-1, 8, 0), 2), Light((1, 16, 0), 3), Light((0, 26, 0), 5)],
        depth=30,
        haze=0.004,
        level=0.34,
    )


def office(rng: Generator) -> Iterator[Shot]:
    slat = place(box((-1.5, 1.5), (0, 0.004), (-0.035, 0.035), Material(0.15)), (0, 0.85, 0), pitch=20)
    blind = join(repeat(slat, 23, (0, 0.09, 0)), (rod((x, 0.8, 0), (x, 2.9, 0), 0.008) for x in (-0.9, 0.9)))
    room = join(
        ground(WOOD),
        pierced_wall((-1.5, 1.5), (0.8, 2.9), 0, PLASTER),
        blind,
        panel((-7, 7), (0, 5), 0.5, glowing(2.2)),
        box((-3.2, -3), (0, 5), (-8, 0), PLASTER),
    )
    sun = Light((5.5, 3.3, 5), 15, (-0.6, 1.7, -0.5), 20)
    yield Shot(
        "blind shadows",
        join(room, man((-1.5, 0, -1.7), 160)),
        Camera((0.7, 1.5, -4.2), (-3, 1.3, -2.5), (0, 0, 0.4), 34, roll=-4),
        [sun],
        haze=0.003,
        depth=7,
        ambient=0.05,
        level=0.33,
    )
    yield Shot(
        "man at the blind",
        join(room, man((-0.42, 0, -0.6), 65)),
        Camera((0.1, 1.55, -2.3), (0, 1.6, 0), (0.22, 0, 0.1), 30),
        [sun],
        haze=0.004,
        depth=5,
        level=0.46,
    )

    glass = join(
        pierced_wall((-0.7, 0.7), (1, 2.1), -0.1, WOOD),
        panel((-0.7, 0.7), (1, 2.1), 0.1, PLASTER),
        place(lettering("BUREAU", 0.13, BLACK, 0.03), (-0.25, 1.84, 0.09)),
    )
    yield Shot(
        "shadow on the glass",
        glass,
        Camera((-0.5, 1.5, -1.9), (0.12, 1.55, 0), (0.15, 0, 0.2), 36, roll=7),
        [Light((2.6, 1.62, -4), 6, (0, 1.55, 0), 17)],
        lambda t: man((1.45 - 0.1 * t, -0.12, -2), -115),
        haze=0,
        level=0.36,
    )


SETS = [corridor, doorway, spiral_stair, lift, office]
