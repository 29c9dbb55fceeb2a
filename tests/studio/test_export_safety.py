"""An export that cannot or should not be finished harms nothing."""

import os
import pty
import resource
import shutil
import signal
from contextlib import suppress
from pathlib import Path

import pytest
from PIL import Image

from latent_cinema.config.piece import open_piece
from latent_cinema.errors import UserError
from latent_cinema.precompute.prepare import prepare
from latent_cinema.studio.export import Order, export
from support.clips import shot
from support.commands import eventually, refusal

OUT, SMALL = Path("out.mp4"), (160, 96)


@pytest.fixture
def render(piece, film, film_score):
    prepare(piece())
    return "render", film, "--score", film_score, "--set", "atoms=6"


def scratches():
    return list(Path().glob(".*partial*"))


@pytest.mark.parametrize(
    ("order", "changes", "message"),
    [
        (Order(Path("out.avi")), [], r"should end in \.png"),
        (Order(Path("out")), [], r"should end in \.png"),
        (Order(Path("nowhere/out.mp4")), [], "there is no folder nowhere"),
        (Order(Path("folder.mp4")), [], "is a folder"),
        (Order(Path("x" * 300 + ".mp4")), [], "Cannot write"),
        (Order(OUT, at=60), [], "--at should be from 0:00:00.000 to 0:00:04"),
        (Order(OUT, at=0.5), ["in_point=1"], "before in_point"),
        (Order(OUT, at=3), ["out_point=2"], "before out_point"),
        (Order(OUT, duration=0), [], "more than 0"),
        (Order(Path("out.png"), duration=1), [], "--duration is for a video"),
        (Order(Path("out.png"), three_files=True), ["layout=wall"], "--three-files is for a video"),
        (Order(OUT, three_files=True), ["layout=study"], "writes the wall"),
        (Order(OUT, size=(16000, 9000)), [], "too large"),
        (Order(OUT, dictionary=5), [], "from 1 to 4"),
        (Order(OUT, dictionary=0), [], "from 1 to 4"),
        (Order(OUT), ["sound.track=2"], "no track '2'"),
        (Order(OUT), ["subtitles.file=gone.srt"], "cannot read"),
    ],
)
def test_refused_before_anything_is_prepared(film, tmp_path, order, changes, message):
    Path("folder.mp4").mkdir()
    with pytest.raises(UserError, match=message):
        export(open_piece(film, changes, tmp_path / "score"), order)
    assert {path.name for path in tmp_path.iterdir()} <= {"folder.mp4", "home"}


def test_a_time_just_past_the_end(piece):
    with pytest.raises(UserError, match=r"to 0:00:04\.000"):
        export(piece(), Order(OUT, at=4))


@pytest.mark.parametrize("link", [None, Path.symlink_to, Path.hardlink_to])
@pytest.mark.parametrize(("name", "three_files"), [("out.mp4", False), ("out-right.mp4", True)])
def test_the_film_is_never_overwritten(film, link, name, three_files):
    own = Path(shutil.copy(film, "own.mp4" if link else name))
    if link:
        link(Path(name), own)
    with pytest.raises(UserError, match=f"{name} is an input"):
        export(open_piece(own, ["layout=wall"]), Order(OUT, three_files=three_files))
    assert Path(name).read_bytes() == film.read_bytes()


def test_nor_is_any_other_input(piece, film, film_score):
    OUT.symlink_to(prepare(piece()).path)
    with pytest.raises(UserError, match="is an input"):
        export(piece(), Order(OUT))

    Path("installation.yaml").write_text(f"film: {shutil.copy(film, 'own.mp4')}")
    with pytest.raises(UserError, match="is an input"):
        export(open_piece(None, [f"film={film}"]), Order(Path("own.mp4")))

    Path("pictures").mkdir()
    Image.fromarray(shot(1)).save("pictures/a.png")
    with pytest.raises(UserError, match="is an input"):
        export(piece("atoms_from=pictures"), Order(Path("pictures/a.png")))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda stop: stop.name)
def test_an_interrupted_export_keeps_the_older_file(piece, render, launch, stop):
    OUT.write_text("older")
    process = launch(*render, "-o", OUT, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    eventually(lambda: any(path.stat().st_size for path in scratches()), "the first frames")
    process.send_signal(stop)
    assert "Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode in (128 + stop, -stop)
    assert OUT.read_text() == "older"
    assert bool(scratches()) == (stop == signal.SIGKILL)

    export(piece(), Order(OUT, duration=0.1, size=SMALL))
    assert not scratches() and b"moov" in OUT.read_bytes()


def test_a_running_export_keeps_its_scratch_file(piece):
    (other := Path(f".out.{os.getppid()}.partial.mp4")).touch()
    export(piece(), Order(OUT, duration=0.1, size=SMALL))
    assert other.exists()


@pytest.mark.parametrize("arguments", [["-o", "out-left.mp4"], ["-o", "out.mov", "--three-files"]])
def test_a_full_disk_keeps_the_older_files(render, arguments):
    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    older = [Path("out-left.mp4"), Path("out-left.mov")]
    for path in older:
        path.write_text("older")
    env = {"MESA_SHADER_CACHE_DISABLE": "true", "PYTHONDONTWRITEBYTECODE": "1"}
    assert "Cannot write out-" in refusal(
        *render, *arguments, "--size", "320x180", env=env, preexec_fn=fill_the_disk
    )
    assert [path.read_text() for path in Path().glob("out*")] == ["older"] * 2
    assert not scratches()


def test_a_terminal_shows_progress(render, launch):
    terminal, its_end = pty.openpty()
    process = launch(*render, "-o", OUT, "--size", "160x96", stderr=its_end, env={"TERM": "xterm"})
    os.close(its_end)
    shown = b""
    with suppress(OSError), os.fdopen(terminal, "rb", buffering=0) as screen:
        while more := screen.read(4096):
            shown += more
    assert process.wait() == 0
    assert b"Exporting" in shown and b"100%" in shown
