"""The cast: a man in a trench coat and fedora, and a woman in a wide hat. Both face +z."""

from functools import cache

import numpy as np
from scipy.interpolate import PchipInterpolator

from .mesh import Material, Mesh, circle, join, lathe, loft, place, rod, surface, tube

CLOTH = Material(0.018)
SKIN = Material(0.03)


def smooth(rows: list[tuple[float, ...]], steps: int = 2) -> np.ndarray:
    return PchipInterpolator(range(len(rows)), rows)(np.linspace(0, len(rows) - 1, len(rows) * steps))


def limb(joints: list[tuple[float, ...]]) -> Mesh:
    """A limb through (x, y, z, radius) joints."""
    path = smooth(joints)
    return tube(path[:, :3], path[:, 3], CLOTH, sides=8)


def head() -> Mesh:
    skull = [
        (1.46, 0.055, 0.055, 0),
        (1.555, 0.052, 0.056, 0.005),
        (1.575, 0.06, 0.085, 0.025),
        (1.65, 0.076, 0.096, 0.012),
        (1.73, 0.076, 0.096, 0.008),
    ]
    nose = [(1.625, 0.002, 0.002, 0.1), (1.635, 0.017, 0.028, 0.106), (1.69, 0.006, 0.008, 0.1)]
    return join(loft(smooth(skull), SKIN), loft(nose, SKIN, 6))


def hat(brim: float, crown: float, droop: float) -> Mesh:
    x, z, _ = circle(1, steps=24).T
    edge = np.c_[x * brim, 0.014 * x**2 - 0.018 * z - droop, z * brim * 1.12]
    band = np.c_[x * 0.07, 0 * x + 0.012, z * 0.09]
    dome = [
        (0, 0.092, 0.11, 0),
        (crown * 0.5, 0.086, 0.105, 0),
        (crown * 0.92, 0.073, 0.096, 0),
        (crown, 0.05, 0.08, 0),
        (crown * 0.85, 0.001, 0.001, 0),
    ]
    return join(surface([band, edge, edge - (0, 0.007, 0), band - (0, 0.024, 0)], CLOTH), loft(dome, CLOTH))


def leg(side: int, phase: float, stride: float, apart: float, radii: tuple[float, ...]) -> Mesh:
    reach = stride * np.sin(phase)
    lift = stride * 0.3 * max(0, np.cos(phase + 0.7))
    x = side * apart
    shoe = limb(
        [(0, 0.05, -0.07, 0.01), (0, 0.05, -0.04, radii[3]), (0, 0.035, 0.1, 0.04), (0, 0.02, 0.2, 0.005)]
    )
    joints = [
        (x * 0.7, 0.9, 0),
        (x * 0.9, 0.52, reach * 0.5 + lift + 0.02),
        (x * 0.95, 0.34 + lift / 2, reach * 0.72 + lift / 2),
        (x, 0.06 + lift, reach),
    ]
    return join(
        limb([(*joint, radius) for joint, radius in zip(joints, radii, strict=True)]),
        place(shoe, (x, lift, reach), yaw=side * 16, pitch=lift * 250),
    )


@cache
def _man_above_the_knee() -> Mesh:
    coat = [
        (0.44, 0.275, 0.22, -0.03),
        (0.7, 0.24, 0.18, -0.015),
        (0.95, 0.205, 0.145, 0),
        (1.08, 0.17, 0.125, 0),
        (1.17, 0.19, 0.14, 0),
        (1.35, 0.21, 0.145, 0),
        (1.45, 0.228, 0.115, -0.01),
        (1.505, 0.15, 0.09, -0.01),
        (1.535, 0.07, 0.07, -0.01),
    ]
    collar = [(1.49, 0.11, 0.09, 0), (1.55, 0.098, 0.088, -0.015), (1.615, 0.1, 0.075, -0.04)]
    sleeves = (
        limb(
            [
                (s * 0.15, 1.45, -0.01, 0.02),
                (s * 0.195, 1.39, -0.01, 0.06),
                (s * 0.255, 1.16, -0.06, 0.058),
                (s * 0.225, 0.99, 0.04, 0.052),
                (s * 0.16, 0.9, 0.07, 0.04),
            ]
        )
        for s in (-1, 1)
    )
    fedora = place(hat(0.168, 0.115, 0), (0, 1.712, 0.012), pitch=7, roll=5)
    return join(loft(smooth(coat), CLOTH), loft(collar, CLOTH), sleeves, head(), fedora)


@cache
def _woman_above_the_knee() -> Mesh:
    coat = [
        (0.52, 0.27, 0.22, -0.01),
        (0.78, 0.215, 0.17, -0.01),
        (0.98, 0.175, 0.13, -0.01),
        (1.13, 0.11, 0.09, 0),
        (1.25, 0.14, 0.11, 0.01),
        (1.34, 0.16, 0.13, 0.02),
        (1.45, 0.18, 0.08, 0),
        (1.49, 0.1, 0.065, 0),
        (1.52, 0.05, 0.05, 0),
    ]
    hair = [(1.55, 0.05, 0.04, -0.03), (1.58, 0.105, 0.085, -0.03), (1.72, 0.085, 0.095, -0.005)]
    on_hip = [
        (0.12, 1.45, 0, 0.02),
        (0.17, 1.41, 0, 0.044),
        (0.33, 1.22, -0.05, 0.04),
        (0.13, 1.05, 0.02, 0.026),
    ]
    hanging = [
        (-0.12, 1.45, 0, 0.02),
        (-0.16, 1.41, 0, 0.044),
        (-0.215, 1.16, -0.03, 0.04),
        (-0.235, 0.92, 0.04, 0.028),
        (-0.23, 0.8, 0.06, 0.014),
    ]
    wide_hat = place(hat(0.235, 0.08, 0.04), (0, 1.725, 0.01), pitch=5, roll=-11)
    return join(
        loft(smooth(coat), CLOTH), loft(smooth(hair), CLOTH), limb(on_hip), limb(hanging), head(), wide_hat
    )


def _walker(body: Mesh, steps: float | None, apart: float, radii: tuple[float, ...]) -> Mesh:
    phase, stride = (1.9, 0.06) if steps is None else (steps * np.pi + 0.6, 0.3)
    bob = 0.04 * stride * np.cos(2 * phase)
    return join(
        place(body, (0, bob, 0), pitch=stride * 6),
        leg(-1, phase, stride, apart, radii),
        leg(1, phase + np.pi, stride, apart, radii),
    )


def man(at: tuple[float, float, float], yaw: float = 180, steps: float | None = None) -> Mesh:
    """Standing at `at`, or that many `steps` into a walk from there."""
    figure = _walker(_man_above_the_knee(), steps, 0.115, (0.09, 0.075, 0.068, 0.056))
    return place(place(figure, (0, 0, 0.62 * (steps or 0))), at, yaw)


def woman(at: tuple[float, float, float], yaw: float = 180, steps: float | None = None) -> Mesh:
    figure = _walker(_woman_above_the_knee(), steps, 0.07, (0.08, 0.048, 0.053, 0.026))
    return place(place(figure, (0, 0, 0.6 * (steps or 0))), at, yaw, scale=0.95)


def umbrella(at: tuple[float, float, float]) -> Mesh:
    """Held by a figure who stands at `at`."""
    canopy = lathe([(0.6, 1.92), (0.5, 2.05), (0.28, 2.17), (0.01, 2.21), (0.004, 2.3)], CLOTH, sides=10)
    return place(join(canopy, rod((0.17, 1.1, 0), (0, 2.2, 0), 0.01)), at)
