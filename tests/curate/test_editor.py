"""Editing, drafting and saving a real piece, with no window."""

from pathlib import Path

import numpy as np
import pytest

from latent_cinema.config.curated import read_curated
from latent_cinema.config.piece import open_piece
from latent_cinema.precompute.prepare import prepare
from latent_cinema.studio.curate.board import Place
from latent_cinema.studio.curate.editor import Action
from support.clips import shot, write_film
from support.commands import eventually


def do(editor, command, value=None):
    """Returns once all that the command starts has ended."""
    editor.do(Action(command, value))
    eventually(lambda: not editor.session.attend() and not editor.session.chores.busy())


def numbers(editor):
    return [list(dictionary.numbers) for dictionary in editor.board.dictionaries]


def current_score():
    return prepare(open_piece(None), "never").score


@pytest.mark.parametrize("polarity", ["light", "ink"])
def test_the_window_agrees_with_the_score_that_a_save_makes(polarity, open_editor, installation):
    editor = open_editor(installation(f"polarity: {polarity}", "in_point: 0.5"))
    assert np.ravel(numbers(editor)).tolist() == current_score().frames.tolist()
    do(editor, "insert", (Place(0, 0), Place(1, 2)))
    do(editor, "save")
    score, fitting = current_score(), editor.session.fitting
    assert score.sizes == (5, 7, 6, 6)
    for dictionary, columns in zip(editor.board.dictionaries, score.columns, strict=True):
        assert list(dictionary.numbers) == score.frames[columns].tolist()
        assert np.allclose(fitting.weights(dictionary, 40), score.weights[40 - 12, columns], atol=0.01)
    assert np.allclose([curve.overall for curve in fitting.curves(editor.board)], score.error, atol=1e-3)
    first = editor.board[Place(0, 0)].number
    assert np.array_equal(editor.session.pictures.picture(first), score.atoms[0])


def test_fill_passes_over_what_was_removed_and_redraft_keeps_pins(open_editor, installation):
    editor = open_editor(installation())
    before = numbers(editor)
    do(editor, "remove", Place(0, 0))
    do(editor, "resize", (1, 2))
    do(editor, "fill")
    after = numbers(editor)
    assert [len(atoms) for atoms in after] == [6, 8, 6, 6]
    assert (after[0][:5], after[1][:6], after[2:]) == (before[0][1:], before[1], before[2:])
    assert all(before[0][0] not in atoms for atoms in after)

    outsider = min(set(range(96)) - set(editor.session.pool))
    do(editor, "insert", (outsider, Place(2, 3)))
    do(editor, "pin")
    do(editor, "insert", (outsider, Place(3, 0)))
    do(editor, "redraft")
    assert numbers(editor)[2][3] == outsider
    assert outsider not in numbers(editor)[3]
    assert [len(atoms) for atoms in numbers(editor)] == [6, 8, 7, 7]


def test_empty_dictionaries_are_saved_but_not_an_empty_piece(open_editor, installation, curated):
    editor = open_editor(installation())
    for index in range(3):
        do(editor, "resize", (index, -6))
    do(editor, "save")
    assert current_score().sizes == (6,)
    assert open_editor(None).board.dictionaries == editor.board.dictionaries
    saved = curated.read_bytes()
    do(editor, "resize", (3, -6))
    do(editor, "save")
    assert "empty" in editor.session.notice
    assert curated.read_bytes() == saved


def test_a_file_edited_meanwhile_is_never_lost(open_editor, installation, curated):
    editor = open_editor(installation())
    do(editor, "remove", Place(0, 0))
    mine, theirs = numbers(editor), "dictionaries:\n- atoms: [1]\n"
    curated.write_text(theirs)
    do(editor, "save")
    assert editor.dialog
    assert curated.read_text() == theirs
    do(editor, "load_theirs")
    assert numbers(editor) == [[24], [], [], []]
    do(editor, "undo")
    assert numbers(editor) == mine

    curated.write_text(broken := "dictionaries: [half typed")
    do(editor, "save")
    do(editor, "load_theirs")
    assert editor.session.is_warning
    do(editor, "save")
    do(editor, "save_mine")
    assert [path.read_text() for path in Path().glob("*.kept-*")] == [broken]
    assert current_score().sizes == (5, 6, 6, 6)


def test_a_persons_comments_are_kept_in_one_copy(open_editor, installation, curated):
    curated.write_text(typed := "dictionaries:\n- atoms: [1, 2]  # the door\n")
    editor = open_editor(installation())
    do(editor, "save")
    do(editor, "remove", Place(0, 0))
    do(editor, "save")
    assert [path.read_text() for path in Path().glob("*.kept-*")] == [typed]


def test_restored_work_still_asks_before_replacing_a_later_edit(open_editor, installation, curated):
    first = open_editor(installation())
    do(first, "remove", Place(0, 0))
    curated.write_text("dictionaries:\n- atoms: [1]\n")
    second = open_editor(None)
    assert numbers(second) == numbers(first)
    do(second, "save")
    assert second.dialog


def test_unreadable_unsaved_work_is_set_aside(open_editor, installation, curated):
    curated.with_suffix(".unsaved.yaml").write_text("dictionaries: [")
    assert not open_editor(installation()).session.unsaved
    assert [path.read_text() for path in Path().glob("*.kept-*")] == ["dictionaries: ["]


def test_an_atom_in_doubt_stays_so_until_it_is_accepted(open_editor, installation, curated):
    curated.write_text(f"dictionaries:\n- atoms: [{{at: 1, hash: {'0' * 48}, name: door}}, 2, 9:00]\n")
    editor = open_editor(installation())
    assert [bool(atom.doubt) for atom in editor.board.dictionaries[0].atoms] == [True, False, True]
    do(editor, "fill")
    assert len(editor.board.dictionaries[0].atoms) == 6
    do(editor, "save")
    assert "past the end" in editor.session.notice
    do(editor, "remove", Place(0, 2))
    do(editor, "save")
    assert read_curated(curated).dictionaries[0].atoms[0].hash == "0" * 48
    do(editor, "select", Place(0, 0))
    do(editor, "accept")
    do(editor, "save")
    atom = open_editor(None).board[Place(0, 0)]
    assert (atom.number, atom.doubt, atom.entry.name) == (24, "", "door")


@pytest.mark.parametrize("source", ["second.mp4", "stills"])
def test_atoms_come_from_a_second_film_or_a_folder(source, open_editor, installation, folder, curated):
    write_film("second.mp4", [shot(300 + number, (96, 96)) for number in range(60)])
    editor = open_editor(installation(f"atoms_from: {source}"))
    do(editor, "seek", 2)
    do(editor, "add", 0)
    assert source in editor.session.notice
    assert not editor.session.unsaved
    free = max(set(range(30)) - set(numbers(editor)[0]))
    do(editor, "switch_viewer")
    do(editor, "step", free)
    do(editor, "add", 0)
    do(editor, "save")
    assert editor.session.film.number == 48
    score = current_score()
    assert score.source.all()
    assert score.meta["labels"][6] == editor.session.source.label(free)
    assert read_curated(curated).dictionaries[0].atoms[6].label == score.meta["labels"][6]
    assert open_editor(None).board.dictionaries == editor.board.dictionaries
