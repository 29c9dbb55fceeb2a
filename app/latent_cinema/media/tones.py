"""From the values that a film stores, in any range, depth or kind of HDR, to the grey levels shown."""

import math
from functools import cache

import numpy as np

_PQ, _HLG = 16, 18
_REFERENCE_WHITE = 203
"""Nits of paper white in HDR, after ITU-R BT.2408."""
_PEAK_NITS = {_PQ: 4000, _HLG: 1000}
"""What becomes full white. Few films are graded above it."""
_KNEE = 0.4
"""Up to this share of paper white, where shadows and faces lie, light is kept as it is."""


@cache
def grey_scale(bits: int, full_range: bool, transfer: int) -> np.ndarray:
    """From each stored value to a grey level."""
    codes = np.arange(256 if bits == 8 else 65536)
    signal = np.clip(codes / (2**bits - 1) if full_range else (codes / 2 ** (bits - 8) - 16) / 219, 0, 1)
    if transfer in _PEAK_NITS:
        light = (_pq_nits(signal) if transfer == _PQ else _hlg_nits(signal)) / _REFERENCE_WHITE
        signal = _rolled_off(light, _PEAK_NITS[transfer] / _REFERENCE_WHITE) ** (1 / 2.4)
    return np.round(signal * 255).astype(np.uint8)


def _rolled_off(light: np.ndarray, peak: float) -> np.ndarray:
    """Logarithmic above the knee, with no kink there, so that every stop of a highlight keeps some levels."""
    width = 1.0
    for _ in range(30):  # settles on the width that takes `peak` to 1
        width = (1 - _KNEE) / math.log1p((peak - _KNEE) / width)
    return np.minimum(light, _KNEE) + width * np.log1p((np.clip(light, _KNEE, peak) - _KNEE) / width)


def _pq_nits(signal: np.ndarray) -> np.ndarray:
    power = signal ** (1 / 78.84375)
    return 10000 * (np.maximum(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)) ** (
        1 / 0.1593017578125
    )


def _hlg_nits(signal: np.ndarray) -> np.ndarray:
    bright = (np.exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12
    return 1000 * np.where(signal <= 0.5, signal**2 / 3, bright) ** 1.2
