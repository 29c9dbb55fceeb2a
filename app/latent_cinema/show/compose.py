"""Puts the piece together for one instant: the film, its ghosts, their atoms and the visitors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from latent_cinema.config.settings import Settings, Side
from latent_cinema.config.values import Rect
from latent_cinema.live.feed import Observation
from latent_cinema.maths.pictures import Size, resized
from latent_cinema.precompute.score import Score
from latent_cinema.show.glow import eased, glow
from latent_cinema.show.layouts import View, arrange
from latent_cinema.show.scene import AtomSet, Item, Mix, Picture, Tiles
from latent_cinema.show.state import State
from latent_cinema.show.text import lettering, placed, wrapped

FilmPicture = Callable[[Size], np.ndarray]
"""One frame of the film at any size. The same size gives the same array."""


@dataclass(frozen=True, eq=False)
class Visitors:
    """The camera's part in one instant."""

    seen: Observation
    weights: np.ndarray = field(repr=False)
    """The camera frame's own weights (K,)."""
    lights: np.ndarray = field(repr=False)
    """And how lit its tiles are (K,)."""
    cut_out: float
    """How far the cut-outs have faded in, from 0 to 1."""
    live: float
    """How far the camera has taken the film's place, from 0 to 1."""


class Composer:
    def __init__(
        self, score: Score, settings: Settings, names: Sequence[str], subtitle_at: Callable[[float], str]
    ) -> None:
        self._score, self._settings, self._names, self._subtitle_at = score, settings, names, subtitle_at
        self._atoms = [AtomSet(score.atoms[columns], ink=score.ink) for columns in score.columns]

    def items(
        self,
        state: State,
        side: Side,
        size: Size,
        row: int,
        film: FilmPicture,
        visitors: Visitors | None = None,
    ) -> list[Item]:
        """One channel's part of the piece, for the frame in this `row` of the score."""
        if state.layout != "wall" and side != "centre":
            return []
        score = self._score
        view: View = side if state.layout == "wall" else state.layout
        chosen = state.dictionary if view in ("study", "reconstruction") else 0
        places = arrange(view, size, score.geometry.aspect, score.sizes, chosen)
        weights, lights = score.weights[row], eased(score.weights, row, score.timeline.rate)
        live = visitors.live if visitors else 0.0
        if visitors and live:  # a sum is linear in its weights, so this is a true cross-fade
            weights = (1 - live) * weights + live * visitors.weights
            lights = (1 - live) * lights + live * visitors.lights
        glows = glow(lights, state.levels["tile_brightness"])

        items: list[Item] = [
            Tiles(rects, self._atoms[n], glows[score.columns[n]]) for n, rects in places.tiles.items()
        ]
        for n, rect in places.mixes.items():
            items.append(Mix(rect, self._atoms[n], weights[score.columns[n]], state.levels["contrast"]))
        if places.original and live < 1:
            items.append(Picture(places.original, film(self._no_larger_than_stored(places.original))))
            items += self._subtitle(row, places.original) if state.subtitles and not live else []
        if places.original and visitors and live:
            items.append(Picture(places.original, self._as_original(visitors.seen.picture), live))
        if visitors and visitors.cut_out:
            # With no ghost on screen, visitors stand in the film itself.
            rects = list(places.mixes.values()) or ([places.original] if places.original and live < 1 else [])
            items += self._cut_outs(state, visitors, film, rects)
        if self._settings.captions:
            items += [self._caption(self._names[n], rect) for n, rect in places.mixes.items()]
        return items

    def _no_larger_than_stored(self, rect: Rect) -> Size:
        """Enlarging is left to OpenGL."""
        return min((rect.width, rect.height), self._score.geometry.size)

    def _as_original(self, rgb: np.ndarray) -> np.ndarray:
        return rgb if self._settings.original == "colour" else cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)

    def _cut_outs(self, state: State, visitors: Visitors, film: FilmPicture, rects: list[Rect]) -> list[Item]:
        seen = visitors.seen
        if not rects or not cv2.hasNonZero(seen.matte):
            return []
        whole = rects[0]
        matte = resized(seen.matte, (whole.width, whole.height))
        if state.style == "silhouette":
            fill = np.full_like(matte, 255 if self._score.ink else 0)
        else:
            fill = (
                self._as_original(seen.picture)
                if state.style == "image"
                else film(self._no_larger_than_stored(whole))
            )
        # Blending is the dearest drawing there is without a GPU, so only the visitors' own box is drawn.
        x, y, width, height = cv2.boundingRect(matte)
        if not width:
            return []
        fill = resized(fill, (whole.width, whole.height))[y : y + height, x : x + width]
        pixels = cv2.cvtColor(fill, cv2.COLOR_GRAY2RGBA if fill.ndim == 2 else cv2.COLOR_RGB2RGBA)
        pixels[..., 3] = matte[y : y + height, x : x + width]
        return [
            Picture(Rect(rect.x + x, rect.y + y, width, height), pixels, visitors.cut_out) for rect in rects
        ]

    def _subtitle(self, row: int, picture: Rect) -> list[Item]:
        if not (text := self._subtitle_at(float(self._score.times[row]))):
            return []
        style = self._settings.subtitles
        # A portrait film takes its letters from its width, or a line would hold two words.
        letters = max(9, round(style.size * min(picture.height, picture.width)))
        lines = wrapped(text, letters, round(0.92 * picture.width), style.font)
        pixels = lettering(lines, letters, outline=max(1, letters // 14), align="centre", path=style.font)
        return [placed(pixels, picture.x + picture.width / 2, picture.y + 0.96 * picture.height, 0.5, 1)]

    def _caption(self, name: str, picture: Rect) -> Item:
        letters = max(9, round(0.05 * min(picture.height, picture.width)))
        pixels = lettering(wrapped(name, letters, picture.width - letters), letters, outline=1)
        return placed(pixels, picture.x + letters / 2, picture.y + picture.height - letters / 4, down=1)
