"""Names a film, or a folder of pictures, by its content alone."""

import hashlib
from contextlib import suppress
from pathlib import Path

import numpy as np
import platformdirs

from latent_cinema.errors import UserError
from latent_cinema.media.stills import list_pictures
from latent_cinema.precompute.cache import digest, read_arrays, write_arrays
from latent_cinema.progress import progress_bar

_WORTH_A_BAR = 1 << 29
_BLOCK = 1 << 20


def fingerprint(path: Path) -> str:
    """SHA-256 of every byte. It is remembered until a file's size or dates change, so that starting is quick."""
    try:
        files = list_pictures(path) if path.is_dir() else [path]
        stats = [file.stat() for file in files]
        state = digest(
            [(f.name, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for f, s in zip(files, stats, strict=True)]
        )
        note = platformdirs.user_cache_path("latent-cinema", appauthor=False) / f"{digest(str(path))}.npz"
        known = read_arrays(note)
        if known and known["state"] == state:
            return str(known["hash"])
        content = _hash(files, sum(stat.st_size for stat in stats))
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    with suppress(UserError):  # without a home folder to write in, starting is only slower
        write_arrays(note, {"state": np.array(state), "hash": np.array(content)})
    return content


def _hash(files: list[Path], size: int) -> str:
    content, done = hashlib.sha256(), 0
    with progress_bar("Reading the film", size, shown=size > _WORTH_A_BAR) as report:
        for file in files:
            with file.open("rb") as stream:
                while block := stream.read(_BLOCK):
                    content.update(block)
                    done += len(block)
                    report(done)
    return content.hexdigest()
