"""From the renderer's light to the print: bloom, vignette, tone curve and exposure."""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np
from scipy.optimize import brentq


class Grade(NamedTuple):
    exposure: float  # Applied by the renderer.
    black: float
    white: float


def expand(compressed: np.ndarray) -> np.ndarray:
    """Linear light from the surface shader's compressed scale."""
    squared = np.nan_to_num(compressed * compressed).clip(0, 0.975)
    return squared / (1 - squared)


@cache
def vignette(height: int, width: int) -> np.ndarray:
    y, x = np.ogrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    return (1 / (1 + 0.3 * x**2 + 0.16 * y**2) ** 2).astype(np.float32)


def tone(light: np.ndarray) -> np.ndarray:
    grey = np.sqrt(light / (light + 0.55))
    return np.minimum(1.03 * (0.45 * grey + 0.55 * grey * grey * (3 - 2 * grey)), 1)


def expose(compressed: np.ndarray) -> np.ndarray:
    """Linear light after the lens."""
    light = expand(compressed)
    height, width = light.shape
    small = cv2.resize(light, (width // 4, height // 4), interpolation=cv2.INTER_AREA)
    bloom = 0.07 * cv2.GaussianBlur(small, (0, 0), 1.6) + 0.05 * cv2.GaussianBlur(small, (0, 0), 8)
    light = 0.88 * cv2.GaussianBlur(light, (3, 3), 0.45) + cv2.resize(bloom, (width, height))
    return light * vignette(height, width)


def stretch(grey: np.ndarray, grade: Grade) -> np.ndarray:
    return ((grey - grade.black) / (grade.white - grade.black)).clip(0, 1)


def develop(compressed: np.ndarray, grade: Grade) -> np.ndarray:
    """Greys from 0 to 1."""
    return stretch(tone(expose(compressed)), grade)


def meter(compressed: np.ndarray, level: float) -> Grade:
    """The grade that gives a picture, drawn at an exposure of 1, full contrast and a mean grey of `level`."""
    light = expose(compressed)[::4, ::4]

    def grade_at(log_exposure: float) -> Grade:
        exposure = float(np.exp(log_exposure))
        black, white = np.percentile(tone(light * exposure), (1.5, 99.7)).tolist()
        return Grade(exposure, min(black, 0.3) * 0.9, max(white, 0.8))

    def excess(log_exposure: float) -> float:
        grade = grade_at(log_exposure)
        return stretch(tone(light * grade.exposure), grade).mean() - level

    return grade_at(brentq(excess, -8, 8, xtol=0.01))
