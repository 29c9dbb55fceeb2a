from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from PIL import Image

from latent_cinema.config.piece import open_piece
from latent_cinema.studio.curate.editor import Editor
from latent_cinema.studio.curate.session import Session
from support.clips import shot


@pytest.fixture
def open_editor():
    """Opens a piece as `curate` does, with no window."""
    with ExitStack() as sessions:
        yield lambda path: Editor(sessions.enter_context(closing(Session(open_piece(path)))))


@pytest.fixture
def curated(tmp_path):
    """Where the dictionaries of `installation` are saved."""
    return tmp_path / "installation.dictionaries.yaml"


@pytest.fixture
def folder():
    """Thirty pictures, of another shape than the film."""
    Path("stills").mkdir()
    for number in range(30):
        Image.fromarray(shot(500 + number, (90, 120))).save(f"stills/{number:02} é.png")
    return Path("stills")
