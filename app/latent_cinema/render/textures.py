"""Textures for pictures and tiles, kept for as long as they are of use and no longer."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, Protocol, TypeVar

import cv2
import moderngl
import numpy as np

from latent_cinema.maths.pictures import Size
from latent_cinema.show.scene import AtomSet


class Releasable(Protocol):
    def release(self) -> None: ...


Kept = TypeVar("Kept", bound=Releasable)


class Recent(Generic[Kept]):
    """The few GL resources used last. Changing layouts back and forth makes none anew."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._kept: OrderedDict[Hashable, Kept] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], Kept]) -> Kept:
        if key not in self._kept:
            self._kept[key] = make()
            if len(self._kept) > self._most:
                self._kept.popitem(last=False)[1].release()
        self._kept.move_to_end(key)
        return self._kept[key]

    def release(self) -> None:
        while self._kept:
            self._kept.popitem()[1].release()


def new_texture(context: moderngl.Context, size: Size, components: int) -> moderngl.Texture:
    """One component is sampled as grey."""
    texture = context.texture(size, components)
    texture.repeat_x = texture.repeat_y = False
    if components == 1:
        texture.swizzle = "RRR1"
    return texture


class PictureTextures:
    """An array that was in the last scene is not uploaded again, and a new one takes over an old one's texture."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        # The array is held, so that no other can be given its id.
        self._held: dict[int, tuple[np.ndarray, moderngl.Texture]] = {}

    def __getitem__(self, pixels: np.ndarray) -> moderngl.Texture:
        return self._held[id(pixels)][1]

    def hold(self, pictures: list[np.ndarray]) -> None:
        """Have textures for exactly these."""
        wanted = {id(pixels): pixels for pixels in pictures}
        spare = [self._held.pop(key) for key in list(self._held) if key not in wanted]
        for key, pixels in wanted.items():
            if key in self._held:
                continue
            fitting = next((n for n, (old, _) in enumerate(spare) if old.shape == pixels.shape), None)
            if fitting is None:
                components = pixels.shape[2] if pixels.ndim == 3 else 1
                texture = new_texture(self._context, (pixels.shape[1], pixels.shape[0]), components)
            else:
                texture = spare.pop(fitting)[1]
            texture.write(np.ascontiguousarray(pixels))
            self._held[key] = pixels, texture
        for _, texture in spare:
            texture.release()


class Atlas:
    """One dictionary's atoms at exactly the size of their tiles, in one texture."""

    def __init__(self, context: moderngl.Context, atoms: AtomSet, size: Size) -> None:
        columns = math.ceil(math.sqrt(len(atoms)))
        rows, cell = -(-len(atoms) // columns), np.add(size, 2)  # a rim keeps filtering from the neighbours
        whole = cell * (columns, rows)
        pixels = np.zeros((whole[1], whole[0]), np.uint8)
        corners = cell * [(index % columns, index // columns) for index in range(len(atoms))]
        for index, (x, y) in enumerate(corners):
            pixels[y : y + cell[1], x : x + cell[0]] = cv2.copyMakeBorder(
                atoms.picture(index, size), 1, 1, 1, 1, cv2.BORDER_REPLICATE
            )
        self.texture = new_texture(context, (pixels.shape[1], pixels.shape[0]), 1)
        self.texture.write(pixels)
        self.sources = np.hstack([(corners + 1) / whole, np.tile(size / whole, (len(atoms), 1))])
        """Each atom's x, y, width and height, as shares of the texture."""

    def release(self) -> None:
        self.texture.release()
