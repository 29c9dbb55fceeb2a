"""How soon `curate` shows an edit, and how soon a save gives new weights.

    python benchmarks/curating.py FILM [--size 1920x1080] [--edits 40] [--saves 3]

An edit is timed from its command to the finished picture of the whole window, drawn off screen and read
back, with the background work of earlier edits running as it does in the window. Exits 1 if a target is missed.
"""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np

from latent_cinema.cli.options import size_of
from latent_cinema.config.piece import piece_from
from latent_cinema.render.context import offscreen_context
from latent_cinema.render.renderer import Renderer
from latent_cinema.studio.curate.board import Place
from latent_cinema.studio.curate.editor import Action, Editor
from latent_cinema.studio.curate.pointer import Pointer
from latent_cinema.studio.curate.session import Session
from latent_cinema.studio.curate.view import view

EDIT_TARGET, SAVE_TARGET = 0.1, 5.0
BETWEEN_EDITS = 0.3
"""Seconds: a quick hand."""


def measure(editor: Editor, size: tuple[int, int], edits: int, saves: int) -> dict[str, list[float]]:
    session, renderer, pointer = editor.session, Renderer(offscreen_context()), Pointer(editor)
    random = np.random.default_rng(0)

    def draw() -> None:
        renderer.picture(view(editor, pointer, size).scene)

    def run_while(going: Callable[[], bool]) -> None:
        while True:
            if session.attend():
                draw()
            if not going():
                return
            time.sleep(0.008)

    def edit(action: Action) -> float:
        start = time.perf_counter()
        editor.do(action)
        draw()
        end = time.perf_counter()
        run_while(lambda: time.perf_counter() < end + BETWEEN_EDITS)
        return end - start

    def go_to_a_free_frame() -> None:
        taken = [number for dictionary in editor.board.dictionaries for number in dictionary.numbers]
        edit(Action("look_at", int(random.choice(np.setdiff1d(session.film.frames, taken)))))

    run_while(session.chores.busy)
    times: dict[str, list[float]] = {}
    for turn in range(-(-edits // 4)):
        here, there = turn % 4, (turn + 1) % 4
        go_to_a_free_frame()
        for name, action in {
            "Add the frame on screen": Action("add", here),
            "Move an atom": Action("insert", (Place(here, 0), Place(there, 0))),
            "Undo": Action("undo"),
            "Remove an atom": Action("remove", Place(here, 0)),
        }.items():
            times.setdefault(name, []).append(edit(action))
    for _ in range(saves):
        go_to_a_free_frame()
        edit(Action("add", 0))
        start = time.perf_counter()
        editor.do(Action("save"))
        run_while(lambda: session.renewing)
        times.setdefault("Save", []).append(time.perf_counter() - start)
        if session.is_warning:
            sys.exit(session.notice)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("film", type=Path)
    parser.add_argument("--size", type=size_of, default=(1920, 1080))
    parser.add_argument("--edits", type=int, default=40)
    parser.add_argument("--saves", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        piece = piece_from({"film": str(options.film.absolute())}, Path(folder) / "installation.yaml")
        with closing(Session(piece)) as session:
            times = measure(Editor(session), options.size, options.edits, options.saves)

    width, height = options.size
    print(
        f"{options.film.name}, {len(session.film.frames):,} frames, {width}x{height}, {os.cpu_count()} cores\n"
    )
    print("| From | To | Count | Median | Worst | Target |\n|---|---|---|---|---|---|")
    missed = False
    for name, seconds in times.items():
        result, target = (
            ("new weights on disk", SAVE_TARGET) if name == "Save" else ("reconstructions", EDIT_TARGET)
        )
        figures = " | ".join(
            f"{1000 * value:,.0f} ms" for value in (np.median(seconds), max(seconds), target)
        )
        print(f"| {name} | {result} | {len(seconds)} | {figures} |")
        missed |= max(seconds) > target
    sys.exit(int(missed))


if __name__ == "__main__":
    main()
