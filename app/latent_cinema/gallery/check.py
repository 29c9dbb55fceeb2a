"""The walk round before opening. It prepares nothing, and opens nothing that a running exhibit is using."""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from latent_cinema.config.calibration import read_calibration
from latent_cinema.config.piece import Piece, open_piece
from latent_cinema.config.settings import Settings
from latent_cinema.config.values import timecode
from latent_cinema.errors import UserError
from latent_cinema.gallery import equipment
from latent_cinema.gallery.autostart import autostart_file
from latent_cinema.gallery.findings import Finding
from latent_cinema.gallery.hours import Doorkeeper, Schedule
from latent_cinema.gallery.journal import without_secrets
from latent_cinema.gallery.records import Records
from latent_cinema.gallery.status import SHOWING, Status, read_status
from latent_cinema.media.container import open_container, picture_stream
from latent_cinema.playback.player import Player
from latent_cinema.playback.work import Work, open_work
from latent_cinema.precompute.prepare import score_path
from latent_cinema.precompute.recipe import recipe_of
from latent_cinema.show.placement import Monitor
from latent_cinema.windows.play import play
from latent_cinema.windows.screens import NoDisplayError, monitors

_TRIAL_SECONDS = 3.0
_SMOOTH, _WATCHABLE = 0.95, 0.5
"""Shares of the frames that fell due."""
_PREPARE = "Run `latent-cinema prepare` on this piece."


def check(named: Path | None, changes: Sequence[str], score_folder: Path | None) -> bool:
    """Prints each finding as it is made. False if any failed."""
    logging.getLogger("latent_cinema").setLevel(logging.ERROR)  # the findings say the same, with remedies
    verdicts = []
    for topic, finding in _walk_round(Records(named), changes, score_folder):
        print(without_secrets(finding.line(topic)), flush=True)
        verdicts.append(finding.verdict)
    failed, warned = verdicts.count("FAIL"), verdicts.count("warn")
    print(f"\n{'Not ready' if failed else 'Ready'}: {failed} failed, {warned} to look at.")
    return not failed


def _walk_round(
    records: Records, changes: Sequence[str], score_folder: Path | None
) -> Iterator[tuple[str, Finding]]:
    piece = work = None
    try:
        piece = open_piece(records.piece, changes, score_folder)
    except UserError as error:
        remedy = "Mend it and check again. The checks below go by the default settings."
        yield "settings", Finding("FAIL", str(error), remedy)
    else:
        yield "settings", _check_saved_adjustments(piece)
        yield "film", (film := _check_film(piece))
        if film.verdict == "ok":
            score, work = _check_score(piece)
            yield "score", score

    settings = piece.settings if piece else Settings()
    status = read_status(records)
    is_free = status["state"] == "stopped"
    found: list[Monitor] = []
    with suppress(NoDisplayError):
        found = monitors()
    yield "screens", equipment.check_screens(settings, found)
    yield "OpenGL", (opengl := equipment.check_opengl(settings, found, in_a_window=is_free and bool(found)))
    has_sound = bool(work.soundtrack) if work else settings.sound.enabled
    yield "sound", equipment.check_sound(settings, is_needed=has_sound, may_open=is_free)
    if settings.mode == "film":
        yield "camera", Finding("skip", "The mode is film, which needs none.")
    else:
        yield "camera", equipment.check_camera(settings) if is_free else _camera_of(status)
    if settings.remote.enabled:
        yield "remote", equipment.check_remote(settings) if is_free else _remote_of(status)
    yield "hours", _check_hours(settings)
    written_in = [records.folder, *([piece.calibration_file.parent] if piece else [])]
    yield "disk", equipment.check_disk(written_in)
    yield "autostart", _check_autostart()
    if not is_free:
        yield "frame rate", _frame_rate_of(status)
    elif work and found and opengl.verdict != "FAIL":
        yield "frame rate", _trial(work)
    else:
        yield "frame rate", Finding("skip", "The trial needs a score, a screen and OpenGL.")


def _check_saved_adjustments(piece: Piece) -> Finding:
    try:
        read_calibration(piece.calibration_file)
    except UserError as error:
        return Finding("warn", str(error), "Delete that file, and set the projectors again on the test card.")
    return Finding("ok", str(piece.file or "The defaults, since the piece is a bare film."))


def _check_film(piece: Piece) -> Finding:
    try:
        with open_container(piece.film) as container:
            stream = picture_stream(container, piece.film)
            return Finding("ok", f"{piece.film}, {stream.width}x{stream.height}, {stream.name}")
    except UserError as error:
        return Finding("FAIL", str(error), "Connect its drive, copy it again, or correct `film`.")


def _check_score(piece: Piece) -> tuple[Finding, Work | None]:
    try:
        recipe = recipe_of(piece)
        if not (path := score_path(piece, recipe)).exists():
            return Finding(
                "warn", "There is none, so the first start would be minutes of black.", _PREPARE
            ), None
        work = open_work(piece, replace="never")
    except UserError as error:
        return Finding("FAIL", str(error), "" if "prepare" in str(error) else "Correct that setting."), None
    score = work.score
    if not recipe.made(score):
        return Finding("warn", "It is older than the settings. `exhibit` plays it as it is.", _PREPARE), work
    return Finding("ok", f"{path}, {len(score.atoms)} atoms, a loop of {timecode(score.duration, 0)}"), work


def _check_hours(settings: Settings) -> Finding:
    schedule, now = Schedule(settings.hours), time.time()
    is_open, change = schedule.at(now).is_open, Doorkeeper(settings.hours).next_change
    clock = f"The clock says {schedule.in_words(now)}"
    if change:
        return Finding("ok", f"{clock}: {'open' if is_open else 'closed'} now, {change}.")
    if is_open:
        return Finding("ok", f"{clock}. The piece is always on.")
    return Finding("warn", f"{clock}. The piece never opens.", "Give `hours` a day that is open.")


def _check_autostart() -> Finding:
    if (path := autostart_file()) and path.exists():
        return Finding("ok", str(path))
    return Finding("warn", "Nothing starts at login.", "Run `latent-cinema autostart` on this piece.")


def _camera_of(status: Status) -> Finding:
    text = f"In the running exhibit it is {status['camera']}."
    if status["camera"].startswith("lost"):
        return Finding("FAIL", text, "Check its cable. The exhibit reconnects by itself.")
    return Finding("skip" if status["camera"] == "off" else "ok", text)


def _remote_of(status: Status) -> Finding:
    text = f"In the running exhibit: {status.get('remote', 'off')}."
    if status.get("remote") == "not listening":
        return Finding("FAIL", text, "`latent-cinema status` says why.")
    return Finding("ok", text)


def _frame_rate_of(status: Status) -> Finding:
    if status["state"] not in SHOWING:
        return Finding("FAIL", f"The exhibit is {status['state']}.", "`latent-cinema status` says why.")
    if status["state"] != "playing":
        return Finding("skip", f"The running exhibit's state is {status['state']}.")
    return _judge_frames(status, "in the running exhibit")


def _trial(work: Work) -> Finding:
    """In the piece's own windows, with its sound and its camera."""
    try:
        with Player(work) as player:
            return _judge_frames(play(player, seconds=_TRIAL_SECONDS), f"in {_TRIAL_SECONDS:g} seconds")
    except UserError as error:
        return Finding("FAIL", str(error), "Mend that and check again.")


def _judge_frames(report: dict[str, Any], where: str) -> Finding:
    shown, dropped = report["frames_shown"], report["frames_dropped"]
    text = f"{report['frame_rate']:g} a second; {dropped:,} of {shown + dropped:,} dropped {where}."
    if shown >= _SMOOTH * (shown + dropped):
        return Finding("ok", text)
    return Finding(
        "warn" if shown >= _WATCHABLE * (shown + dropped) else "FAIL",
        text,
        "Close other programs, install the GPU's driver, or lower the screens' resolution or `atom_width`.",
    )
