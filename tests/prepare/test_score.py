"""What `prepare` makes."""

import json
import logging
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy.optimize import nnls

from latent_cinema.config.piece import open_piece
from latent_cinema.files import bundled
from latent_cinema.maths.draft import correlations
from latent_cinema.maths.envelope import evenly
from latent_cinema.media.frame import grey
from latent_cinema.media.reader import FrameReader
from latent_cinema.precompute.prepare import prepare
from support.clips import RATE, SIZE, numbered_film, read_number, shot, write_film
from support.commands import run


def prepared(film, *changes, folder=None):
    return prepare(open_piece(film, changes, folder)).score


def full_frames(film, score, numbers):
    with FrameReader(film, score.timeline) as reader:
        frames = [grey(reader.read(number), score.geometry, score.geometry.size) for number in numbers]
    return np.reshape(frames, (len(frames), -1)) / 255


def least_error(atoms, frames):
    q, r = np.linalg.qr(atoms.T)
    return np.linalg.norm(frames - np.array([nnls(r, target)[0] for target in frames @ q]) @ atoms)


def test_the_file_holds_the_stated_arrays(installation):
    run("prepare", installation())
    with np.load("installation.score/score.npz", allow_pickle=False) as stored:
        assert (stored["atoms"].shape, stored["atoms"].dtype) == ((24, SIZE[1], SIZE[0]), np.uint8)
        assert (stored["weights"].shape, stored["weights"].dtype) == ((96, 24), np.float32)
        assert stored["times"].dtype == np.float64
        assert stored["times"] == pytest.approx(np.arange(96) / RATE)
        assert stored["dictionary"].tolist() == [number // 6 for number in range(24)]
        assert not stored["source"].any()
        assert [read_number(atom) for atom in stored["atoms"]] == stored["frames"].tolist()
        assert len(set(stored["frames"])) == 24
        assert set(stored["frames"]) <= set(stored["pool"])
        assert json.loads(str(stored["meta"]))["format"] == 1


@pytest.mark.parametrize("polarity", ["light", "ink"])
def test_stored_weights_are_within_half_a_percent_of_nnls_at_full_size(tmp_path, polarity):
    film = numbered_film(tmp_path / "large.mp4", 60, (480, 270))
    score = prepared(film, "atoms=5", f"polarity={polarity}")
    frames, atoms = full_frames(film, score, score.loop), score.atoms.reshape(20, -1) / 255
    if polarity == "ink":
        frames, atoms = 1 - frames, 1 - atoms
    for columns in score.columns:
        ours = np.linalg.norm(frames - score.weights[:, columns] @ atoms[columns])
        assert ours <= 1.005 * least_error(atoms[columns], frames)


def test_lee_seung_is_softer_and_close(film):
    best, soft = (prepared(film, "atoms=10", f"solver={solver}") for solver in ("optimal", "lee-seung"))
    assert np.array_equal(best.frames, soft.frames)
    assert np.count_nonzero(soft.weights) > np.count_nonzero(best.weights)
    assert best.error.mean() < soft.error.mean() < 1.05 * best.error.mean()


def test_the_demos_dictionaries_beat_evenly_spaced_frames_and_repeat_no_picture():
    demo = bundled("assets/demo.mp4")
    score = prepared(demo, "atom_width=160")
    assert demo.stat().st_size <= 5_000_000
    assert score.sizes == (30, 30, 30, 30)
    assert np.triu(correlations(score.atoms.reshape(120, -1).astype(float)), 1).max() < 0.95
    (thumbnails,) = Path("home").glob("**/thumbnails.u8")
    frames = np.fromfile(thumbnails, np.uint8).reshape(len(score.times), -1)[:, ::3] / 255
    spaced = evenly(np.arange(len(frames)), 120)
    ours = sum(least_error(frames[score.frames[columns]], frames[::5]) for columns in score.columns)
    assert ours < sum(least_error(frames[spaced[first::4]], frames[::5]) for first in range(4))


def test_a_film_of_still_shots_gives_each_dictionary_each_shot(tmp_path):
    rng = np.random.default_rng(0)
    lengths = [100, 100, 100, *[2] * 20]
    pictures = [
        shot(n) + rng.integers(0, 9, SIZE[::-1], np.uint8)
        for n, length in enumerate(lengths)
        for _ in range(length)
    ]
    score = prepared(write_film(tmp_path / "still.mp4", pictures), "atoms=4")
    assert all(set(score.frames[columns] // 100) >= {0, 1, 2} for columns in score.columns)


@pytest.mark.parametrize("polarity", ["light", "ink"])
def test_fades_give_no_atoms_and_a_sign_in_the_dark_does(tmp_path, polarity):
    sign = np.zeros(SIZE[::-1], np.uint8)
    sign[30:50, 20:60] = 255
    fades = [shot(n) // 12 for n in range(100, 130)]
    pictures = [shot(n // 2) for n in range(80)] + fades + [sign] * 20
    film = write_film(tmp_path / "night.mp4", [255 - p if polarity == "ink" else p for p in pictures])
    frames = prepared(film, "atoms=8", "dictionaries=1", f"polarity={polarity}").frames
    assert not any(80 <= frame < 110 for frame in frames)
    assert frames.max() >= 110


def test_it_is_repeatable_and_order_deals_out_the_first_picks(film, tmp_path):
    first, second = (prepared(film, "atoms=6", folder=tmp_path / name) for name in "ab")
    assert np.array_equal(first.frames, second.frames)
    assert np.array_equal(first.weights, second.weights)
    dealt = prepared(film, "atoms=6", "draft=order")
    assert dealt.frames[dealt.columns[1]].tolist() == sorted(dealt.pool[1:24:4])


@pytest.mark.parametrize(
    ("pictures", "sizes"),
    [
        ([shot(n) for n in range(40)], (5, 5, 5, 5)),
        ([shot(0)] * 300, (1, 1, 1, 1)),
        ([np.zeros(SIZE[::-1], np.uint8)] * 30, (1, 1, 1, 1)),
        ([shot(0), shot(1)], (1, 1)),
    ],
    ids=["short", "still", "black", "two frames"],
)
def test_a_poor_film_gets_smaller_dictionaries_and_one_line(tmp_path, caplog, pictures, sizes):
    with caplog.at_level(logging.WARNING):
        score = prepared(write_film(tmp_path / "poor.mkv", pictures, codec="ffv1"))
    assert score.sizes == sizes
    assert len(set(score.frames)) == sum(sizes)
    (line,) = caplog.messages
    assert "too short or too still" in line


def test_atoms_from_a_second_film_are_cropped_to_fill(film, tmp_path):
    square = np.full((120, 120), 30, np.uint8)
    square[:20] = square[-20:] = 255  # outside the wide film's shape
    pictures = [square.copy() for _ in range(20)]
    for number, picture in enumerate(pictures):
        picture[40:80, 5 * number : 5 * number + 20] = 150
    score = prepared(film, "atoms=2", f"atoms_from={write_film(tmp_path / 'other.mp4', pictures)}")
    assert score.atoms.shape[1:] == SIZE[::-1]
    assert score.source.tolist() == [1] * 8
    assert score.atoms.max() < 200
    for atom, number in zip(score.atoms, score.frames, strict=True):
        assert np.flatnonzero(atom[48] > 90).mean() == pytest.approx((5 * number + 10) * 160 / 120, abs=2)


def test_atoms_from_a_folder_of_pictures(film, tmp_path):
    folder = tmp_path / "pictures"
    folder.mkdir()
    for number in range(8):
        Image.fromarray(shot(number, (100 + 30 * number, 200))).save(
            folder / f"{number}.{['png', 'JPG'][number % 2]}"
        )
    (folder / "._0.png").write_text("left by macOS")
    score = prepared(film, "atoms=2", f"atoms_from={folder}")
    assert score.frames.tolist() == [-1] * 8
    assert sorted(label[0] for label in score.meta["labels"]) == list("01234567")
    assert score.weights.any(axis=1).all()
