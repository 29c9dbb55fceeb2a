"""Slow work, done off the drawing path."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Literal, TypeVar, get_args

from latent_cinema.errors import UserError

Result = TypeVar("Result")
Lane = Literal["cache", "errors", "draft", "unsaved"]
"""Each has one thread. Fetching atoms and `prepare` share `cache`, since they write the same files."""


class Chores:
    def __init__(self, on_failure: Callable[[str], None]) -> None:
        self._on_failure = on_failure
        self._threads = {lane: ThreadPoolExecutor(1, lane) for lane in get_args(Lane)}
        self._running: dict[Lane, tuple[Future[Any], Callable[[Any], None], Callable[[], None]]] = {}

    def busy(self, lane: Lane | None = None) -> bool:
        return lane in self._running if lane else bool(self._running)

    def start(
        self,
        lane: Lane,
        work: Callable[[], Result],
        then: Callable[[Result], None] = lambda _: None,
        failed: Callable[[], None] = lambda: None,
    ) -> None:
        """On a lane that is not busy. `then` or `failed` is called later, by `collect`."""
        self._running[lane] = self._threads[lane].submit(work), then, failed

    def collect(self) -> bool:
        """Hand on the results that are ready, and say whether there were any."""
        done = [lane for lane, (future, *_) in self._running.items() if future.done()]
        for lane in done:
            self.finish(lane)
        return bool(done)

    def finish(self, lane: Lane) -> None:
        """Wait for this lane's work, if it has any."""
        if lane in self._running:
            future, then, failed = self._running.pop(lane)
            try:
                then(future.result())
            except UserError as error:
                failed()
                self._on_failure(str(error))

    def close(self) -> None:
        for thread in self._threads.values():
            thread.shutdown()
