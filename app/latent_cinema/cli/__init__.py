"""The commands, with no logic. Each imports what it needs when it runs, so that `--help` is quick."""

import logging
import os
import sys
from collections.abc import Callable

import typer

from latent_cinema.cli import curating, gallery, playing, studio
from latent_cinema.errors import UserError

COMMANDS: dict[str, Callable[..., None]] = {
    command.__name__: command for group in (playing, studio, curating, gallery) for command in group.COMMANDS
}


def main() -> None:
    app = typer.Typer(
        help="A film, and four ghosts of it made from its own most extreme frames. With no command, it plays.",
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,  # they print local variables, which may be camera pixels or a password
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name, command in COMMANDS.items():
        app.command(name)(command)
    arguments = sys.argv[1:]
    if arguments == ["--version"]:
        from importlib.metadata import version

        print(f"Latent Cinema {version('latent-cinema')}")
        return
    if not arguments or arguments[0] not in (*COMMANDS, "-h", "--help"):
        arguments.insert(0, "play")

    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    # Descriptor 2 is shut off while the sound opens, and a line from another thread must still get out.
    sys.stderr = os.fdopen(os.dup(2), "w", buffering=1, errors="backslashreplace")
    logging.basicConfig(format="%(message)s")
    try:
        sys.exit(app(arguments, prog_name="latent-cinema", standalone_mode=False))
    except (UserError, OSError) as error:  # an OSError here is a drive or a permission, and names its file
        sys.exit(str(error))
    except typer.Abort:
        sys.exit(130)
    except typer.TyperException as error:
        print(error.format_message(), file=sys.stderr)
        sys.exit(2)
