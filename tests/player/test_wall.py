"""Three channels on their screens."""

import json
import time

import numpy as np
import pytest
from PIL import Image

from latent_cinema.config.calibration import read_calibration
from latent_cinema.config.settings import WallSettings
from latent_cinema.config.values import Rect
from latent_cinema.show.layouts import largest_fit
from latent_cinema.show.placement import Monitor, place
from support.clips import RATE, SIZE, read_number
from support.commands import eventually, run
from support.pictures import within
from support.screen import Screen

MONITORS = [Monitor(name, Rect(1920 * n, 0, 1920, 1080)) for n, name in enumerate(["DP-1", "HDMI-1", "DP-2"])]
WALL = ["wall:", "  left: 1920x1080+0+0", "  centre: 1920x1080+1920+0", "  right: 1920x1080+3840+0"]


def test_channels_go_to_screens_by_name_number_or_rectangle():
    wall = WallSettings(left="dp-2", centre="2", right="960x540+0+270")
    (window,) = place(wall, MONITORS).windows
    assert window.channels == {
        "left": MONITORS[2].rect,
        "centre": MONITORS[1].rect,
        "right": Rect(0, 270, 960, 540),
    }
    windows = place(wall.model_copy(update={"windows": "each"}), MONITORS).windows
    assert [window.rect for window in windows] == [MONITORS[2].rect, MONITORS[1].rect, Rect(0, 270, 960, 540)]


def test_without_its_centre_screen_the_piece_moves_to_another():
    placement = place(WallSettings(left="DP-1", centre="HDMI-9", right="DP-2"), MONITORS)
    assert (placement.missing, placement.whole_wall) == (["HDMI-9"], False)
    assert placement.windows[0].channels["centre"] == MONITORS[0].rect


def test_one_machine_of_several_keeps_its_channel_on_any_screen():
    placement = place(WallSettings(right="HDMI-9"), MONITORS[:1])
    assert placement.whole_wall
    assert placement.windows[0].channels == {"right": MONITORS[0].rect}


@pytest.mark.parametrize("windows", ["one", "each"])
def test_three_channels_on_a_5760_wide_screen_show_one_frame(launch, installation, windows):
    installation(*WALL, f"  windows: {windows}")
    run("render", "-o", "wall.png", "--at", 2 / RATE, "--size", "5760x1080")
    expected = np.asarray(Image.open("wall.png")).astype(np.int16)
    with Screen((5760, 1080)) as screen:
        process = launch(env=screen.env)
        eventually(lambda: screen.grab().any())
        screen.press("space", "Home", "period", "period")
        eventually(lambda: np.abs(screen.grab() - expected).max() <= 1, "the whole wall")
        screen.press("ctrl+q")
        assert process.wait(30) == 0


def test_a_missing_screen_falls_back_with_one_line(screen, installation, tmp_path):
    installation("wall:", "  left: 1", "  centre: HDMI-7", "  right: HDMI-8")
    (line,) = run("--for", 0.3, "--report", "report.json", env=screen.env).stderr.splitlines()
    assert "HDMI-7, HDMI-8" in line
    assert json.loads((tmp_path / "report.json").read_text())["layout"] == "single"


def test_the_test_card_pins_one_channel_and_a_power_cut_keeps_it(launch, screen, installation, tmp_path):
    installation("wall:", "  left: 320x540+0+0", "  centre: 320x540+320+0", "  right: 320x540+640+0")
    process = launch(env=screen.env)
    eventually(lambda: screen.grab().any())
    screen.press("p", "n", "Tab", *["shift+Down"] * 20, "shift+b", "x", "x")
    saved = tmp_path / "installation.calibration.yaml"

    def pinned():
        right = read_calibration(saved).projectors.get("right")
        return right and right.corners[1] == (1, 0.2) and right.black == -0.005 and not right.flip

    eventually(pinned, "the saved corner")
    process.kill()
    eventually(lambda: not screen.grab().any())
    launch(env=screen.env)
    eventually(lambda: screen.grab().any())
    screen.press("p")
    eventually(lambda: screen.grab()[0, 5:315].min() == 255, "the card's border")
    assert not screen.grab()[:90, 950:].any()


def test_two_players_started_at_different_times_show_the_same_frame(launch, installation):
    with Screen((640, 192)) as screen:
        for x in (0, 320):
            launch(
                installation("clock: system", "layout: original"),
                "--set",
                f"wall.centre=320x192+{x}+0",
                env=screen.env,
            )
            eventually(lambda x=x: screen.grab()[:, x : x + 320].any())
            time.sleep(0.4)
        rect, apart, seen = largest_fit(SIZE[0] / SIZE[1], (320, 192)), [], set()
        while len(seen) < 40:
            first, second = (read_number(within(half, rect)) for half in np.hsplit(screen.grab(), 2))
            apart.append(abs((first - second + 48) % 96 - 48))
            seen.add(first)
            time.sleep(0.05)
        assert np.percentile(apart, 75) <= 1


def test_the_sound_output_is_chosen_by_name(screen, installation, tmp_path):
    result = run(
        installation(),
        "--set",
        "sound.output=no out",
        "--for",
        0.3,
        "--report",
        "report.json",
        env=screen.env,
    )
    assert not result.stderr
    assert json.loads((tmp_path / "report.json").read_text())["sound"] == "playing through No Output"
    assert "no sound output named" in run("--set", "sound.output=HDMI", "--for", 0.3, env=screen.env).stderr
