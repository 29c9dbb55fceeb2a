"""Joins the clock, the decoder and the camera into Scenes. It has no window."""

import itertools
import logging
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Self

import numpy as np

from latent_cinema.config.settings import Side
from latent_cinema.config.values import timecode
from latent_cinema.errors import UserError
from latent_cinema.maths.pictures import Size
from latent_cinema.playback.keeper import Keeper
from latent_cinema.playback.lobby import Lobby
from latent_cinema.playback.meter import Meter
from latent_cinema.playback.offscreen import save_png
from latent_cinema.playback.reel import Reel
from latent_cinema.playback.work import Work
from latent_cinema.show import panels
from latent_cinema.show.camera_view import camera_view
from latent_cinema.show.card import card
from latent_cinema.show.clock import Clock, SystemClock, Transport
from latent_cinema.show.commands import COMMANDS, RefusedError, obey
from latent_cinema.show.compose import FilmPicture, Visitors
from latent_cinema.show.keys import BINDINGS, binding_for
from latent_cinema.show.placement import Channels
from latent_cinema.show.scene import Channel, Item, Scene

log = logging.getLogger(__name__)

_REDRAW_SECONDS = 0.5
"""Even a still picture is drawn this often, so that a pause can be told from a freeze."""
_CLOSED_REDRAW_SECONDS = 2.0
_FADE_FRAME_SECONDS = 1 / 30
_CLOCK_STEP_SECONDS = 1.0
"""A system clock that moves this much more than real time was set, which is a seek and not a drop."""


class Player:
    """Call `advance` often. When it returns True, draw each window's `scene`, then call `presented`."""

    def __init__(
        self,
        work: Work,
        *,
        position: float | None = None,
        remember_levels: bool = False,
        clock: Clock | None = None,
    ) -> None:
        """Contrast, tile brightness and volume are remembered for a YAML piece, and with `remember_levels`."""
        settings, score = work.piece.settings, work.score
        remember_levels = remember_levels or work.piece.file is not None
        self.work = work
        self.state = work.opening_state(remember_levels=remember_levels)
        self.transport = Transport(score, clock or (SystemClock() if settings.clock == "system" else Clock()))
        if position is not None and self.transport.clock.steerable:
            self.transport.seek(position)
        self.meter = Meter()
        self.sound = "off"
        """What the sound is doing, in words. Whatever plays it keeps this true."""
        self.draws = 0
        """Rises for as long as the picture is being kept up, paused and closed included."""

        self._wake = threading.Event()
        self._chores = ThreadPoolExecutor(1, "chores")
        self._keeper = Keeper(work, self.state, self._chores, remember_levels=remember_levels)
        self._lobby = Lobby(settings.camera, score, self._wake.set)
        self._tick = self._due_tick = self.transport.tick()
        self._reel = Reel(work.reader(), score.loop, self._tick, self._wake.set)
        self._film: FilmPicture | None = None
        self._visitors: Visitors | None = None
        self._stale = True
        self._drawn_at = 0.0
        self._drawn: tuple[object, ...] = ()
        self._camera_drawn = -1
        self._seeks = 0
        self._clock_lead = time.time() - time.monotonic()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._keeper.save(now=True)
        self._lobby.close()
        self._reel.close()
        self._chores.shutdown()

    def press(self, key: str, *, repeated: bool = False) -> None:
        """A key by its name in the table, such as `Shift+L`."""
        binding = binding_for(key, self.state)
        if binding and (binding.repeats or not repeated):
            try:
                line = self.command(binding.command, binding.keys[key])
            except RefusedError as refusal:
                line = str(refusal)
            if line:
                self.state.say(line)

    def command(self, name: str, value: object = None) -> str | None:
        """Obey a named command, or raise RefusedError. It puts no text on the screen."""
        line = obey(name, value, self.state, self.transport)
        self._seeks += COMMANDS[name].steers and name != "pause"
        self._keeper.touch()
        self._stale = True
        return line

    def redraw(self) -> None:
        """For when the state was changed directly, or a window was."""
        self._stale = True

    def advance(self) -> bool:
        """Catch up with the clock and the camera. True if there is something new to draw."""
        state, now = self.state, time.monotonic()
        self._wake.clear()
        self._keeper.save()
        if "relearn" in state.requests:
            state.requests.remove("relearn")
            self._lobby.relearn()
        if state.notice and now > state.notice_until:
            state.notice = ""
        self._visitors = self._lobby.update(state)
        if not state.closed:
            self._due_tick = self.transport.tick()
            if newest := self._reel.take(self._due_tick):
                self._tick, self._film = newest[0], self.work.film_picture(newest[1])
            if self._film is None:
                return False
        self._count_due()
        patience = _CLOSED_REDRAW_SECONDS if state.closed else _REDRAW_SECONDS
        if self._visitors and (0 < self._visitors.live < 1 or self._visitors.cut_out < 1):
            patience = _FADE_FRAME_SECONDS
        return self._stale or self._showing() != self._drawn or now - self._drawn_at > patience

    def wait(self, longest: float) -> None:
        """Sleep until the next frame falls due or arrives."""
        clock = self.transport.clock
        if clock.pace and not self.state.closed:
            longest = min(
                longest, (self.transport.elapsed_at(self._due_tick + 1) - clock.elapsed()) / clock.pace
            )
        self._wake.wait(max(longest, 0.0005))

    def scene(self, size: Size, channels: Channels, *, still: bool = False) -> Scene:
        """One window's picture. A `still` is the piece alone: no camera, no panel and no projector's adjustment."""
        if still:
            return Scene(
                size, [Channel(rect, self._piece(side, rect[2:], None)) for side, rect in channels.items()]
            )
        parts = []
        for side, rect in channels.items():
            items = self._screen(side, rect[2:]) + self._panels(side, rect[2:])
            if items:
                parts.append(Channel(rect, items, self.state.projector(side)))
        return Scene(size, parts)

    def presented(self) -> None:
        if not self.draws:
            self.transport.clock.start()
        self._stale, self._drawn, self._drawn_at = False, self._showing(), time.monotonic()
        # A decoder that has stopped leaves the last frame on the wall: that is a freeze, however often it is drawn.
        self.draws += (
            self.state.closed or abs(self._due_tick - self._tick) <= 5 * self.work.score.timeline.rate + 1
        )
        if not self.state.closed:
            self.meter.presented(self._live_frame() or self._tick)
        if self._visitors and self._visitors.seen.number != self._camera_drawn:
            self._camera_drawn = self._visitors.seen.number
            self.meter.camera_drawn(self._visitors.seen.arrived)

    def save_still(self, pixels: np.ndarray) -> None:
        """Into the working folder, under a name that is free."""
        stem = f"{self.work.piece.film.stem}-{timecode(self.work.score.times[self._row]).replace(':', '-')}"

        def save() -> None:
            names = (Path(f"{stem}{f'-{n}' if n > 1 else ''}.png").absolute() for n in itertools.count(1))
            path = next(name for name in names if not name.exists())
            try:
                save_png(pixels, path)
                line = f"Saved {path}"
            except UserError as error:
                line = str(error)
            log.warning("%s", line)
            self.state.say(line)

        self._chores.submit(save)

    def report(self) -> dict[str, Any]:
        """The facts that `--report` and `status` give."""
        state, delay = self.state, self.meter.camera_delay
        halted = "closed" if state.closed else "blackout" if state.blackout else None
        return {
            "state": halted or ("paused" if self.transport.clock.paused else "playing"),
            "pid": os.getpid(),
            "mode": state.mode,
            "layout": state.layout,
            "dictionary": state.dictionary + 1,
            "position": round(self.transport.position, 3),
            "frame": self.work.score.loop[self._row],
            "speed": self.transport.clock.speed,
            "frame_rate": round(self.meter.rate, 1),
            "frames_shown": self.meter.shown,
            "frames_dropped": self.meter.dropped,
            "camera": self._lobby.status,
            "camera_live": bool(self._visitors and self._visitors.live),
            "camera_delay_p95_ms": delay and round(1000 * delay, 1),
            "sound": self.sound,
            "muted": state.muted,
            **state.levels,
            "keys_locked": state.locked,
        }

    @property
    def _row(self) -> int:
        return self._tick % len(self.work.score.loop)

    def _live_frame(self) -> int | None:
        """The camera frame's number, from 1, while the camera has wholly taken the film's place."""
        return self._visitors.seen.number if self._visitors and self._visitors.live == 1 else None

    def _showing(self) -> tuple[object, ...]:
        """Differs whenever the picture would."""
        film = None if self._live_frame() or self.state.closed else self._tick
        return film, self._visitors and self._visitors.seen.number, self.state.notice, self.state.closed

    def _count_due(self) -> None:
        lead, self._clock_lead = self._clock_lead, time.time() - time.monotonic()
        self._seeks += (
            abs(lead - self._clock_lead) > _CLOCK_STEP_SECONDS or self.state.closed or not self.draws
        )
        if number := self._live_frame():
            self.meter.fell_due("camera", number)
        elif not self.state.closed:
            self.meter.fell_due(self._seeks, self._due_tick)

    def _piece(self, side: Side, size: Size, visitors: Visitors | None) -> list[Item]:
        if self._film is None:
            return []
        return self.work.composer.items(self.state, side, size, self._row, self._film, visitors)

    def _screen(self, side: Side, size: Size) -> list[Item]:
        state = self.state
        if state.screen == "test_card":
            return card(side, size, state)
        if state.screen == "camera" and side == state.main_side:
            areas = (*self.work.piece.settings.camera.ignore, *state.ignore, *filter(None, [state.drawing]))
            seen = self._visitors.seen if self._visitors else None
            return camera_view(seen, self._lobby.status, areas, size, self.work.score.geometry.aspect)
        return [] if state.closed or state.blackout else self._piece(side, size, self._visitors)

    def _panels(self, side: Side, size: Size) -> list[Item]:
        state = self.state
        if side != state.main_side:
            return []
        items = panels.notice(state.notice, size) if state.notice else []
        if state.panel == "help":
            items += panels.key_list(BINDINGS["piece"], size)
        elif state.panel == "info":
            meter = self.meter
            details = (
                f"{meter.rate:.0f} frames a second   {meter.dropped} dropped   mode {state.mode}   "
                f"camera {self._lobby.status}   sound {self.sound}"
            )
            items += panels.figures(self.work.score, self._row, details, size)
        return items
