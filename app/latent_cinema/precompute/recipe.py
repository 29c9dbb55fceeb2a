"""What a score is made from, and where it lives. A score is stale when its recipe differs from the piece's."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from latent_cinema.config.curated import Curated, read_curated
from latent_cinema.config.piece import Piece, data_folder
from latent_cinema.config.settings import Analysis
from latent_cinema.errors import UserError
from latent_cinema.media.container import require_film
from latent_cinema.precompute.cache import digest
from latent_cinema.precompute.fingerprint import fingerprint
from latent_cinema.precompute.score import Score


@dataclass(frozen=True)
class Recipe:
    sources: tuple[str, ...]
    """Fingerprints: the film's, then that of whatever else gives the atoms."""
    analysis: Analysis
    curated: Curated | None

    @property
    def meta(self) -> dict[str, Any]:
        """As the score stores it. Names and pins are left out, since they change no picture."""
        atoms = self.curated and [
            [[atom.at, atom.picture, atom.hash] for atom in dictionary.atoms]
            for dictionary in self.curated.dictionaries
        ]
        return {
            "sources": [{"fingerprint": content} for content in self.sources],
            "analysis": self.analysis.model_dump(mode="json"),
            "curated": atoms and digest(atoms),
        }

    def made(self, score: Score) -> bool:
        """A setting that the score does not know counts as its default."""
        stored = score.meta | {"analysis": Analysis().model_dump(mode="json") | score.meta["analysis"]}
        return all(stored[key] == value for key, value in self.meta.items())

    def same_film(self, score: Score) -> bool:
        return score.meta["sources"][0]["fingerprint"] == self.sources[0]


def recipe_of(piece: Piece) -> Recipe:
    settings = piece.settings
    require_film(piece.film)
    if settings.atoms_from and not settings.atoms_from.exists():
        raise UserError(f"atoms_from: cannot find {settings.atoms_from}.")
    sources = tuple(fingerprint(path) for path in (piece.film, settings.atoms_from) if path)
    path = piece.curated_file
    return Recipe(sources, settings.analysis, read_curated(path) if path and path.exists() else None)


def is_trial(piece: Piece) -> bool:
    """Whether a `--set` alters what the score is made from."""

    def inputs(piece: Piece) -> tuple[object, ...]:
        return piece.film, piece.settings.atoms_from, piece.curated_file, piece.settings.analysis.model_dump()

    return inputs(piece) != inputs(replace(piece, settings=piece.written))


def home_folder(piece: Piece, recipe: Recipe) -> Path:
    """The folder of the piece's own score, and of the caches that its trials share."""
    if piece.score_folder:
        return piece.score_folder
    return (
        piece.file.with_suffix(".score") if piece.file else data_folder() / "scores" / recipe.sources[0][:16]
    )


def trial_folder(piece: Piece, recipe: Recipe) -> Path:
    return home_folder(piece, recipe) / "trials" / digest(recipe.meta)
