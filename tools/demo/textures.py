"""Tiling surface textures: shade, two bump slopes and puddles, as the layers of one array."""

from enum import IntEnum

import cv2
import numpy as np

from .eye import paint_eye

SIZE = 1024


class Texture(IntEnum):
    PLAIN = 0
    PLASTER = 1
    BRICK = 2
    COBBLES = 3
    TILES = 4
    CHEQUER = 5
    STONE = 6
    WINDOWS = 7
    OFFICES = 8
    WATER = 9
    EYE = 10


def clouds(rng: np.random.Generator, finest: float, stretch: float = 1) -> np.ndarray:
    """Tiling noise of unit deviation, with little above `finest` cycles a tile."""
    cycles = np.fft.fftfreq(SIZE) * SIZE
    radius = np.hypot(cycles[None] * stretch, cycles[:, None])
    spectrum = np.fft.fft2(rng.normal(size=(SIZE, SIZE))) * np.exp(-radius / finest) / (radius + 2)
    noise = np.fft.ifft2(spectrum).real
    return (noise - noise.mean()) / noise.std()


def courses(
    rng: np.random.Generator, columns: int, rows: int, joint: float, bond: float = 0.5
) -> tuple[np.ndarray, np.ndarray]:
    """Laid blocks: their height (0 in the joints, `joint` texels wide) and a random value for each."""
    v, u = (np.mgrid[:SIZE, :SIZE] + 0.5) / SIZE
    v = v * rows
    u = (u * columns + np.floor(v) * bond) % columns
    across = (0.5 - abs(u % 1 - 0.5)) * SIZE / columns
    up = (0.5 - abs(v % 1 - 0.5)) * SIZE / rows
    height = np.sin(np.minimum(across / joint, 1) * np.pi / 2) * np.sin(np.minimum(up / joint, 1) * np.pi / 2)
    return height, rng.random((rows, columns))[v.astype(int), u.astype(int)]


def layer(shade: np.ndarray, height: np.ndarray, puddles: np.ndarray) -> np.ndarray:
    slope_v, slope_u = np.gradient(height)
    channels = np.stack([shade, 0.5 - slope_u, 0.5 - slope_v, puddles], axis=-1)
    return np.rint(channels.clip(0, 1) * 255).astype(np.uint8)


def make_textures(rng: np.random.Generator) -> tuple[np.ndarray, list[float]]:
    """The layers, uint8 (layers, SIZE, SIZE, 4) in `Texture` order, and the metres that each spans."""
    one = np.ones((SIZE, SIZE))
    stain, ripple = clouds(rng, 40), clouds(rng, 9, stretch=4)
    puddles = (0.6 + 0.4 * clouds(rng, 12)).clip(0.2, 1)
    brick, brick_tone = courses(rng, 12, 32, 5)
    cobble, cobble_tone = courses(rng, 16, 24, 14)
    tile, tile_tone = courses(rng, 12, 24, 4)
    stone, stone_tone = courses(rng, 5, 10, 4)
    row, column = np.indices((SIZE, SIZE))
    _, window_tone = courses(rng, 20, 16, 30, bond=0)
    _, office_tone = courses(rng, 32, 16, 9, bond=0)
    storey = np.repeat(rng.random(16), SIZE // 16)[:, None]
    squares = cv2.resize(np.indices((8, 8)).sum(0) % 2.0, (SIZE, SIZE), interpolation=cv2.INTER_NEAREST)
    lit_windows = (column % 51.2 > 26) * (row % 64 > 26) * (0.02 + (window_tone > 0.62) * window_tone**3)
    lit_offices = (
        (column % 32 > 4)
        * (row % 64 > 26)
        * (0.04 + (office_tone + storey > 0.9) * (0.3 + office_tone * 0.7))
    )
    layers = [
        (layer(one, one, one), 1),
        (layer(0.8 + 0.06 * stain, stain * 0.12, puddles), 6),
        (layer((0.5 + 0.35 * brick_tone + 0.07 * stain) * (0.5 + 0.5 * brick), brick * 0.7, puddles), 4),
        (layer((0.6 + 0.3 * cobble_tone) * (0.4 + 0.6 * cobble), cobble * 1.6, puddles * cobble), 5),
        (layer((0.8 + 0.15 * tile_tone) * (0.4 + 0.6 * tile), tile * 0.4, one), 4),
        (layer(0.08 + squares * (0.8 + 0.04 * stain), one, one), 5),
        (layer((0.6 + 0.25 * stone_tone + 0.06 * stain) * (0.4 + 0.6 * stone), stone * 0.6, puddles), 6),
        (layer(lit_windows, one, one), 48),
        (layer(lit_offices, one, one), 48),
        (layer(one, ripple * 2.2, one), 24),
        (layer(paint_eye(rng, SIZE), one, one), 10),
    ]
    return np.stack([texels for texels, _ in layers]), [span for _, span in layers]
