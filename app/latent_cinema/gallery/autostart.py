"""Starts `exhibit` at login, by a systemd user unit or a launchd agent."""

import os
import plistlib
import shlex
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import platformdirs

from latent_cinema.config.piece import open_piece
from latent_cinema.errors import UserError
from latent_cinema.files import make_folder, replacing
from latent_cinema.gallery.child import python_command
from latent_cinema.gallery.records import Records

UNIT = "latent-cinema.service"
LABEL = "latent-cinema.exhibit"
# Light desktops never reach graphical-session.target; a second login of a lingering user reaches only that.
_TARGETS = ("default.target", "graphical-session.target")
_SESSION_VARIABLES = ("DISPLAY", "XAUTHORITY", "WAYLAND_DISPLAY", "XDG_CURRENT_DESKTOP", "XDG_SESSION_TYPE")
_FOLDER_VARIABLES = ("XDG_STATE_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME")
"""Passed on, so that the exhibit keeps its files where this shell's `status` and `prepare` look."""

_UNIT_TEXT = """\
# Written by `latent-cinema autostart`. `latent-cinema autostart --remove` takes it away.
[Unit]
Description=Latent Cinema
StartLimitIntervalSec=0

[Service]
ExecStart={command}
{environment}# A deliberate quit exits 0, and stays quit until the next login.
Restart=on-failure
RestartSec=2
# The supervisor closes its player down itself, and outlives one that is killed for its memory.
KillMode=mixed
OOMPolicy=continue
TimeoutStopSec=15

[Install]
WantedBy={targets}
"""


def autostart_file(platform: str = sys.platform) -> Path | None:
    if platform == "darwin":
        return Path.home() / "Library" / "LaunchAgents" / f"{LABEL}.plist"
    return platformdirs.user_config_path() / "systemd" / "user" / UNIT if platform == "linux" else None


def install(
    named: Path | None, changes: Sequence[str], score_folder: Path | None, platform: str = sys.platform
) -> str:
    """One piece for each user: a second replaces the first. Returns what to tell the technician."""
    path = _required_file(platform)
    command = _exhibit_command(named, changes, score_folder)
    environment = {name: os.environ[name] for name in _FOLDER_VARIABLES if name in os.environ}
    done = "Replaced" if path.exists() else "Wrote"
    make_folder(path.parent)
    with replacing(path) as scratch:
        scratch.write_bytes((_agent if platform == "darwin" else _unit)(command, environment))
    # These links are all that `systemctl enable` makes, and making them here needs no running session.
    for link in _links(path):
        make_folder(link.parent)
        _delete(link)
        link.symlink_to(Path("..") / UNIT)
    start = (
        f"launchctl bootstrap gui/$(id -u) {shlex.quote(str(path))}"
        if platform == "darwin"
        else f"systemctl --user daemon-reload && systemctl --user restart {UNIT}"
    )
    return f"{done} {path}\nThe piece starts at each login. To start it now:\n  {start}"


def remove(platform: str = sys.platform) -> str:
    path = _required_file(platform)
    was_there = path.exists()
    for file in (*_links(path), path):
        _delete(file)
    if not was_there:
        return "Nothing was set to start at login."
    stop = (
        f"launchctl bootout gui/$(id -u)/{LABEL}" if platform == "darwin" else f"systemctl --user stop {UNIT}"
    )
    return f"Removed {path}\nA show that is running goes on. To stop it now:\n  {stop}"


def login_environment() -> dict[str, str]:
    """A user unit may start before the desktop has told systemd its display, so ask anew for each child."""
    told = {}
    with suppress(OSError, subprocess.SubprocessError, ValueError):
        asked = ["systemctl", "--user", "show-environment"]
        lines = subprocess.run(asked, capture_output=True, text=True, timeout=2).stdout.splitlines()
        told = {name: value for name, _, value in (line.partition("=") for line in lines)}
    return {
        "DISPLAY": ":0",
        **os.environ,
        **{name: told[name] for name in _SESSION_VARIABLES if name in told},
    }


def _exhibit_command(named: Path | None, changes: Sequence[str], score_folder: Path | None) -> list[str]:
    if any("://" in change for change in changes):
        raise UserError("Put the camera's URL in installation.yaml: other users can read a command line.")
    path = Records(named).piece
    piece = open_piece(path, changes, score_folder)
    if not (path.exists() and piece.film.exists()):
        raise UserError(f"Cannot find the film {piece.film}.")
    command = [*python_command("latent_cinema"), "exhibit", str(path), "--at-login"]
    if piece.score_folder:
        command += ["--score", str(piece.score_folder)]
    return command + [word for change in changes for word in ("--set", change)]


def _unit(command: list[str], environment: dict[str, str]) -> bytes:
    program, *arguments = command
    words = [program, *(argument.replace("$", "$$") for argument in arguments)]
    text = _UNIT_TEXT.format(
        command=" ".join(map(_quoted, words)),
        environment="".join(f"Environment={_quoted(f'{n}={v}')}\n" for n, v in environment.items()),
        targets=" ".join(_TARGETS),
    )
    return os.fsencode(text)


def _quoted(word: str) -> str:
    """As systemd reads it, which is not as a shell does."""
    escapes: dict[str, str | int | None] = {"\\": "\\\\", '"': '\\"', "%": "%%", "\n": "\\n", "\r": "\\r"}
    return f'"{word.translate(str.maketrans(escapes))}"'


def _agent(command: list[str], environment: dict[str, str]) -> bytes:
    return plistlib.dumps(
        {
            "Label": LABEL,
            "ProgramArguments": command,
            "EnvironmentVariables": environment,
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
            "ThrottleInterval": 2,
            "LimitLoadToSessionType": "Aqua",
            "ProcessType": "Interactive",  # or macOS throttles it as a background job
        }
    )


def _required_file(platform: str) -> Path:
    if path := autostart_file(platform):
        return path
    raise UserError("autostart knows systemd and launchd. Here, have the system run `latent-cinema exhibit`.")


def _links(path: Path) -> list[Path]:
    return [path.with_name(f"{target}.wants") / UNIT for target in _TARGETS if path.name == UNIT]


def _delete(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"Cannot remove {path}: {error.strerror}.") from None
