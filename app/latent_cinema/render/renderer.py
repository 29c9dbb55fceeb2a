"""Draws a Scene into any framebuffer."""

from functools import lru_cache

import moderngl
import numpy as np

from latent_cinema.config.calibration import SQUARE, Projector
from latent_cinema.config.settings import MAX_DICTIONARIES
from latent_cinema.config.values import Rect
from latent_cinema.maths.pictures import Size
from latent_cinema.render.context import check_size, program, set_uniforms
from latent_cinema.render.mixer import Mixer
from latent_cinema.render.textures import Atlas, PictureTextures, Recent
from latent_cinema.show.pin import corner_pin
from latent_cinema.show.scene import Channel, Item, Mix, Picture, Scene, Tiles, block

_WHOLE = (0.0, 0.0, 1.0, 1.0)
_INSTANCE = ("4f 4f 2f/i", "rect", "source", "light")


class Renderer:
    """Belongs to one context, which must be current whenever it is called."""

    def __init__(self, context: moderngl.Context) -> None:
        self.context = context
        self._summing = context.vertex_array(program(context, "cover.vert", "mix.frag"), [])
        self._instances = context.buffer(reserve=64, dynamic=True)
        self._drawing: dict[tuple[str, ...], moderngl.VertexArray] = {}
        self._pictures = PictureTextures(context)
        self._mixers: Recent[Mixer] = Recent(2 * MAX_DICTIONARIES)
        self._atlases: Recent[Atlas] = Recent(2 * MAX_DICTIONARIES)
        self._canvases: Recent[_Canvas] = Recent(2)

    def show(self, scene: Scene) -> None:
        """Draw into the context's window."""
        self._draw(scene, self.context.screen, top_row_first=False)

    def picture(self, scene: Scene, *, grey: bool = False) -> np.ndarray:
        """Draw off screen, and return uint8 (height, width, 4) in RGB with a byte to spare.

        `grey` promises that red, green and blue are equal, and returns (height, width, 1) sooner.
        """
        shape = scene.size, 1 if grey else 4
        target = self._canvases.get(shape, lambda: _Canvas(self.context, *shape)).target
        self._draw(scene, target, top_row_first=True)
        pixels = np.empty((scene.size[1], scene.size[0], shape[1]), np.uint8)
        target.read_into(pixels, components=shape[1])
        return pixels

    def release(self) -> None:
        self._pictures.hold([])
        for array in (self._summing, *self._drawing.values()):
            array.program.release()
            array.release()
        for resource in (self._mixers, self._atlases, self._canvases, self._instances):
            resource.release()

    def _draw(self, scene: Scene, target: moderngl.Framebuffer, *, top_row_first: bool) -> None:
        layers = [(channel, [*_ground(channel), *channel.items]) for channel in scene.channels]
        items = [item for _, items in layers for item in items]
        self._pictures.hold([item.pixels for item in items if isinstance(item, Picture)])
        self.context.disable(moderngl.BLEND)
        mixers = {item: self._mixer(item) for item in items if isinstance(item, Mix)}
        for mix, mixer in mixers.items():
            mixer.mix(mix.weights, mix.contrast)
        for mixer in mixers.values():  # apart, so that waiting for one sum does not hold up the next
            mixer.unpack()

        target.use()
        target.viewport = (0, 0, *scene.size)
        target.scissor = (0, 0, *scene.size)
        target.clear(alpha=1.0, viewport=target.viewport)
        for channel, items in layers:
            projector, pinned = channel.projector, channel.projector.corners != SQUARE
            array = self._array(pinned=pinned, graded=projector.black != 0 or projector.gamma != 1)
            warp = _warp(scene.size, channel.rect, projector, top_row_first)
            set_uniforms(array.program, warp=warp, black=projector.black, gamma=projector.gamma)
            for item in items:
                self._draw_item(item, array, mixers, pinned)

        if (error := self.context.error) != "GL_NO_ERROR":
            raise RuntimeError(f"OpenGL reported {error}")

    def _draw_item(
        self, item: Item, array: moderngl.VertexArray, mixers: dict[Mix, Mixer], pinned: bool
    ) -> None:
        translucent, exact = False, True
        if isinstance(item, Tiles):
            size = item.rects[0][2:]
            atlas = self._atlases.get((item.atoms, size), lambda: Atlas(self.context, item.atoms, size))
            texture = atlas.texture
            instances = np.column_stack([item.rects, atlas.sources, item.glow, np.ones(len(item.glow))])
        elif isinstance(item, Mix):
            texture, exact = mixers[item].texture, mixers[item].size == item.rect[2:]
            instances = np.array([[*item.rect, *_WHOLE, 1, 1]])
        else:
            texture = self._pictures[item.pixels]
            translucent, exact = (
                item.opacity < 1 or texture.components == 4,
                texture.size in (item.rect[2:], (1, 1)),
            )
            instances = np.array([[*item.rect, *_WHOLE, 1, item.opacity]])

        # Without a GPU, filtering and blending each cost as much as the rest of the drawing.
        texture.filter = (moderngl.NEAREST if exact and not pinned else moderngl.LINEAR,) * 2
        (self.context.enable if translucent or pinned else self.context.disable)(moderngl.BLEND)
        texture.use()
        self._instances.orphan(4 * instances.size)
        self._instances.write(instances.astype(np.float32))
        array.render(moderngl.TRIANGLE_STRIP, 4, instances=len(instances))

    def _mixer(self, item: Mix) -> Mixer:
        size = min(item.rect[2:], item.atoms.size)
        return self._mixers.get(
            (item.atoms, size), lambda: Mixer(self.context, self._summing, item.atoms, size)
        )

    def _array(self, *, pinned: bool, graded: bool) -> moderngl.VertexArray:
        defined = ("PINNED",) * pinned + ("GRADED",) * graded
        if defined not in self._drawing:
            drawing = program(self.context, "picture.vert", "picture.frag", defined)
            self._drawing[defined] = self.context.vertex_array(drawing, [(self._instances, *_INSTANCE)])
        return self._drawing[defined]


class _Canvas:
    def __init__(self, context: moderngl.Context, size: Size, components: int) -> None:
        check_size(context, size)
        self._pixels = context.renderbuffer(size, components)
        self.target = context.framebuffer(self._pixels)
        self.target.use()  # moderngl would go on binding the canvas that this one replaces, even once released

    def release(self) -> None:
        self.target.release()
        self._pixels.release()


def _ground(channel: Channel) -> list[Item]:
    """A raised black level lifts the ground between the pictures too."""
    return [block(Rect(0, 0, *channel.rect[2:]), (0, 0, 0))] if channel.projector.black > 0 else []


@lru_cache(maxsize=16)
def _warp(size: Size, channel: Rect, projector: Projector, top_row_first: bool) -> bytes:
    """The homography from the channel's pixels to clip space, as a GLSL mat3."""
    to_window = np.array([[1, 0, channel.x], [0, 1, channel.y], [0, 0, 1]])
    up = 1 if top_row_first else -1
    to_clip = np.array([[2 / size[0], 0, -1], [0, up * 2 / size[1], -up], [0, 0, 1]])
    return (to_clip @ to_window @ corner_pin(projector, channel[2:])).T.astype(np.float32).tobytes()
