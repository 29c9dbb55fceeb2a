"""Neon and light bulbs."""

from collections.abc import Iterator

from numpy.random import Generator

from ..figures import man, woman
from ..mesh import (
    ASPHALT,
    BLACK,
    BRICK,
    BULB,
    IRON,
    PLASTER,
    STONE,
    TILES,
    ball,
    box,
    circle,
    glowing,
    grille,
    ground,
    join,
    panel,
    place,
    repeat,
    rod,
    tube,
)
from ..props import (
    house_fronts,
    lettering,
    skyline,
)
from ..shot import Camera, Light, Shot

NEON = glowing(9)


def hotel_sign(rng: Generator) -> Iterator[Shot]:
    letters = (
        place(lettering(letter, 1.05, NEON, 0.025), (0, 9.4 - 1.4 * i, -0.2))
        for i, letter in enumerate("HOTEL")
    )
    sign = join(
        letters,
        box((-0.8, 0.8), (3.4, 10.9), (-0.1, 0.1), IRON),
        place(house_fronts(rng, 6), (1.2, 0, 32), yaw=90),
    )
    yield Shot(
        "hotel sign",
        sign,
        Camera((-3, 3, -7), (-0.4, 6.7, 0), (0.5, 0.3, 0), 50, roll=-20),
        [Light((-0.3, y, -1), 2.4, halo=0) for y in (5, 9)] + [Light((-9, 5, 12), 4)],
        haze=0.02,
        fog=0.02,
        sky=0.12,
        level=0.28,
    )


def bar_sign(rng: Generator) -> Iterator[Shot]:
    glass = [(-0.5, 0, 0), (0.5, 0, 0), (0, 0.1, 0), (0, 0.9, 0), (-0.7, 1.7, 0), (0.7, 1.7, 0), (0, 0.9, 0)]
    cocktail = join(
        (rod(glass[i], glass[i + 1], 0.03, NEON) for i in range(6)), ball((0.1, 1.4, 0), 0.09, NEON)
    )
    front = join(
        ground(ASPHALT),
        panel((-20, 20), (0, 9), 0, BRICK),
        place(lettering("BAR", 1.5, NEON), (-0.9, 1, -0.2)),
        place(cocktail, (2.5, 0.9, -0.2), roll=-12),
    )
    yield Shot(
        "bar sign",
        front,
        Camera((2.4, 0.5, -7), (0.2, 0.7, 0), (0.7, 0, 0), 40),
        [Light((x, 1.8, -0.8), 0.9) for x in (-2.2, -0.2, 2.5)],
        lambda t: woman((2.6, 0, -2.2), -90, 2 * t),
    )


def roof_sign(rng: Generator) -> Iterator[Shot]:
    sign = join(
        place(lettering("NUIT", 4, NEON), (0, 11.5, 0)),
        grille((-7, 7), (10, 16), 0.3, 9, 4, 0.04),
        box((-9, 9), (0, 10), (-2, 8), BRICK),
        skyline(rng, 110, 70),
        man((4.6, 10, -1.8)),
    )
    yield Shot(
        "roof sign",
        sign,
        Camera((9, 10.5, -10), (1.2, 13, 0), (0.8, 0, 0.4), 42, roll=6),
        [Light((x, 13, -0.5), 2, halo=0) for x in (-4, 4)] + [Light((-3, 9, 7), 8)],
        haze=0.014,
        depth=26,
        fog=0.008,
        sky=0.1,
    )


def arrows(rng: Generator) -> Iterator[Shot]:
    chevron = join(rod((0, 0, 0), (-0.7, s * 0.9, 0), 0.045, NEON) for s in (-1, 1))
    wall = join(
        panel((-12, 12), (-6, 6), 0.25, TILES),
        place(lettering("SUD", 1.3, NEON), (-1.9, -0.65, 0)),
        repeat(place(chevron, (1.1, 0, 0)), 5, (0.65, 0, 0)),
    )
    yield Shot(
        "south",
        wall,
        Camera((3.8, -0.6, -3.6), (0.7, 0, 0), (0.5, 0, 0), 44, roll=16),
        [Light((x, 0, -0.5), 0.8) for x in (-2, 1, 3)],
        level=0.38,
    )


def rings(rng: Generator) -> Iterator[Shot]:
    passage = join(
        ground(ASPHALT), repeat(place(tube(circle(2.2), 0.035, NEON), (0, 1.4, 0)), 10, (0, 0, 2.4))
    )
    yield Shot(
        "neon rings",
        passage,
        Camera((0.7, 1.1, -3.6), (-1.7, 1.4, 10), (0, 0, 1.1), 52),
        [Light((0, 1.5, 13), 2.8)],
        lambda t: woman((0, 0, 3), 0, 2 * t),
        haze=0.025,
        depth=26,
        fog=0.04,
    )


def marquee(rng: Generator) -> Iterator[Shot]:
    bulbs = repeat(repeat(ball((-3.7, 3.15, -2.8), 0.06, BULB, 6), 16, (0.5, 0, 0)), 6, (0, 0, 0.5))
    canopy = join(
        box((-4, 4), (3.2, 4.5), (-3, 0), PLASTER),
        panel((-3.9, 3.9), (3.35, 4.35), -3.02, glowing(1.8)),
        place(lettering("DERNIÈRE SÉANCE", 0.55, BLACK, 0.045), (0, 3.57, -3.06)),
        bulbs,
    )
    doors = join(panel((-3, 3), (0, 2.5), -0.03, glowing(0.6)), grille((-3, 3), (0, 2.5), -0.06, 6, 2, 0.06))
    yield Shot(
        "marquee",
        join(ground(ASPHALT), canopy, doors, panel((-20, 20), (0, 14), 0, STONE), man((-1.4, 0, -2.6), 200)),
        Camera((-5.6, 0.8, -8.4), (-1, 2.6, -2), (0.6, 0, 0), 44, roll=-5),
        [Light((x, 2.3, -1.5), 1) for x in (-2, 2)],
        level=0.33,
    )


SETS = [hotel_sign, bar_sign, roof_sign, arrows, rings, marquee]
