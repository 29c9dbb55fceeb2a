"""The score's format: everything that playing needs, beside the film itself, in one score.npz."""

import json
from dataclasses import asdict, dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from latent_cinema.config.settings import MAX_ATOMS
from latent_cinema.errors import UserError
from latent_cinema.media.frame import Geometry
from latent_cinema.media.timeline import Timeline
from latent_cinema.precompute.cache import Arrays, read_arrays, write_arrays

FORMAT = 1
FILE_NAME = "score.npz"


class DamagedScoreError(UserError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"The score {path} is damaged. Run `latent-cinema prepare` on this piece to make it again."
        )


@dataclass(frozen=True, eq=False)
class Score:
    """K atoms, in the order of their dictionaries, and a row for each of the T frames from in to out point."""

    atoms: np.ndarray
    """uint8 (K, height, width)"""
    frames: np.ndarray
    """int (K,): each atom's frame number in its source; -1 for a still picture."""
    source: np.ndarray
    """int (K,): 0 is the film itself."""
    dictionary: np.ndarray
    """int (K,)"""
    weights: np.ndarray
    """float32 (T, K)"""
    times: np.ndarray
    """float64 (T,): seconds from the file's first frame."""
    thumbnails: np.ndarray
    """uint8 (K, h, w): the atoms as they were fitted."""
    envelope: np.ndarray
    """float32 (T,)"""
    errors: np.ndarray
    """float32 (T, dictionaries): each frame's residual, over the root mean square length of all frames."""
    pool: np.ndarray
    """int: the SiVM picks, in the order picked. Empty where the dictionaries were formed by hand."""
    timeline: Timeline
    """Of the whole file."""
    meta: dict[str, Any]

    @cached_property
    def geometry(self) -> Geometry:
        stored = self.meta["geometry"]
        return Geometry(tuple(stored["crop"]), stored["quarter_turns"], tuple(stored["size"]))

    @cached_property
    def loop(self) -> range:
        """The numbers of the frames that play."""
        return range(self.meta["first_frame"], self.meta["first_frame"] + len(self.times))

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        return tuple(np.bincount(self.dictionary).tolist())

    @cached_property
    def columns(self) -> list[slice]:
        """Each dictionary's atoms, as a slice of K."""
        ends = np.cumsum(self.sizes).tolist()
        return [slice(end - size, end) for size, end in zip(self.sizes, ends, strict=True)]

    @property
    def start(self) -> float:
        return float(self.times[0])

    @property
    def duration(self) -> float:
        return float(self.timeline.edges[self.loop.stop]) - self.start

    @property
    def ink(self) -> bool:
        return self.meta["analysis"]["polarity"] == "ink"

    @property
    def error(self) -> np.ndarray:
        """||V - W H|| / ||V|| of each dictionary, on the thumbnails."""
        return np.sqrt(np.mean(self.errors.astype(float) ** 2, axis=0))


_PLAIN_ARRAYS = [field.name for field in fields(Score) if field.name not in {"timeline", "meta"}]


def timeline_arrays(timeline: Timeline) -> Arrays:
    return {name: np.asarray(value) for name, value in asdict(timeline).items()}


def timeline_from(arrays: Arrays) -> Timeline:
    return Timeline(arrays["stamps"], arrays["edges"], arrays["keyframes"], float(arrays["origin"]))


def write_score(score: Score, path: Path) -> None:
    arrays = {name: getattr(score, name) for name in _PLAIN_ARRAYS} | timeline_arrays(score.timeline)
    write_arrays(path, arrays | {"meta": np.array(json.dumps(score.meta))}, durable=True)


def read_score(path: Path) -> Score:
    arrays = read_arrays(path) or {}
    try:
        meta = json.loads(str(arrays["meta"]))
        if meta["format"] > FORMAT:
            raise UserError(f"The score {path} is from a later Latent Cinema. Upgrade to open it.")
        score = Score(
            **{name: arrays[name] for name in _PLAIN_ARRAYS}, timeline=timeline_from(arrays), meta=meta
        )
        if _is_whole(score):
            return score
    except (KeyError, IndexError, TypeError, ValueError):
        pass
    raise DamagedScoreError(path)


def _is_whole(score: Score) -> bool:
    count = len(score.atoms)
    return (
        score.atoms.ndim == 3
        and score.atoms.dtype == np.uint8
        and score.weights.shape == (len(score.times), count)
        and len(score.frames) == len(score.dictionary) == len(score.thumbnails) == count
        and bool(np.all(np.diff(score.dictionary) >= 0))
        and 0 < min(score.sizes) <= max(score.sizes) <= MAX_ATOMS
        and 0 <= score.weights.min() <= score.weights.max() < np.inf
        and score.duration > 0
        and score.geometry.aspect > 0
        and {"analysis", "sources", "curated"} <= score.meta.keys()
    )
