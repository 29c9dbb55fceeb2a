"""Draws a run of frames into one or more video files. Decoding, drawing and encoding go on at once."""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import numpy as np

from latent_cinema.config.settings import Side
from latent_cinema.config.values import Rect
from latent_cinema.maths.pictures import Size
from latent_cinema.media.encoder import Converter, Encoder, Format, Timing
from latent_cinema.media.sound import SoundLoop
from latent_cinema.playback.offscreen import Offscreen
from latent_cinema.playback.work import Work
from latent_cinema.progress import progress_bar
from latent_cinema.show.state import State

_WAITING = 4
"""Frames drawn but not yet encoded: enough to ride out the encoder's bursts."""


def timing_of(work: Work, rows: range) -> Timing:
    timeline, first = work.score.timeline, work.score.loop.start
    return Timing.of(timeline.edges[first + rows.start : first + rows.stop + 1], timeline.rate)


def is_grey(work: Work, state: State, side: Side | None) -> bool:
    """Only the original can bring colour into an export."""
    return (
        work.piece.settings.original == "grey"
        or state.layout == "reconstruction"
        or side in ("left", "right")
    )


def write_movies(
    work: Work, state: State, rows: range, size: Size, form: Format, files: dict[Side | None, Path]
) -> None:
    """Each of `files` holds one channel of the wall at `size`, or under None the whole picture."""
    timing, has_sound = timing_of(work, rows), work.soundtrack is not None
    is_main = [side in (None, "centre") for side in files]
    convert = Converter(form)

    with ExitStack() as stack:
        report = stack.enter_context(progress_bar("Exporting", len(rows)))
        offscreen = stack.enter_context(Offscreen(work, state))
        encoders = [
            stack.enter_context(Encoder(path, form, size, timing, sound=has_sound)) for path in files.values()
        ]
        sound = stack.enter_context(closing(_sound_of_each_frame(work, rows, timing)))

        def encode(pictures: Sequence[np.ndarray]) -> None:
            samples = next(sound, None)
            # The sides carry silence, so that a player finds all three files alike to the sample.
            silence = None if samples is None else np.zeros_like(samples)
            for encoder, main, pixels in zip(encoders, is_main, pictures, strict=True):
                encoder.write(convert(pixels), samples if main else silence)

        hand_over = stack.enter_context(_in_background(encode))
        views = [({side: Rect(0, 0, *size)} if side else None, is_grey(work, state, side)) for side in files]
        for done, row in enumerate(rows):
            hand_over([offscreen.picture(row, size, channel, grey=grey) for channel, grey in views])
            report(done)


def _sound_of_each_frame(work: Work, rows: range, timing: Timing) -> Generator[np.ndarray, None, None]:
    if work.soundtrack is None:
        return
    volume = work.piece.settings.sound.volume
    with closing(SoundLoop(work.soundtrack, float(work.score.times[rows.start]) - work.score.start)) as loop:
        for number in range(len(rows)):
            samples = loop.read(timing.samples_before(number + 1) - timing.samples_before(number))
            yield samples if volume == 1 else (samples * volume).astype(np.int16)


@contextmanager
def _in_background(job: Callable[[list[np.ndarray]], None]) -> Iterator[Callable[[list[np.ndarray]], None]]:
    """Yield a function that queues `job`, waits when far ahead of it, and raises what it raised."""
    pending: deque[Future[None]] = deque()
    worker = ThreadPoolExecutor(1, "encoder")

    def hand_over(pictures: list[np.ndarray]) -> None:
        pending.append(worker.submit(job, pictures))
        if len(pending) > _WAITING:
            pending.popleft().result()

    try:
        yield hand_over
        for future in pending:
            future.result()
    finally:
        worker.shutdown(cancel_futures=True)
