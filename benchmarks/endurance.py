"""Loops a very short film in a real window, with sound and camera, while layouts and modes change.

    python benchmarks/endurance.py [--loops 5000] [--changes 1000] [--json]

Memory, open files, threads and OpenGL objects are read at each fifth of the run, in the same layout and mode.
"""

import argparse
import gc
import json
import os
import sys
import tempfile
from itertools import cycle
from pathlib import Path
from typing import get_args

import psutil

from latent_cinema.config.piece import open_piece
from latent_cinema.config.settings import Layout
from latent_cinema.playback.player import Player
from latent_cinema.playback.work import open_work
from latent_cinema.windows.play import play

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from camera.rooms import record, visit
from support.clips import numbered_film, tone
from support.screen import Screen

FRAMES, RATE = 4, 60
# Seven turns against five layouts meet in every pair. Three turns of `film` let the camera close.
MODES = ["live", "overlay", "auto", "live", "film", "film", "film"]
GL_NAMES = 4096


def gl_objects() -> int:
    """Asked of OpenGL itself, which also knows of objects that Python has forgotten."""
    from pyglet import gl

    fresh = gl.GLuint()
    gl.glGenTextures(1, fresh)
    gl.glDeleteTextures(1, fresh)
    kinds = (
        gl.glIsTexture,
        gl.glIsBuffer,
        gl.glIsFramebuffer,
        gl.glIsRenderbuffer,
        gl.glIsVertexArray,
        gl.glIsProgram,
    )
    return sum(bool(is_kind(name)) for is_kind in kinds for name in range(1, GL_NAMES + fresh.value))


class Drill:
    def __init__(self, loops: int, changes: int) -> None:
        self.readings: list[dict[str, float]] = []
        self._loops, self._changes, self._made = loops, changes, 0
        self._layouts, self._modes = cycle(get_args(Layout)), cycle(MODES)
        self._resting_since: int | None = None

    def __call__(self, player: Player) -> None:
        loops = player.transport.tick() // FRAMES
        if self._made >= self._changes * (len(self.readings) + 1) / 5:
            self._read(player, loops)
        elif loops * self._changes >= (self._made + 1) * self._loops:
            self._made += 1
            player.command("layout", next(self._layouts))
            player.command("mode", next(self._modes))
            player.command("panel", "info")

    def _read(self, player: Player, loops: int) -> None:
        if self._resting_since is None:
            self._resting_since = loops
            player.state.layout, player.state.mode, player.state.panel = "single", "film", None
        elif loops - self._resting_since > 2 * RATE / FRAMES:
            self._resting_since, process = None, psutil.Process()
            gc.collect()
            usage = {"memory_mb": round(process.memory_info().rss / 1e6, 1), "files": process.num_fds()}
            usage |= {"threads": process.num_threads(), "gl_objects": gl_objects()}
            self.readings.append({"loops": loops, "changes": self._made} | usage)
            player.state.quit = len(self.readings) == 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--loops", type=int, default=5000)
    parser.add_argument("--changes", type=int, default=1000)
    parser.add_argument("--json", action="store_true")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, Screen((640, 360)) as screen:
        os.environ |= screen.env | {"ALSOFT_DRIVERS": "null"}
        folder = Path(name)
        film = numbered_film(folder / "film.mp4", FRAMES, rate=RATE, sounds=[tone(FRAMES / RATE)])
        camera = record(folder / "camera.mkv", visit()[0], rate=30)
        piece = open_piece(film, ["atoms=1", f"camera.source={camera}"], folder / "score")
        drill = Drill(given.loops, given.changes)
        with Player(open_work(piece)) as player:
            play(player, attendants=[drill])
    if given.json:
        print(json.dumps(drill.readings))
    else:
        print("| Loops | Changes | Memory, MB | Open files | Threads | GL objects |\n" + "|---" * 6 + "|")
        for reading in drill.readings:
            print("|", " | ".join(map(str, reading.values())), "|")


if __name__ == "__main__":
    main()
