"""Sums one dictionary's atoms into a texture."""

import moderngl
import numpy as np

from latent_cinema.config.settings import MAX_ATOMS
from latent_cinema.maths.pictures import Size
from latent_cinema.render.context import check_size, set_uniforms
from latent_cinema.render.textures import new_texture
from latent_cinema.show.scene import AtomSet

_PACK = 16
"""Grey pixels in one texel of four 32-bit integers."""
_CPU_ROW, _GPU_ROW = 8, 128
"""Texels. Short rows halve a CPU's time by keeping neighbours in its cache; a GPU would pad them out."""
_NEGLIGIBLE = 0.25 / 255
"""The smallest weights are left out while all of them together add less than this."""


class Mixer:
    """For one dictionary at one size, which is never larger than it is shown."""

    def __init__(
        self, context: moderngl.Context, summing: moderngl.VertexArray, atoms: AtomSet, size: Size
    ) -> None:
        self._summing, self._atoms, self.size = summing, atoms, size
        check_size(context, size)
        # The sum is pixel by pixel, so the bytes may lie in a texture of any shape.
        count = -(-size[0] * size[1] // _PACK)
        row = _CPU_ROW if "llvmpipe" in context.info["GL_RENDERER"] else _GPU_ROW
        across = row * -(-count // (row * context.info["GL_MAX_TEXTURE_SIZE"]))
        texels = across, -(-count // across)
        self._staging = np.zeros(_PACK * texels[0] * texels[1], np.uint8)
        self._layers = context.texture_array((*texels, len(atoms)), 4, dtype="i4")
        self._layers.filter = moderngl.NEAREST, moderngl.NEAREST  # integers allow no other
        self._uploaded: set[int] = set()
        self._packed = context.renderbuffer(texels, 4, dtype="i4")
        self._target = context.framebuffer(self._packed)
        self._bytes = context.buffer(reserve=len(self._staging), dynamic=True)
        self._shown: tuple[bytes, float] | None = None
        self._is_packed = False
        self.texture = new_texture(context, size, 1)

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
        set_uniforms(
            self._summing.program, pairs=(len(active) + 1) // 2, terms=terms.tobytes(), offset=255 * offset
        )
        self._layers.use()
        self._target.use()
        self._summing.render(moderngl.TRIANGLES, 3)

    def unpack(self) -> None:
        """The same bytes, read as one grey pixel each, are a texture that can be filtered. They stay on the GPU."""
        if self._is_packed:
            self._target.read_into(self._bytes, components=4, dtype="i4")
            self.texture.write(self._bytes)
            self._is_packed = False

    def release(self) -> None:
        for resource in (self._layers, self._target, self._packed, self._bytes, self.texture):
            resource.release()

    def _upload(self, index: int) -> None:
        """Only when first needed, so that a new layout appears at once."""
        picture = self._atoms.picture(index, self.size)
        self._staging[: picture.size] = picture.ravel()
        self._layers.write(self._staging, (0, 0, index, self._packed.width, self._packed.height, 1))
        self._uploaded.add(index)
