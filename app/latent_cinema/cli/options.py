"""Arguments that several commands take."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from latent_cinema.errors import UserError

if TYPE_CHECKING:
    from latent_cinema.config.piece import Piece

PieceArgument = Annotated[
    Path | None,
    typer.Argument(
        metavar="[PIECE]",
        help="An installation.yaml, or simply a film. Left out: ./installation.yaml, or else the demo.",
        readable=False,
    ),
]
ScoreOption = Annotated[Path | None, typer.Option("--score", metavar="DIR", help="The score's folder.")]
SetOption = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change one setting for this run.")
]
SizeOption = Annotated[
    str | None, typer.Option("--size", metavar="WxH", help="In pixels, such as 1920x1080.")
]
LayoutOption = Annotated[
    str | None, typer.Option("--layout", metavar="L", help="single, wall, study, reconstruction or original.")
]


def piece_of(
    named: Path | None, score: Path | None, changes: list[str] | None, **options: str | None
) -> "Piece":
    """`options` are settings that have an option of their own."""
    from latent_cinema.config.piece import open_piece

    given = [f"{key}={value}" for key, value in options.items() if value is not None]
    return open_piece(named, [*(changes or ()), *given], score)


def size_of(text: str | None) -> tuple[int, int] | None:
    from latent_cinema.config.values import parse_rect

    if text is None:
        return None
    try:
        if rect := parse_rect(text):
            return rect.width, rect.height
    except ValueError as error:
        raise UserError(f"--size {error}.") from None
    raise UserError(f"--size should be a width and a height such as 1920x1080 (it is {text!r}).")


def seconds_of(option: str, text: str | None) -> float | None:
    from latent_cinema.config.values import parse_seconds

    try:
        return None if text is None else float(str(parse_seconds(text)))
    except ValueError as error:
        raise UserError(f"{option} {error} (it is {text!r}).") from None
