from pathlib import Path

import pytest

from latent_cinema.config.piece import open_piece
from latent_cinema.config.settings import Settings
from latent_cinema.config.template import commented_yaml
from latent_cinema.errors import UserError


def read(text, *changes, encoding="utf-8"):
    Path("show").mkdir(exist_ok=True)
    Path("show/installation.yaml").write_text(text, encoding, newline="")
    return open_piece(Path("show/installation.yaml"), changes).settings


def complaint(text, *changes, **how):
    with pytest.raises(UserError) as raised:
        read(text, *changes, **how)
    return str(raised.value)


def test_the_written_file_and_an_empty_one_give_the_defaults():
    assert read(commented_yaml()).model_dump() == read("").model_dump() == Settings().model_dump()


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("1:30", 90),
        ("10:00", 600),
        ("1:02:03.5", 3723.5),
        ("010", 10),
        ("0:01,5", 1.5),
        ("2 min", 120),
        ("'1:30'", 90),
    ],
)
def test_times_mean_what_the_person_meant(typed, seconds):
    assert read(f"in_point: {typed}").in_point == seconds


def test_words_mean_what_the_person_meant(tmp_path):
    settings = read(
        "film: no\ncrop_bars: off\nsound: off\nsubtitles:\n  track: no\noriginal: Color\ncontrast: 1,5"
    )
    assert settings.film == tmp_path / "show" / "no"
    assert (settings.crop_bars, settings.sound.enabled, settings.subtitles.track) == (False, False, "no")
    assert (settings.original, settings.contrast) == ("colour", 1.5)


@pytest.mark.parametrize("typed", ["8:15-10:20", "[8:15 - 10:20]", "\n- 8:15 to 10:20", "[[8:15, 10:20]]"])
def test_ranges(typed):
    assert read(f"no_atoms_in: {typed}").no_atoms_in == ((495, 620),)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(encoding):
    assert read("film: Café noir.mp4\r\natoms: 12\r\n", encoding=encoding) == read(
        "film: Café noir.mp4\natoms: 12"
    )


def test_every_problem_is_named_at_once_with_the_nearest_spelling():
    lines = complaint(
        "atmos: 3\nlayout: wal\nvolume: 1\nin_point: 1:75\nsound:\n  volum: 1\nseed: -1"
    ).splitlines()
    assert "6 problems" in lines[0]
    for expected in (
        "atmos is not a setting. Did you mean atoms?",
        "Did you mean wall?",
        "volume is not a setting. Did you mean sound.volume?",
        "sound.volum is not a setting. Did you mean sound.volume?",
        "in_point should be a time",
        "seed should be greater than or equal to 0",
    ):
        assert any(expected in line for line in lines), expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("atoms: 3\natoms: 4", "line 2: atoms is set twice"),
        ("sound:\n\tvolume: 1", "tab"),
        ('film: "C:\\movies\\x.mp4"', "backslash"),
        ("just words", "key: value"),
        ("contrast: nan", "finite"),
        ("atoms: 129", "128"),
        ("in_point: 9\nout_point: 3", "out_point should come after"),
        ("film: !!python/object/apply:os.getcwd []", "line 1"),
    ],
)
def test_a_bad_file_gets_one_line_with_the_cause(text, cause):
    (line,) = complaint(text).splitlines()
    assert cause in line


def test_an_old_encoding_is_named_as_the_cause():
    assert "UTF-8" in complaint("film: Café.mp4", encoding="cp1252")


def test_no_complaint_quotes_a_password():
    url = "rtsp://user:secret@127.0.0.1/stream"
    for text in (
        f"camera: {url}",
        f"camera:\n  sorce: {url}",
        f"atoms: {url}",
        f"camera:\n  source: [{url}",
        f"{url}: 1",
    ):
        assert "secret" not in complaint(text)


def test_set_changes_one_key_and_keeps_its_text():
    settings = read("sound:\n  track: eng", "sound.volume=0.5", "film=a: #1.mp4", "no_atoms_in=[1-2, 3-4]")
    assert (settings.sound.track, settings.sound.volume, settings.film.name) == ("eng", 0.5, "a: #1.mp4")
    assert settings.no_atoms_in == ((1, 2), (3, 4))
    assert "key=value" in complaint("", "atoms")
