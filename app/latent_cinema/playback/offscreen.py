"""Draws the piece with no display, through the same Scene and renderer as the window."""

from pathlib import Path
from typing import Self

import numpy as np
from PIL import Image

from latent_cinema.files import replacing
from latent_cinema.maths.pictures import Size
from latent_cinema.playback.work import Work
from latent_cinema.render.context import check_size, offscreen_context
from latent_cinema.render.renderer import Renderer
from latent_cinema.show.placement import Channels, split
from latent_cinema.show.scene import Channel, Scene
from latent_cinema.show.state import State


class Offscreen:
    """Use it from one thread. It is quickest for rising rows."""

    def __init__(self, work: Work, state: State) -> None:
        self._work, self._state = work, state
        self._renderer = Renderer(offscreen_context())
        self._reader = work.reader()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._reader.close()
        self._renderer.release()
        self._renderer.context.release()

    def picture(
        self, row: int, size: Size, channels: Channels | None = None, *, grey: bool = False
    ) -> np.ndarray:
        """The frame in this row of the score, as `Renderer.picture` returns it."""
        work = self._work

        def film(size: Size) -> np.ndarray:
            """Only a layout that shows the original has it decoded."""
            return work.film_picture(self._reader.read(work.score.loop[row]))(size)

        parts = [
            Channel(rect, work.composer.items(self._state, side, rect[2:], row, film))
            for side, rect in (channels or split(size, self._state.layout)).items()
        ]
        return self._renderer.picture(Scene(size, parts), grey=grey)


def check_drawable(size: Size) -> None:
    """Stop if this machine cannot draw off screen at this size."""
    context = offscreen_context()
    try:
        check_size(context, size)
    finally:
        context.release()


def save_png(pixels: np.ndarray, path: Path) -> None:
    with replacing(path) as scratch:
        Image.fromarray(pixels[..., :3]).save(scratch, "PNG", compress_level=3)
