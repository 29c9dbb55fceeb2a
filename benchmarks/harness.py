"""What the benchmarks share: the films, timing of whole processes, and rows of the table."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import films
from latent_cinema.precompute.score import Score, read_score

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.commands import COMMAND
from support.screen import Screen


class Row(NamedTuple):
    work: str
    measured: str
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        met = "" if self.met is None else "yes" if self.met else "**no**"
        return f"| {self.work} | {self.measured} | {self.target} | {met} |"


class Usage(NamedTuple):
    seconds: float
    megabytes: float


# On Linux a process's peak memory starts at its parent's, so the parent must be a small one.
_LAUNCHER = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.check_call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


def process(*command: object, env: dict[str, str] | None = None) -> Usage:
    """Wall time and peak memory, from start to exit."""
    launch = [sys.executable, "-c", _LAUNCHER, *map(str, command)]
    figures = subprocess.check_output(launch, env=os.environ | (env or {}), text=True)
    return Usage(*map(float, figures.split()))


def best_of(tries: int, job: Callable[[], object]) -> float:
    """The least of several timings, in seconds."""
    times = []
    for _ in range(tries):
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    return min(times)


@dataclass
class Bench:
    footage: Path
    folder: Path
    """Keeps the made films and the scores between runs."""

    @cached_property
    def films(self) -> list[Path]:
        """From the smallest file to the largest."""
        return sorted((self.footage / "films").iterdir(), key=lambda path: path.stat().st_size)

    @property
    def film(self) -> Path:
        return self.films[-1]

    @property
    def hd(self) -> Path:
        return films.high_definition(self.films, self.folder / "1080p.mp4", 8)

    def looped(self, film: Path, minutes: int) -> Path:
        return films.looped(film, self.folder / f"{film.stem}-{minutes}-minutes.mp4", minutes)

    def piece(self, film: Path) -> list[object]:
        """The arguments that name this film and its score."""
        return [film, "--score", self.folder / f"{film.stem}.score"]

    def cold_prepare(self, film: Path) -> Usage:
        for cache in (
            self.folder / f"{film.stem}.score",
            Path(os.environ["XDG_CACHE_HOME"], "latent-cinema"),
        ):
            shutil.rmtree(cache, ignore_errors=True)
        return process(*COMMAND, "prepare", *self.piece(film))

    def score(self, film: Path) -> Score:
        process(*COMMAND, "prepare", *self.piece(film))
        return read_score(self.folder / f"{film.stem}.score/score.npz")

    def play(self, film: Path, size: tuple[int, int], *arguments: object) -> dict[str, Any]:
        """The report of a fullscreen run, with sound going to OpenAL's null output."""
        report = self.folder / "report.json"
        self.score(film)
        with Screen(size) as screen:
            process(*COMMAND, *self.piece(film), *arguments, "--report", report, env=screen.env)
        figures = json.loads(report.read_text())
        due = figures["frames_shown"] + figures["frames_dropped"]
        share = 100 * figures["frames_dropped"] / due
        return figures | {
            "percent": share,
            "text": f"{figures['frames_dropped']} of {due:,} dropped",
        }
