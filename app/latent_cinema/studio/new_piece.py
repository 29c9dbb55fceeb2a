"""Starts a piece: writes the installation.yaml for a film, and says what the film holds."""

import glob
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from latent_cinema.config.template import as_typed, commented_yaml
from latent_cinema.config.values import timecode
from latent_cinema.errors import UserError
from latent_cinema.media.contents import Contents, Track, contents_of
from latent_cinema.media.frame import WHOLE
from latent_cinema.media.survey import survey

_SUBTITLE_SUFFIXES = {".srt", ".vtt", ".ass", ".ssa"}
_MOST_STEPS_UP = 2
"""A film further off than this is not copied along with the piece, so its full path lasts better."""
_NEXT = """
Next, in this folder:
  latent-cinema prepare              pick the atoms, and draw a proof sheet
  latent-cinema play --windowed      watch it
  latent-cinema curate               form the dictionaries by hand
  latent-cinema render -o piece.mp4  export a video"""


def start_piece(film: Path, file: Path) -> str:
    """Write `file`, which must be new. Returns what to tell the artist."""
    if os.path.lexists(file):
        raise _already_there(file)
    folder = file.absolute().parent
    geometry, contents = survey(film, crop_bars=True), contents_of(film)
    _create(file, commented_yaml(_written_path(film, folder)))

    size = "{}x{}".format(*geometry.size) + ("" if geometry.crop == WHOLE else " inside its black bars")
    lines = [
        f"Wrote {file} for {_printable(film.name)}",
        f"  Picture    {size}, {timecode(contents.duration, 0)} long, {contents.rate:.5g} frames a second",
        f"  Sound      {_listed(contents.sounds) or 'none'}"
        + (". Choose one with sound.track." if len(contents.sounds) > 1 else ""),
    ]
    subtitles = list(_subtitles(film, folder, contents)) or ["none"]
    lines += [f"  {'' if row else 'Subtitles':<11}{line}" for row, line in enumerate(subtitles)]
    return "\n".join([*lines, _NEXT])


def _written_path(path: Path, folder: Path) -> str:
    """Relative where the two are near enough to be moved together."""
    # Both folders are resolved, since `..` out of a linked folder leads to its real parent.
    path, folder = path.parent.resolve() / path.name, folder.resolve()
    for steps, above in enumerate([folder, *folder.parents[:-1]][: _MOST_STEPS_UP + 1]):
        if path.is_relative_to(above):
            text = "../" * steps + path.relative_to(above).as_posix()
            return text if not text.startswith("~") else path.as_posix()  # ~ would be read as a home folder
    return path.as_posix()


def _create(file: Path, text: str) -> None:
    try:
        written = file.open("x", encoding="utf-8")
        try:
            with written:
                written.write(text)
        except OSError:
            file.unlink()
            raise
    except FileExistsError:
        raise _already_there(file) from None
    except OSError as error:
        raise UserError(f"Cannot write {file}: {error.strerror}.") from None


def _already_there(file: Path) -> UserError:
    return UserError(f"{file} is already here, and is left as it is. Start a new piece in another folder.")


def _subtitles(film: Path, folder: Path, contents: Contents) -> Iterator[str]:
    for path in sorted(film.parent.glob(f"{glob.escape(film.stem)}.*")):
        if path.suffix.lower() in _SUBTITLE_SUFFIXES:
            name = as_typed(_written_path(path, folder))
            yield f"{_printable(path.name)} is beside the film. To show it, set subtitles.file to {name}"
    if text := [track for track in contents.subtitles if track.form == "text"]:
        yield f"{_listed(text)}. To show one, set subtitles.track to its number."
    if pictures := [track for track in contents.subtitles if track.form != "text"]:
        yield f"{_listed(pictures)}. To show one, first convert it to SRT with a tool such as Subtitle Edit."


def _listed(tracks: Sequence[Track]) -> str:
    return ", ".join(f"track {t.number} ({', '.join(filter(None, [t.language, t.form]))})" for t in tracks)


def _printable(name: str) -> str:
    """A name from an old drive may hold bytes that are no text."""
    return name.encode(errors="replace").decode()
