"""The editing model, with no film."""

import pytest

from latent_cinema.config.curated import CuratedAtom
from latent_cinema.config.settings import MAX_ATOMS
from latent_cinema.errors import UserError
from latent_cinema.studio.curate.board import Atom, Board, Dictionary, History, Place


def atom(number, **fields):
    return Atom(number, CuratedAtom(at=number, **fields))


def board_of(*dictionaries):
    return Board(tuple(Dictionary("", len(numbers), tuple(map(atom, numbers))) for numbers in dictionaries))


def numbers(board):
    return [list(dictionary.numbers) for dictionary in board.dictionaries]


def test_a_moved_atom_leaves_an_empty_place_and_a_full_dictionary_grows():
    board = board_of([1, 2], [3, 4]).moved(Place(0, 0), Place(1, 1))
    assert numbers(board) == [[2], [3, 1, 4]]
    assert [dictionary.places for dictionary in board.dictionaries] == [2, 3]
    assert not board.removed


@pytest.mark.parametrize(("start", "end", "order"), [(0, 2, [2, 3, 1]), (2, 0, [3, 1, 2]), (0, 3, [2, 3, 1])])
def test_atoms_are_reordered_in_their_dictionary(start, end, order):
    assert numbers(board_of([1, 2, 3]).moved(Place(0, start), Place(0, end))) == [order]


def test_a_frame_may_be_in_two_dictionaries_but_not_twice_in_one():
    board = board_of([1], [2]).added(atom(1), Place(1, 9))
    assert numbers(board) == [[1], [2, 1]]
    with pytest.raises(UserError, match="already has"):
        board.moved(Place(0, 0), Place(1, 0))


def test_a_dictionary_stops_at_the_limit():
    board = board_of(range(MAX_ATOMS))
    assert board.resized(0, 1) == board
    with pytest.raises(UserError, match="at most"):
        board.added(atom(999), Place(0, 0))


def test_fewer_places_never_cost_a_pinned_atom():
    board = board_of([1, 2]).with_atom(Place(0, 1), atom(2, pinned=True)).resized(0, -1)
    assert numbers(board) == [[2]]
    with pytest.raises(UserError, match="pinned"):
        board.resized(0, -1)


def test_a_redraft_keeps_the_places_and_names_of_what_stays():
    board = board_of([1, 2, 3, 4]).with_atom(Place(0, 1), atom(2, pinned=True))
    board = board.with_atom(Place(0, 3), atom(4, name="door"))
    after = board.drafted([[atom(4), atom(7), atom(8)]], board.only_pinned())
    assert numbers(after) == [[7, 2, 8, 4]]
    assert after[Place(0, 3)].entry.name == "door"


def test_undo_and_redo_are_exact_and_a_new_edit_ends_the_redo():
    first = board_of([1, 2])
    history, second = History(first), first.without(Place(0, 0))
    history.do(first.changed(0, name=""))
    assert not history.past
    history.do(second)
    for step, expected in [("undo", first), ("undo", first), ("redo", second), ("undo", first)]:
        getattr(history, step)()
        assert history.board == expected
    history.do(first.changed(0, name="night"))
    history.redo()
    assert history.board.title(0) == "night"
