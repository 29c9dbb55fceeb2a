"""Keep a camera connected, and hand over only its newest frame."""

import threading
import time
import zlib
from dataclasses import dataclass

import cv2
import numpy as np

from latent_cinema.live.capture import Camera, frame_rate, recorded_frames
from latent_cinema.live.threads import start_thread


@dataclass(frozen=True)
class Patience:
    """How many seconds to wait before giving a camera up or trying it again."""

    opening: float = 15.0
    stalled: float = 2.0
    # Longer than a stream's keyframe interval: between keyframes a still room may decode identically.
    frozen: float = 5.0
    retry: float = 1.0


# A blocked read cannot be interrupted, so its thread is left behind until it returns. This bounds them.
_MAX_READERS = 3
# Seconds that a closed reader is given to release the device, which can be open only once.
_RELEASE = 0.25


class CameraLost(Exception):
    """The camera gives no pictures. The message is a predicate with no URL in it: "cannot be opened"."""


class _Reader:
    """One opening of the camera, drained by a thread of its own so that OpenCV's queue never fills."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._changed = threading.Condition()
        self._newest: tuple[float, np.ndarray] | None = None
        self._problem: str | None = None
        self._closed = threading.Event()
        self._arrivals = 0.0
        self.taken = 0
        """How many frames had come when the last was taken, those passed over included."""
        self.is_recording = False
        self.has_delivered = False
        self.heard_at = time.monotonic()
        self.thread = start_thread("camera reader", self._run, self.close)

    def take(self, timeout: float) -> tuple[float, np.ndarray] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._newest or self._problem, timeout)
            newest, self._newest = self._newest, None
            if newest is None and self._problem:
                raise CameraLost(self._problem)
            self.taken = round(self._arrivals)
            return newest

    def close(self) -> None:
        self._closed.set()

    def _run(self) -> None:
        problem = "cannot be read"
        try:
            problem = self._read()
        except (cv2.error, OSError):
            pass  # The exception's text may quote the URL.
        finally:
            with self._changed:
                self._problem = problem
                self._changed.notify()

    def _read(self) -> str:
        """Deliver frames until there are no more, and say why. A recording starts over at its end."""
        self.is_recording = self._camera.is_recording
        next_start = time.monotonic()
        while not self._closed.is_set():
            capture = self._camera.open()
            try:
                if not capture.isOpened():
                    return "cannot be opened"
                if not self.is_recording:
                    self._drain(capture)
                    return "stopped sending pictures"
                started, next_start = next_start, self._play(capture, next_start)
                if next_start == started:
                    return "holds no pictures"
            finally:
                capture.release()
        return "is closed"

    def _drain(self, capture: cv2.VideoCapture) -> None:
        while not self._closed.is_set():
            received, frame = capture.read()
            if not received or frame is None or not frame.size:
                return
            self._deliver(frame)

    def _play(self, capture: cv2.VideoCapture, start: float) -> float:
        """Deliver a recording in real time from the moment `start`, and return the moment that it ends."""
        end, interval = start, 1 / frame_rate(capture)
        for seconds, frame in recorded_frames(capture):
            # After a hold-up, carry on from here and do not rush through what was missed. It is still counted,
            # since a camera would not have waited.
            held_up = max(time.monotonic() - start - seconds - interval, 0)
            start += held_up
            self.heard_at = start + seconds
            if self._closed.wait(start + seconds - time.monotonic()):
                break
            self._deliver(frame, missed=held_up / interval)
            end = start + seconds + interval
        return end

    def _deliver(self, frame: np.ndarray, missed: float = 0) -> None:
        with self._changed:
            self._arrivals += 1 + missed
            self.heard_at = time.monotonic()
            self.has_delivered = True
            self._newest = self.heard_at, frame
            self._changed.notify()


class Connection:
    """Opens the camera when asked for a frame, and again whenever it fails, blocks or freezes.

    One thread at a time may use it.
    """

    def __init__(self, camera: Camera, patience: Patience) -> None:
        self._camera = camera
        self._patience = patience
        self._reader: _Reader | None = None
        self._left_behind: list[threading.Thread] = []
        self._retry_at = self._closed_at = 0.0
        self._checksum: int | None = None
        self._changed_at = 0.0
        self._frozen = False
        self.number = 0
        """That of the frame last given, from 1. It skips those that came while no one was asking."""

    def newest(self, timeout: float) -> tuple[float, np.ndarray] | None:
        """The newest BGR frame not yet taken and when it arrived, or None. Raises `CameraLost`."""
        reader = self._reader or self._connect()
        if reader is None:
            time.sleep(timeout)
            return None
        try:
            before, newest = reader.taken, reader.take(timeout)
            self.number += reader.taken - before
            if newest is None:
                limit = self._patience.stalled if reader.has_delivered else self._patience.opening
                if time.monotonic() - reader.heard_at > limit:
                    raise CameraLost("does not answer")
            elif not reader.is_recording and self._is_frozen(*newest):
                return None
        except CameraLost:
            self.close()
            self._retry_at = time.monotonic() + self._patience.retry
            raise
        return newest

    def close(self) -> None:
        """Let go of the camera, without waiting. The next `newest` opens it again."""
        if self._reader:
            self._reader.close()
            self._left_behind.append(self._reader.thread)
            self._closed_at = time.monotonic()
        self._reader, self._retry_at = None, 0.0

    def _connect(self) -> _Reader | None:
        self._left_behind = [thread for thread in self._left_behind if thread.is_alive()]
        now = time.monotonic()
        if now < self._retry_at or (self._left_behind and now < self._closed_at + _RELEASE):
            return None
        if len(self._left_behind) >= _MAX_READERS:
            self._retry_at = now + self._patience.retry
            raise CameraLost("does not answer")
        self._reader, self._changed_at = _Reader(self._camera), now
        return self._reader

    def _is_frozen(self, arrived: float, frame: np.ndarray) -> bool:
        """A live sensor's noise changes every frame. Once frozen, only a new picture counts as recovery."""
        checksum = zlib.crc32(frame[::8].tobytes())
        if checksum != self._checksum:
            self._checksum, self._changed_at, self._frozen = checksum, arrived, False
        elif arrived - self._changed_at > self._patience.frozen:
            self._frozen = True
            raise CameraLost("repeats one picture")
        return self._frozen
