"""Gets a piece its score, making it only when needed and never replacing one by accident."""

import logging
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from latent_cinema.config.piece import Piece
from latent_cinema.errors import UserError
from latent_cinema.files import make_folder, replacing
from latent_cinema.precompute.recipe import Recipe, home_folder, is_trial, recipe_of, trial_folder
from latent_cinema.precompute.score import FILE_NAME, DamagedScoreError, Score, read_score, write_score

if TYPE_CHECKING:
    from latent_cinema.precompute.workshop import Workshop

log = logging.getLogger(__name__)

PREVIOUS_FILE_NAME = "score.previous.npz"
Replace = Literal["never", "stale", "stale or damaged"]


class Prepared(NamedTuple):
    score: Score
    path: Path
    is_new: bool


def prepare(piece: Piece, replace: Replace = "stale") -> Prepared:
    """The piece's score. `replace` says which existing scores may be made again."""
    recipe = recipe_of(piece)
    path = score_path(piece, recipe)
    try:
        old = read_score(path) if path.exists() else None
    except DamagedScoreError:
        if replace != "stale or damaged":
            raise
        old = None
    if old and recipe.made(old):
        return Prepared(old, path, False)
    if old and replace == "never":
        if not recipe.same_film(old):
            raise UserError(f"{piece.film} is not the film of the score {path}. Run `latent-cinema prepare`.")
        log.warning(
            "The score is older than the settings, and plays as it is. `latent-cinema prepare` renews it."
        )
        return Prepared(old, path, False)

    keep_previous, old = old is not None, None
    with open_workshop(piece, recipe) as workshop:
        score = workshop.make_score()
        make_folder(path.parent)
        with replacing(path, durable=False) as scratch:
            write_score(score, scratch)
            if keep_previous:
                with replacing(path.with_name(PREVIOUS_FILE_NAME)) as previous:
                    shutil.copyfile(path, previous)
    return Prepared(score, path, True)


def score_path(piece: Piece, recipe: Recipe) -> Path:
    """A trial gets a score of its own, unless `--score` names a folder that is free or already holds it."""
    own = home_folder(piece, recipe) / FILE_NAME
    if not is_trial(piece) or (piece.score_folder and (not own.exists() or _holds(own, recipe))):
        return own
    return trial_folder(piece, recipe) / FILE_NAME


@contextmanager
def open_workshop(piece: Piece, recipe: Recipe) -> Iterator["Workshop"]:
    """Decode whatever is not cached. Inside the block, no other process prepares in this folder."""
    # Imported here, since a piece that is already prepared starts sooner without them.
    from filelock import FileLock, Timeout

    from latent_cinema.precompute.workshop import Workshop

    home = home_folder(piece, recipe)
    cache = make_folder(home / "cache")
    lock = FileLock(cache / "lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        log.warning("Waiting for another process that is preparing this piece.")
        lock.acquire()
    except OSError as error:
        raise UserError(
            f"Cannot write in {home}: {error.strerror}. Name another folder with --score."
        ) from None
    try:
        for pattern in ("cache/**/.*.partial.*", "trials/*/.*.partial.npz", ".*score.*.partial.npz"):
            for left_by_a_kill in home.glob(pattern):
                left_by_a_kill.unlink()
        yield Workshop(piece, recipe, cache)
    finally:
        lock.release()


def _holds(path: Path, recipe: Recipe) -> bool:
    try:
        return recipe.made(read_score(path))
    except DamagedScoreError:
        return False
