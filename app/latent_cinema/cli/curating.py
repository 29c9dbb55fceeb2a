"""The command that forms dictionaries by hand."""

from collections.abc import Callable

from latent_cinema.cli.options import PieceArgument, ScoreOption, SetOption, SizeOption, piece_of, size_of


def curate(
    piece: PieceArgument = None, size: SizeOption = None, score: ScoreOption = None, changes: SetOption = None
) -> None:
    """Form the dictionaries by hand, in a window."""
    opened, window_size = piece_of(piece, score, changes), size_of(size)

    from latent_cinema.studio.curate.window import curate

    if curate(opened, window_size).unsaved:
        print("Your changes are not saved, so the piece is as it was. `curate` restores them next time.")


COMMANDS: list[Callable[..., None]] = [curate]
