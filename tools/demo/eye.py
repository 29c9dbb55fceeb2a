"""A painted close-up of an eye."""

import cv2
import numpy as np


def blur(picture: np.ndarray, sigma: float) -> np.ndarray:
    return cv2.GaussianBlur(picture, (0, 0), sigma)


def step(distance: np.ndarray, softness: float) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(distance / softness)


def upper_lid(x: np.ndarray) -> np.ndarray:
    return 0.235 * (1 - (x / 0.56) ** 2) * (1 - 0.25 * x) + 0.06 * x - 0.02


def lower_lid(x: np.ndarray) -> np.ndarray:
    return -0.15 * (1 - (x / 0.56) ** 2) * (1 + 0.5 * x) + 0.06 * x - 0.02


def hairs(rng: np.random.Generator, size: int) -> np.ndarray:
    """Coverage of the lashes and the brow, from 0 to 1."""
    canvas = np.zeros((size * 2, size * 2), np.uint8)

    def hair(x: float, y: float, angle: float, curl: float, length: float, width: float) -> None:
        angles = angle + curl * np.linspace(0, 1, 10)
        points = np.cumsum(np.c_[np.cos(angles), np.sin(angles)], axis=0) * length / 10 + (x, y - 0.012)
        texels = ((points + 1) * size).astype(int).tolist()
        for i in range(9):
            cv2.line(canvas, texels[i], texels[i + 1], 255, max(1, round(width * (1 - i / 9))), cv2.LINE_AA)

    for x in rng.uniform(-0.42, 0.56, 130):
        length = (0.12 + 0.14 * x) * rng.uniform(0.6, 1.3)
        hair(x, upper_lid(x), 1.2 - 2.6 * x + rng.normal(0, 0.15), 2 * x + 0.1, length, 7)
    for x in rng.uniform(-0.3, 0.55, 55):
        hair(x, lower_lid(x) - 0.005, -1.2 + 1.6 * x + rng.normal(0, 0.2), -x, rng.uniform(0.03, 0.09), 4)
    for x in rng.uniform(-0.75, 0.85, 900):
        y = 0.62 - 0.3 * (x - 0.2) ** 2 + rng.normal(0, 0.028) * (1 - 0.7 * x)
        hair(x, y, 0.4 - 0.8 * x + rng.normal(0, 0.12), -0.4, 0.11, 3)
    return cv2.resize(canvas, (size, size), interpolation=cv2.INTER_AREA) / 255


def paint_eye(rng: np.random.Generator, size: int) -> np.ndarray:
    """Linear shades (size, size), bottom row first."""
    y, x = np.mgrid[-1 : 1 : size * 1j, -1 : 1 : size * 1j]
    above, below = y - upper_lid(x), lower_lid(x) - y
    socket = np.exp(-((x / 0.68) ** 6))
    skin = 0.72 + 0.08 * x + 0.05 * blur(rng.normal(size=x.shape), 1.5)
    skin *= 1 - 0.5 * np.exp(-(((above - 0.14) / 0.13) ** 2)) * socket
    skin *= 1 - 0.55 * np.exp(-(((above - 0.125) / 0.016) ** 2)) * socket
    skin *= 1 - 0.35 * np.exp(-(((below - 0.04) / 0.1) ** 2)) * socket
    skin *= 1 - 0.45 * np.exp(-(((x + 0.68) / 0.2) ** 2) - ((y - 0.1) / 0.35) ** 2)
    skin *= 1 - 0.94 * step(0.035 + 0.03 * x - above, 0.012) * step(0.028 - below, 0.014)

    radius, angle = np.hypot(x, y - 0.05), np.arctan2(y - 0.05, x)
    fibres = cv2.resize(rng.normal(size=(6, 220)), (1440, 100), interpolation=cv2.INTER_CUBIC)
    fibre = fibres[(radius * 450).astype(int).clip(0, 99), ((angle + np.pi) * 229).astype(int)]
    iris = (0.42 + 0.07 * fibre - 0.9 * y) * step(0.195 - radius, 0.025) * step(radius - 0.085, 0.008) + 0.04
    ball = iris + (0.95 - 1.5 * x**2 - iris) * step(radius - 0.215, 0.008)
    ball *= 1 - 0.8 * np.exp(above.clip(max=0) / 0.06)
    ball += (1 - ball) * step(0.03 - np.hypot(x - 0.07, (y - 0.1) * 1.15), 0.005)
    opening = step(-above, 0.005) * step(-below, 0.005)
    picture = (
        skin + (ball - skin) * opening + 0.35 * np.exp(-(((below - 0.008) / 0.007) ** 2)) * (abs(x) < 0.5)
    )
    return (picture * (1 - 0.9 * hairs(rng, size))).clip(0, 1) ** 2
