"""Decides which windows to open, and which channels each holds, from the settings and the screens found."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import get_args

from latent_cinema.config.settings import Layout, Side, WallSettings
from latent_cinema.config.values import Rect, parse_rect
from latent_cinema.maths.pictures import Size

Channels = dict[Side, Rect]
SIDES: tuple[Side, ...] = get_args(Side)


@dataclass(frozen=True)
class Monitor:
    name: str
    rect: Rect


@dataclass(frozen=True)
class WindowPlan:
    rect: Rect
    """On the desktop."""
    channels: Channels
    """From the window's top left."""


@dataclass(frozen=True)
class Placement:
    windows: list[WindowPlan]
    """Empty for one ordinary window."""
    missing: list[str] = field(default_factory=list)
    """The places named in the settings that are not there."""
    whole_wall: bool = True
    """False where a channel is lost, so that `single` should stand in for the wall."""


def split(size: Size, layout: Layout) -> Channels:
    """The channels of one ordinary window or picture."""
    if layout != "wall":
        return {"centre": Rect(0, 0, *size)}
    edges = [size[0] * third // 3 for third in range(4)]
    return {side: Rect(edges[n], 0, edges[n + 1] - edges[n], size[1]) for n, side in enumerate(SIDES)}


def place(wall: WallSettings, monitors: Sequence[Monitor]) -> Placement:
    found = {side: rect for side, name in wall.places.items() if (rect := _find(name, monitors))}
    missing = [name for side, name in wall.places.items() if side not in found]
    if not found:
        if len(wall.places) != 1:
            return Placement([], missing, whole_wall=not missing)
        found = dict.fromkeys(wall.places, monitors[0].rect)  # one machine of several keeps its part
    elif missing:
        # The piece goes whole onto one screen. The others stay covered, in black.
        if "centre" not in found:
            found["centre"] = found.pop(next(iter(found)))
        return Placement(_windows(found, wall), missing, whole_wall=False)
    return Placement(_windows(found, wall), missing)


def _windows(channels: Channels, wall: WallSettings) -> list[WindowPlan]:
    groups = [channels] if wall.windows == "one" else [{side: rect} for side, rect in channels.items()]
    plans = []
    for group in groups:
        whole = bounds(list(group.values()))
        inside = {side: rect._replace(x=rect.x - whole.x, y=rect.y - whole.y) for side, rect in group.items()}
        plans.append(WindowPlan(whole, inside))
    return plans


def _find(name: str, monitors: Sequence[Monitor]) -> Rect | None:
    if rect := parse_rect(name):
        corners = [
            (x, y) for x in (rect.x, rect.x + rect.width - 1) for y in (rect.y, rect.y + rect.height - 1)
        ]
        return rect if all(any(contains(m.rect, corner) for m in monitors) for corner in corners) else None
    wanted = name.strip().casefold()
    return next((m.rect for n, m in enumerate(monitors, 1) if wanted in (m.name.casefold(), str(n))), None)


def contains(rect: Rect, point: tuple[int, int]) -> bool:
    return 0 <= point[0] - rect.x < rect.width and 0 <= point[1] - rect.y < rect.height


def bounds(rects: Sequence[Rect]) -> Rect:
    """The smallest rectangle that holds them all."""
    x, y = min(rect.x for rect in rects), min(rect.y for rect in rects)
    return Rect(x, y, max(r.x + r.width for r in rects) - x, max(r.y + r.height for r in rects) - y)
