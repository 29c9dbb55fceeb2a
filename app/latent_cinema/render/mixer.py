"""Sums one dictionary's atoms into a texture."""

import cv2
import moderngl
import numpy as np

from latent_cinema.config.settings import MAX_ATOMS
from latent_cinema.maths.pictures import Size
from latent_cinema.render.context import check_size, set_uniforms
from latent_cinema.render.textures import new_texture
from latent_cinema.show.scene import AtomSet

_PACK = 4
"""Grey pixels in one RGBA texel."""
_NEGLIGIBLE = 0.25 / 255
"""The smallest weights are left out while all of them together add less than this."""


class Mixer:
    """For one dictionary at one size, which is never larger than it is shown."""

    def __init__(
        self, context: moderngl.Context, summing: moderngl.VertexArray, atoms: AtomSet, size: Size
    ) -> None:
        self._summing, self._atoms, self.size = summing, atoms, size
        texels = -(-size[0] // _PACK), size[1]
        padded = texels[0] * _PACK, size[1]
        check_size(context, padded)
        self._layers = context.texture_array((*texels, len(atoms)), _PACK)
        self._uploaded: set[int] = set()
        self._packed = context.renderbuffer(texels, _PACK)
        self._target = context.framebuffer(self._packed)
        self._bytes = context.buffer(reserve=padded[0] * padded[1], dynamic=True)
        self._shown: tuple[bytes, float] | None = None
        self._is_packed = False
        self.texture = new_texture(context, padded, 1)
        self.source = (0.0, 0.0, size[0] / padded[0], 1.0)
        """The part of `texture` that is picture."""

    def mix(self, weights: np.ndarray, contrast: float) -> None:
        """Start the sum, unless it is the one already there."""
        if self._shown == (weights.tobytes(), contrast):
            return
        self._shown, self._is_packed = (weights.tobytes(), contrast), True
        order = np.argsort(weights)
        active = order[np.cumsum(weights[order]) > _NEGLIGIBLE]
        for index in set(active.tolist()) - self._uploaded:
            self._upload(index)

        # Ink is 1 - sum(h (1 - w)), which is sum(h w) + 1 - sum(h). Contrast turns about the picture's mean.
        offset, mean = 0.0, float(weights @ self._atoms.means)
        if self._atoms.ink:
            offset, mean = 1 - float(weights[active].sum()), 1 - mean
        terms = np.zeros((MAX_ATOMS, 2), np.float32)
        terms[: len(active)] = np.column_stack([active, contrast * weights[active]])
        offset = contrast * offset + (1 - contrast) * mean
        set_uniforms(self._summing.program, count=len(active), terms=terms.tobytes(), offset=offset)
        self._layers.use()
        self._target.use()
        self._summing.render(moderngl.TRIANGLES, 3)

    def unpack(self) -> None:
        """The same bytes, read as one grey pixel each, are a texture that can be filtered. They stay on the GPU."""
        if self._is_packed:
            self._target.read_into(self._bytes, components=_PACK)
            self.texture.write(self._bytes)
            self._is_packed = False

    def release(self) -> None:
        for resource in (self._layers, self._target, self._packed, self._bytes, self.texture):
            resource.release()

    def _upload(self, index: int) -> None:
        """Only when first needed, so that a new layout appears at once."""
        picture = self._atoms.picture(index, self.size)
        padded = cv2.copyMakeBorder(picture, 0, 0, 0, -self.size[0] % _PACK, cv2.BORDER_REPLICATE)
        self._layers.write(padded, (0, 0, index, self._packed.width, self._packed.height, 1))
        self._uploaded.add(index)
