"""One piece open for curating: its board, its file, and the work that follows each edit."""

from latent_cinema.config.piece import Piece
from latent_cinema.errors import UserError
from latent_cinema.precompute.prepare import open_workshop, prepare
from latent_cinema.precompute.recipe import recipe_of
from latent_cinema.precompute.sources import FolderSource
from latent_cinema.studio.curate.board import Board, History
from latent_cinema.studio.curate.chores import Chores
from latent_cinema.studio.curate.document import Document, curated_path
from latent_cinema.studio.curate.fitting import Fitting
from latent_cinema.studio.curate.pictures import Pictures
from latent_cinema.studio.curate.viewer import Viewer


class Session:
    def __init__(self, piece: Piece) -> None:
        path, recipe = curated_path(piece), recipe_of(piece)
        drafted = None if recipe.curated else prepare(piece).score
        with open_workshop(piece, recipe) as workshop:
            source = workshop.source
            is_folder = isinstance(source, FolderSource)
            self.pool = list(range(len(source.thumbnails))) if is_folder else sorted(workshop.pool.tolist())
            """What is offered, in the source's order. A folder was chosen by a person, so all of it is."""
            self.document = Document(path, workshop, drafted)
            self.film = Viewer(workshop.film, workshop.loop)
            self.atoms_from = self.film if source is workshop.film else Viewer(source)
        self.piece, self.source, self.aspect = piece, source, workshop.film.aspect
        self.history = History(self.document.saved)
        self.pictures, self.fitting, self.chores = Pictures(workshop), Fitting(workshop), Chores(self.warn)
        self.notice, self.is_warning = "", False
        self.renewing = False
        """From a save until its score is made."""
        self._score_is_due = False
        self._kept: Board | None = None

        if recovered := self.document.recover():
            self.history.do(recovered)
            self.say("Your unsaved work is restored. Undo goes back to what was saved.")
        if doubts := sum(bool(atom.doubt) for one in self.board.dictionaries for atom in one.atoms):
            self.warn(
                f"{self.notice} Atoms marked ! are not the pictures that were saved: {doubts} in all.".strip()
            )

    @property
    def board(self) -> Board:
        return self.history.board

    @property
    def unsaved(self) -> bool:
        return not self.document.is_saved(self.board)

    def say(self, notice: str) -> None:
        self.notice, self.is_warning = notice, False

    def warn(self, notice: str) -> None:
        self.notice, self.is_warning = notice, True

    def draft(self, kept: Board) -> None:
        """The board must not be edited until the `draft` lane is free again."""
        board = self.board

        def take(drafted: Board) -> None:
            self.history.do(drafted)
            if empty := sum(one.places - len(one.atoms) for one in drafted.dictionaries):
                self.warn(f"The pool has no more frames to give. Places still empty: {empty}.")
            else:
                self.say("Drafted." if self.board is not board else "The draft chose the same atoms.")

        self.say("Drafting…")
        self.chores.start("draft", lambda: self.fitting.draft(board, kept), take)

    def save(self) -> None:
        self.chores.finish("unsaved")
        copy = self.document.save(self.board)
        self.say(
            f"Saved {self.document.path.name}." + (f" The file as it was is {copy.name}." if copy else "")
        )
        self.renewing = self._score_is_due = True
        self._kept = None

    def reload(self) -> None:
        self.chores.finish("unsaved")
        self.history.do(self.document.reload())
        self.say(f"Loaded {self.document.path.name}. Undo brings your own work back.")
        self._kept = None

    def keep_unsaved(self) -> None:
        """At once, and not in the background."""
        self.chores.finish("unsaved")
        self.document.keep_unsaved(self.board)

    def attend(self) -> bool:
        """Start whatever the last edits call for. Says whether there is something new to show."""
        news, board = self.chores.collect(), self.board
        if board is not self._kept and not self.chores.busy("unsaved"):
            self._kept = board
            self.chores.start("unsaved", lambda: self.document.keep_unsaved(board))
        self._renew()
        on_show = [self.atoms_from.number] if isinstance(self.source, FolderSource) else []
        self.pictures.fetch([*on_show, *(n for one in board.dictionaries for n in one.numbers)], self.chores)
        self.fitting.measure(board, self.chores)
        return any([news, self.film.advance(), self.atoms_from.advance()])

    def close(self) -> None:
        """Waits for the score of the last save."""
        try:
            self.keep_unsaved()
        finally:
            self.film.close()
            self.atoms_from.close()
            self.say("")
            while self.renewing:
                self.chores.finish("cache")
                self._renew()
            self.chores.close()
        if self.is_warning:
            raise UserError(self.notice)

    def _renew(self) -> None:
        def ended(_: object = None) -> None:
            self.renewing = self._score_is_due

        if self._score_is_due and not self.chores.busy("cache"):
            self._score_is_due = False
            self.chores.start("cache", lambda: prepare(self.piece), ended, ended)
