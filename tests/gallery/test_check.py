"""`check`, as a technician runs it."""

import re
import socket

from support.commands import run, start


def check(*arguments, env=None):
    """The exit code, and each topic's verdict with its text."""
    process = start("check", *arguments, env=env)
    printed, complaints = process.communicate(timeout=120)
    assert "Traceback" not in complaints
    found = re.findall(r"^(ok|warn|FAIL|skip) +(.{12})(.*(?:\n {18}.*)*)", printed, re.MULTILINE)
    return process.returncode, {topic.strip(): (verdict, text) for verdict, topic, text in found}


def test_a_sound_piece_passes_and_an_older_score_is_left_alone(screen, installation, film):
    run("prepare", piece := installation())
    score = piece.with_suffix(".score") / "score.npz"
    made = score.read_bytes()
    installation("seed: 5", "mode: overlay", f"camera: {{source: {film}}}", "wall: {centre: 1}")
    code, found = check(env=screen.env)
    assert all(found[topic][0] == "ok" for topic in ("settings", "film", "screens", "sound", "hours"))
    assert "480x270+0+0" in found["screens"][1]
    assert "160x96" in found["camera"][1]
    assert "dropped in 3 seconds" in found["frame rate"][1]
    assert found["score"][0] == "warn" and score.read_bytes() == made
    # On a loaded machine the trial may rightly fail.
    assert code == (found["frame rate"][0] == "FAIL")


def test_every_fault_is_told_at_once_with_what_to_do(screen, tmp_path, port):
    (tmp_path / "installation.yaml").write_text(
        "film: gone.mp4\nmode: live\ncamera: {source: unplugged}\nwall: {left: HDMI-9, centre: 1}\n"
        f"sound: {{output: Dante}}\nremote: {{enabled: on, port: {port}}}\n"
    )
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as squatter:
        squatter.bind(("127.0.0.1", port))
        code, found = check(env=screen.env | {"MESA_GL_VERSION_OVERRIDE": "2.1"})
    assert code == 1
    for topic in ("film", "screens", "OpenGL", "sound", "camera", "remote"):
        assert found[topic][0] == "FAIL" and "To do: " in found[topic][1], topic


def test_broken_settings_and_no_display_still_get_the_rest_checked(installation):
    code, found = check(installation("layuot: wall"))
    assert code == 1
    assert "Did you mean layout?" in found["settings"][1]
    assert (found["screens"][0], found["frame rate"][0]) == ("FAIL", "skip")
    assert "pixels a side" in found["OpenGL"][1]
