"""The file of dictionaries formed by hand: `curate` writes it, people may edit it, `prepare` only reads it."""

from pathlib import Path
from typing import Any, Self

import yaml
from pydantic import Field, model_validator

from latent_cinema.config.reading import read_mapping, validated
from latent_cinema.config.settings import MAX_ATOMS, MAX_DICTIONARIES
from latent_cinema.config.values import Seconds, Section, timecode
from latent_cinema.files import replacing

_HEADER = """\
# Dictionaries formed by hand. `prepare` obeys this file and never changes it.
# An atom is a timecode, such as `- 1:23.5`, or `- {picture: name.png}` from the folder in atoms_from.
# `hash` recognises the picture after a re-encode: delete it when you change that atom's time.
"""


class CuratedAtom(Section):
    at: Seconds | None = None
    """A time in the film that gives the atoms, from its first frame."""
    picture: str | None = None
    """A file's name in the folder that gives the atoms."""
    hash: str | None = Field(default=None, pattern=r"^[0-9a-f]{48}$")
    pinned: bool = False
    name: str = ""

    @property
    def label(self) -> str:
        return self.picture or timecode(self.at or 0)

    @model_validator(mode="before")
    @classmethod
    def _bare_timecode(cls, typed: Any) -> Any:
        return {"at": typed} if isinstance(typed, str) else typed

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if (self.at is None) == (self.picture is None):
            raise ValueError("should have either `at` or `picture`")
        return self


class CuratedDictionary(Section):
    name: str = ""
    places: int | None = Field(default=None, ge=0, le=MAX_ATOMS)
    """How many atoms `curate` fills it up to, where that is not the `atoms` setting."""
    atoms: tuple[CuratedAtom, ...] = Field(default=(), max_length=MAX_ATOMS)


class Curated(Section):
    format: int = Field(default=1, ge=1, le=1)
    dictionaries: tuple[CuratedDictionary, ...] = Field(default=(), max_length=MAX_DICTIONARIES)


def read_curated(path: Path) -> Curated:
    return validated(Curated, read_mapping(path), str(path), path.parent)


def write_curated(curated: Curated, path: Path, header: str = _HEADER) -> bytes:
    """Replace `path` in one rename. Returns what was written."""
    content = curated_text(curated, header).encode()
    with replacing(path) as scratch:
        scratch.write_bytes(content)
    return content


def curated_text(curated: Curated, header: str = _HEADER) -> str:
    """With one line for each atom."""
    dictionaries = [
        dictionary.model_dump(include={"name", "places"}, exclude_none=True)
        | {"atoms": [_written(atom) for atom in dictionary.atoms]}
        for dictionary in curated.dictionaries
    ]
    return header + yaml.safe_dump(
        {"format": curated.format, "dictionaries": dictionaries},
        default_flow_style=None,
        sort_keys=False,
        allow_unicode=True,
        width=1 << 20,
    )


def _written(atom: CuratedAtom) -> dict[str, Any]:
    fields = atom.model_dump(exclude_defaults=True)
    return fields if atom.at is None else fields | {"at": timecode(atom.at)}
