"""Matches the atoms of a curated file to the pictures of their source, and back."""

import logging
from pathlib import Path

import numpy as np

from latent_cinema.config.curated import Curated, CuratedAtom
from latent_cinema.config.values import timecode
from latent_cinema.errors import UserError
from latent_cinema.maths.pictures import hash_distance, picture_hash
from latent_cinema.precompute.sources import FilmSource, FolderSource, Source

log = logging.getLogger(__name__)

_SAME_PICTURE = (4.0, 10.0)
"""The least and most grey levels allowed between two hashes of one picture. A rough re-encode moves a dark
picture's by up to 4, and a bright one's by up to 7."""
_SHARE_OF_CONTRAST = 0.15
"""Between those, the allowance follows the picture's own range, or all dark pictures would pass for each other."""
_SLIP_FRAMES = 2
"""A re-encode may move a frame by this many, which at a cut is another picture."""


def describe(source: Source, number: int) -> CuratedAtom:
    """How a curated file names this picture."""
    code = picture_hash(source.thumbnails[[number]][0])
    if isinstance(source, FolderSource):
        return CuratedAtom(picture=source.files[number].name, hash=code)
    assert isinstance(source, FilmSource)
    return CuratedAtom(at=round(float(source.timeline.times[number]), 3), hash=code)


def find_atoms(curated: Curated, source: Source, path: Path) -> list[list[int]]:
    """Numbers in `source` for each dictionary. Pictures that no longer match their hashes are reported."""
    numbers, changed = [], []
    for index, dictionary in enumerate(curated.dictionaries, 1):
        try:
            found = [find_atom(atom, source) for atom in dictionary.atoms]
        except UserError as error:
            raise UserError(f"{path}, dictionary {index}: {error}") from None
        numbers.append([number for number, _ in found])
        pairs = zip(dictionary.atoms, found, strict=True)
        changed += [atom.label for atom, (_, matches) in pairs if not matches]
    if changed:
        listed = ", ".join(changed[:8]) + (f" and {len(changed) - 8} more" if len(changed) > 8 else "")
        log.warning(
            "%s: the picture does not match its hash at %s. Was the film re-cut? Check them in `curate`.",
            path.name,
            listed,
        )
    return numbers


def find_atom(atom: CuratedAtom, source: Source) -> tuple[int, bool]:
    """The atom's number, and whether the picture there is the one that was saved."""
    if isinstance(source, FolderSource):
        near = [number for number, file in enumerate(source.files) if file.name == atom.picture]
        if not near:
            raise UserError(f"{source.path} has no picture {atom.picture or 'at a timecode'}.")
    else:
        assert isinstance(source, FilmSource)
        if atom.at is None:
            raise UserError(f"{atom.picture} is a picture, but atoms_from names no folder.")
        timeline = source.timeline
        if atom.at > timeline.duration:
            raise UserError(f"{timecode(atom.at)} is past the end, {timecode(timeline.duration)}.")
        number = timeline.frame_at(atom.at)
        slips = sorted(range(-_SLIP_FRAMES, _SLIP_FRAMES + 1), key=abs)
        near = [number + slip for slip in slips if 0 <= number + slip < len(timeline)]
    if atom.hash is None:
        return near[0], True
    distances = [hash_distance(atom.hash, picture_hash(picture)) for picture in source.thumbnails[near]]
    allowed = float(np.clip(_SHARE_OF_CONTRAST * np.ptp(list(bytes.fromhex(atom.hash))), *_SAME_PICTURE))
    # A neighbour must be clearly nearer to win over the frame at the timecode itself.
    distance, number = min(
        zip(distances, near, strict=True), key=lambda pair: pair[0] + allowed / 5 * (pair[1] != near[0])
    )
    return (number, True) if distance <= allowed else (near[0], False)
