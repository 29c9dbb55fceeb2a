"""`init FILM`."""

import os
import shutil
from pathlib import Path

import pytest

from latent_cinema.config.piece import DEFAULT_FILE, open_piece
from latent_cinema.config.settings import Settings
from latent_cinema.errors import UserError
from latent_cinema.studio.new_piece import start_piece
from support.clips import numbered_film, tone
from support.commands import refusal, run


def written_film():
    return next(line for line in DEFAULT_FILE.read_text().splitlines() if line.startswith("film:"))


def test_it_says_what_it_found_and_what_to_type():
    numbered_film(Path("night [1].mkv"), 72, sounds=[tone(3), tone(3).repeat(6, axis=0)])
    Path("night [1].en.SRT").touch()
    said = run("init", "night [1].mkv").stdout
    for fact in ("160x96", "0:00:03", "24 frames", "track 2 (5.1)", "sound.track", "night [1].en.SRT"):
        assert fact in said
    assert "latent-cinema prepare" in said
    assert open_piece(None).settings.model_copy(update={"film": None}) == Settings()
    assert DEFAULT_FILE.read_text().count("# ") > len(Settings.model_fields)


@pytest.mark.parametrize(
    "name",
    [
        *("null", "~", "~old.mp4", "1:30", "no", "#1.mp4", "a: b #c.mp4", " 'Été' \"à\".mp4 ", "[a], {b}"),
        *("back\\slash.mp4", "two\nlines.mp4", "- *&!%@`.mp4", os.fsdecode(b"caf\xe9.mp4")),
    ],
)
def test_awkward_names_are_kept_as_text(film, name):
    shutil.copy(film, name)
    start_piece(Path(name), DEFAULT_FILE).encode()
    assert open_piece(None).film.samefile(name)


@pytest.mark.parametrize(
    ("place", "written"),
    [("a/b/c", "f.mp4"), ("a/b/c/films", "films/f.mp4"), ("a/b/films", "../films/f.mp4"), ("far", None)],
)
def test_the_path_is_relative_where_the_film_is_near(film, tmp_path, monkeypatch, place, written):
    for folder in (place, "a/b/c"):
        Path(folder).mkdir(parents=True, exist_ok=True)
    own = shutil.copy(film, tmp_path / place / "f.mp4")
    monkeypatch.chdir("a/b/c")
    start_piece(own, DEFAULT_FILE)
    assert written_film() == f"film: {written or own}"


def test_it_never_overwrites(film):
    DEFAULT_FILE.write_text("mine")
    assert "already here" in refusal("init", film)
    assert DEFAULT_FILE.read_text() == "mine"
    DEFAULT_FILE.unlink()
    DEFAULT_FILE.symlink_to("elsewhere.yaml")
    with pytest.raises(UserError, match="already here"):
        start_piece(film, DEFAULT_FILE)


def test_what_is_no_film_gets_no_file():
    Path("letter.mp4").write_text("Dear curator")
    with pytest.raises(UserError, match="not a film"):
        start_piece(Path("letter.mp4"), DEFAULT_FILE)
    assert not DEFAULT_FILE.exists()
