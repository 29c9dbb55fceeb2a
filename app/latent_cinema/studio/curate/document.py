"""The curated file on disk, and the copy of unsaved work beside it."""

import hashlib
import logging
import re
import shlex
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from latent_cinema.config.curated import (
    Curated,
    CuratedAtom,
    CuratedDictionary,
    curated_text,
    read_curated,
    write_curated,
)
from latent_cinema.config.piece import Piece
from latent_cinema.errors import UserError
from latent_cinema.files import replacing
from latent_cinema.precompute.by_hand import describe, find_atom
from latent_cinema.precompute.score import Score
from latent_cinema.precompute.sources import FolderSource, Source
from latent_cinema.precompute.workshop import Workshop
from latent_cinema.studio.curate.board import Atom, Board, Dictionary

log = logging.getLogger(__name__)

_UNSAVED_HEADER = (
    "# Unsaved work, which `curate` restores. `prepare` and `play` ignore it.\n# Begun from: {}\n"
)
_BEGUN_FROM = re.compile(rb"# Begun from: (\w+)")


def curated_path(piece: Piece) -> Path:
    """Where a save goes. Refuses where the piece would not obey it, or would misread it."""
    settings, written = piece.settings, piece.written
    if piece.curated_file is None:
        raise UserError(
            "A bare film has no place to save dictionaries. "
            f"Run `latent-cinema init {shlex.quote(str(piece.film))}`, then `latent-cinema curate`."
        )
    other_frames = (settings.film, settings.atoms_from) != (written.film, written.atoms_from)
    if other_frames and settings.curated == written.curated:
        raise UserError(
            "Atoms from another source need a file of their own. Add --set curated=NAME.yaml, "
            f"or make the change in {piece.file}."
        )
    return piece.curated_file


@contextmanager
def only_curator(path: Path) -> Iterator[None]:
    """Two windows would write over each other's unsaved work."""
    lock = FileLock(path.with_name(f".{path.stem}.lock"))
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise UserError(f"{path.name} is already open in another `curate` window.") from None
    except OSError as error:
        raise UserError(f"Cannot write in {path.parent}: {error.strerror}.") from None
    try:
        yield
    finally:
        lock.release()


def new_atom(source: Source, number: int) -> Atom:
    return Atom(number, describe(source, number))


class Document:
    def __init__(self, path: Path, workshop: Workshop, drafted: Score | None) -> None:
        """`drafted` is the piece's score, where it has no curated file yet."""
        self.path, self.unsaved_path = path, path.with_suffix(".unsaved.yaml")
        self._source, self._analysis = workshop.source, workshop.analysis
        self._seen = _version(None)
        """The version of the file that the work in hand began from."""
        self.saved = self._from_score(drafted) if drafted else self.reload()

    @property
    def changed_on_disk(self) -> bool:
        content = _content(self.path)
        return content is not None and _version(content) != self._seen

    def is_saved(self, board: Board) -> bool:
        return board.dictionaries == self.saved.dictionaries

    def reload(self) -> Board:
        version = _version(_content(self.path))
        self.saved, self._seen = self._read(self.path), version
        return self.saved

    def save(self, board: Board) -> Path | None:
        """If a person typed in the file, or it changed meanwhile, a copy of it is kept first and returned."""
        if not any(dictionary.atoms for dictionary in board.dictionaries):
            raise UserError("Every dictionary is empty. Add an atom before saving.")
        old, copy = _content(self.path), None
        if old and (self.changed_on_disk or old != curated_text(read_curated(self.path)).encode()):
            copy = self._keep(old)
        self._seen, self.saved = _version(write_curated(self._curated(board), self.path)), board
        return copy

    def keep_unsaved(self, board: Board) -> None:
        if self.is_saved(board):
            with suppress(OSError):
                self.unsaved_path.unlink()
        else:
            write_curated(self._curated(board), self.unsaved_path, _UNSAVED_HEADER.format(self._seen))

    def recover(self) -> Board | None:
        """The work that an earlier window left unsaved."""
        if (content := _content(self.unsaved_path)) is None:
            return None
        try:
            board = self._read(self.unsaved_path)
        except UserError:
            log.warning("The unsaved work cannot be read. It is kept as %s.", self._keep(content))
            return None
        if self.is_saved(board):
            return None
        begun_from = _BEGUN_FROM.search(content)
        self._seen = begun_from[1].decode() if begun_from else _version(None)
        return board

    def _keep(self, content: bytes) -> Path:
        names = (self.path.with_suffix(f".kept-{number}.yaml") for number in count(1))
        path = next(name for name in names if not name.exists())
        with replacing(path) as scratch:
            scratch.write_bytes(content)
        return path

    def _read(self, path: Path) -> Board:
        return self._board(
            [
                self._dictionary(tuple(map(self._atom, one.atoms)), one.name, one.places)
                for one in read_curated(path).dictionaries
            ]
        )

    def _from_score(self, score: Score) -> Board:
        source, numbers = self._source, score.frames.tolist()
        if isinstance(source, FolderSource):
            names = [file.name for file in source.files]
            numbers = [names.index(label) for label in score.meta["labels"]]
        atoms = tuple(new_atom(source, number) for number in numbers)
        return self._board([self._dictionary(atoms[columns]) for columns in score.columns])

    def _board(self, dictionaries: list[Dictionary]) -> Board:
        return Board(
            (*dictionaries, *[self._dictionary(())] * (self._analysis.dictionaries - len(dictionaries)))
        )

    def _dictionary(self, atoms: tuple[Atom, ...], name: str = "", places: int | None = None) -> Dictionary:
        return Dictionary(name, max(len(atoms), self._analysis.atoms if places is None else places), atoms)

    def _atom(self, entry: CuratedAtom) -> Atom:
        """An atom in doubt keeps its old hash, so that it is reported until the artist has looked at it."""
        try:
            number, matches = find_atom(entry, self._source)
        except UserError as error:
            return Atom(None, entry, str(error))
        if not matches:
            return Atom(number, entry, "This is not the picture that was saved. Was the film re-cut?")
        return new_atom(self._source, number).marked(pinned=entry.pinned, name=entry.name)

    def _curated(self, board: Board) -> Curated:
        return Curated(
            dictionaries=tuple(
                CuratedDictionary(
                    name=one.name,
                    places=None if one.places == self._dictionary(one.atoms).places else one.places,
                    atoms=tuple(atom.entry for atom in one.atoms),
                )
                for one in board.dictionaries
            )
        )


def _content(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None


def _version(content: bytes | None) -> str:
    return "nothing" if content is None else hashlib.sha256(content).hexdigest()[:16]
