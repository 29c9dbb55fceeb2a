"""The test card's commands, which adjust one channel's projector."""

from typing import Any

from latent_cinema.config.calibration import BLACK_RANGE, GAMMA_RANGE, is_convex
from latent_cinema.show.clock import Transport
from latent_cinema.show.state import State


def next_channel(state: State, transport: Transport, value: object) -> None:
    state.side = state.sides[(state.sides.index(state.side) + 1) % len(state.sides)]


def next_corner(state: State, transport: Transport, value: object) -> None:
    state.corner = (state.corner + 1) % 4


def move_corner(state: State, transport: Transport, step: Any) -> None:
    """`step` is across and down as the viewer sees it, in shares of the channel. It stays inside the channel."""
    corners: Any = list(state.projector(state.side).corners)
    moved = (value + change for value, change in zip(corners[state.corner], step, strict=True))
    corners[state.corner] = tuple(round(min(max(value, 0.0), 1.0), 6) for value in moved)
    if is_convex(tuple(corners)):
        _change(state, corners=tuple(corners))


def flip(state: State, transport: Transport, value: object) -> None:
    _change(state, flip=not state.projector(state.side).flip)


def adjust(name: str, state: State, transport: Transport, change: Any) -> None:
    lowest, highest = BLACK_RANGE if name == "black" else GAMMA_RANGE
    value = getattr(state.projector(state.side), name) + change
    _change(state, **{name: round(min(max(value, lowest), highest), 3)})


def reset_channel(state: State, transport: Transport, value: object) -> None:
    state.projectors.pop(state.side, None)


def _change(state: State, **changes: object) -> None:
    state.projectors[state.side] = state.projector(state.side).model_copy(update=changes)
