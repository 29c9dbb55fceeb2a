"""The named commands. Keys and remote control send the same ones.

Each takes the state, the transport and one value, which may be missing, and returns a line for the operator.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar, get_args

from pydantic import FiniteFloat, TypeAdapter, ValidationError

from latent_cinema.config.settings import LEVEL_RANGES, Layout, Mode
from latent_cinema.config.values import parse_seconds, plain_word, timecode
from latent_cinema.show import calibrate
from latent_cinema.show.clock import Transport
from latent_cinema.show.state import Request, Screen, State, Style

Choice = TypeVar("Choice", bound=str)
SPEEDS = (0.125, 0.25, 0.5, 1.0, 2.0, 4.0)
_NUMBER, _SWITCH = TypeAdapter(FiniteFloat), TypeAdapter(bool)


class RefusedError(Exception):
    """The command or its value cannot be obeyed. Nothing has changed."""


@dataclass(frozen=True)
class Command:
    run: Callable[[State, Transport, Any], str | None]
    remote: str | None = None
    """What value it takes, for the manual, if remote control may send it."""
    steers: bool = False
    """It moves the clock, which machines that follow the system clock refuse."""


def obey(name: str, value: object, state: State, transport: Transport) -> str | None:
    command = COMMANDS.get(name)
    if command is None:
        raise RefusedError("There is no such command.")
    if command.steers and not transport.clock.steerable:
        raise RefusedError("This player follows the system clock: no pause, seek or speed.")
    try:
        return command.run(state, transport, value)
    except (ValidationError, ValueError) as error:
        raise RefusedError(f"{name} cannot take that value.") from error


def _switched(now: bool, value: object) -> bool:
    """The value, or without one the opposite."""
    return not now if value is None else _SWITCH.validate_python(value)


def _chosen(choices: Sequence[Choice], now: Choice, value: object) -> Choice:
    """The choice named, or without one the next."""
    if value in (None, "next", "previous"):
        return choices[(choices.index(now) + (-1 if value == "previous" else 1)) % len(choices)]
    return choices[choices.index(plain_word(str(value)))]


def _pause(state: State, transport: Transport, value: object) -> None:
    transport.clock.set(paused=_switched(transport.clock.paused, value))


def _seek(state: State, transport: Transport, value: object) -> str:
    transport.seek(_NUMBER.validate_python(parse_seconds(value)))
    return timecode(transport.position, 0)


def _seek_by(state: State, transport: Transport, value: object) -> str:
    return _seek(state, transport, transport.position + _NUMBER.validate_python(value))


def _restart(state: State, transport: Transport, value: object) -> None:
    transport.seek(transport.score.start)


def _step(state: State, transport: Transport, value: object) -> None:
    transport.step(-1 if value is not None and _NUMBER.validate_python(value) < 0 else 1)


def _speed(state: State, transport: Transport, value: object) -> str:
    transport.clock.set(speed=min(max(_NUMBER.validate_python(value), SPEEDS[0]), SPEEDS[-1]))
    return f"Speed {transport.clock.speed:g}"


def _speed_times(state: State, transport: Transport, value: object) -> str:
    return _speed(state, transport, transport.clock.speed * _NUMBER.validate_python(value))


def _choose(field: str, choices: Sequence[str], state: State, transport: Transport, value: object) -> str:
    setattr(state, field, _chosen(choices, getattr(state, field), value))
    return f"{field.capitalize()}: {getattr(state, field)}"


def _dictionary(state: State, transport: Transport, value: object) -> str:
    number, count = _NUMBER.validate_python(value), len(transport.score.sizes)
    if number not in range(1, count + 1):
        raise RefusedError(f"The dictionaries are 1 to {count}.")
    state.dictionary = int(number) - 1
    shown = state.layout in ("study", "reconstruction")
    return f"Dictionary {number:g}" + ("" if shown else ", for the study and reconstruction layouts")


def _level(name: str, state: State, transport: Transport, value: object) -> str:
    lowest, highest = LEVEL_RANGES[name]
    state.levels[name] = round(min(max(_NUMBER.validate_python(value), lowest), highest), 3)
    return f"{name.replace('_', ' ').capitalize()} {state.levels[name]:g}"


def _level_by(name: str, state: State, transport: Transport, value: object) -> str:
    return _level(name, state, transport, state.levels[name] + _NUMBER.validate_python(value))


def _switch(
    field: str, lines: tuple[str, str] | None, state: State, transport: Transport, value: object
) -> str | None:
    """`lines` are for off and for on."""
    setattr(state, field, _switched(getattr(state, field), value))
    return lines[getattr(state, field)] if lines else None


def _panel(state: State, transport: Transport, value: Any) -> None:
    state.panel = None if state.panel == value else value


def _screen(screen: Screen, state: State, transport: Transport, value: object) -> None:
    state.screen = screen if _switched(state.screen == screen, value) else "piece"


def _back(state: State, transport: Transport, value: object) -> None:
    state.screen, state.panel = state.screen if state.panel else "piece", None


def _lock(state: State, transport: Transport, value: object) -> str:
    state.locked = not state.locked
    if state.locked:
        state.screen, state.panel = "piece", None
    return "Keys locked" if state.locked else "Keys unlocked"


def _request(
    request: Request, line: str | None, state: State, transport: Transport, value: object
) -> str | None:
    state.requests.add(request)
    return line


def _ignore(state: State, transport: Transport, area: Any) -> None:
    """Add an area, or without one take away the last."""
    state.ignore = (*state.ignore, area) if area else state.ignore[:-1]


_SWITCH_VALUE = "1 or 0; none toggles"
COMMANDS: dict[str, Command] = {
    "pause": Command(_pause, _SWITCH_VALUE, steers=True),
    "seek": Command(_seek, "seconds or a timecode", steers=True),
    "seek_by": Command(_seek_by, "seconds, + or -", steers=True),
    "step": Command(_step, "1 or -1", steers=True),
    "restart": Command(_restart, "none", steers=True),
    "speed": Command(_speed, f"{SPEEDS[0]:g} to {SPEEDS[-1]:g}", steers=True),
    "speed_times": Command(_speed_times, "a factor", steers=True),
    "dictionary": Command(_dictionary, "a number from 1"),
    **{
        field: Command(partial(_choose, field, get_args(kind)), ", ".join(get_args(kind)) + "; none cycles")
        for field, kind in (("layout", Layout), ("mode", Mode), ("style", Style))
    },
    **{
        name: Command(partial(_level, name), "{:g} to {:g}".format(*ends))
        for name, ends in LEVEL_RANGES.items()
    },
    **{f"{name}_by": Command(partial(_level_by, name), "a change, + or -") for name in LEVEL_RANGES},
    "mute": Command(partial(_switch, "muted", ("Sound on", "Muted")), _SWITCH_VALUE),
    "blackout": Command(partial(_switch, "blackout", None), _SWITCH_VALUE),
    "subtitles": Command(partial(_switch, "subtitles", ("Subtitles off", "Subtitles on")), _SWITCH_VALUE),
    "override_hours": Command(
        partial(_switch, "hours_overridden", ("Following the opening hours", "Opening hours overridden")),
        _SWITCH_VALUE,
    ),
    "relearn": Command(partial(_request, "relearn", "Learning the room"), "none"),
    "still": Command(partial(_request, "still", None)),
    "fullscreen": Command(partial(_switch, "fullscreen", None)),
    "quit": Command(partial(_switch, "quit", None)),
    "panel": Command(_panel),
    "back": Command(_back),
    "lock": Command(_lock),
    "test_card": Command(partial(_screen, "test_card")),
    "camera_view": Command(partial(_screen, "camera")),
    "ignore": Command(_ignore),
    "next_channel": Command(calibrate.next_channel),
    "next_corner": Command(calibrate.next_corner),
    "move_corner": Command(calibrate.move_corner),
    "flip": Command(calibrate.flip),
    "black_by": Command(partial(calibrate.adjust, "black")),
    "gamma_by": Command(partial(calibrate.adjust, "gamma")),
    "reset_channel": Command(calibrate.reset_channel),
}
