"""The player as a process, in a real window, with real keys."""

import json
import signal
import time
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image

from latent_cinema.show.layouts import largest_fit
from support.clips import RATE, SIZE, numbered_film, read_number, tone
from support.commands import eventually, refusal, run
from support.pictures import assert_same_picture, within


def number_on(screen):
    return read_number(within(screen.grab(), largest_fit(SIZE[0] / SIZE[1], screen.size)))


@pytest.fixture
def playing(launch, screen):
    def play(*arguments, env=None):
        process = launch(*arguments, "--report", "report.json", env=screen.env | (env or {}))
        eventually(lambda: screen.grab().any() or process.poll() is not None, "the first picture")
        assert process.poll() is None, process.stderr.read()
        return process

    return play


def quit_and_report(process, screen, tmp_path):
    screen.press("ctrl+q")
    assert process.wait(30) == 0, process.stderr.read()
    return json.loads((tmp_path / "report.json").read_text())


def test_transport_keys_show_the_frame_they_name(playing, screen, installation, tmp_path):
    process = playing(installation(), "--layout", "original")
    screen.press("space", "Home", "period", "period", "period")
    eventually(lambda: number_on(screen) == 3)
    screen.press("comma")
    eventually(lambda: number_on(screen) == 2)
    screen.press("Home", "comma")
    eventually(lambda: number_on(screen) == 95)
    screen.press("Home", "Right", "period")  # five seconds into a loop of four
    eventually(lambda: number_on(screen) == RATE + 1)
    screen.press("Escape", "bracketright", "m", "9", "c", "c", "shift+t", "3", "l")
    report = quit_and_report(process, screen, tmp_path)
    expected = {
        "state": "paused",
        "frame": RATE + 1,
        "speed": 2,
        "muted": True,
        "volume": 0.95,
        "contrast": 1.2,
    }
    expected |= {"tile_brightness": 0.9, "dictionary": 3, "layout": "single", "pid": process.pid}
    assert {key: report[key] for key in expected} == expected


@pytest.mark.parametrize("layout", ["single", "wall", "study", "reconstruction", "original"])
def test_the_window_shows_what_render_draws(playing, screen, installation, layout):
    piece = installation()
    run("render", piece, "-o", "still.png", "--at", 1 / RATE, "--size", "960x540", "--layout", layout)
    expected = np.asarray(Image.open("still.png")).astype(int)
    playing(piece, "--layout", layout)
    screen.press("space", "Home", "period")
    eventually(lambda: np.abs(screen.grab() - expected).max() <= 1, "the rendered picture")


def test_overlays_blackout_fullscreen_and_stills(playing, screen, installation, tmp_path):
    process = playing(installation())
    screen.press("space", "Home", "period")
    run("render", "-o", "still.png", "--at", 1 / RATE, "--size", "960x540")
    piece = np.asarray(Image.open("still.png"))

    def shows_the_piece():
        return np.abs(screen.grab().astype(int) - piece).max() <= 1

    eventually(shows_the_piece)
    for key in ("question", "i", "b", "p", "f"):
        screen.press(key)
        eventually(lambda: not shows_the_piece(), key)
        assert screen.grab().any() == (key != "b") or key == "f"
        if key == "f":
            eventually(lambda: "1280x720" in screen.xdotool("getwindowfocus", "getwindowgeometry"))
        screen.press(key)
        eventually(shows_the_piece, f"{key} again")
    screen.press("i", "s", "s")
    quit_and_report(process, screen, tmp_path)
    saved = sorted(tmp_path.glob("numbered-*.png"))
    assert saved
    assert_same_picture(np.asarray(Image.open(saved[0])), piece, "saved-still", levels=1)


def test_the_seam_has_no_gap_and_the_picture_keeps_to_the_clock(playing, screen, tmp_path):
    frames, rate = 12, 8  # slow enough that screenshots see every frame
    film = numbered_film(tmp_path / "short.mp4", frames, rate=rate)
    process = playing(film, "--layout", "original", "--set", "atoms=1")
    seen = [number_on(screen)]
    while len(seen) < 4 * frames:
        picture = screen.grab()
        assert picture.mean() > 40, "a black frame"
        if (number := read_number(within(picture, largest_fit(SIZE[0] / SIZE[1], screen.size)))) != seen[-1]:
            seen.append(number)
    steps = list(pairwise(seen))
    assert (frames - 1, 0) in steps
    assert all(1 <= (after - before) % frames <= 4 for before, after in steps)
    report = quit_and_report(process, screen, tmp_path)
    assert (report["frame"] - int(report["position"] * rate)) % frames in (0, frames - 1)


def test_a_stall_is_counted_as_dropped_frames_and_leaves_no_drift(playing, screen, tmp_path):
    film = numbered_film(tmp_path / "long.mp4", 1000)
    process = playing(film, "--layout", "original", "--set", "atoms=1")
    eventually(lambda: number_on(screen) > 5)
    process.send_signal(signal.SIGSTOP)
    stopped = time.monotonic()
    time.sleep(1.5)
    before, stall = number_on(screen), time.monotonic() - stopped
    process.send_signal(signal.SIGCONT)
    eventually(lambda: number_on(screen) > before + stall * RATE)
    report = quit_and_report(process, screen, tmp_path)
    assert report["frames_dropped"] >= stall * RATE - 3
    assert abs(report["frames_shown"] + report["frames_dropped"] - report["position"] * RATE) <= 3
    assert report["frames_shown"] > 5


def test_the_sound_plays_through_the_seam(screen, tmp_path):
    film = numbered_film(tmp_path / "tone.mov", RATE, sounds=[tone(1)], sound_codec="pcm_s16le")
    (tmp_path / "openal.conf").write_text(
        "[general]\nsample-type=int16\nchannels=stereo\n[wave]\nfile=heard.wav\n"
    )
    to_a_file = {"ALSOFT_DRIVERS": "wave", "ALSOFT_CONF": str(tmp_path / "openal.conf")}
    run(film, "--for", 3.5, "--size", "320x180", "--set", "atoms=1", env=screen.env | to_a_file)
    heard = (tmp_path / "heard.wav").read_bytes()
    left = np.frombuffer(heard[heard.index(b"data") + 8 :], np.int16)[::2]
    loud = np.flatnonzero(np.abs(left) > 500)
    assert loud[-1] - loud[0] > 2.5 * 44100
    assert np.diff(loud).max() < 48, "a silence of a millisecond"


def test_with_no_sound_device_it_plays_and_says_so(screen, installation, tmp_path):
    nothing = {"ALSOFT_DRIVERS": "none", "PULSE_SERVER": f"unix:{tmp_path}/none"}
    result = run(installation(), "--for", 0.5, "--report", "report.json", env=screen.env | nothing)
    assert result.stderr == "There is no sound device, so the piece plays silently.\n"
    assert json.loads((tmp_path / "report.json").read_text())["frames_shown"] > 0


def test_a_sound_device_that_comes_late_is_taken_up(playing, screen, installation, tmp_path):
    """OpenAL's file output cannot open until its folder is there."""
    (tmp_path / "openal.conf").write_text("[general]\nsample-type=int16\n[wave]\nfile=amplifier/heard.wav\n")
    late = {"ALSOFT_DRIVERS": "wave", "ALSOFT_CONF": str(tmp_path / "openal.conf")}
    process = playing(installation(), env=late | {"PULSE_SERVER": f"unix:{tmp_path}/none"})
    assert "no sound device" in process.stderr.readline()
    (tmp_path / "amplifier").mkdir()
    heard = tmp_path / "amplifier/heard.wav"
    eventually(lambda: heard.exists() and any(heard.read_bytes()[100:]), "sound")
    assert quit_and_report(process, screen, tmp_path)["sound"] == "playing through the default output"


def test_no_display_is_one_line(film):
    assert "no display" in refusal(film)


def test_too_old_an_opengl_is_one_line(screen, installation):
    old = {"MESA_GL_VERSION_OVERRIDE": "2.1"}
    assert "OpenGL 3.3" in refusal(installation(), env=screen.env | old)
    assert "OpenGL 3.3" in refusal("render", "-o", "still.png", env=old)
