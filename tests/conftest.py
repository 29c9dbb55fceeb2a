import pytest

from support.clips import numbered_film, tone
from support.commands import start
from support.screen import Screen


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test sees the user's files, screen or speakers, or another test's."""
    for name in ("DATA", "CACHE", "STATE", "CONFIG"):
        monkeypatch.setenv(f"XDG_{name}_HOME", str(tmp_path / "home" / name.lower()))
    monkeypatch.setenv("MESA_SHADER_CACHE_DIR", str(tmp_path.parent / "shaders"))
    monkeypatch.setenv("ALSOFT_DRIVERS", "null")
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def film(tmp_path_factory):
    """Four seconds of numbered frames, with a tone."""
    return numbered_film(tmp_path_factory.mktemp("film") / "numbered.mp4", sounds=[tone(4)])


@pytest.fixture
def installation(tmp_path, film):
    """Writes an installation.yaml for `film`, with four dictionaries of six and any further lines."""

    def write(*lines):
        path = tmp_path / "installation.yaml"
        path.write_text("\n".join([f"film: {film}", "atoms: 6", *lines, ""]))
        return path

    return write


@pytest.fixture
def screen():
    with Screen() as virtual:
        yield virtual


@pytest.fixture
def launch():
    """Starts `latent-cinema` with these arguments, and kills whatever is left of it after the test."""
    processes = []

    def launcher(*arguments, **how):
        processes.append(start(*arguments, **how))
        return processes[-1]

    yield launcher
    for process in processes:
        process.kill()
        process.wait()
