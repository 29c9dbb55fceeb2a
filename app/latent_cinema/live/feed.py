"""A running camera, as a series of observations: the picture, who is in it, and whether anyone is."""

import logging
import threading
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from latent_cinema.config.camera import CameraSettings, Rectangle
from latent_cinema.live.capture import Camera
from latent_cinema.live.connection import CameraLost, Connection, Patience
from latent_cinema.live.presence import Presence
from latent_cinema.live.privacy import forbid_core_dumps, silence_opencv
from latent_cinema.live.separator import Separator
from latent_cinema.live.threads import in_background, start_thread, use_one_core
from latent_cinema.live.view import camera_view

log = logging.getLogger(__name__)

# Seconds that the worker waits for a frame before it looks whether it is still wanted.
_POLL = 0.05


@dataclass(frozen=True, eq=False, repr=False)
class Observation:
    """One processed frame. Its arrays are the receiver's to keep. Its repr shows no pixels."""

    arrived: float
    """`time.monotonic()` when the frame came from OpenCV."""
    number: int
    """Counts the camera's frames from 1, so a gap is frames that were never processed."""
    picture: np.ndarray
    """uint8 (height, width, 3) RGB, mirrored and cropped."""
    matte: np.ndarray
    """uint8 (height, width), 255 on visitors. All zero while the room is being learnt."""
    present: bool
    background: np.ndarray | None = None
    """While tuning, the room without visitors: uint8 RGB, smaller than `picture`."""
    residual: np.ndarray | None = None
    """While tuning, how far each pixel is from `background`: uint8 grey, 128 at the threshold."""


class CameraFeed:
    """Calls `on_observation` from a worker thread with the newest frame, whatever the camera does meanwhile.

    No method waits for the camera. `status` is off, connecting, learning, running or lost, and while it
    is lost, `problem` says why and no observations come.
    """

    def __init__(
        self,
        settings: CameraSettings,
        aspect: float,
        on_observation: Callable[[Observation], None],
        patience: Patience | None = None,
    ) -> None:
        self.tuning = False
        self.status = "off"
        self.problem: str | None = None
        self._settings = settings
        self._aspect = aspect
        self._on_observation = on_observation
        self._camera = Camera(settings)
        self._connection = Connection(self._camera, patience or Patience())
        self._separator = Separator(settings, in_background)
        self._presence = Presence(settings)
        self._lock = threading.Lock()
        self._has_worker = False
        self._has_started = False
        self._relearn = threading.Event()

    def start(self) -> None:
        """Open the camera, unless it is open."""
        if not self._has_started:
            self._has_started = True
            forbid_core_dumps()
            silence_opencv()
            self._camera.ask_permission()
        with self._lock:
            if self.status == "off":
                self._change_status("connecting")
            # A worker that has not yet noticed a stop carries on, so there is never a second one.
            if not self._has_worker:
                start_thread("camera worker", self._work, self.stop)
                self._has_worker = True

    def stop(self) -> None:
        """Release the camera and keep what was learnt. One last observation may be on its way."""
        with self._lock:
            self._change_status("off")

    def relearn(self) -> None:
        """Forget the room and learn it from the next frames."""
        self._relearn.set()

    def set_ignored(self, rectangles: Iterable[Rectangle]) -> None:
        """Replace the areas that never count as a visitor."""
        self._separator.ignored = tuple(rectangles)

    def _work(self) -> None:
        use_one_core()
        while self._still_wanted():
            try:
                if newest := self._connection.newest(_POLL):
                    self._observe(*newest)
            except CameraLost as lost:
                self._presence = Presence(self._settings)
                self._report("lost", f"{self._settings.source_label} {lost}")
            except Exception as error:
                # The film must play on. Only kind and place are told, as an exception's text may quote pixels.
                self.relearn()
                place = traceback.extract_tb(error.__traceback__)[-1]
                fault = f"{type(error).__name__} in {place.name}, line {place.lineno}"
                self._report("lost", f"a frame could not be processed ({fault})")

    def _still_wanted(self) -> bool:
        with self._lock:
            if self.status == "off":
                self._connection.close()
                self._presence = Presence(self._settings)
                self._has_worker = False
            return self._has_worker

    def _observe(self, arrived: float, frame: np.ndarray) -> None:
        if self._relearn.is_set():
            self._relearn.clear()
            self._separator.relearn()
        picture = camera_view(frame, self._aspect, self._settings.mirror)
        matte = self._separator.matte(picture, arrived)
        present = self._presence.update(self._separator.area, arrived)
        background, residual = self._separator.explain() if self.tuning else (None, None)
        if self.status != "off":
            self._on_observation(
                Observation(arrived, self._connection.number, picture, matte, present, background, residual)
            )
        self._report("learning" if self._separator.learning else "running")

    def _report(self, status: str, problem: str | None = None) -> None:
        with self._lock:
            if self.status != "off":
                self._change_status(status, problem)

    def _change_status(self, status: str, problem: str | None = None) -> None:
        if status != self.status:
            if problem:
                log.warning("The camera is lost: %s. Trying again until it is back.", problem)
            else:
                log.info("The camera (%s) is %s.", self._settings.source_label, status)
        self.problem, self.status = problem, status
