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


def prepare(piece: PieceArgument = None, score: ScoreOption = None, changes: SetOption = None) -> None:
    """Pick the dictionaries and fit the weights."""
    opened = piece_of(piece, score, changes)

    from latent_cinema.precompute.prepare import prepare

    made, path, is_new = prepare(opened, "stale or damaged")
    print(f"{'Made the score' if is_new else 'The score is up to date'}: {path}")
    print(f"{len(made.times):,} frames, {len(made.atoms)} atoms, error {made.error.mean():.3f}")


def render(
    output: Annotated[Path, typer.Option("-o", "--output", metavar="OUT", help="A .png file.")],
    piece: PieceArgument = None,
    at: Annotated[str | None, typer.Option(metavar="T", help="A time in the film, such as 1:30.")] = None,
    size: SizeOption = None,
    layout: LayoutOption = None,
    dictionary: Annotated[int, typer.Option(metavar="N", help="For study and reconstruction, from 1.")] = 1,
    score: ScoreOption = None,
    changes: SetOption = None,
) -> None:
    """Draw the piece into a file, with no display."""
    opened = piece_of(piece, score, changes, layout=layout)

    from latent_cinema.studio.export import export_still

    export_still(opened, output, seconds_of("--at", at), size_of(size), dictionary)
    print(f"Wrote {output}")


COMMANDS: list[Callable[..., None]] = [prepare, render]
