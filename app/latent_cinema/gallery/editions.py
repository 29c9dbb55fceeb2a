"""Follows the settings file during a show, and falls back to the last settings that gave a picture."""

import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from latent_cinema.config.piece import Piece, is_settings_file, piece_from
from latent_cinema.config.reading import read_mapping
from latent_cinema.errors import UserError
from latent_cinema.files import replacing, typed_path
from latent_cinema.gallery.journal import without_secrets
from latent_cinema.gallery.records import Records

log = logging.getLogger(__name__)

Typed = dict[str, Any]
"""The YAML file's contents. They may hold a camera's password."""


class AbsentError(UserError):
    """A file is not there, perhaps only because its drive comes late."""


class Choice(NamedTuple):
    typed: Typed | None
    """What to play. None while nothing can be."""
    problem: str | None = None
    """Why that is not what the file says now."""


class Editions:
    """`look` alone touches the disk, so that it can have a thread of its own."""

    def __init__(self, records: Records, changes: Sequence[str], score_folder: Path | None) -> None:
        self.file = records.piece if is_settings_file(records.piece) else None
        self.changes = list(changes)
        self.score_folder = score_folder and typed_path(score_folder)
        self.choice = Choice(None)
        self.needs_mending = False
        """Nothing can be played, and no late drive would change that."""
        self._records = records
        self._good = self._saved = self._read_last_good()
        self._refused: tuple[Typed, str] | None = None
        self._score_home = self.score_folder or records.piece.with_suffix(".score")
        self._stamp, self._score_stamp = _stamp_of(records.piece), _stamp_of(self._score_home)
        self._read: tuple[Typed, Piece] | None = None

    def look(self) -> None:
        """Call it about once a second. An edit counts once the file has been still between two calls."""
        self._save_last_good()
        before = self._stamp, self._score_stamp
        self._stamp, self._score_stamp = _stamp_of(self._records.piece), _stamp_of(self._score_home)
        if before != (self._stamp, self._score_stamp):  # `prepare` may have mended what a player refused
            self._refused = None
        if before[0] != self._stamp:
            self._read = None
            return
        try:
            self.choice, self.needs_mending = Choice(self._written()), False
        except UserError as error:
            choice = Choice(self._fallback(), without_secrets(str(error)))
            if choice.typed is not None and choice != self.choice:
                log.warning("%s Going on with the last good settings.", error)
            self.choice = choice
            self.needs_mending = choice.typed is None and not isinstance(error, AbsentError)

    def proved(self, typed: Typed) -> None:
        """A player has drawn with these settings."""
        self._good = typed

    def refused(self, typed: Typed, reason: str) -> None:
        """A player would not start with these. If they are the last good ones, the file gets another try."""
        self._refused = None if self._good in (None, typed) else (typed, reason)

    def _written(self) -> Typed:
        if self.file and not self._stamp:
            raise AbsentError(f"Cannot find {self.file}.")
        if self._read is None:
            typed = read_mapping(self.file) if self.file else {"film": str(self._records.piece)}
            self._read = typed, self._piece(typed)
        typed, piece = self._read
        if not typed and self._good:  # it would play the demo
            raise UserError(f"{self.file} is empty.")
        self._require_files(piece)
        if (refused := self._refused) and refused[0] == typed:
            raise UserError(refused[1])
        return typed

    def _fallback(self) -> Typed | None:
        with suppress(UserError):
            if (good := self._good) is not None:
                self._require_files(self._piece(good))
                # The score lies beside the YAML. With both away, a player would draft a new one in their place.
                if self._stamp or self._score_stamp:
                    return good
        return None

    def _piece(self, typed: Typed) -> Piece:
        return piece_from(typed, self.file, self.changes, self.score_folder)

    def _require_files(self, piece: Piece) -> None:
        for path in (piece.film, piece.settings.atoms_from, piece.score_folder and piece.score_folder.parent):
            if path and not _stamp_of(path):
                raise AbsentError(f"Cannot find {path}.")

    def _read_last_good(self) -> Typed | None:
        with suppress(OSError, ValueError):
            if isinstance(typed := json.loads(self._records.last_good.read_bytes()), dict):
                return typed
        return None

    def _save_last_good(self) -> None:
        """A full disk is tried again at the next look."""
        if (good := self._good) != self._saved:
            with suppress(UserError):
                with replacing(self._records.last_good) as scratch:
                    scratch.chmod(0o600)
                    scratch.write_text(json.dumps(good, default=str))
                self._saved = good


def _stamp_of(path: Path) -> tuple[int, ...] | None:
    """Differs after any change. None where the file is not there, or its drive is failing."""
    with suppress(OSError, ValueError):
        stat = path.stat()
        return stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size
    return None
