"""The unit is checked by systemd's own tools. Nothing here talks to a running systemd."""

import os
import plistlib
import subprocess
import sys

import pytest

from latent_cinema.gallery import autostart
from support.commands import refusal, run


@pytest.fixture
def piece(tmp_path, film):
    path = tmp_path / 'Salle 2: 100% "noir" $HOME \\ é' / "installation.yaml"
    path.parent.mkdir()
    path.write_text(f"film: {film}\n")
    return path


def test_systemd_accepts_the_unit_and_reads_the_path_as_it_is(piece, tmp_path):
    run("autostart", piece, "--set", "sound.volume=0.5")
    unit = autostart.autostart_file()
    (tmp_path / "run").mkdir()
    command = ["systemd-analyze", "--user", "--man=no", "verify", unit]
    environment = os.environ | {"XDG_RUNTIME_DIR": str(tmp_path / "run")}
    verified = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (verified.returncode, verified.stderr) == (0, "")

    dump = subprocess.run(
        command, env=environment | {"SYSTEMD_LOG_LEVEL": "debug"}, capture_output=True, text=True
    )
    line = next(line for line in dump.stdout.splitlines() if "Command Line:" in line)
    # The dump is quoted for a shell. `$$` becomes `$` only when the service starts.
    echoed = subprocess.check_output(["sh", "-c", "printf '%s\\n' " + line.partition(": ")[2]], text=True)
    words = echoed.replace("$$", "$").splitlines()
    assert words[0] == sys.executable
    assert words[-5:] == ["exhibit", str(piece), "--at-login", "--set", "sound.volume=0.5"]
    assert "Restart=on-failure" in unit.read_text()
    assert (unit.parent / "default.target.wants" / unit.name).samefile(unit)

    assert "Replaced" in run("autostart", piece).stdout
    assert "Removed" in run("autostart", "--remove").stdout
    assert not list(unit.parent.rglob("*.service"))
    assert "Nothing" in autostart.remove()


def test_the_launchd_agent_restarts_only_after_a_failure(piece, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    autostart.install(piece, [], None, "darwin")
    path = autostart.autostart_file("darwin")
    agent = plistlib.loads(path.read_bytes())
    assert agent["ProgramArguments"][-3:] == ["exhibit", str(piece), "--at-login"]
    assert agent["RunAtLoad"] and agent["KeepAlive"] == {"SuccessfulExit": False}
    autostart.remove("darwin")
    assert not path.exists()


def test_a_missing_film_and_a_password_are_refused(piece):
    assert "Cannot find" in refusal("autostart", "typo.mp4")
    assert "hunter2" not in refusal("autostart", piece, "--set", "camera.source=rtsp://a:hunter2@127.0.0.1/")
    assert not autostart.autostart_file().exists()


def test_the_display_is_asked_of_the_session(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert autostart.login_environment()["DISPLAY"] == ":0"
    systemctl = tmp_path / "systemctl"
    systemctl.write_text("#!/bin/sh\necho DISPLAY=:7; echo XAUTHORITY=/run/cookie; echo PATH=/elsewhere\n")
    systemctl.chmod(0o755)
    expected = {"DISPLAY": ":7", "XAUTHORITY": "/run/cookie", "PATH": str(tmp_path)}
    assert expected.items() <= autostart.login_environment().items()
