"""Measures the product beside its peers, and prints the tables of docs/benchmarks.md.

    ./run benchmark FOOTAGE [--folder DIR] [SECTION ...]

FOOTAGE holds `films/` and `camera/*/input.mp4`. The made films take 7 GB in DIR, and are kept for the next run.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import playing
import preparing
from harness import Bench

ROWS = {
    section.__name__: section
    for section in (
        *(preparing.quality, preparing.decoding, preparing.feature, preparing.sklearn, preparing.weights),
        *(preparing.scaling, playing.mixing, playing.dropping, playing.live, playing.answering),
        *(playing.layouts, playing.commands),
    )
}
SCRIPTS = {
    "export": lambda bench: bench.piece(bench.hd),
    "curating": lambda bench: [bench.film],
    "camera_speed": lambda bench: [bench.footage],
    "camera_accuracy": lambda bench: [bench.footage],
}
"""These print tables of their own."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("footage", type=Path)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join([*ROWS, *SCRIPTS])}; left out, all")
    parser.add_argument(
        "--folder", type=Path, default=Path(tempfile.gettempdir(), "latent-cinema-benchmarks")
    )
    given = parser.parse_intermixed_args()
    if unknown := set(given.sections) - {*ROWS, *SCRIPTS}:
        parser.error(f"no such section: {', '.join(unknown)}")
    bench = Bench(given.footage.absolute(), given.folder.absolute())
    bench.folder.mkdir(parents=True, exist_ok=True)
    os.environ |= {
        f"XDG_{kind}_HOME": str(bench.folder / kind.lower()) for kind in ("CACHE", "DATA", "STATE")
    }
    os.environ["ALSOFT_DRIVERS"] = "null"

    print("| Work | Measured | Target | Met |\n|---|---|---|---|", flush=True)
    for name in given.sections or [*ROWS, *SCRIPTS]:
        if name in ROWS:
            for row in ROWS[name](bench):
                print(row, flush=True)
        else:
            print(flush=True)
            script = Path(__file__).with_name(f"{name}.py")
            subprocess.run(
                [sys.executable, script, *map(str, SCRIPTS[name](bench))], check=False
            )  # 1 is a missed target


if __name__ == "__main__":
    main()
