"""A stand-in for `cv2.VideoCapture` that fails in the ways real cameras do."""

import threading
import time

import numpy as np

from camera.rooms import photograph, room


def wait_for(condition, seconds=10):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.002)


class FakeCamera:
    """Call it as `cv2.VideoCapture`, and change its attributes to change what the captures do."""

    def __init__(self):
        self.scene = room()
        self.address = 0
        """What it must be opened as, or None while it is unplugged."""
        self.frozen = False
        self.flowing = threading.Event()
        self.flowing.set()
        self.opened, self.released, self.sent = 0, 0, 0
        self.sent_at = []
        self.requests = []
        self._random = np.random.default_rng(0)
        self._frame = None

    def __call__(self, address, backend):
        return _Capture(self, address)

    def next_frame(self):
        if not self.frozen or self._frame is None:
            self._frame = photograph(self.scene, self._random)[..., ::-1].copy()
        self.sent += 1
        self.sent_at.append(time.monotonic())
        return self._frame.copy()


class _Capture:
    def __init__(self, camera, address):
        self._camera, self._address = camera, address
        self._open = address == camera.address
        camera.opened += self._open

    def isOpened(self):
        return self._open

    def set(self, key, value):
        self._camera.requests.append((key, value))

    def read(self):
        time.sleep(0.01)
        self._camera.flowing.wait()
        return (True, self._camera.next_frame()) if self._camera.address == self._address else (False, None)

    def release(self):
        self._camera.released += self._open
        self._open = False
