"""The dictionaries being formed, as plain values. Every edit returns a new board, which makes undo exact."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from latent_cinema.config.curated import CuratedAtom
from latent_cinema.config.settings import MAX_ATOMS
from latent_cinema.errors import UserError


class Place(NamedTuple):
    dictionary: int
    slot: int


@dataclass(frozen=True)
class Atom:
    number: int | None
    """In the source of the atoms. None if the source has no such picture."""
    entry: CuratedAtom
    """As the file holds it."""
    doubt: str = ""
    """Why this may not be the picture that was chosen."""

    def marked(self, **fields: Any) -> "Atom":
        """With another `name`, or `pinned`."""
        return replace(self, entry=self.entry.model_copy(update=fields))


@dataclass(frozen=True)
class Dictionary:
    name: str
    places: int
    """Never fewer than its atoms. The rest are empty."""
    atoms: tuple[Atom, ...] = ()

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(atom.number for atom in self.atoms if atom.number is not None)


@dataclass(frozen=True)
class Board:
    dictionaries: tuple[Dictionary, ...]
    removed: frozenset[int] = frozenset()
    """What the artist took out, which the draft must not put straight back."""

    def __getitem__(self, place: Place) -> Atom:
        return self.dictionaries[place.dictionary].atoms[place.slot]

    def title(self, index: int) -> str:
        return self.dictionaries[index].name or f"Dictionary {index + 1}"

    def added(self, atom: Atom, place: Place) -> "Board":
        """Before the atom at `place`, or last. A full dictionary grows."""
        dictionary = self.dictionaries[place.dictionary]
        if atom.number in dictionary.numbers:
            raise UserError(f"{self.title(place.dictionary)} already has that frame.")
        if len(dictionary.atoms) == MAX_ATOMS:
            raise UserError(f"A dictionary holds at most {MAX_ATOMS} atoms.")
        atoms = (*dictionary.atoms[: place.slot], atom, *dictionary.atoms[place.slot :])
        return self.changed(place.dictionary, atoms=atoms, places=max(dictionary.places, len(atoms)))

    def without(self, place: Place) -> "Board":
        number = self[place].number
        return replace(
            self._spliced(place), removed=self.removed if number is None else self.removed | {number}
        )

    def moved(self, start: Place, end: Place) -> "Board":
        return self._spliced(start).added(self[start], end)

    def with_atom(self, place: Place, atom: Atom) -> "Board":
        return self._spliced(place, atom)

    def resized(self, index: int, by: int) -> "Board":
        """With more or fewer places. Where none is empty, the last atom that is not pinned goes."""
        dictionary, board = self.dictionaries[index], self
        places = min(max(dictionary.places + by, 0), MAX_ATOMS)
        loose = [slot for slot, atom in enumerate(dictionary.atoms) if not atom.entry.pinned]
        for _ in range(len(dictionary.atoms) - places):
            if not loose:
                raise UserError(f"Every atom of {self.title(index)} is pinned.")
            board = board._spliced(Place(index, loose.pop()))
        return board.changed(index, places=places)

    def only_pinned(self) -> "Board":
        board = self
        for index, dictionary in enumerate(self.dictionaries):
            board = board.changed(index, atoms=tuple(atom for atom in dictionary.atoms if atom.entry.pinned))
        return board

    def drafted(self, chosen: Sequence[Sequence[Atom]], kept: "Board") -> "Board":
        """With the atoms of `kept` and those `chosen`. Atoms that stay keep their places and their names."""
        board = self
        for index, picks in enumerate(chosen):
            old, wanted = self.dictionaries[index].atoms, {atom.number for atom in picks}
            stays = [
                atom in kept.dictionaries[index].atoms or (atom.number in wanted and not atom.doubt)
                for atom in old
            ]
            there = {atom.number for atom, staying in zip(old, stays, strict=True) if staying}
            new = (atom for atom in picks if atom.number not in there)
            atoms = [atom if staying else next(new, None) for atom, staying in zip(old, stays, strict=True)]
            board = board.changed(index, atoms=(*filter(None, atoms), *new))
        return board

    def changed(self, index: int, **fields: Any) -> "Board":
        dictionaries = list(self.dictionaries)
        dictionaries[index] = replace(dictionaries[index], **fields)
        return replace(self, dictionaries=tuple(dictionaries))

    def _spliced(self, place: Place, *instead: Atom) -> "Board":
        atoms = self.dictionaries[place.dictionary].atoms
        return self.changed(
            place.dictionary, atoms=(*atoms[: place.slot], *instead, *atoms[place.slot + 1 :])
        )


class History:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.past: list[Board] = []
        self.future: list[Board] = []

    def do(self, board: Board) -> None:
        if board.dictionaries != self.board.dictionaries:
            self.past.append(self.board)
            self.board, self.future = board, []

    def undo(self) -> None:
        self._shift(self.past, self.future)

    def redo(self) -> None:
        self._shift(self.future, self.past)

    def _shift(self, take: list[Board], give: list[Board]) -> None:
        if take:
            give.append(self.board)
            self.board = take.pop()
