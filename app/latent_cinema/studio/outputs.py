"""Checks where an export is to go, before any long work, and keeps that folder free of half files."""

import glob
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from latent_cinema.config.piece import Piece
from latent_cinema.errors import UserError
from latent_cinema.files import refuse_to_overwrite, replacing
from latent_cinema.precompute.prepare import score_path
from latent_cinema.precompute.recipe import recipe_of


def check_outputs(piece: Piece, outputs: Sequence[Path]) -> None:
    settings = piece.settings
    inputs = (
        *piece.inputs,
        *replace(piece, settings=piece.written).inputs,
        settings.subtitles.font,
        score_path(piece, recipe_of(piece)),
    )
    for output in outputs:
        try:
            refuse_to_overwrite(output, *inputs)
            if output.is_dir():
                raise UserError(f"{output} is a folder. Give -o the name of a file.")
            if not output.parent.is_dir():
                raise UserError(f"Cannot write {output}: there is no folder {output.parent}.")
            # A picture added there would become an atom, and make the score stale.
            if output.suffix.lower() == ".png" and settings.atoms_from:
                refuse_to_overwrite(output.parent, settings.atoms_from)
            tempfile.TemporaryFile(dir=output.parent).close()
        except OSError as error:
            raise UserError(f"Cannot write {output}: {error.strerror}.") from None


@contextmanager
def replacing_together(outputs: Sequence[Path]) -> Iterator[list[Path]]:
    """Yield scratch paths. No output is replaced until the block has written them all."""
    with _unwinding_when_stopped(), ExitStack() as stack:
        for output in outputs:
            _remove_abandoned(output)
        yield [stack.enter_context(replacing(output)) for output in outputs]


@contextmanager
def _unwinding_when_stopped() -> Iterator[None]:
    """Left alone, these signals end the process where it stands, and the scratch files stay."""
    stops = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    with ExitStack() as restore:
        for stop in stops if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(stop) == signal.SIG_DFL:  # nohup has asked for one to be ignored
                signal.signal(stop, lambda number, _: sys.exit(128 + number))
                restore.callback(signal.signal, stop, signal.SIG_DFL)
        yield


def _remove_abandoned(output: Path) -> None:
    """A killed export could not remove its scratch file, which is hidden and may hold gigabytes."""
    for scratch in output.parent.glob(f".{glob.escape(output.stem)}.*.partial{output.suffix}"):
        writer = scratch.name.split(".")[-3]
        with suppress(OSError, OverflowError):
            if writer.isdecimal() and not _is_running(int(writer)):
                scratch.unlink()


def _is_running(pid: int) -> bool:
    if os.name != "posix":
        return False  # Windows itself refuses to delete a file that is being written
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True
