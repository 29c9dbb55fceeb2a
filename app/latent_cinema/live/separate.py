"""Run the camera's model over a recording, and write a mask for each frame."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

import cv2
import numpy as np

from latent_cinema.config.camera import CameraSettings
from latent_cinema.errors import UserError
from latent_cinema.files import refuse_to_overwrite, replacing
from latent_cinema.live.capture import frame_rate, open_recording, recorded_frames
from latent_cinema.live.privacy import silence_opencv
from latent_cinema.live.separator import Separator
from latent_cinema.live.threads import at_once, use_one_core
from latent_cinema.media.masks import write_masks


def separate(
    video: Path, output: Path, settings: CameraSettings, on_progress: Callable[[int, int | None], None]
) -> None:
    """Write one lossless grey mask for each frame of `video`. From 128 up is foreground.

    `on_progress` gets the frames done, and the frames in all if the file's header gives a credible count.
    """
    refuse_to_overwrite(output, video)
    if output.suffix.lower() != ".mkv":
        raise UserError(f"Masks are written as Matroska, so the name {output} must end in .mkv.")
    if not video.is_file():
        raise UserError(f"There is no video file at {video}.")
    silence_opencv()
    capture = open_recording(video)
    try:
        stated = capture.get(cv2.CAP_PROP_FRAME_COUNT)
        frames = recorded_frames(capture)
        first = next(frames, None)
        if first is None:
            raise UserError(f"Cannot read {video} as a video.")

        def counted() -> Iterator[tuple[float, np.ndarray]]:
            for done, mask in enumerate(mattes(chain([first], frames), settings), 1):
                yield mask
                on_progress(done, int(stated) if done <= stated < 2**31 else None)

        with replacing(output) as scratch:
            write_masks(scratch, counted(), frame_rate(capture))
    finally:
        capture.release()


def mattes(
    frames: Iterable[tuple[float, np.ndarray]], settings: CameraSettings
) -> Iterator[tuple[float, np.ndarray]]:
    """For each (seconds, BGR frame), its time and its matte, from that frame and earlier ones only."""
    use_one_core()
    separator = Separator(settings, at_once)
    if settings.mirror:
        # The areas were drawn on the mirrored view, and a recording is not mirrored.
        separator.ignored = tuple(
            (1 - x - width, y, width, height) for x, y, width, height in settings.ignore
        )
    for seconds, frame in frames:
        yield seconds, separator.matte(cv2.cvtColor(frame, cv2.COLOR_BGR2RGB), seconds)
