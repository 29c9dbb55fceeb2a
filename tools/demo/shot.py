"""What the renderer needs to know about one shot. `t` is progress through it, from 0 to 1."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from .mesh import Mesh, Point


@dataclass(frozen=True)
class Light:
    at: Point
    reach: float  # Metres at which it lights a white wall to 1.
    aim: Point | None = None  # Without an aim it shines all round.
    cone: float = 45  # Degrees from the axis to the edge.
    halo: float = 1  # How strongly it shows in the haze.


@dataclass(frozen=True)
class Camera:
    at: Point
    aim: Point
    travel: Point  # Metres that the camera moves, centred on `at`, while it holds its aim.
    lens: float = 45  # Vertical field of view, in degrees.
    roll: float = 0
    spin: float = 0  # Degrees of roll added over the shot.

    def position(self, t: float) -> np.ndarray:
        return np.add(self.at, np.multiply(self.travel, t - 0.5))


@dataclass(frozen=True)
class Shot:
    name: str
    scenery: Mesh
    camera: Camera
    lights: Sequence[Light] | Callable[[float], Sequence[Light]]  # Only the first casts shadows, if aimed.
    action: Callable[[float], Mesh] | None = None
    haze: float = 0.01  # Share of the lights scattered by a metre of air.
    depth: float = 20  # Metres from the camera at which the haze ends.
    fog: float = 0.01  # Fading to the sky's brightness, per metre.
    sky: float = 0.03
    ambient: float = 0.02
    level: float = 0.3  # The mean grey that the exposure is set to give.

    def lights_at(self, t: float) -> Sequence[Light]:
        return self.lights(t) if callable(self.lights) else self.lights
