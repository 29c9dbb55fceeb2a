"""Where bundled files are, and how a file is replaced without ever being half written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from latent_cinema.errors import UserError

_PACKAGE = Path(__file__).parent


def bundled(relative: str) -> Path:
    """A file of `shaders/` or `assets/`: inside the package when installed, at the root of a checkout."""
    installed = _PACKAGE / relative
    return installed if installed.exists() else _PACKAGE.parents[1] / relative


@contextmanager
def replacing(path: Path, *, durable: bool = True) -> Iterator[Path]:
    """Yield a scratch path, with the same suffix, that takes the place of `path` once the block succeeds.

    A kill, a full disk or a power cut leaves either the old file or the new one. Without `durable`, which
    waits for the disk, a power cut may leave it damaged: that suits files that carry their own checksum.
    """
    scratch = path.with_name(f".{path.stem}.{os.getpid()}.partial{path.suffix}")
    try:
        scratch.touch()
        yield scratch
        if durable:
            with scratch.open("r+b") as written:
                os.fsync(written.fileno())
        scratch.replace(path)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        if scratch.exists():
            scratch.unlink()


def refuse_to_overwrite(output: Path, *inputs: Path | None) -> None:
    """Stop if `output` is one of the inputs, under any of its names."""
    for source in inputs:
        if source is not None and output.exists() and source.exists() and output.samefile(source):
            raise UserError(f"{output} is an input of this command. Choose another name for the output.")


def typed_path(path: Path, folder: Path = Path()) -> Path:
    """Absolute, counted from `folder`, with `~` for home. `Path.expanduser` would fail on a file named ~old.mp4."""
    return (folder / os.path.expanduser(path)).absolute()  # noqa: PTH111


def make_folder(folder: Path) -> Path:
    """Create a folder and its parents, if they are not there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"Cannot create the folder {folder}: {error.strerror}.") from error
    return folder
