"""Results of single stages, kept under the score's folder. Any of them may be deleted."""

import hashlib
import json
import zipfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

from latent_cinema.files import make_folder, replacing

Arrays = dict[str, np.ndarray]
UNREADABLE = (OSError, ValueError, KeyError, EOFError, NotImplementedError, RuntimeError, zipfile.BadZipFile)
"""What numpy and zipfile raise for a missing, cut or garbled .npz."""


def digest(*inputs: object) -> str:
    """A short name for everything that a result depends on."""
    return hashlib.sha256(json.dumps(inputs, sort_keys=True).encode()).hexdigest()[:16]


def read_arrays(path: Path) -> Arrays | None:
    """None if the file is missing or fails its checksums."""
    try:
        with np.load(path, allow_pickle=False) as stored:
            return dict(stored)
    except UNREADABLE:
        return None


def write_arrays(path: Path, arrays: Arrays, *, durable: bool = False) -> None:
    make_folder(path.parent)
    with replacing(path, durable=durable) as scratch:
        np.savez(scratch, allow_pickle=False, **arrays)


def cached(path: Path, compute: Callable[[], Arrays]) -> Arrays:
    arrays = read_arrays(path)
    if arrays is None:
        arrays = compute()
        write_arrays(path, arrays)
    return arrays
