import contextlib
import socket
import subprocess

import psutil
import pytest

from latent_cinema.gallery.records import Records
from latent_cinema.gallery.status import read_status
from support.commands import eventually
from support.screen import Screen


class Exhibit:
    """A running `exhibit`, seen as `status` sees it."""

    def __init__(self, process, piece):
        self.process, self.records = process, Records(piece)

    def status(self):
        return read_status(self.records)

    def reaches(self, state="playing", *, after=None, **facts):
        """The status once it has these facts, from another player than that of the status `after`."""

        def matching():
            assert self.process.poll() is None, self.log()
            status = self.status()
            is_new = after is None or status["pid"] != after["pid"]
            return is_new and (facts | {"state": state}).items() <= status.items() and status

        try:
            return eventually(matching, f"{state} {facts}", 60)
        except AssertionError as error:
            raise AssertionError(f"{error}\n{self.status()}\n{self.log()}") from None

    def log(self):
        return self.records.log.read_text() if self.records.log.is_file() else ""

    def children(self):
        return psutil.Process(self.process.pid).children(recursive=True)


@pytest.fixture
def screen():
    with Screen((480, 270)) as virtual:
        yield virtual


@pytest.fixture
def exhibit(launch):
    started = []

    def start(piece, *arguments, env):
        started.append(Exhibit(launch("exhibit", piece, *arguments, env=env), piece))
        return started[-1]

    yield start
    for running in started:
        running.process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            running.process.wait(10)


@pytest.fixture
def port():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
