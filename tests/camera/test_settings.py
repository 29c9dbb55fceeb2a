import subprocess
import sys
from pathlib import Path

import pytest
from pydantic import ValidationError

from latent_cinema.config.camera import CameraSettings


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2", 2),
        ("clips/room.mp4", Path("/piece/clips/room.mp4")),
        (
            "/dev/v4l/by-path/pci-0000:00:14.0-video-index0",
            Path("/dev/v4l/by-path/pci-0000:00:14.0-video-index0"),
        ),
    ],
)
def test_sources(typed, meant):
    assert (
        CameraSettings.model_validate({"source": typed}, context={"folder": Path("/piece")}).source == meant
    )


@pytest.mark.parametrize(
    ("url", "label"),
    [
        ("rtsp://admin:hunter2@camera.test:554/main", "rtsp://camera.test:554"),
        ("rtsp://admin:a@hunter2@[::1]/main", "rtsp://[::1]"),
        ("http://camera.test/video?user=admin&password=hunter2", "http://camera.test"),
        ("http://camera.test/user=admin_password=hunter2", "http://camera.test"),
        ("http://camera.test/video?password=a@hunter2", "a network stream"),
        ("rtsp://admin:hunter2/x@camera.test", "a network stream"),
        ("rtsp://admin:hunter2", "a network stream"),
        ("rtsp:/admin:hunter2@camera.test", "a network stream"),
        ("admin:hunter2@camera.test/main", "a network stream"),
    ],
)
def test_a_password_is_kept_but_never_shown(url, label):
    settings = CameraSettings(source=url)
    assert settings.source.get_secret_value() == url
    assert settings.source_label == label
    assert "hunter2" not in f"{settings!r} {settings} {settings.model_dump()} {settings.model_dump_json()}"


@pytest.mark.parametrize(
    "wrong",
    [
        {"sorce": "rtsp://admin:hunter2@camera.test"},
        {"source": ["rtsp://admin:hunter2@camera.test"]},
        {"source": "-1"},
        {"source": " "},
        {"ignore": [["0.5", "0", "0.6", "1"]]},
        {"ignore": [["0", "0", "0", "1"]]},
        {"fade_after": "0"},
    ],
)
def test_mistakes_are_refused_without_quoting_them(wrong):
    with pytest.raises(ValidationError) as refusal:
        CameraSettings.model_validate(wrong)
    assert "hunter2" not in str(refusal.value)


def test_typed_text_is_understood():
    settings = CameraSettings.model_validate({"fade_after": "2 min", "ignore": None, "mirror": "false"})
    assert (settings.fade_after, settings.ignore, settings.mirror) == (120, (), False)


def test_the_settings_load_without_numpy():
    check = "import sys, latent_cinema.config.camera; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
