"""When a score is made again, and that an approved one is never lost."""

import os
import resource
import shutil
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

from latent_cinema.config.piece import open_piece
from latent_cinema.errors import UserError
from latent_cinema.precompute.prepare import prepare
from latent_cinema.precompute.score import read_score
from support.clips import numbered_film, shot, write_film
from support.commands import eventually, refusal, run

SCORE = Path("installation.score/score.npz")


def cache_files():
    return {path: path.stat().st_mtime_ns for path in SCORE.parent.glob("cache/**/*.*")}


@pytest.mark.parametrize(
    ("line", "redone"),
    [
        ("contrast: 2", set()),
        ("solver: lee-seung", set()),
        ("atom_width: 80", {"atoms"}),
        ("draft: order", {"draft", "atoms"}),
        ("seed: 5", {"pool", "draft", "atoms"}),
        ("in_point: 1", {"pool", "draft", "atoms"}),
    ],
)
def test_a_changed_setting_redoes_only_the_stages_after_it(installation, line, redone):
    prepare(open_piece(installation()))
    before = cache_files()
    assert prepare(open_piece(installation(line))).is_new == (line != "contrast: 2")
    written = [path for path, _ in cache_files().items() - before.items()]
    stages = {(path.parent if path.stem.isdigit() else path).name.split("-")[0] for path in written}
    assert stages <= redone
    assert bool(stages) == bool(redone)


def test_a_copied_piece_plays_without_preparing_and_a_changed_film_does_not(tmp_path, film):
    Path("here").mkdir()
    shutil.copy(film, "here/film.mp4")
    Path("here/installation.yaml").write_text("film: film.mp4\natoms: 3")
    prepare(open_piece(Path("here")))
    shutil.copytree("here", "there", ignore=shutil.ignore_patterns("cache"), copy_function=shutil.copyfile)
    assert not prepare(open_piece(Path("there"))).is_new

    dates = Path("there/film.mp4").stat()
    with Path("there/film.mp4").open("r+b") as file:
        file.seek(dates.st_size // 2)
        file.write(b"edit")
    os.utime("there/film.mp4", ns=(dates.st_atime_ns, dates.st_mtime_ns))
    with pytest.raises(UserError, match="not the film of the score"):
        prepare(open_piece(Path("there")), "never")
    assert prepare(open_piece(Path("there"))).is_new


@pytest.mark.parametrize("folder", [None, SCORE.parent])
def test_a_trial_gets_a_score_of_its_own(installation, folder):
    prepare(open_piece(installation()))
    approved = SCORE.read_bytes()
    assert prepare(open_piece(installation(), ["atoms=2"], folder)).score.sizes == (2, 2, 2, 2)
    assert not prepare(open_piece(installation(), ["atoms=2"], folder)).is_new
    assert SCORE.read_bytes() == approved


def test_a_replaced_score_is_kept_and_an_exhibited_one_is_not_replaced(installation):
    prepare(open_piece(installation()))
    approved = SCORE.read_bytes()
    assert not prepare(open_piece(installation("polarity: ink")), "never").score.ink
    assert prepare(open_piece(installation("polarity: ink"))).score.ink
    assert SCORE.with_name("score.previous.npz").read_bytes() == approved


def test_a_kill_while_writing_leaves_the_old_score_whole(launch, tmp_path):
    film = numbered_film(tmp_path / "large.mp4", 100, (1280, 720))
    Path("installation.yaml").write_text(f"film: {film}\natoms: 12")
    run("prepare")
    for seed in range(1, 10):
        approved = SCORE.read_bytes()
        Path("installation.yaml").write_text(f"film: {film}\natoms: 12\nseed: {seed}")
        process = launch("prepare")
        while process.poll() is None and not any(SCORE.parent.glob(".*partial*")):
            pass
        process.kill()
        process.wait()
        if any(SCORE.parent.glob(".*score.*partial*")):
            break
    else:
        pytest.fail("never caught it writing")
    assert SCORE.read_bytes() == approved
    run("prepare")
    assert read_score(SCORE).meta["analysis"]["seed"] == seed
    assert not list(SCORE.parent.glob("**/.*score.*partial*"))


def test_a_full_disk_is_one_line_and_leaves_the_old_score_whole(installation):
    run("prepare", installation())
    approved = SCORE.read_bytes()

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    assert "Cannot write" in refusal("prepare", installation("polarity: ink"), preexec_fn=small_disk)
    assert SCORE.read_bytes() == approved
    assert not list(SCORE.parent.glob("**/*partial*"))


def test_two_at_once_both_succeed(launch, installation):
    processes = [launch("prepare", installation()) for _ in range(2)]
    eventually(lambda: all(process.poll() is not None for process in processes))
    assert [process.returncode for process in processes] == [0, 0]
    assert len(read_score(SCORE).atoms) == 24


def test_nothing_is_written_beside_a_bare_film(tmp_path, film):
    drive = tmp_path / "drive"
    drive.mkdir()
    shutil.copy(film, drive / "film.mp4")
    drive.chmod(0o555)
    run("prepare", drive / "film.mp4")
    assert [path.name for path in drive.iterdir()] == ["film.mp4"]


def test_damaged_caches_are_made_again(installation):
    first = prepare(open_piece(installation())).score
    for path in cache_files():
        path.write_bytes(path.read_bytes()[:50])
    SCORE.unlink()
    assert np.array_equal(prepare(open_piece(installation())).score.weights, first.weights)


@pytest.mark.parametrize("damage", ["cut", "garbled", "empty", "other arrays"])
def test_a_damaged_score_is_one_line_and_prepare_mends_it(installation, damage):
    prepare(open_piece(installation()))
    whole = SCORE.read_bytes()
    SCORE.write_bytes(
        {"cut": whole[:-999], "garbled": whole[:9000] + b"wrong" + whole[9005:]}.get(damage, b"")
    )
    if damage == "other arrays":
        np.savez(SCORE, meta=np.array("[]"))
    assert "is damaged" in refusal("render", "-o", "still.png")
    assert prepare(open_piece(None), "stale or damaged").is_new


def test_a_missing_file_and_one_that_is_no_film_are_one_line_each():
    assert "Cannot find the film" in refusal("absent.mp4")
    assert "Cannot read" in refusal("absent.yaml")
    for name in ("letter.txt", "noise.mp4"):
        Path(name).write_text("Dear curator,\n" * 999)
        assert "not a film" in refusal("prepare", name)


def test_memory_does_not_grow_with_the_film_beyond_the_weights(tmp_path, monkeypatch):
    # With several workers, the peak depends on whether their own peaks happen to coincide.
    monkeypatch.setattr("latent_cinema.precompute.thumbnails.WORKERS", 1)
    pictures = [shot(n, (32, 18)) for n in range(50)]
    peaks = []
    for frames in (4096, 12288):
        film = write_film(tmp_path / f"{frames}.mp4", (pictures[n // 40 % 50] for n in range(frames)))
        tracemalloc.start()
        prepare(open_piece(film, ["atoms=3"]))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] - peaks[0] < 8192 * 1000, "a tenth of the further thumbnails"
