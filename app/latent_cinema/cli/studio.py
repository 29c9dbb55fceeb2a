"""The artist's commands."""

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


def init(
    film: Annotated[Path, typer.Argument(metavar="FILM", help="Any film file.", readable=False)],
) -> None:
    """Start a piece: write a commented installation.yaml for this film."""
    from latent_cinema.config.piece import DEFAULT_FILE
    from latent_cinema.studio.new_piece import start_piece

    print(start_piece(film, DEFAULT_FILE))


def prepare(piece: PieceArgument = None, score: ScoreOption = None, changes: SetOption = None) -> None:
    """Pick the dictionaries, fit the weights and draw a proof sheet."""
    opened = piece_of(piece, score, changes)

    from latent_cinema.studio.preparing import prepare_and_proof

    print(prepare_and_proof(opened))


def render(
    output: Annotated[
        Path,
        typer.Option(
            "-o",
            "--output",
            metavar="OUT",
            help="A .png, .mp4 (H.264) or .mov (ProRes) file.",
            readable=False,
        ),
    ],
    piece: PieceArgument = None,
    at: Annotated[str | None, typer.Option(metavar="T", help="A time in the film, such as 1:30.")] = None,
    duration: Annotated[
        str | None, typer.Option(metavar="S", help="The video's length. Left out: to the end.")
    ] = None,
    size: SizeOption = None,
    layout: LayoutOption = None,
    dictionary: Annotated[int, typer.Option(metavar="N", help="For study and reconstruction, from 1.")] = 1,
    three_files: Annotated[
        bool,
        typer.Option("--three-files", help="The wall as OUT-left, OUT-centre and OUT-right, each of --size."),
    ] = False,
    score: ScoreOption = None,
    changes: SetOption = None,
) -> None:
    """Export a still or a video, with no display."""
    opened = piece_of(piece, score, changes, layout=layout or ("wall" if three_files else None))
    start, length, pixels = seconds_of("--at", at), seconds_of("--duration", duration), size_of(size)

    from latent_cinema.studio.export import Order, export

    for path in export(opened, Order(output, start, length, pixels, dictionary, three_files)):
        print(f"Wrote {path}")


COMMANDS: list[Callable[..., None]] = [init, prepare, render]
