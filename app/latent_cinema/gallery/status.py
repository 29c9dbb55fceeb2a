"""The status file that `exhibit` keeps, and what `status` makes of it."""

import json
import os
import time
from contextlib import suppress
from enum import IntEnum
from typing import Any

from latent_cinema.config.values import timecode
from latent_cinema.gallery.records import Records

Status = dict[str, Any]
SHOWING = ("playing", "paused", "blackout", "closed")
_STALE_SECONDS = 5.0
_FILE_BYTES = 8192
_ALWAYS: Status = {
    **dict.fromkeys(("state", "reason", "pid", "supervisor_pid", "mode", "layout", "position")),
    **{"frame_rate": 0.0, "frames_shown": 0, "frames_dropped": 0, "camera": "off", "sound": "off"},
    **{"restarts": 0, "last_error": None, "last_error_at": None, "settings_error": None, "problems": []},
}
_OUTLAST_THE_EXHIBIT = ("position", "restarts", "last_error", "last_error_at")


class Health(IntEnum):
    """The exit codes, as monitors in the manner of Nagios read them."""

    OK = 0
    WARNING = 1
    CRITICAL = 2


def write_status(records: Records, status: Status, moment: float) -> None:
    """`moment` is by `time.monotonic`, which all processes share and no setting of the clock moves.

    The file is padded and overwritten in place. That needs no free space, so it works on a full disk,
    and it spares a memory card, which gets one write for each time that the system flushes.
    """
    text = json.dumps(status | {"moment": moment}).ljust(_FILE_BYTES)
    with suppress(OSError), os.fdopen(os.open(records.status, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
        file.write(text.encode())
        file.truncate()


def read_status(records: Records) -> Status:
    """What is true now, which for a dead or stuck supervisor is not what it last wrote."""
    is_running, written = records.is_claimed(), _read(records)
    moment = written.pop("moment", None)
    status = _ALWAYS | written
    past = _ALWAYS | {key: status[key] for key in _OUTLAST_THE_EXHIBIT}
    if not is_running:
        reason = (
            "It ended without closing down, as in a power cut." if written else "It has not been started."
        )
        status = past | {
            "state": "stopped",
            "reason": status["reason"] if status["state"] == "stopped" else reason,
        }
    elif moment is None or abs(time.monotonic() - moment) > _STALE_SECONDS:
        reason = f"`exhibit` is stuck, has only just started, or cannot write in {records.folder}."
        status = past | {"state": "unresponsive", "reason": reason}
    return status | {
        "health": health(status).name.lower(),
        "piece": str(records.piece),
        "log": str(records.log),
    }


def health(status: Status) -> Health:
    if status["state"] not in SHOWING:
        return Health.CRITICAL
    return Health.WARNING if status["problems"] else Health.OK


def describe(status: Status) -> str:
    """The first line is enough for a monitor that shows only one."""
    headline = " ".join(filter(None, [f"{status['state']}.", status["reason"], *status["problems"]]))
    rows = {"Piece": status["piece"]}
    if status["state"] in SHOWING:
        overridden = "overridden; " if status["hours_overridden"] else ""
        quiet = "silent for now" if status["state"] != "playing" else status["muted"] and "muted"
        rows |= {
            "Position": f"{timecode(status['position'], 0)}, layout {status['layout']}, mode {status['mode']}",
            "Frames": f"{status['frame_rate']:g} a second, {status['frames_shown']:,} shown, "
            f"{status['frames_dropped']:,} dropped",
            "Camera": status["camera"],
            "Sound": status["sound"] + (f", {quiet}" if quiet else ""),
            "Hours": overridden + (status["hours"] or "no change ahead"),
            "Remote": status["remote"],
            "Keys": "locked" if status["keys_locked"] else "unlocked",
        }
    since = f" since {status['since']}" if "since" in status else ""
    rows |= {"Restarts": f"{status['restarts']}{since}", "Last error": "none"}
    for kind in ("error", "warning"):
        if text := status.get(f"last_{kind}"):
            rows[f"Last {kind}"] = f"{status[f'last_{kind}_at']}  {text}"
    rows["Log"] = status["log"]
    lines = (f"{label:<14}{text}" for label, text in rows.items())
    return "\n".join([f"{health(status).name}: {headline}", *lines])


def _read(records: Records) -> Status:
    for _ in range(3):  # it may be caught half written
        try:
            return dict(json.loads(records.status.read_bytes()))
        except OSError:
            break
        except (ValueError, TypeError):
            time.sleep(0.02)
    return {}
