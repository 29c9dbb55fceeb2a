"""Plays the film's sound, following the one clock."""

import ctypes
import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pyglet

from latent_cinema.errors import UserError
from latent_cinema.media.sound import RATE, SoundLoop
from latent_cinema.playback.player import Player

log = logging.getLogger(__name__)

_ADRIFT_SECONDS = 0.04
"""Further than this from the clock, as after a seek, the sound starts again in the right place."""
_ALL_DEVICES = 0x1013  # ALC_ALL_DEVICES_SPECIFIER
_BYTES = 4
"""In one stereo sample."""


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


def open_output(wanted: str | None) -> str | None:
    """Make pyglet play through the output with `wanted` in its name, or else the default. None if there is none."""
    with _quietly():
        from pyglet.media import drivers
    name = (
        next((name for name in outputs() if wanted.casefold() in name.casefold()), None) if wanted else None
    )
    if name:
        from pyglet.media.drivers import openal, silent

        # pyglet opens the default output on import, and has no public way to choose another.
        drivers._audio_driver.delete()
        drivers._audio_driver, candidates, name = silent.create_audio_driver(), (name, None), None
        for candidate in candidates:
            with _quietly(), suppress(openal.interface.OpenALException):
                drivers._audio_driver, name = (
                    openal.create_audio_driver(candidate and candidate.encode()),
                    candidate,
                )
                break
    if type(drivers.get_audio_driver()).__name__ == "SilentDriver":
        return None
    if wanted and not name:
        log.warning("There is no sound output named %r, so the default one is used.", wanted)
    return name or "the default output"


class Speaker:
    """Works on its own thread, since seeking in the film may take several frames' time."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._stop = threading.Event()
        self._playing: Any = None
        self._loop: SoundLoop | None = None
        self._began = 0.0
        self._thread = threading.Thread(target=self._run, name="sound", daemon=True)
        settings = player.work.piece.settings.sound
        if not player.work.soundtrack:
            player.sound = "none in the film" if settings.enabled else "off"
        elif output := open_output(settings.output):
            player.sound = f"playing through {output}"
            self._thread.start()
        else:
            player.sound = "no device"
            log.warning("There is no sound device, so the piece plays silently.")

    def close(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join(2)

    def _run(self) -> None:
        player = self._player
        try:
            while not self._stop.wait(0.25 if player.state.closed else 0.02):
                self._follow()
        except UserError as error:
            player.sound = "failed"
            log.warning("The sound has stopped. %s", error)
        finally:
            self._silence()

    def _follow(self) -> None:
        state, clock = self._player.state, self._player.transport.clock
        if clock.pace != 1 or state.closed:
            self._silence()
            return
        volume = 0.0 if state.muted or state.blackout else state.levels["volume"]
        if self._playing is None or abs(self._began + self._playing.time - clock.elapsed()) > _ADRIFT_SECONDS:
            self._start(volume)
        elif self._playing.volume != volume:
            self._playing.volume = volume

    def _start(self, volume: float) -> None:
        self._silence()
        clock, track = self._player.transport.clock, self._player.work.soundtrack
        assert track
        began = clock.elapsed()
        self._loop = SoundLoop(track, began)
        self._loop.read_ahead(RATE * 5 // 4)  # more than pyglet asks for at first, so that it starts at once
        late = round(min(max(clock.elapsed() - began, 0), 1) * RATE)
        self._loop.read(late)
        self._began = began + late / RATE
        self._playing = pyglet.media.Player()
        self._playing.volume = volume
        self._playing.queue(_source(self._loop))
        self._playing.play()

    def _silence(self) -> None:
        if self._playing is not None:
            self._playing.pause()
            self._playing.delete()
        if self._loop is not None:
            self._loop.close()
        self._playing = self._loop = None


def _source(loop: SoundLoop) -> Any:
    """One source that never ends, since pyglet's own looping leaves a gap."""
    from pyglet.media.codecs.base import AudioData, AudioFormat, StreamingSource

    def get_audio_data(num_bytes: int, compensation_time: float = 0.0) -> AudioData:
        samples = loop.read(max(int(num_bytes) // _BYTES, 1)).tobytes()
        return AudioData(samples, len(samples))

    source: Any = StreamingSource()
    source.audio_format = AudioFormat(2, 16, RATE)
    source.get_audio_data, source.is_precise = get_audio_data, lambda: True
    return source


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
