"""Furniture for the streets and rooms."""

from itertools import pairwise

import cv2
import numpy as np
from font_source_sans_pro import font_files_otf
from PIL import Image, ImageDraw, ImageFont

from .mesh import (
    BLACK,
    BRICK,
    BULB,
    IRON,
    PLASTER,
    STONE,
    WOOD,
    Material,
    Mesh,
    Point,
    ball,
    box,
    circle,
    disc,
    glowing,
    join,
    lathe,
    loft,
    panel,
    place,
    radial,
    rod,
    surface,
    tube,
)
from .textures import Texture

LAMP_HEIGHT = 4.2


def lettering(text: str, height: float, material: Material, radius: float = 0.018) -> Mesh:
    """Tubes along the outlines of capitals, centred on x = 0; `radius` is a share of the height."""
    font = ImageFont.truetype(font_files_otf["SourceSansProBold"], 600)
    capital = -font.getbbox("H", anchor="ls")[1]
    picture = Image.new("L", (520 * len(text) + 200, 700))
    ImageDraw.Draw(picture).text((picture.width / 2, 550), text, 255, font, anchor="ms")
    outlines, _ = cv2.findContours(np.uint8(np.array(picture) > 127), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    strokes = []
    for outline in outlines:
        x, y = cv2.approxPolyDP(outline, 1.6, closed=True)[:, 0].T
        points = np.c_[x - picture.width / 2, 550 - y, 0 * x] * height / capital
        strokes += [tube(ends, radius * height, material) for ends in pairwise([*points, points[0]])]
    return join(strokes)


def street_lamp(x: float, z: float, y: float = 0) -> Mesh:
    post = [(0.17, 0), (0.15, 0.7), (0.08, 0.85), (0.1, 0.95), (0.06, 1.05), (0.04, 3.75), (0.13, 3.92)]
    lantern = lathe([(0.12, 3.92), (0.24, 4.42)], BULB, 6)
    cap = lathe([(0.31, 4.42), (0.1, 4.62), (0.03, 4.68), (0.005, 4.85)], IRON, 6)
    return place(
        join(lathe(post, IRON, 8), lantern, cap, rod((-0.3, 3.6, 0), (0.3, 3.6, 0), 0.02)), (x, y, z)
    )


def sconce(at: Point, arm: float) -> Mesh:
    """A shaded bulb at `at`, on a wall `arm` metres behind it."""
    shade = lathe([(0.26, 0.02), (0.2, 0.12), (0.03, 0.2)], IRON)
    return place(join(shade, rod((0, 0.2, 0), (0, 0.2, arm), 0.02), ball((0, 0, 0), 0.09, glowing(40))), at)


def railing(start: Point, end: Point, bars: int, height: float = 1) -> Mesh:
    up = np.array([0, height, 0])
    return join(
        (rod(foot, foot + up, 0.016 * height) for foot in np.linspace(start, end, bars)),
        (rod(start + up * share, end + up * share, 0.03 * height) for share in (0.12, 1)),
    )


def girder(start: Point, end: Point, width: float, bays: int, radius: float) -> Mesh:
    """A flat lattice beam, wide across the xy plane."""
    spine = np.linspace(start, end, bays + 1)
    across = np.cross(spine[-1] - spine[0], (0, 0, 1))
    across *= width / 2 / np.linalg.norm(across)
    return join(
        (rod(spine[0] + s * across, spine[-1] + s * across, radius * 1.6, BLACK) for s in (-1, 1)),
        (rod(a + s * across, b - s * across, radius, BLACK) for a, b in pairwise(spine) for s in (-1, 1)),
    )


def house_fronts(rng: np.random.Generator, count: int) -> Mesh:
    """A terrace of houses, each 8 m wide, from x = 0 rightwards and facing -z."""
    parts = []
    for left in range(0, 8 * count, 8):
        storeys = rng.integers(3, 6)
        top = 3.2 * storeys + 1
        parts.append(box((left, left + 7.9), (0, top), (0, 8), (BRICK, STONE)[rng.integers(2)]))
        parts += [box((left, left + 8), (y, y + 0.25), (-0.3, 0), PLASTER) for y in (3.4, top)]
        for x in left + np.array([0.9, 3.4, 5.9]):
            for y in 1 + 3.2 * np.arange(storeys):
                glass = glowing(rng.uniform(0.5, 2.2)) if rng.random() < 0.35 else BLACK
                parts.append(panel((x, x + 1.2), (y, y + 1.9), -0.03, glass))
                parts.append(panel((x + 0.56, x + 0.64), (y, y + 1.9), -0.06, BLACK))
                parts.append(panel((x, x + 1.2), (y + 1.25, y + 1.33), -0.06, BLACK))
    return join(parts)


def tower(x: float, z: float, width: float, height: float, texture: Texture = Texture.WINDOWS) -> Mesh:
    """A skyscraper that steps back twice to a mast."""
    walls = glowing(1.6, texture)
    tiers = [(0.5, 0.8), (0.36, 0.92), (0.2, 1)]
    return join(
        (
            box((x - width * w, x + width * w), (0, height * h), (z - width * w, z + width * w), walls)
            for w, h in tiers
        ),
        tube([(x, height, z), (x, height * 1.14, z)], [width * 0.04, 0.05], BLACK),
    )


def skyline(rng: np.random.Generator, z: float, tallest: float) -> Mesh:
    return join(
        tower(x, z + rng.uniform(0, 70), rng.uniform(14, 24), tallest * rng.uniform(0.3, 1))
        for x in range(-210, 210, 17)
    )


def car(at: Point, yaw: float = 180) -> Mesh:
    """A round-backed saloon, 4.6 m long, whose headlamps are 2.2 m ahead of `at`."""
    paint, chrome = Material(0.02, gloss=1), Material(0.4, gloss=1)
    body = [
        (0.28, 0.8, 2.2, 0),
        (0.55, 0.86, 2.25, 0),
        (0.85, 0.78, 2.12, 0),
        (1, 0.68, 1.85, 0),
        (1.04, 0.01, 0.01, 0),
    ]
    roof = [(1.42, 0.64, 0.85, -0.35), (1.52, 0.55, 0.72, -0.35), (1.57, 0.01, 0.01, -0.35)]
    shade_beneath = loft([(0.03, 0.95, 2.1, 0), (0.03, 0.01, 0.01, 0)], BLACK, 24, 2)
    parts = [loft(body, paint, 32, 2.2), loft(roof, paint, 24, 2), shade_beneath]
    parts.append(
        tube([(-0.9, 0.36, 2.1), (-0.7, 0.36, 2.36), (0.7, 0.36, 2.36), (0.9, 0.36, 2.1)], 0.06, chrome)
    )
    parts += [rod((x, 0.42, 2.3), (x * 0.9, 0.86, 2.18), 0.014, chrome) for x in np.linspace(-0.36, 0.36, 11)]
    for s in (-1, 1):
        parts.append(ball((s * 0.64, 0.76, 2.15), 0.125, glowing(40)))
        for foot, top, radius in ((0.75, 0.35, 0.04), (-0.3, -0.3, 0.04), (-1.4, -0.95, 0.11)):
            parts.append(tube([(s * 0.67, 0.95, foot), (s * 0.55, 1.46, top)], radius, paint))
        for z in (-1.35, 1.4):
            wheel = join(tube(circle(0.25, steps=18), 0.11, BLACK, 12), disc(0.2, chrome))
            parts.append(place(wheel, (s * 0.8, 0.36, z), yaw=90))
            parts.append(place(tube(circle(0.5, 0, 180, 10), 0.15, paint, 10), (s * 0.7, 0.33, z), yaw=90))
    return place(join(parts), at, yaw)


def tree(rng: np.random.Generator, at: Point, generations: int = 5) -> Mesh:
    def grow(root: np.ndarray, heading: np.ndarray, length: float, radius: float, left: int) -> list[Mesh]:
        tip = root + heading * length
        middle = (root + tip) / 2 + rng.normal(0, 0.05 * length, 3)
        boughs = [tube([root, middle, tip], radius * np.array([1, 0.8, 0.64]), BLACK, 4)]
        for _ in range(rng.integers(2, 4) if left else 0):
            turn = heading + rng.normal(0, 0.42, 3) + (0, 0.1, 0)
            boughs += grow(tip, turn / np.linalg.norm(turn), length * 0.74, radius * 0.6, left - 1)
        return boughs

    return join(grow(np.array(at, float), np.array([0, 1, 0]), 2.8, 0.3, generations))


def clock(radius: float, face: Material) -> Mesh:
    """A dial in the xy plane, seen from -z, at about eight minutes to two."""
    marks = join(
        (tube(circle(r), w, BLACK) for r, w in ((1, 0.04), (0.88, 0.01), (0.6, 0.012))),
        radial(panel((-0.006, 0.006), (0.88, 0.97), -0.01, BLACK), 60),
        radial(panel((-0.028, 0.028), (0.63, 0.85), -0.01, BLACK), 12),
        place(
            tube([(0, -0.15, -0.04), (0, 0.38, -0.04), (0, 0.56, -0.04)], [0.02, 0.045, 0.003], BLACK),
            roll=-56,
        ),
        place(tube([(0, -0.22, -0.06), (0, 0.86, -0.06)], [0.035, 0.008], BLACK), roll=48),
        ball((0, 0, -0.03), 0.06, BLACK),
    )
    return place(join(disc(1, face), marks), scale=radius)


def fan(radius: float, blades: int) -> Mesh:
    blade = surface([circle(0.1, -25, 25, 6), circle(0.8, -12, 24, 6), circle(1, 0, 20, 6)], BLACK)
    return place(join(radial(blade, blades), ball((0, 0, 0), 0.17, BLACK)), scale=radius)


def gear(radius: float, teeth: int) -> Mesh:
    tooth = box((-0.055, 0.055), (radius - 0.05, radius + 0.12), (0, 0.1), IRON)
    spoke = box((-0.05, 0.05), (0, radius - 0.1), (0, 0.1), IRON)
    return join(
        disc(radius, IRON, radius * 0.8), disc(radius * 0.22, IRON), radial(tooth, teeth), radial(spoke, 6)
    )


def table(at: Point, radius: float = 0.7) -> Mesh:
    stand = lathe([(0.3, 0), (0.05, 0.08), (0.04, 0.72)], IRON)
    rim = lathe([(radius, 0.72), (radius, 0.76)], WOOD, 48)
    return place(join(stand, rim, place(disc(radius, PLASTER), (0, 0.76, 0), pitch=90)), at)


def chair(at: Point, yaw: float) -> Mesh:
    hoop = [(0.2, 0, -0.24), *(circle(0.2, 0, 180, 8) + np.array([0, 0.75, -0.22])), (-0.2, 0, -0.24)]
    return place(
        join(
            tube(hoop, 0.018),
            lathe([(0.01, 0.44), (0.22, 0.44), (0.22, 0.47), (0.01, 0.47)], WOOD),
            (rod((x, 0, 0.18), (x, 0.45, 0.13), 0.018) for x in (-0.16, 0.16)),
            (rod((x, 0.45, -0.2), (x, 0.93, -0.22), 0.012) for x in (-0.07, 0.07)),
        ),
        at,
        yaw,
    )


def bottle(at: Point, scale: float = 1) -> Mesh:
    profile = [
        (0.04, 0),
        (0.042, 0.02),
        (0.042, 0.17),
        (0.034, 0.2),
        (0.015, 0.235),
        (0.013, 0.3),
        (0.017, 0.31),
        (0.001, 0.315),
    ]
    return place(lathe(profile, Material(0.015, gloss=1), 14), at, scale=scale)
