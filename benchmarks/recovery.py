"""Kills and freezes the player under `exhibit`, and times how long the picture takes to move again.

    python benchmarks/recovery.py [--count 20] [--size 1920x1080] [--rest 0] [PIECE]

It runs on an Xvfb of its own. A recovery ends when a new player is reported and screenshots show a
changing picture. Exits 1 if any recovery is over its limit.
"""

import argparse
import os
import signal
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from latent_cinema.config.piece import locate, open_piece
from latent_cinema.gallery.records import Records
from latent_cinema.gallery.status import read_status
from latent_cinema.precompute.prepare import prepare

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.commands import eventually, start
from support.screen import Screen

FAULTS = {"Kill (SIGKILL)": (signal.SIGKILL, 10), "Freeze (SIGSTOP)": (signal.SIGSTOP, 20)}
"""Each fault's signal, and its limit in seconds."""


def next_player(records, screen, old_pid=None):
    """Its first status, once its picture is seen to move."""

    def playing():
        status = read_status(records)
        return status["state"] == "playing" and status["pid"] != old_pid and status

    status = eventually(playing, "a new player", 120)
    first = screen.grab()
    eventually(lambda: (now := screen.grab()).any() and not np.array_equal(now, first), "the picture to move")
    return status


def drill(records, screen, fault, count, rest, loop_seconds):
    """Each recovery's seconds, and how far from the old position it resumed."""
    times, jumps = [], []
    for _ in range(count):
        time.sleep(rest)
        before, began = read_status(records), time.monotonic()
        os.kill(before["pid"], fault)
        after = next_player(records, screen, before["pid"])
        times.append(time.monotonic() - began)
        jump = (after["position"] - before["position"]) % loop_seconds
        jumps.append(min(jump, loop_seconds - jump))
    return times, jumps


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("piece", nargs="?", type=Path, help="left out: as for `exhibit`")
    parser.add_argument("--count", type=int, default=20, help="of each fault")
    parser.add_argument("--size", default="1920x1080", help="of the screen")
    parser.add_argument("--rest", type=float, default=0, help="seconds between faults; under 10 it backs off")
    options = parser.parse_args()
    piece, size = locate(options.piece), tuple(map(int, options.size.split("x")))
    loop_seconds = prepare(open_piece(piece), "never").score.duration

    all_in_time = True
    with tempfile.TemporaryDirectory() as state, Screen(size) as screen:
        os.environ.update(XDG_STATE_HOME=state, ALSOFT_DRIVERS="null")
        records = Records(piece)
        with (Path(state) / "output").open("w") as output:
            exhibit = start("exhibit", piece, env=screen.env, stdout=output, stderr=output)
        try:
            next_player(records, screen)
            print("| Fault | Limit | In time | Median | Slowest | Furthest from where it was |")
            print("|---|---|---|---|---|---|")
            for name, (fault, limit) in FAULTS.items():
                times, jumps = drill(records, screen, fault, options.count, options.rest, loop_seconds)
                in_time = sum(seconds <= limit for seconds in times)
                all_in_time &= in_time == len(times)
                print(
                    f"| {name} | {limit} s | {in_time} of {len(times)} | {statistics.median(times):.1f} s "
                    f"| {max(times):.1f} s | {max(jumps):.1f} s |",
                    flush=True,
                )
        finally:
            exhibit.terminate()
            exhibit.wait()
    return 0 if all_in_time else 1


if __name__ == "__main__":
    sys.exit(main())
