"""Turns what the user named on the command line into settings, and the places of the piece's files."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import platformdirs

from latent_cinema.config.reading import parse_yaml, read_mapping, validated
from latent_cinema.config.settings import Settings
from latent_cinema.errors import UserError
from latent_cinema.files import bundled, typed_path

DEFAULT_FILE = Path("installation.yaml")


def data_folder() -> Path:
    return platformdirs.user_data_path("latent-cinema", appauthor=False)


@dataclass(frozen=True)
class Piece:
    """One artwork: an installation.yaml, or a bare film with the default settings."""

    settings: Settings
    written: Settings
    """The settings before any `--set`."""
    file: Path | None
    score_folder: Path | None = None
    """Given by `--score`."""

    @property
    def film(self) -> Path:
        return self.settings.film or bundled("assets/demo.mp4")

    @property
    def curated_file(self) -> Path | None:
        """Where dictionaries made by hand are, or would be, saved. A bare film has no such place."""
        return self.settings.curated or (self.file and self.file.with_suffix(".dictionaries.yaml"))

    @property
    def calibration_file(self) -> Path:
        return self.file.with_suffix(".calibration.yaml") if self.file else data_folder() / "calibration.yaml"

    @property
    def inputs(self) -> tuple[Path | None, ...]:
        """The files that no output may replace."""
        settings = self.settings
        return self.film, self.file, self.curated_file, settings.atoms_from, settings.subtitles.file


def locate(named: Path | None) -> Path:
    """The YAML file or film that `PIECE` stands for. It need not exist yet."""
    if named is None:
        named = DEFAULT_FILE if DEFAULT_FILE.exists() else bundled("assets/demo.mp4")
    elif named.is_dir():
        named = named / DEFAULT_FILE
    return typed_path(named)


def is_settings_file(path: Path) -> bool:
    return path.suffix.lower() in {".yaml", ".yml"}


def open_piece(named: Path | None, changes: Sequence[str] = (), score_folder: Path | None = None) -> Piece:
    """Read `PIECE`, then apply each `key.path=value` of `changes`."""
    path = locate(named)
    if is_settings_file(path):
        return piece_from(read_mapping(path), path, changes, score_folder)
    return piece_from({"film": str(path)}, None, changes, score_folder)


def piece_from(
    typed: dict[str, Any], file: Path | None, changes: Sequence[str] = (), score_folder: Path | None = None
) -> Piece:
    """The piece that `typed`, the contents of `file`, describes."""
    folder = file.parent if file else Path.cwd()
    settings = written = validated(Settings, typed, str(file), folder)
    if changes:
        typed = copy.deepcopy(typed)
        for change in changes:
            _apply(change, typed)
        settings = validated(Settings, typed, "The command line", folder)
    return Piece(settings, written, file, score_folder and typed_path(score_folder))


def _apply(change: str, typed: dict[str, Any]) -> None:
    key, equals, text = change.partition("=")
    if not equals or "://" in key:
        raise UserError("--set takes key=value, such as --set sound.volume=0.5.")
    *groups, name = key.strip().split(".")
    for group in groups:
        if not isinstance(inner := typed.get(group), dict):
            typed[group] = {"enabled": inner} if isinstance(inner, str) else {}
        typed = typed[group]
    # Only a list is read as YAML, so that a file name keeps its colons and its # signs.
    is_list = text.startswith(("[", "{")) and text.endswith(("]", "}"))
    typed[name] = parse_yaml(text, f"--set {key}") if is_list else None if text in {"", "null"} else text
