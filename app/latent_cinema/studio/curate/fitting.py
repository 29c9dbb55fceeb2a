"""The maths behind the window: weights for the frame on screen, error over time, and the draft."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from latent_cinema.maths.envelope import evenly
from latent_cinema.precompute.workshop import Workshop
from latent_cinema.studio.curate.board import Board, Dictionary
from latent_cinema.studio.curate.chores import Chores
from latent_cinema.studio.curate.document import new_atom

_SAMPLE = 2000
"""Frames on which error is measured: about one for each pixel of the timeline, however long the film."""


@dataclass(frozen=True, eq=False)
class ErrorCurve:
    times: np.ndarray
    errors: np.ndarray
    """Each sampled frame's residual, over the root mean square length of them all, as the score has it."""

    @cached_property
    def overall(self) -> float:
        return float(np.sqrt(np.mean(self.errors**2)))


class Fitting:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._fitter = lru_cache(maxsize=16)(lambda numbers: workshop.fitter([numbers]))
        self._weights = lru_cache(maxsize=16)(self._fit)
        self._sample = evenly(np.array(workshop.loop), _SAMPLE)
        self._measured: dict[int, tuple[tuple[int, ...], ErrorCurve]] = {}

    def weights(self, dictionary: Dictionary, frame: int) -> np.ndarray:
        """float32, one for each atom. The dictionary must have an atom that was found."""
        weights = np.zeros(len(dictionary.atoms), np.float32)
        weights[[atom.number is not None for atom in dictionary.atoms]] = self._weights(
            dictionary.numbers, frame
        )
        return weights

    def curves(self, board: Board) -> tuple[ErrorCurve | None, ...]:
        """The latest for each dictionary, which lags an edit by a moment."""
        return tuple(
            self._measured[index][1] if dictionary.numbers and index in self._measured else None
            for index, dictionary in enumerate(board.dictionaries)
        )

    def measure(self, board: Board, chores: Chores) -> None:
        """Start on the curves that are out of date."""
        if chores.busy("errors"):
            return
        stale = {
            index: dictionary.numbers
            for index, dictionary in enumerate(board.dictionaries)
            if dictionary.numbers and dictionary.numbers != self._measured.get(index, [None])[0]
        }
        if stale:
            chores.start(
                "errors",
                lambda: {index: (numbers, self._curve(numbers)) for index, numbers in stale.items()},
                self._measured.update,
            )

    def draft(self, board: Board, kept: Board) -> Board:
        """`board` with the atoms of `kept`, and every other place filled by the draft."""
        numbers = [dictionary.numbers for dictionary in kept.dictionaries]
        sizes = [one.places - len(one.atoms) + len(one.numbers) for one in kept.dictionaries]
        # A further dictionary with no places holds what was removed, so the draft counts it as taken.
        *filled, _ = self._workshop.fill([*sizes, 0], [*numbers, sorted(board.removed)])
        picks = [sorted(after[len(before) :]) for before, after in zip(numbers, filled, strict=True)]
        return board.drafted([[new_atom(self._workshop.source, n) for n in new] for new in picks], kept)

    def _fit(self, numbers: tuple[int, ...], frame: int) -> np.ndarray:
        return self._fitter(numbers).fit(self._workshop.film.thumbnails[[frame]])[0][0]

    @cached_property
    def _sampled_frames(self) -> np.ndarray:
        return self._workshop.film.thumbnails[self._sample]

    def _curve(self, numbers: tuple[int, ...]) -> ErrorCurve:
        _, errors, energies = self._workshop.fitter([numbers]).fit(self._sampled_frames)
        times = self._workshop.film.timeline.times[self._sample]
        return ErrorCurve(times, np.sqrt(errors[:, 0] / max(energies.mean(), 1)))
