"""Makes the demo, a black-and-white night-city short, from nothing but code and a seed. Run
`python -m tools.demo` from the repository root to write `assets/demo.mp4`; it needs OpenGL through EGL,
and takes about six minutes of one core in software. Add `--still "wet street" -o still.png` to see the
middle frame of one shot. The places are in `sets/` and the edit is in `running_order.py`.
"""

import argparse
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path

import numpy as np
from PIL import Image

from .encode import FRAME_RATE, encode, to_luma
from .grade import develop, meter
from .renderer import HEIGHT, WIDTH, Renderer
from .running_order import FRAMES, build_shots
from .shot import Shot
from .sound import RATE, soundtrack

SEED = 1965


def photograph(renderer: Renderer, shot: Shot, moments: Iterable[float]) -> Iterator[np.ndarray]:
    """The shot's frames, all with the grade of its middle."""
    grade = meter(renderer.draw(shot, 0.5, exposure=1), shot.level)
    for t in moments:
        yield develop(renderer.draw(shot, t, grade.exposure), grade)


def make_film(renderer: Renderer, shots: dict[str, Shot], path: Path) -> None:
    *cuts, total = accumulate(FRAMES.values(), initial=0)
    lumas = np.empty((total, HEIGHT, WIDTH), np.uint8)
    for cut, (name, count) in zip(cuts, FRAMES.items(), strict=True):
        print(f"{cut / FRAME_RATE:5.1f} s  {name}", flush=True)
        for i, grey in enumerate(photograph(renderer, shots[name], np.linspace(0, 1, count)), cut):
            lumas[i] = to_luma(grey)
    encode(path, lumas, cuts, soundtrack(np.random.default_rng(SEED), total * RATE // FRAME_RATE))
    print(f"{path}: {path.stat().st_size:,} bytes")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.demo", description=__doc__)
    parser.add_argument("--still", choices=FRAMES, metavar="SHOT", help="draw one frame of this shot")
    parser.add_argument("-o", "--output", type=Path, help="default: assets/demo.mp4, or still.png")
    arguments = parser.parse_args()
    renderer, shots = Renderer(np.random.default_rng(SEED)), build_shots(SEED)
    if arguments.still:
        (grey,) = photograph(renderer, shots[arguments.still], [0.5])
        Image.fromarray(np.rint(grey * 255).astype(np.uint8)).save(arguments.output or "still.png")
    else:
        make_film(renderer, shots, arguments.output or Path("assets/demo.mp4"))


if __name__ == "__main__":
    main()
