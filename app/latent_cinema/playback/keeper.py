"""Saves what was adjusted from the keyboard, without making the picture wait for the disk."""

import logging
import time
from concurrent.futures import Executor

from latent_cinema.config.calibration import Calibration, write_calibration
from latent_cinema.errors import UserError
from latent_cinema.playback.work import Work
from latent_cinema.show.state import State

log = logging.getLogger(__name__)

_GATHER_SECONDS = 0.5
"""A held key or a fader gives many changes. They are written together."""


class Keeper:
    def __init__(self, work: Work, state: State, chores: Executor, *, remember_levels: bool) -> None:
        self._work, self._state, self._chores = work, state, chores
        self._fixed_levels = None if remember_levels else work.calibration().levels
        self._saved = self._calibration()
        self._due: float | None = None

    def touch(self) -> None:
        """Something may have changed."""
        self._due = self._due or time.monotonic() + _GATHER_SECONDS

    def save(self, *, now: bool = False) -> None:
        if self._due is None or not (now or time.monotonic() > self._due):
            return
        self._due, calibration = None, self._calibration()
        if calibration != self._saved:
            self._saved = calibration
            self._chores.submit(self._write, calibration)

    def _calibration(self) -> Calibration:
        state, fixed = self._state, self._fixed_levels
        levels = state.changed_levels(self._work.piece.settings) if fixed is None else fixed
        return Calibration(projectors=state.projectors, levels=levels, ignore=state.ignore)

    def _write(self, calibration: Calibration) -> None:
        try:
            write_calibration(calibration, self._work.piece.calibration_file)
        except UserError as error:
            log.warning("%s The adjustment lasts until the player stops.", error)
            self._state.say(f"Not saved. {error}")
