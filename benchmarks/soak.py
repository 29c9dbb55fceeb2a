"""Leaves `exhibit` running in auto mode, with a recording as its camera, and watches it from outside.

python benchmarks/soak.py RECORDING [--minutes 60] [--size 640x360]
"""

import argparse
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import psutil

from latent_cinema.gallery.records import Records
from latent_cinema.gallery.status import read_status

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.commands import eventually, start
from support.screen import Screen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recording", type=Path)
    parser.add_argument("--minutes", type=int, default=60)
    parser.add_argument("--size", default="640x360")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Screen(tuple(map(int, given.size.split("x")))) as screen:
        piece = Path(folder, "installation.yaml")
        piece.write_text(f"mode: auto\ncamera:\n  source: {given.recording.absolute()}\n")
        records = Records(piece)
        exhibit = start(
            "exhibit", piece, env=screen.env | {"ALSOFT_DRIVERS": "null"}, stdout=None, stderr=None
        )
        try:
            eventually(lambda: read_status(records)["state"] == "playing", "the picture", 300)
            began, live = time.monotonic(), []
            print("| Minute | Memory, MB | Files | Threads | Shown | Dropped | Restarts | Mode changes |")
            print("|---" * 8 + "|")
            for minute in range(1, given.minutes + 1):
                while time.monotonic() < began + 60 * minute:
                    live.append((status := read_status(records)).get("camera_live"))
                    time.sleep(1)
                if minute % 10 == 0 or minute in (2, given.minutes):
                    player = psutil.Process(status["pid"])
                    usage = round(player.memory_info().rss / 1e6), player.num_fds(), player.num_threads()
                    counts = (status[key] for key in ("frames_shown", "frames_dropped", "restarts"))
                    changes = sum(before != after for before, after in pairwise(live))
                    print("|", " | ".join(map(str, (minute, *usage, *counts, changes))), "|", flush=True)
        finally:
            exhibit.terminate()
            exhibit.wait()


if __name__ == "__main__":
    main()
