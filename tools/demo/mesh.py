"""Triangle meshes, in metres and degrees, with x to the right, y up and z away from the viewer.

A mesh is a float32 array with a row for each vertex: position, normal and the four `Material` values.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from .textures import Texture

Mesh = np.ndarray
Point = tuple[float, float, float]
Span = tuple[float, float]


class Material(NamedTuple):
    shade: float
    texture: Texture = Texture.PLAIN
    glow: float = 0  # Whatever glows casts no shadow, so a light may sit inside its bulb.
    gloss: float = 0  # At ground level, gloss also mirrors the scene.


def glowing(glow: float, texture: Texture = Texture.PLAIN) -> Material:
    return Material(0, texture, glow)


BLACK = Material(0.012)
IRON = Material(0.05, gloss=0.3)
WOOD = Material(0.18, Texture.PLASTER, gloss=0.2)
WHITE = Material(0.8)
PLASTER = Material(0.7, Texture.PLASTER)
BRICK = Material(0.55, Texture.BRICK)
STONE = Material(0.6, Texture.STONE)
TILES = Material(0.7, Texture.TILES, gloss=0.4)
CHEQUER = Material(0.6, Texture.CHEQUER, gloss=0.35)
POLISHED = Material(0.4, Texture.PLASTER, gloss=0.6)
PAVING = Material(0.45, Texture.STONE, gloss=0.5)
COBBLES = Material(0.3, Texture.COBBLES, gloss=0.9)
ASPHALT = Material(0.16, Texture.PLASTER, gloss=1)
WATER = Material(0.02, Texture.WATER, gloss=1)
BULB = glowing(14)


def join(*parts: Mesh | Iterable[Mesh]) -> Mesh:
    return np.concatenate([part if isinstance(part, np.ndarray) else join(*part) for part in parts])


def place(
    mesh: Mesh, at: ArrayLike = (0, 0, 0), yaw: float = 0, pitch: float = 0, roll: float = 0, scale: float = 1
) -> Mesh:
    """A copy, scaled, turned about z, x and y in that order, then moved."""
    turn = Rotation.from_euler("zxy", (roll, pitch, yaw), degrees=True).as_matrix().T
    placed = mesh.copy()
    placed[:, :3] = mesh[:, :3] @ turn * scale + at
    placed[:, 3:6] = mesh[:, 3:6] @ turn
    return placed


def surface(grid: ArrayLike, material: Material) -> Mesh:
    """A smooth sheet through a (rows, columns, 3) grid of points."""
    grid = np.asarray(grid, float)
    normals = np.cross(np.gradient(grid, axis=0), np.gradient(grid, axis=1))
    normals /= np.linalg.norm(normals, axis=-1, keepdims=True) + 1e-12
    v = np.concatenate([grid, normals, np.broadcast_to(material, (*grid.shape[:2], 4))], axis=-1)
    corners = [v[:-1, :-1], v[1:, :-1], v[1:, 1:], v[:-1, :-1], v[1:, 1:], v[:-1, 1:]]
    return np.stack(corners, axis=2).reshape(-1, 10).astype(np.float32)


def panel(x: Span, y: Span, z: float, material: Material) -> Mesh:
    return surface([[(i, j, z) for i in x] for j in y], material)


def ground(material: Material, y: float = 0, reach: float = 400) -> Mesh:
    return surface([[(x, y, z) for x in (-reach, reach)] for z in (-reach, reach)], material)


_FACE = panel((-0.5, 0.5), (-0.5, 0.5), 0.5, BLACK)
_CUBE = join((place(_FACE, yaw=a) for a in (0, 90, 180, 270)), (place(_FACE, pitch=a) for a in (90, 270)))


def box(x: Span, y: Span, z: Span, material: Material) -> Mesh:
    low, high = np.array([x, y, z]).T
    cube = _CUBE.copy()
    cube[:, :3] = low + (cube[:, :3].round(3) + 0.5) * (high - low)
    cube[:, 6:] = material
    return cube


def circle(radius: float, start: float = 0, end: float = 360, steps: int = 48) -> np.ndarray:
    """Points of an arc in the xy plane."""
    angles = np.radians(np.linspace(start, end, steps + 1))
    return radius * np.c_[np.cos(angles), np.sin(angles), 0 * angles]


def tube(points: ArrayLike, radius: ArrayLike, material: Material = IRON, sides: int = 6) -> Mesh:
    """A pipe along a path, with one radius or one for each point."""
    points = np.asarray(points, float)
    along = np.gradient(points, axis=0)
    along /= np.linalg.norm(along, axis=1, keepdims=True) + 1e-12
    side = np.cross(along, np.eye(3)[abs(along).max(axis=0).argmin()])
    side /= np.linalg.norm(side, axis=1, keepdims=True) + 1e-12
    ring = circle(1, steps=sides)
    offsets = side[:, None] * ring[:, :1] + np.cross(along, side)[:, None] * ring[:, 1:2]
    return surface(points[:, None] + offsets * np.reshape(radius, (-1, 1, 1)), material)


def rod(start: ArrayLike, end: ArrayLike, radius: float, material: Material = IRON) -> Mesh:
    return tube([start, end], radius, material, sides=4)


def loft(rings: ArrayLike, material: Material, sides: int = 16, squareness: float = 1) -> Mesh:
    """A solid through level rings, each (y, half width, half depth, z of its centre)."""
    y, width, depth, z = np.asarray(rings, float).T[..., None]
    ring = circle(1, 90, 450, sides)
    ring = np.sign(ring) * abs(ring) ** (1 / squareness)
    grid = np.broadcast_arrays(width * ring[:, 0], y, z + depth * ring[:, 1])
    return surface(np.stack(grid, axis=-1), material)


def lathe(profile: ArrayLike, material: Material, sides: int = 20) -> Mesh:
    """A solid turned about y from (radius, y) pairs."""
    return loft([(y, radius, radius, 0) for radius, y in profile], material, sides)


def ball(at: ArrayLike, radius: float, material: Material, sides: int = 14) -> Mesh:
    return place(lathe(circle(radius, -90, 90, sides // 2)[:, :2], material, sides), at)


def disc(radius: float, material: Material, hole: float = 1e-3) -> Mesh:
    return surface([circle(hole, steps=64), circle(radius, steps=64)], material)


def vault(radius: float, z: Span, material: Material, start: float = 0, end: float = 180) -> Mesh:
    return surface([circle(radius, start, end, 40) + np.array([0, 0, depth]) for depth in z], material)


def arch(
    radius: float, spring: float, half_width: float, top: float, depth: float, material: Material
) -> Mesh:
    """A wall from z = 0 to `depth`, pierced by a round arch that starts to curve at height `spring`."""
    curve = circle(radius, 0, 180, 24) + np.array([0, spring, 0])
    face = surface([curve, curve * (1, 0, 1) + (0, top, 0)], material)
    return join(
        face,
        place(face, (0, 0, depth)),
        place(vault(radius, (0, depth), material), (0, spring, 0)),
        (box((s * radius, s * half_width), (0, top), (0, depth), material) for s in (-1, 1)),
    )


def pierced_wall(x: Span, y: Span, z: float, material: Material, reach: float = 14) -> Mesh:
    """A wall with one rectangular opening."""
    depth = (z, z + 0.2)
    return join(
        box((-reach, x[0]), (-1, reach), depth, material),
        box((x[1], reach), (-1, reach), depth, material),
        box(x, (y[1], reach), depth, material),
        box(x, (-1, y[0] - 0.01), depth, material),
    )


def grille(x: Span, y: Span, z: float, columns: int, rows: int, radius: float = 0.025) -> Mesh:
    return join(
        (rod((i, y[0], z), (i, y[1], z), radius, BLACK) for i in np.linspace(*x, columns + 1)),
        (rod((x[0], j, z), (x[1], j, z), radius, BLACK) for j in np.linspace(*y, rows + 1)),
    )


def repeat(mesh: Mesh, count: int, stride: ArrayLike) -> Mesh:
    return join(place(mesh, np.multiply(stride, i)) for i in range(count))


def radial(mesh: Mesh, count: int) -> Mesh:
    return join(place(mesh, roll=360 * i / count) for i in range(count))
