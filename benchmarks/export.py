"""How long a 1080p export takes, against the encoder alone on the same frames.

python benchmarks/export.py FILM [--at T] [--seconds S] [--score DIR] [--set KEY=VALUE]
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from latent_cinema.config.piece import open_piece
from latent_cinema.media.encoder import FORMATS, Converter, Encoder
from latent_cinema.playback.offscreen import Offscreen
from latent_cinema.playback.work import Work, open_work
from latent_cinema.studio.export import SCREEN, Order, export, rows_of
from latent_cinema.studio.movie import is_grey, timing_of

TARGET = 1.5


def timed(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def encoder_alone(work: Work, order: Order) -> float:
    """Seconds for the picture only, with every frame drawn and converted beforehand and held in memory."""
    form, rows = FORMATS[order.output.suffix], rows_of(work.score, order)
    state = work.opening_state(remember_levels=False)
    convert, grey = Converter(form), is_grey(work, state, None)
    with Offscreen(work, state) as offscreen:
        frames = [convert(offscreen.picture(row, SCREEN, grey=grey)) for row in rows]

    def encode() -> None:
        with Encoder(order.output, form, SCREEN, timing_of(work, rows), sound=False) as encoder:
            for frame in frames:
                encoder.write(frame)

    return timed(encode)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("film", type=Path)
    parser.add_argument("--at", type=float, help="seconds; left out, a third of the way in")
    parser.add_argument("--seconds", type=float, default=10, help="each frame takes 3 MB of memory as H.264")
    parser.add_argument("--prores-seconds", type=float, default=3, help="and 8 MB as ProRes")
    parser.add_argument("--score", type=Path, help="the score's folder; left out, a temporary one")
    parser.add_argument("--set", action="append", default=[], dest="changes", metavar="KEY=VALUE")
    asked = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        piece = open_piece(asked.film, asked.changes, asked.score or Path(scratch, "score"))
        work = open_work(piece)
        at = work.score.start + work.score.duration / 3 if asked.at is None else asked.at
        print(f"{asked.film.name}, {work.piece.settings.first_layout} at 1920x1080, {os.cpu_count()} cores\n")
        print("| Format | Frames | Export | Encoder alone | Ratio | Target |\n|---|---|---|---|---|---|")
        for name, suffix, seconds in (
            ("H.264", "mp4", asked.seconds),
            ("ProRes", "mov", asked.prores_seconds),
        ):
            order = Order(Path(scratch, f"out.{suffix}"), at, seconds, SCREEN)
            alone = encoder_alone(work, order)
            # All that `render` does once Python has started: checks, score, decoding, drawing and sound.
            whole = timed(lambda order=order: export(piece, order))
            frames = len(rows_of(work.score, order))
            print(f"| {name} | {frames} | {whole:.1f} s | {alone:.1f} s | {whole / alone:.2f} | {TARGET} |")


if __name__ == "__main__":
    main()
