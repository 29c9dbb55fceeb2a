"""`exhibit` and `status` as real processes, on a virtual screen."""

import ctypes
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from datetime import date, timedelta

import psutil
import pytest
from pythonosc.udp_client import SimpleUDPClient

from latent_cinema.gallery.records import Records
from support.clips import numbered_film
from support.commands import eventually, refusal, run
from support.screen import Screen

UNLOCK = "ctrl+shift+u"


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def status_of(piece):
    result = subprocess.run(
        [sys.executable, "-m", "latent_cinema", "status", piece, "--json"], capture_output=True, text=True
    )
    return result.returncode, json.loads(result.stdout)


@pytest.fixture
def desktop(screen):
    """A window manager over a white ground, so that black on the screen is ours."""
    with subprocess.Popen(["openbox"], env=os.environ | screen.env, stderr=subprocess.DEVNULL) as manager:
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        display = ctypes.c_void_p(x11.XOpenDisplay(screen.env["DISPLAY"].encode()))
        root = ctypes.c_ulong(x11.XDefaultRootWindow(display))
        x11.XSetWindowBackground(display, root, ctypes.c_ulong(0xFFFFFF))
        x11.XClearWindow(display, root)
        x11.XCloseDisplay(display)
        yield screen
        manager.kill()


def test_a_kill_and_a_freeze_are_recovered_near_where_it_was(exhibit, desktop, tmp_path, port):
    film = numbered_film(tmp_path / "long.mp4", 240, rate=2)
    changes = ["--set", "atoms=2", "--set", "remote=on", "--set", f"remote.port={port}"]
    show = exhibit(film, *changes, env=desktop.env)
    show.reaches()
    with SimpleUDPClient("127.0.0.1", port) as controller:
        controller.send_message("/latent-cinema/seek", 60)
        controller.send_message("/latent-cinema/layout", "study")
    before = show.reaches(layout="study")

    os.kill(before["pid"], signal.SIGKILL)
    show.reaches("starting", after=before)
    assert desktop.grab().min() == 0, "the desktop shows"
    killed = show.reaches(after=before, restarts=1, layout="study", keys_locked=True)
    assert "signal 9" in killed["last_error"]
    assert 60 <= killed["position"] < 90
    eventually(lambda: desktop.grab().any(), "the player above the cover")

    frozen = psutil.Process(killed["pid"])
    frozen.suspend()
    show.reaches("frozen")
    thawed = show.reaches(after=killed, restarts=2, last_error="The player froze.")
    assert is_gone(frozen)
    assert killed["position"] <= thawed["position"] < killed["position"] + 20
    code, printed = status_of(film)
    assert (code, printed["pid"], printed["health"]) == (0, thawed["pid"], "ok")

    desktop.xdotool("search", "--name", "Latent Cinema cover", "windowactivate")
    time.sleep(0.5)
    eventually(lambda: desktop.xdotool("getwindowfocus", "getwindowname").strip() == "Latent Cinema")
    eventually(lambda: desktop.grab().any(), "the player above the cover again")


def test_keys_are_locked_a_second_copy_refuses_and_a_quit_stays_quit(exhibit, screen, installation):
    piece = installation()
    show = exhibit(piece, env=screen.env)
    first = show.reaches(keys_locked=True)
    screen.press("ctrl+q", "b", "space")
    assert "already being exhibited" in refusal("exhibit", piece.parent, env=screen.env)
    assert "already" in run("exhibit", piece, "--at-login", env=screen.env).stderr
    assert "OK: playing" in run("status").stdout
    assert (
        "in the running exhibit"
        in subprocess.run(
            [sys.executable, "-m", "latent_cinema", "check"],
            env=os.environ | screen.env,
            capture_output=True,
            text=True,
        ).stdout
    )
    screen.press(UNLOCK, "space")
    show.reaches("paused", pid=first["pid"], keys_locked=False)

    children = show.children()
    screen.press("ctrl+q")
    assert show.process.wait(30) == 0
    assert all(map(is_gone, children))
    code, status = status_of(piece)
    assert (code, status["state"], status["pid"]) == (2, "stopped", None)
    assert "keyboard" in status["reason"]


def test_edits_are_taken_up_and_the_last_good_settings_survive_a_power_cut(exhibit, screen, installation):
    camera = "camera: {source: 'rtsp://admin:hunter2@127.0.0.1:9/stream'}"  # never opened, in film mode
    piece = installation(camera)
    show = exhibit(piece, env=screen.env)
    first = show.reaches(layout="single")
    installation(camera, "layout: study")
    edited = show.reaches(after=first, layout="study", restarts=0)

    installation(camera, "layout: study", "sound: {track: 7}")  # valid, until a player looks in the film
    show.reaches(after=edited, health="warning", layout="study")
    fallen_back = show.status()
    assert "no track" in fallen_back["settings_error"]

    installation(camera, "layuot: wall", "rtsp://admin:hunter2@127.0.0.1:9: 1")
    eventually(lambda: "layuot" in show.status()["settings_error"])
    code, status = status_of(piece)
    assert (code, status["state"], status["pid"]) == (1, "playing", fallen_back["pid"])

    children = show.children()
    assert not any("hunter2" in " ".join(child.cmdline()) for child in children)
    os.kill(status["pid"], signal.SIGSTOP)
    show.process.kill()
    eventually(lambda: all(map(is_gone, children)), "the children to end with the supervisor")
    assert show.status()["state"] == "stopped"

    again = exhibit(piece, env=screen.env)
    again.reaches(layout="study", health="warning")
    assert "hunter2" not in again.log() + again.records.status.read_text()
    assert again.records.last_good.stat().st_mode & 0o077 == 0


def test_it_waits_for_a_late_display_and_drive_and_for_one_that_returns(exhibit, film, tmp_path):
    with Screen((320, 180)) as probe:
        number = probe.number + 200  # out of the way of displays that others take meanwhile
    drive, elsewhere = tmp_path / "drive", tmp_path / "unplugged"
    elsewhere.mkdir()
    shutil.copy(film, elsewhere / "film.mp4")
    (elsewhere / "installation.yaml").write_text("film: film.mp4\natoms: 2\n")
    show = exhibit(drive, env={"DISPLAY": f":{number}"})
    show.reaches("waiting", reason="There is no display.")
    with Screen((320, 180), number) as screen:
        show.reaches("waiting", reason=f"Cannot find {drive}/installation.yaml.")
        assert not screen.grab().any()
        screen.press(UNLOCK)
        eventually(lambda: screen.grab().any(), "the reason, on the cover")
        elsewhere.rename(drive)
        first = show.reaches(restarts=0)
    show.reaches("waiting", reason="There is no display.")
    with Screen((320, 180), number):
        show.reaches(after=first)


def test_the_cover_takes_the_quit_key_and_holds_off_the_screen_saver(exhibit, screen, tmp_path):
    show = exhibit(tmp_path / "absent.mp4", env=screen.env)
    show.reaches("waiting")
    eventually(lambda: screen.has_window("cover"))
    time.sleep(3)
    x11, saver = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXss.so.1")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(screen.env["DISPLAY"].encode()))

    def idle_ms():
        info = (ctypes.c_ulong * 5)()  # XScreenSaverInfo: window, state and kind, countdown, idle, mask
        saver.XScreenSaverQueryInfo(display, ctypes.c_ulong(x11.XDefaultRootWindow(display)), info)
        return info[3]

    eventually(lambda: idle_ms() < 1500, "the idle time to be reset with no key pressed")
    x11.XCloseDisplay(display)
    screen.press(UNLOCK, "ctrl+q")
    assert show.process.wait(30) == 0


def test_closed_is_black_and_healthy_and_an_override_outlasts_a_crash(exhibit, screen, installation, film):
    yesterday, tomorrow = date.today() - timedelta(1), date.today() + timedelta(1)
    piece = installation(
        f"hours: {{closed: {yesterday} to {tomorrow}}}", "mode: overlay", f"camera: {{source: {film}}}"
    )
    records = Records(piece)
    records.folder.mkdir(parents=True)
    records.log.symlink_to("/dev/full")
    show = exhibit(piece, env=screen.env)
    show.reaches("closed", camera="off")
    assert not screen.grab().any()
    assert "OK: closed" in run("status").stdout
    screen.press(UNLOCK, "ctrl+o")
    opened = show.reaches(hours_overridden=True)
    os.kill(opened["pid"], signal.SIGKILL)
    show.reaches(after=opened, hours_overridden=True)
    eventually(lambda: show.status()["camera"] in ("learning", "running"))
    screen.press(UNLOCK, "ctrl+o")
    show.reaches("closed", camera="off")


def test_broken_settings_with_none_to_fall_back_on_are_one_line(installation):
    assert "Did you mean layout?" in refusal("exhibit", installation("layuot: wall"))


def test_the_supervisor_imports_no_heavy_library():
    code = "import sys, latent_cinema.cli, latent_cinema.gallery.exhibit; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "pyglet", "moderngl", "av", "cv2"} & set(imported.split())
