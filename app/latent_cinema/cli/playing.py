"""The commands that play the piece and try the camera's model."""

import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from latent_cinema.cli.options import (
    LayoutOption,
    PieceArgument,
    ScoreOption,
    SetOption,
    SizeOption,
    piece_of,
    seconds_of,
    size_of,
)


def play(
    piece: PieceArgument = None,
    windowed: Annotated[bool, typer.Option("--windowed", help="In an ordinary window.")] = False,
    size: SizeOption = None,
    layout: LayoutOption = None,
    mode: Annotated[str | None, typer.Option(metavar="M", help="film, overlay, live or auto.")] = None,
    at: Annotated[str | None, typer.Option(metavar="T", help="Start at this time in the film.")] = None,
    seconds: Annotated[str | None, typer.Option("--for", metavar="SECONDS", help="Then quit.")] = None,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write figures as JSON on quitting.")
    ] = None,
    score: ScoreOption = None,
    changes: SetOption = None,
) -> None:
    """Play the piece, preparing it first if need be. Press ? for the keys."""
    opened = piece_of(piece, score, changes, layout=layout, mode=mode)
    window_size, position, length = size_of(size), seconds_of("--at", at), seconds_of("--for", seconds)

    from latent_cinema.files import refuse_to_overwrite, replacing
    from latent_cinema.gallery.remote import remote_control
    from latent_cinema.media.container import require_film
    from latent_cinema.playback.player import Player
    from latent_cinema.playback.work import open_work
    from latent_cinema.studio.preparing import check_tracks
    from latent_cinema.studio.proof import leave_proof_sheet
    from latent_cinema.windows import play as windows
    from latent_cinema.windows.screens import screens

    if report:
        refuse_to_overwrite(report, *opened.inputs)
    require_film(opened.film)
    screens()  # before a long preparation, not after it
    check_tracks(opened)
    work = open_work(opened)
    if work.is_new and (sheet := leave_proof_sheet(work.score, work.score_path, is_new=True)):
        print(f"Proof sheet: {sheet}", flush=True)
    with Player(work, position=position) as player, remote_control(opened.settings) as remote:
        figures = windows.play(
            player,
            windowed=windowed or size is not None,
            size=window_size or windows.DEFAULT_SIZE,
            seconds=math.inf if length is None else length,
            attendants=remote,
        )
    if report:
        with replacing(report) as scratch:
            scratch.write_text(json.dumps(figures, indent=2) + "\n")


def separate(
    video: Annotated[Path, typer.Argument(metavar="VIDEO", help="A recording from a fixed camera.")],
    output: Annotated[Path, typer.Option("-o", "--output", metavar="MASKS.mkv", help="The masks' file.")],
    changes: SetOption = None,
) -> None:
    """Write a lossless grey mask of the visitors in each frame of a recording."""
    from latent_cinema.config.piece import piece_from
    from latent_cinema.live.separate import separate
    from latent_cinema.progress import progress_bar

    with progress_bar("Separating", 1) as report:
        camera = piece_from({}, None, changes or ()).settings.camera
        separate(video, output, camera, lambda done, total: report(done / total if total else 0))
    print(f"Wrote {output}")


COMMANDS: list[Callable[..., None]] = [play, separate]
