"""The project as others get it: a wheel, or a git URL, used far from any checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).parents[1]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index", "--quiet"]


def call(*command, **how):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **how)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_copy_draws_the_demo(tmp_path, route):
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in ("app", "shaders", "assets"):
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / file, source)
    pip = [sys.executable, "-m", "pip"]
    if route == "wheel":
        call(*pip, "wheel", *OFFLINE, "--wheel-dir", tmp_path, source)
        (requirement,) = tmp_path.glob("*.whl")
    else:
        git = ["git", "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
        for step in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
            call(*git, *step)
        requirement = f"git+{source.as_uri()}"
    call(*pip, "install", *OFFLINE, "--no-compile", "--target", site, requirement)
    shutil.rmtree(source)

    installed = os.environ | {"PYTHONPATH": str(site)}
    where = "from latent_cinema.files import bundled; print(bundled('assets/demo.mp4'), bundled('shaders/mix.frag'))"
    assert all(
        Path(path).is_relative_to(site) for path in call(sys.executable, "-c", where, env=installed).split()
    )
    call(
        site / "bin/latent-cinema", "render", "-o", "still.png", "--at", 3, "--set", "atoms=2", env=installed
    )
    assert np.asarray(Image.open("still.png")).std() > 10
