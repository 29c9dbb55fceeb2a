"""The edit: each shot's name and its length in frames."""

import zlib

import numpy as np

from .sets import city, hotel, railway, rooms, signs, streets
from .shot import Shot

ARRIVAL = {
    "wet street": 48,
    "skyline": 36,
    "locomotive": 34,
    "station clock": 28,
    "concourse": 36,
    "escalator": 28,
    "towers from below": 30,
    "crossing": 30,
    "hotel sign": 30,
    "corridor": 36,
    "lift cage": 32,
    "lift shaft": 26,
    "shadow on the glass": 32,
    "man in the doorway": 40,
    "eye": 36,
    "man at the blind": 30,
}
THE_SEARCH = {
    "under the lamp": 36,
    "roof sign": 32,
    "bare trees": 32,
    "cafe": 32,
    "piano": 28,
    "bar sign": 34,
    "bottles": 28,
    "woman in the doorway": 36,
    "chess": 30,
    "neon rings": 32,
    "big wheel": 30,
    "marquee": 28,
    "projector": 30,
    "cinema": 34,
    "telephone box": 34,
    "office windows": 26,
    "tape drives": 32,
    "keyhole": 30,
    "blind shadows": 30,
    "swinging lamp": 48,
    "clockwork": 26,
    "lamp close": 36,
    "behind the dial": 36,
}
THE_CHASE = {
    "gallery": 30,
    "stairwell from above": 34,
    "long shadow": 28,
    "iron stair": 26,
    "wall fan": 36,
    "fire escape": 26,
    "alley": 32,
    "giant shadow": 32,
    "searchlights": 32,
    "arcade": 30,
    "stairwell from below": 30,
    "columns": 32,
    "sewer": 34,
    "hill steps": 30,
    "headlights": 36,
    "caught in the beams": 30,
    "parked car": 30,
    "south": 26,
    "road tunnel": 30,
}
DEPARTURE = {
    "suspension bridge": 34,
    "train passing": 32,
    "iron bridge": 30,
    "moon over the roofs": 34,
    "cranes": 32,
    "train shed": 36,
    "lighthouse": 34,
    "stone bridge": 34,
    "lamps in fog": 46,
}
FRAMES = ARRIVAL | THE_SEARCH | THE_CHASE | DEPARTURE


def build_shots(seed: int) -> dict[str, Shot]:
    """Each set has a generator of its own, so that changing one leaves the others as they were."""
    return {
        shot.name: shot
        for module in (city, hotel, railway, rooms, signs, streets)
        for build in module.SETS
        for shot in build(np.random.default_rng([seed, zlib.crc32(build.__name__.encode())]))
    }
