"""What `prepare` leaves and checks, and the parts of the film that the artist marks."""

import os
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw

from latent_cinema.config.piece import open_piece
from latent_cinema.errors import UserError
from latent_cinema.precompute.prepare import prepare
from latent_cinema.studio.preparing import prepare_and_proof
from latent_cinema.studio.proof import draw_proof_sheet, leave_proof_sheet
from support.clips import numbered_film, read_number, shot
from support.commands import run


def test_prepare_says_where_the_sheet_is(installation):
    said = run("prepare", installation()).stdout
    sheet = Path(said.splitlines()[-1].removeprefix("Proof sheet: "))
    assert sheet.with_name("score.npz").exists()
    assert Image.open(sheet).width > 2000


def test_the_sheet_shows_every_atom_with_its_timecode(piece, monkeypatch):
    score, texts, draw_text = prepare(piece()).score, [], ImageDraw.ImageDraw.text

    def noted(draw, place, text, *others):
        texts.append((text, place))
        draw_text(draw, place, text, *others)

    monkeypatch.setattr(ImageDraw.ImageDraw, "text", noted)
    sheet = np.asarray(draw_proof_sheet(score))[..., 0]
    labels = [(text, place) for text, place in texts if text in score.meta["labels"]]
    assert [text for text, _ in labels] == score.meta["labels"]
    pitch = labels[1][1][0] - labels[0][1][0]
    for atom, (_, (x, y)) in zip(score.atoms, labels, strict=True):
        above = cv2.resize(
            sheet[y - round(pitch * 0.6) : y, x : x + pitch], (40, 24), interpolation=cv2.INTER_AREA
        )
        assert np.corrcoef(above[6:-2, :-2].flat, cv2.resize(atom, (40, 24))[6:-2, :-2].flat)[0, 1] > 0.9


@pytest.mark.parametrize("array", ["envelope", "errors", "pool"])
def test_the_sheet_plots(piece, array):
    score = prepare(piece()).score
    other = replace(
        score, **{array: getattr(score, array)[:3] if array == "pool" else getattr(score, array)[::-1]}
    )
    assert draw_proof_sheet(other) != draw_proof_sheet(score)


def test_the_sheet_is_remade_only_when_missing_or_outdated(piece, tmp_path):
    score, path = prepare(piece()).score, tmp_path / "score.npz"
    path.touch()
    sheet = leave_proof_sheet(score, path, is_new=False)
    for is_new, is_older, remade in [(False, False, False), (True, False, True), (False, True, True)]:
        sheet.write_text("kept")
        if is_older:
            os.utime(sheet, (0, 0))
        leave_proof_sheet(score, path, is_new)
        assert (sheet.read_bytes() != b"kept") == remade


@pytest.mark.parametrize(
    ("size", "changes"),
    [
        ((54, 96), ["dictionaries=8", "atoms=2"]),
        ((320, 40), ["dictionaries=1", "atoms=1"]),
        ((160, 96), ["in_point=1", "out_point=1.01"]),
        ((160, 96), ["atoms_from=pictures"]),
    ],
)
def test_a_sheet_for_any_piece(piece, tmp_path, size, changes):
    Path("pictures").mkdir()
    for number in range(8):
        Image.fromarray(shot(number)).save(f"pictures/{'a long name ' * 9}{number}.png")
    assert "Proof sheet" in prepare_and_proof(piece(*changes, of=numbered_film(tmp_path / "f.mp4", 48, size)))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("sound.track=fra", "sound.track: the film has no track 'fra'"),
        ("subtitles.track=1", "subtitles.track: the film has no track '1'"),
        ("subtitles.file=gone.srt", "subtitles.file: cannot read"),
        ("subtitles.font=gone.ttf", "Cannot read the font"),
    ],
)
def test_mistakes_show_before_the_film_is_decoded(film, tmp_path, change, message):
    with pytest.raises(UserError, match=message):
        prepare_and_proof(open_piece(film, [change], tmp_path / "score"))
    assert not (tmp_path / "score").exists()


def test_in_and_out_points_count_from_the_files_first_frame(piece, tmp_path):
    film = numbered_film(tmp_path / "late.mkv", 125, times=9 + np.arange(125) / 25)
    score = prepare(piece("in_point=1", "out_point=0:04", of=film)).score
    assert score.loop == range(25, 100)
    assert (score.start, score.duration) == pytest.approx((1, 3))
    assert [read_number(atom) for atom in score.atoms] == score.frames.tolist()
    assert set(score.frames) <= set(score.loop)
    with pytest.raises(UserError, match="No frame lies between"):
        prepare(piece("in_point=9", of=film))


def test_ranges_that_give_no_atoms_still_play(piece):
    score = prepare(piece("no_atoms_in=[0-1, 0:02-0:03]", "atoms=4")).score
    assert len(score.times) == 96
    assert {frame // 24 for frame in score.frames} == {1, 3}
    with pytest.raises(UserError, match="leaves no frame"):
        prepare(piece("no_atoms_in=0-9"))
