"""The camera's threads: none can keep the program from ending, and none starves the picture."""

import atexit
import os
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from typing import TypeVar

import cv2
from threadpoolctl import threadpool_limits

T = TypeVar("T")

_EXIT_WAIT_SECONDS = 1.0
_BACKGROUND_NICENESS = 5
_running: dict[threading.Thread, Callable[[], None] | None] = {}


def start_thread(
    name: str, work: Callable[[], None], stop: Callable[[], None] | None = None
) -> threading.Thread:
    """Run `work` on a daemon thread. At exit, `stop` is called and it gets a moment to finish."""

    def run() -> None:
        try:
            work()
        finally:
            del _running[thread]

    thread = threading.Thread(target=run, name=name, daemon=True)
    _running[thread] = stop
    thread.start()
    return thread


@atexit.register
def _wind_down() -> None:
    # Python may kill a daemon thread as it comes back from OpenCV, which aborts the whole process.
    deadline = time.monotonic() + _EXIT_WAIT_SECONDS
    while _running and time.monotonic() < deadline:
        for stop in _running.copy().values():
            if stop:
                stop()
        time.sleep(0.005)


def in_background(work: Callable[[], T]) -> Future[T]:
    """Start `work` on a thread of low priority."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            # Only Linux gives each thread a priority of its own.
            if sys.platform == "linux":
                os.nice(_BACKGROUND_NICENESS)
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    start_thread("camera refresh", run)
    return future


def at_once(work: Callable[[], T]) -> Future[T]:
    """Do `work` now, for results that must not depend on the machine's speed."""
    future: Future[T] = Future()
    future.set_result(work())
    return future


@cache
def use_one_core() -> None:
    """Stop BLAS and OpenCV from spreading over the cores, where their idle workers spin. Process-wide."""
    threadpool_limits(1)
    cv2.setNumThreads(1)
