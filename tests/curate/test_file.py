"""The curated file, and `prepare` obeying it."""

from pathlib import Path

import cv2
import numpy as np
import pytest

from latent_cinema.config.curated import Curated, CuratedAtom, CuratedDictionary, read_curated, write_curated
from latent_cinema.config.piece import open_piece
from latent_cinema.errors import UserError
from latent_cinema.precompute.by_hand import describe
from latent_cinema.precompute.prepare import open_workshop, prepare
from latent_cinema.precompute.recipe import recipe_of
from support.clips import RATE, numbered_frame, read_number, shot, write_film
from support.commands import run

CHOSEN = [[0, 5, 6, 29], [12, 47]]
"""Both ends of the film, and both sides of a cut."""
GRADES = {"plain": (1, 0), "dark": (0.12, 0), "flat": (0.12, 115)}
"""Gain and lift."""


def shots(grade):
    gain, lift = GRADES[grade]
    return [(gain * np.roll(shot(n // 6), 4 * (n % 6), axis=1) + lift).astype(np.uint8) for n in range(48)]


def piece_for(film):
    Path("installation.yaml").write_text(f"film: {film}\n")
    return open_piece(None)


def choose(film):
    piece = piece_for(film)
    with open_workshop(piece, recipe_of(piece)) as workshop:
        chosen = [{"atoms": [describe(workshop.source, number) for number in numbers]} for numbers in CHOSEN]
    write_curated(Curated(dictionaries=chosen), piece.curated_file)


def frames_of(piece):
    score = prepare(piece).score
    return [score.frames[columns].tolist() for columns in score.columns]


@pytest.mark.parametrize("grade", GRADES)
def test_the_file_survives_a_re_encode(grade, caplog):
    pictures = shots(grade)
    choose(write_film("master.mp4", pictures))
    for name, size, how in [
        ("small.mp4", (120, 72), {"options": {"crf": "28"}}),
        ("large.webm", (320, 192), {"codec": "libvpx", "options": {"b": "300k"}}),
        ("old.avi", (160, 96), {"codec": "mpeg4"}),
    ]:
        film = write_film(name, [cv2.resize(picture, size) for picture in pictures], **how)
        assert frames_of(piece_for(film)) == CHOSEN
        assert "hash" not in caplog.text, name


def test_a_slip_of_a_frame_at_a_cut_finds_the_same_picture(caplog):
    pictures = shots("plain")
    choose(write_film("master.mp4", pictures))
    assert frames_of(piece_for(write_film("late.mp4", [pictures[0], *pictures]))) == [[0, 6, 7, 30], [13, 48]]
    assert "hash" not in caplog.text


@pytest.mark.parametrize("grade", GRADES)
def test_a_re_cut_is_reported_at_the_atoms_that_it_changed(grade, caplog):
    pictures = shots(grade)
    choose(write_film("master.mp4", pictures))
    recut = write_film("recut.mp4", pictures[:24] + pictures[36:] + pictures[24:36])
    assert frames_of(piece_for(recut)) == CHOSEN
    assert "does not match its hash at 0:00:01.208, 0:00:01.958." in caplog.text


def test_prepare_obeys_a_typed_file_and_never_writes_it(installation, curated):
    typed = (
        "# mine\ndictionaries:\n- atoms: [0:01, 2.5, {at: 3}]\n- name: nothing yet\n- atoms:\n  - 0:00.5\n"
    )
    curated.write_text(typed)
    stamp = curated.stat().st_mtime_ns
    run("prepare", installation())
    run("prepare", "--set", "atoms=3")
    with np.load("installation.score/score.npz") as score:
        assert [read_number(atom) for atom in score["atoms"]] == [RATE, 60, 72, 12]
        assert score["dictionary"].tolist() == [0, 0, 0, 1]
    assert (curated.read_text(), curated.stat().st_mtime_ns) == (typed, stamp)


def test_only_a_change_of_atoms_makes_the_score_stale(installation, curated):
    piece = open_piece(installation())
    for text, is_new in [
        ("atoms: [1]", True),
        ("{name: night, places: 9, atoms: [{at: 0:01, pinned: yes, name: door}]}", False),
        ("atoms: [2]", True),
    ]:
        curated.write_text(f"dictionaries:\n- {text}\n")
        assert prepare(piece).is_new == is_new


def test_every_frame_of_an_odd_rate_is_named_by_its_timecode():
    film = write_film("ntsc.mp4", map(numbered_frame, range(48)), rate="30000/1001")
    choose(film)
    assert frames_of(piece_for(film)) == CHOSEN


@pytest.mark.parametrize(
    "name", ["null", "no", "1:30", "007", "a: b # c", "'夜' é 🎬", "- [x]", "two\nlines"]
)
def test_names_stay_text(name, curated):
    atom = CuratedAtom(at=3723.042, hash="0" * 48, name=name, pinned=True)
    written = Curated(
        dictionaries=(CuratedDictionary(name=name, places=0, atoms=(atom,)), CuratedDictionary())
    )
    write_curated(written, curated)
    assert read_curated(curated) == written


@pytest.mark.parametrize(
    ("atoms", "message"),
    [
        ("[9:00]", "dictionary 1: 0:09:00.000 is past the end"),
        ("[soon]", "should be a time"),
        ("[{picture: a.png}]", "names no folder"),
        ("[{name: door}]", "either `at` or `picture`"),
        ("[{at: 1, pined: true}]", "Did you mean"),
        ("[]", "has no atoms"),
    ],
)
def test_a_mistake_gets_one_line(atoms, message, installation, curated):
    curated.write_text(f"dictionaries:\n- atoms: {atoms}\n")
    with pytest.raises(UserError, match=message) as refused:
        prepare(open_piece(installation()))
    assert "\n" not in str(refused.value)
    assert curated.name in str(refused.value)
