"""Run the camera's model over a recording, and write a mask for each frame."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

import numpy as np

from latent_cinema.config.camera import CameraSettings
from latent_cinema.errors import UserError
from latent_cinema.files import refuse_to_overwrite, replacing
from latent_cinema.live.capture import RisingClock
from latent_cinema.live.separator import Separator
from latent_cinema.live.threads import at_once, use_one_core
from latent_cinema.media.container import not_a_film
from latent_cinema.media.decoder import Decoder
from latent_cinema.media.masks import write_masks
from latent_cinema.media.timeline import NO_STAMP


def separate(
    video: Path, output: Path, settings: CameraSettings, on_progress: Callable[[int, int | None], None]
) -> None:
    """Write one lossless grey mask for each frame of `video`. From 128 up is foreground.

    `on_progress` gets the frames done, and the frames in all if the file's header gives a credible count.
    """
    refuse_to_overwrite(output, video)
    if output.suffix.lower() != ".mkv":
        raise UserError(f"Masks are written as Matroska, so the name {output} must end in .mkv.")
    with Decoder(video) as decoder:
        stated = round((decoder.stated_duration or 0) * decoder.rate)
        frames = upright_frames(decoder)
        first = next(frames, None)
        if first is None:
            raise not_a_film(video)

        def counted() -> Iterator[tuple[float, np.ndarray]]:
            for done, mask in enumerate(mattes(chain([first], frames), settings), 1):
                yield mask
                on_progress(done, stated if done <= stated else None)

        with replacing(output) as scratch:
            write_masks(scratch, counted(), decoder.rate)


def upright_frames(decoder: Decoder) -> Iterator[tuple[float, np.ndarray]]:
    """Each frame as RGB at the size of the first, with its time in seconds."""
    clock = RisingClock(decoder.rate)
    size: tuple[int, int] | None = None
    for stamp, _, frame in decoder.frames():
        size = size or (frame.width, frame.height)
        picture = frame.to_ndarray(width=size[0], height=size[1], format="rgb24")
        seconds = clock.at(math.nan if stamp == NO_STAMP else stamp * decoder.tick)
        yield seconds, np.ascontiguousarray(np.rot90(picture, round(frame.rotation / 90)))


def mattes(
    frames: Iterable[tuple[float, np.ndarray]], settings: CameraSettings
) -> Iterator[tuple[float, np.ndarray]]:
    """For each (seconds, RGB picture), its time and its matte, from that frame and earlier ones only."""
    use_one_core()
    separator = Separator(settings, at_once)
    if settings.mirror:
        # The areas were drawn on the mirrored view, and a recording is not mirrored.
        separator.ignored = tuple(
            (1 - x - width, y, width, height) for x, y, width, height in settings.ignore
        )
    for seconds, picture in frames:
        yield seconds, separator.matte(picture, seconds)
