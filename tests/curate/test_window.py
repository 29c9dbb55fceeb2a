"""`curate` as a process, in a real window, with the real mouse and keys."""

import signal
from pathlib import Path

import numpy as np
import pytest

from latent_cinema.config.curated import read_curated
from latent_cinema.config.piece import open_piece
from latent_cinema.precompute.prepare import prepare
from latent_cinema.studio.curate.editor import Action
from latent_cinema.studio.curate.pointer import Pointer
from latent_cinema.studio.curate.view import layout_of, view
from support.clips import RATE, read_number
from support.commands import eventually, refusal
from support.pictures import within

TYPED = "dictionaries:\n- atoms: [0, 1, 2]\n- atoms: [3]\n"


def middle(rect):
    return rect.x + rect.width // 2, rect.y + rect.height // 2


class Artist:
    """Works the window. `twin` is an editor of the same piece, asked only where things are."""

    def __init__(self, screen, launch, twin):
        self.screen, self._launch, self.twin = screen, launch, twin
        self.layout = layout_of(twin, screen.size)
        self.open()

    def open(self):
        self.process = self._launch("curate", "--size", "960x540", env=self.screen.env)
        eventually(lambda: self.screen.grab().any() or self.process.poll() is not None, "the window")
        assert self.process.poll() is None, self.process.stderr.read()

    def close(self):
        self.screen.press("ctrl+q")
        return self.closed()

    def closed(self):
        output, errors = self.process.communicate(timeout=60)
        assert (self.process.returncode, errors) == (0, "")
        eventually(lambda: not self.screen.grab().any())
        return output

    def rect(self, *action):
        hits = view(self.twin, Pointer(self.twin), self.screen.size).hits
        return next(hit.rect for hit in reversed(hits) if hit.action == Action(*action))

    def tile(self, dictionary, slot):
        return middle(self.layout.dictionaries[dictionary].tiles[slot])

    def click(self, point, button=1):
        self.screen.xdotool("mousemove", *point, "click", button)

    def push(self, *action):
        self.click(middle(self.rect(*action)))

    def sees(self, column):
        return read_number(within(self.screen.grab(), column.picture))

    def on_timeline(self, frame):
        strip = self.layout.timeline
        return strip.x + round((frame + 0.5) / 96 * strip.width), middle(strip)[1]


@pytest.fixture
def artist(screen, launch, open_editor, installation, curated):
    curated.write_text(TYPED)
    return Artist(screen, launch, open_editor(installation()))


def frames_in(path):
    return [[round(atom.at * RATE) for atom in one.atoms] for one in read_curated(path).dictionaries]


def test_forming_dictionaries_with_the_mouse(artist, screen, curated):
    film, dictionaries, pool = artist.layout.film, artist.layout.dictionaries, artist.twin.session.pool
    screen.drag(artist.on_timeline(80), artist.on_timeline(37))
    eventually(lambda: artist.sees(film) == 37, "the scrub")
    artist.push("add", 1)
    eventually(lambda: artist.sees(dictionaries[1]) == 37, "the reconstruction to follow")
    screen.drag(middle(film.picture), middle(dictionaries[2].picture))
    eventually(lambda: artist.sees(dictionaries[2]) == 37)

    screen.press("Prior", "Prior")
    artist.click(middle(film.tiles[0]), 5)  # the wheel
    second_page = pool[len(film.tiles) + 1]
    artist.click(middle(film.tiles[1]))
    eventually(lambda: artist.sees(film) == second_page, "the pool's frame")
    screen.drag(middle(film.tiles[1]), artist.tile(3, 4))
    screen.drag(artist.tile(0, 1), artist.tile(1, 0))
    screen.drag(artist.tile(0, 0), middle(film.tiles[2]))
    screen.drag(artist.tile(0, 0), middle(artist.layout.timeline))  # dropped on nothing
    artist.click(artist.tile(1, 1), 3)
    artist.click(artist.tile(1, 2))
    artist.push("remove")
    artist.push("undo")
    artist.push("resize", (2, -1))
    artist.push("save")
    assert artist.close() == ""

    expected = [[48], [24, 72, 37], [37], [second_page]]
    assert frames_in(curated) == expected
    saved = read_curated(curated).dictionaries
    assert [atom.pinned for atom in saved[1].atoms] == [False, True, False]
    assert saved[2].places == 5
    made = prepare(open_piece(None))
    assert not made.is_new
    assert made.score.frames.tolist() == [number for numbers in expected for number in numbers]
    assert not list(Path().glob("*.unsaved.*"))


def test_playing_naming_and_drafting_with_the_keys(artist, screen, curated):
    screen.press("space")
    eventually(lambda: artist.sees(artist.layout.film) > 5, "play")
    screen.press("space", "Home", "period", "period", "comma", "3", "p", "Return")
    screen.xdotool("type", "Dad? 1: no #x")
    screen.press("BackSpace", "Return")
    artist.push("name_dictionary", 0)
    screen.xdotool("type", "null")
    screen.press("Return")
    artist.click(artist.tile(1, 0))
    screen.press("F2", "x", "Escape", "Delete", "ctrl+z", "ctrl+shift+z", "d", "shift+d", "ctrl+s")
    artist.close()
    saved = read_curated(curated).dictionaries
    assert [(one.name, len(one.atoms)) for one in saved] == [("null", 6), ("", 6), ("", 6), ("", 6)]
    assert [(a.at, a.name) for one in saved for a in one.atoms if a.pinned or a.name] == [
        (0.042, "Dad? 1: no #")
    ]
    assert all(72 not in frames for frames in frames_in(curated))


def test_hover_help_and_the_large_view_show(artist, screen):
    button = artist.rect("redraft")
    resting = within(screen.grab(), button).mean()
    screen.xdotool("mousemove", *middle(button))
    eventually(lambda: within(screen.grab(), button).mean() > resting + 10, "the button to light")
    screen.press("question")
    eventually(lambda: within(screen.grab(), button).mean() < resting / 2, "the overlay")
    screen.press("Escape", "l", "period")
    artist.twin.large = True
    eventually(lambda: artist.sees(layout_of(artist.twin, screen.size).film) == 1, "the large view")
    assert artist.close() == ""


@pytest.mark.parametrize("ending", ["key", signal.SIGTERM, signal.SIGKILL])
def test_unsaved_work_comes_back_and_leaves_the_piece_alone(ending, artist, screen, curated):
    approved = prepare(open_piece(None)).path.read_bytes()
    screen.press("period", "4")
    if ending == "key":
        assert "not saved" in artist.close()
    else:
        eventually(curated.with_suffix(".unsaved.yaml").exists)
        artist.process.send_signal(ending)
        artist.process.wait(60)
        eventually(lambda: not screen.grab().any())
    assert curated.read_text() == TYPED
    assert prepare(open_piece(None)).path.read_bytes() == approved
    artist.open()
    screen.press("ctrl+s")
    artist.close()
    assert frames_in(curated) == [[0, 24, 48], [72], [], [1]]


def test_a_save_over_an_edit_asks_first(artist, screen, curated):
    curated.write_text(theirs := "dictionaries:\n- atoms: [1]\n")
    artist.twin.do(Action("save"))
    screen.press("period", "1", "ctrl+s")
    eventually(lambda: within(screen.grab(), artist.rect("save_mine"))[2, 2, 0] == 255, "the question")
    assert curated.read_text() == theirs
    artist.push("save_mine")
    artist.close()
    assert frames_in(curated)[0] == [0, 24, 48, 1]
    assert Path("installation.dictionaries.kept-1.yaml").read_text() == theirs


def test_a_folders_picture_is_shown_and_dragged(screen, launch, open_editor, installation, folder, curated):
    curated.write_text("dictionaries: []\n")
    artist = Artist(screen, launch, open_editor(installation("atoms_from: stills")))
    film = artist.layout.film
    artist.click(middle(film.tiles[4]))
    screen.drag(middle(film.picture), artist.tile(1, 0))

    def shown(column):
        return within(screen.grab(), column.picture)[..., 0].ravel()

    eventually(lambda: shown(artist.layout.dictionaries[1]).std() > 20, "the reconstruction")
    assert np.corrcoef(shown(film), shown(artist.layout.dictionaries[1]))[0, 1] > 0.98
    screen.press("ctrl+s")
    artist.close()
    assert [atom.picture for atom in read_curated(curated).dictionaries[1].atoms] == ["04 é.png"]


def test_a_second_window_on_the_piece_is_refused(artist, screen):
    assert "already open" in refusal("curate", env=screen.env)


def test_what_cannot_be_curated_is_refused_at_once(film, installation, folder):
    assert f"latent-cinema init {film}" in refusal("curate", film)
    assert "no display" in refusal("curate", installation())
    assert "--set curated=" in refusal("curate", "--set", "atoms_from=stills")
    assert not Path("installation.score").exists()
