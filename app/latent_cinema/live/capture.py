"""Open a camera, a stream or a video file with OpenCV."""

import math
import sys
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from latent_cinema.config.camera import CameraSettings, StreamUrl

_DEVICES = Path("/dev")
_DEVICE_BACKEND = {"linux": cv2.CAP_V4L2, "darwin": cv2.CAP_AVFOUNDATION, "win32": cv2.CAP_DSHOW}
_STREAM_TIMEOUTS_MS = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, 8000, cv2.CAP_PROP_READ_TIMEOUT_MSEC, 4000]
# FFmpeg's threads each hold a frame back, which on a live picture is delay.
_ONE_DECODER_THREAD = [cv2.CAP_PROP_N_THREADS, 1]
_FALLBACK_RATE = 25.0
# A damaged frame and the end of the file look alike to OpenCV: a read that fails.
_FAILED_READS_AT_THE_END = 100


class Camera:
    """The configured source. It finds a device again after it has come back under another number."""

    def __init__(self, settings: CameraSettings) -> None:
        self._settings = settings
        self._stable_path: Path | None = None

    @property
    def is_recording(self) -> bool:
        """Whether the source is a video file, which must be paced and may well repeat a frame."""
        source = self._settings.source
        return isinstance(source, Path) and source.is_file()

    def open(self) -> cv2.VideoCapture:
        """A capture, which is not `isOpened()` if the source is away. This may block for seconds."""
        settings = self._settings
        source = settings.source
        if isinstance(source, StreamUrl):
            options = _STREAM_TIMEOUTS_MS + _ONE_DECODER_THREAD
            return cv2.VideoCapture(source.get_secret_value(), cv2.CAP_FFMPEG, options)
        if isinstance(source, Path) and self.is_recording:
            return _open_recording(source)

        device = self._stable_path if self._stable_path and self._stable_path.exists() else source
        backend = _DEVICE_BACKEND.get(sys.platform, cv2.CAP_ANY)
        capture = cv2.VideoCapture(device if isinstance(device, int) else str(device), backend)
        if capture.isOpened():
            self._stable_path = self._stable_path or _stable_path(source)
            # In this order: raw formats cannot carry the size at the rate over USB 2.
            capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
            capture.set(cv2.CAP_PROP_FRAME_WIDTH, settings.width)
            capture.set(cv2.CAP_PROP_FRAME_HEIGHT, settings.height)
            capture.set(cv2.CAP_PROP_FPS, settings.rate)
        return capture

    def ask_permission(self) -> None:
        """macOS shows its camera prompt only for an open on the main thread."""
        if sys.platform == "darwin" and isinstance(self._settings.source, int):
            self.open().release()


def _stable_path(source: int | Path) -> Path | None:
    """The link that udev keeps to this device, by its serial number or else its socket."""
    node = (_DEVICES / f"video{source}" if isinstance(source, int) else source).resolve()
    return next((link for link in sorted(_DEVICES.glob("v4l/by-*/*")) if link.resolve() == node), None)


def _open_recording(path: Path) -> cv2.VideoCapture:
    """A capture of a video file. The path is made absolute so that FFmpeg cannot take it for a protocol."""
    return cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG, _ONE_DECODER_THREAD)


def frame_rate(capture: cv2.VideoCapture) -> float:
    """A recording's stated frames a second, or a usual rate if it states none that can be true."""
    rate = capture.get(cv2.CAP_PROP_FPS)
    return rate if math.isfinite(rate) and 0 < rate < 1000 else _FALLBACK_RATE


def recorded_frames(capture: cv2.VideoCapture) -> Iterator[tuple[float, np.ndarray]]:
    """Each BGR frame that decodes, with its time in seconds."""
    clock, failures = RisingClock(frame_rate(capture)), 0
    while failures < _FAILED_READS_AT_THE_END:
        decoded, frame = capture.read()
        failures = 0 if decoded else failures + 1
        if decoded:
            yield clock.at(capture.get(cv2.CAP_PROP_POS_MSEC) / 1000), frame


class RisingClock:
    """Turns a recording's timestamps, which may start late, go back or be NaN, into seconds rising from 0."""

    def __init__(self, rate: float) -> None:
        self._interval = 1 / rate
        self._seconds = -self._interval
        self._last_stamp = math.nan

    def at(self, stamp: float) -> float:
        step, self._last_stamp = stamp - self._last_stamp, stamp
        self._seconds += step if step > 0 else self._interval
        return self._seconds
