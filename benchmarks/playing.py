"""The player: mixing, dropped frames, and how soon it answers."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import moderngl
import numpy as np

import films
from harness import COMMAND, Bench, Row, Screen, best_of, process
from latent_cinema.files import bundled
from latent_cinema.render.context import offscreen_context, program
from latent_cinema.render.mixer import Mixer
from latent_cinema.show.scene import AtomSet

EVERY_ATOM = """#version 330 core
uniform sampler2DArray atoms;
uniform float weights[30];
out float pixel;
void main() {
    pixel = 0.0;
    for (int i = 0; i < 30; ++i) pixel += weights[i] * texelFetch(atoms, ivec3(gl_FragCoord.xy, i), 0).r;
}
"""


def mixing(bench: Bench) -> Iterator[Row]:
    score, size, context = bench.score(bench.hd), (960, 540), offscreen_context()
    sets = [AtomSet(score.atoms[columns], ink=False) for columns in score.columns]
    rows = score.weights[:: len(score.weights) // 40]
    summing = context.vertex_array(program(context, "cover.vert", "mix.frag"), [])
    mixers = [Mixer(context, summing, atoms, size) for atoms in sets]
    plain = context.program(
        vertex_shader=bundled("shaders/cover.vert").read_text(), fragment_shader=EVERY_ATOM
    )
    triangle = context.vertex_array(plain, [])
    layers = [
        context.texture_array((*size, 30), 1, np.array([a.picture(n, size) for n in range(30)])) for a in sets
    ]
    targets = [context.framebuffer(context.texture(size, 1)) for _ in sets]

    def ours() -> None:
        for row in rows:
            for mixer, columns in zip(mixers, score.columns, strict=True):
                mixer.mix(row[columns], 1)
            for mixer in mixers:
                mixer.unpack()
            context.finish()

    def theirs() -> None:
        for row in rows:
            for atoms, target, columns in zip(layers, targets, score.columns, strict=True):
                atoms.use()
                target.use()
                plain["weights"].write(row[columns].tobytes())
                triangle.render(moderngl.TRIANGLES, 3)
            context.finish()

    quick, slow = (1000 * best_of(3, job) / len(rows) for job in (ours, theirs))
    context.release()
    measured = f"{quick:.1f} ms against {slow:.0f} ms: {slow / quick:.1f}x faster"
    yield Row(
        "Four mixes at 960x540, against a shader that reads every atom", measured, "4x", slow / quick >= 4
    )


def dropping(bench: Bench) -> Iterator[Row]:
    report = bench.play(bench.film, films.HD, "--for", 60, "--at", 60)
    yield Row(
        f"{bench.film.name}, `single`, 1920x1080, a minute", report["text"], "under 1%", report["percent"] < 1
    )
    report = bench.play(bench.hd, films.HD, "--for", 120, "--at", "7:00")
    work = "1080p at 24 fps, `single`, 1920x1080, two minutes across the seam"
    yield Row(work, report["text"], "under 0.1%", report["percent"] < 0.1)


def _camera(bench: Bench) -> list[object]:
    recording = max(
        bench.footage.glob("camera/*/input.mp4"), key=lambda path: path.with_name("truth.mkv").stat().st_size
    )
    return ["--set", f"camera.source={films.camera_at_720p(recording, bench.folder / 'camera.avi')}"]


def live(bench: Bench) -> Iterator[Row]:
    report = bench.play(bench.film, (1280, 720), "--for", 70, "--mode", "live", *_camera(bench))
    work = "`live` at 1280x720 from a 720p, 30 fps MJPEG source, 70 s"
    yield Row(work, report["text"], "under 1%", report["percent"] < 1)
    delay = report["camera_delay_p95_ms"]
    yield Row(
        "From a camera frame's arrival to its draw, 95th percentile",
        f"{delay:.0f} ms",
        "under 50 ms",
        delay < 50,
    )


def layouts(bench: Bench) -> Iterator[Row]:
    for name, film in ((bench.film.name, bench.film), ("1080p", bench.hd)):
        for layout in ("wall", "study", "reconstruction", "original"):
            report = bench.play(film, films.HD, "--for", 10, "--at", 240, "--layout", layout)
            yield Row(f"{name}, `{layout}`, 1920x1080, 10 s", report["text"])
    yield Row(
        "1080p, `single`, in colour",
        bench.play(bench.hd, films.HD, "--for", 10, "--set", "original=colour")["text"],
    )
    yield Row(
        "1080p, `wall`, 5760x1080",
        bench.play(bench.hd, (5760, 1080), "--for", 10, "--layout", "wall")["text"],
    )
    for mode in ("overlay", "auto"):
        report = bench.play(bench.film, (1280, 720), "--for", 30, "--mode", mode, *_camera(bench))
        yield Row(
            f"`{mode}` at 1280x720, 30 s",
            f"{report['text']}; camera delay {report['camera_delay_p95_ms']:.0f} ms",
        )


def _glancer(framebuffer: Path) -> Callable[[], np.ndarray]:
    """Reads a sprinkling of Xvfb's pixels from its mapped file, since a screenshot takes longer than a key."""
    pixels = np.memmap(framebuffer, np.uint8, "r")[-4 * films.HD[0] * films.HD[1] :: 4 * 499]
    return pixels.copy


def _seconds_until(condition: Callable[[], bool]) -> float:
    began = time.perf_counter()
    while not condition():
        time.sleep(0.002)
    return time.perf_counter() - began


def _differs(glance: Callable[[], np.ndarray], before: np.ndarray) -> bool:
    return not np.array_equal(glance(), before)


def answering(bench: Bench) -> Iterator[Row]:
    seconds = min(process(*COMMAND, "--help").seconds for _ in range(5))
    yield Row("`--help`", f"{seconds:.2f} s", "0.3 s", seconds <= 0.3)
    for name, film in ((bench.film.name, bench.film), ("1080p", bench.hd)):
        bench.score(film)
        starts, keys = [], {"b": [], "l": []}
        for _ in range(3):
            with Screen(films.HD, mapped=bench.folder) as screen:
                glance = _glancer(bench.folder / "Xvfb_screen0")
                command = map(str, [*COMMAND, *bench.piece(film)])
                player = subprocess.Popen(list(command), env=os.environ | screen.env)
                starts.append(_seconds_until(lambda glance=glance: glance().any()))
                screen.press("space", "Up", "Up")
                time.sleep(2)
                for key in "bbbblllll":
                    before = glance()
                    screen.xdotool("key", "--delay", 0, key)
                    keys[key].append(1000 * _seconds_until(partial(_differs, glance, before)))
                    time.sleep(0.3)
                player.terminate()
                player.wait()
        start = statistics.median(starts)
        yield Row(f"Start to first picture, {name}", f"{start:.2f} s", "1.5 s", start <= 1.5)
        for label, times in (("Blackout", keys["b"]), ("A layout not yet shown", keys["l"])):
            measured = f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms"
            yield Row(f"{label}, from key to screen", measured, "50 ms", statistics.median(times) <= 50)


def commands(bench: Bench) -> Iterator[Row]:
    still = bench.folder / "still.png"
    timed = {
        "`prepare`, up to date": lambda film: ["prepare", *bench.piece(film)],
        "`render` of a still": lambda film: ["render", *bench.piece(film), "-o", still, "--at", 3],
        "`check`": lambda film: ["check", *bench.piece(film)],
    }
    pair = bench.films[0], bench.hd
    for film in pair:
        bench.score(film)
    with Screen(films.HD) as screen:
        for name, arguments in timed.items():
            tiny, large = (process(*COMMAND, *arguments(film), env=screen.env).seconds for film in pair)
            yield Row(f"{name}: {pair[0].name}, and 8 minutes of 1080p", f"{tiny:.1f} s, {large:.1f} s")
