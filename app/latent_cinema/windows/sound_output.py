"""Finds and opens the sound output. pyglet opens the default one on import, and has no public way to change it."""

import ctypes
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

DEFAULT = "the default output"
_ALL_DEVICES = 0x1013  # ALC_ALL_DEVICES_SPECIFIER
_CONNECTED = 0x313  # ALC_CONNECTED


def outputs() -> list[str]:
    """The names of the sound outputs that can be chosen."""
    try:
        with _quietly():
            from pyglet.media.drivers.openal import lib_alc

            address = ctypes.cast(lib_alc.alcGetString(None, _ALL_DEVICES), ctypes.c_void_p).value
    except ImportError:
        return []
    names = []
    while address and (name := ctypes.string_at(address)):  # one after another, ending in an empty one
        names.append(name.decode(errors="replace"))
        address += len(name) + 1
    return names


def find_output(wanted: str | None) -> str | None:
    """The whole name of the output with `wanted` in it."""
    return (
        next((name for name in outputs() if wanted.casefold() in name.casefold()), None) if wanted else None
    )


def open_output(wanted: str | None) -> str | None:
    """Make pyglet play through the output with `wanted` in its name, or else the default. None if there is none."""
    if name := find_output(wanted):
        if _open(name):
            return name
    elif is_connected():
        return DEFAULT
    return DEFAULT if _open(None) else None


def is_connected() -> bool:
    """False with no output open, and for good once the open one has been unplugged."""
    driver = _drivers().get_audio_driver()
    if (kind := type(driver).__name__) != "OpenALDriver":
        return kind != "SilentDriver"
    from pyglet.media.drivers.openal import lib_alc

    connected = ctypes.c_int(1)
    lib_alc.alcGetIntegerv(driver.device._al_device, _CONNECTED, 1, connected)
    return bool(connected.value)


def _open(name: str | None) -> bool:
    drivers = _drivers()
    from pyglet.media.exceptions import MediaException

    with _quietly(), suppress(ImportError, MediaException):
        from pyglet.media.drivers import openal, silent

        drivers._audio_driver.delete()
        drivers._audio_driver = silent.create_audio_driver()
        drivers._audio_driver.delete()  # it only marks that nothing is open, so its thread can stop
        drivers._audio_driver = openal.create_audio_driver(name and name.encode())
    return is_connected()


@cache
def _drivers() -> Any:
    with _quietly():
        from pyglet.media import drivers
    return drivers


@contextmanager
def _quietly() -> Iterator[None]:
    """ALSA prints a page to the native stderr about each device that is not there."""
    with Path(os.devnull).open("w") as nowhere:
        kept = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(kept, 2)
            os.close(kept)
