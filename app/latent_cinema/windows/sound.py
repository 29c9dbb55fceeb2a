"""Plays the film's sound, following the one clock."""

import logging
import threading
import time
from typing import Any

import pyglet

from latent_cinema.errors import UserError
from latent_cinema.media.sound import RATE, SoundLoop
from latent_cinema.playback.player import Player
from latent_cinema.windows.sound_output import DEFAULT, find_output, is_connected, open_output

log = logging.getLogger(__name__)

_ADRIFT_SECONDS = 0.04
"""Further than this from the clock, as after a seek, the sound starts again in the right place."""
_LOOK_AGAIN_SECONDS = 3.0
"""An amplifier may wake later than the computer, and a projector's HDMI output goes whenever it is switched off."""
_LONGEST_SEARCH_SECONDS = 30.0
"""Finding a place in joined recordings means reading up to it, while the clock goes on."""
_BYTES = 4
"""In one stereo sample."""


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
        self._wanted, self._looked = settings.output, 0.0
        self._output: str | None = None
        self._listed: str | None = None
        """The wanted output's name, if it was there at the last opening. It may have refused to open."""
        if player.work.soundtrack:
            self._open(first=True)
            self._thread.start()
        else:
            player.sound = "none in the film" if settings.enabled else "off"

    def close(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join(2)

    def _run(self) -> None:
        player = self._player
        try:
            while not self._stop.wait(0.25 if player.state.closed else 0.02):
                if self._needs_another_output():
                    self._open(first=False)
                self._follow()
        except UserError as error:
            player.sound = "failed"
            log.warning("The sound has stopped. %s", error)
        finally:
            self._silence()

    def _needs_another_output(self) -> bool:
        if time.monotonic() - self._looked < _LOOK_AGAIN_SECONDS:
            return False
        self._looked = time.monotonic()
        return not is_connected() or find_output(self._wanted) != self._listed

    def _open(self, *, first: bool) -> None:
        self._silence()
        self._listed, self._looked = find_output(self._wanted), time.monotonic()
        before, self._output = self._output, open_output(self._wanted)
        if self._output == before and not first:
            return
        self._player.sound = (
            f"playing through {self._output}" if self._output else "no device" if first else "lost"
        )
        if self._output is None:
            log.warning("There is no sound device, so the piece plays silently.")
        elif self._wanted and self._output == DEFAULT:
            log.warning("There is no sound output named %r, so the default one is used.", self._wanted)
        elif not first:
            log.warning("The sound is now %s.", self._player.sound)

    def _follow(self) -> None:
        state, clock = self._player.state, self._player.transport.clock
        if clock.pace != 1 or state.closed or not is_connected():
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
        self._began = clock.elapsed()
        self._loop = SoundLoop(track, self._began)
        for _ in range(2):  # the second makes up for the time that the first took to catch up
            self._loop.read_ahead(RATE * 5 // 4)  # more than pyglet first asks for, so it starts at once
            late = round(min(max(clock.elapsed() - self._began, 0), _LONGEST_SEARCH_SECONDS) * RATE)
            self._loop.read(late)
            self._began += late / RATE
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
