"""The commands for a piece that runs unattended."""

import json
from collections.abc import Callable
from typing import Annotated

import typer

from latent_cinema.cli.options import PieceArgument, ScoreOption, SetOption


def check(piece: PieceArgument = None, score: ScoreOption = None, changes: SetOption = None) -> None:
    """Walk round before opening: settings, film, score, screens, sound, camera, disk and frame rate."""
    from latent_cinema.gallery.check import check

    raise typer.Exit(0 if check(piece, changes or (), score) else 1)


def exhibit(
    piece: PieceArgument = None,
    at_login: Annotated[
        bool,
        typer.Option(
            "--at-login",
            help="As `autostart` runs it: find the session's display, and wait in black on broken settings.",
        ),
    ] = False,
    score: ScoreOption = None,
    changes: SetOption = None,
) -> None:
    """Play unattended, restarting after any fault. Ctrl+Shift+U unlocks the keys; then Ctrl+Q quits."""
    from latent_cinema.gallery.exhibit import exhibit

    exhibit(piece, changes or (), score, at_login=at_login)


def status(
    piece: PieceArgument = None,
    as_json: Annotated[bool, typer.Option("--json", help="As one JSON object.")] = False,
    score: ScoreOption = None,
    changes: SetOption = None,
) -> None:
    """Tell how the exhibit is doing. Exits 0 if well, 1 if showing with a problem, 2 if not showing."""
    from latent_cinema.gallery.records import Records
    from latent_cinema.gallery.status import describe, health, read_status

    found = read_status(Records(piece))  # the piece's path alone names an exhibit
    print(json.dumps(found, indent=2) if as_json else describe(found))
    raise typer.Exit(int(health(found)))


def autostart(
    piece: PieceArgument = None,
    remove: Annotated[bool, typer.Option("--remove", help="Start nothing at login any more.")] = False,
    score: ScoreOption = None,
    changes: SetOption = None,
) -> None:
    """Have `exhibit` start at each login, by systemd or launchd."""
    from latent_cinema.gallery import autostart

    print(autostart.remove() if remove else autostart.install(piece, changes or (), score))


COMMANDS: list[Callable[..., None]] = [check, exhibit, status, autostart]
