"""A drawn room with drawn visitors, and a way to film it through the separator."""

import av
import cv2
import numpy as np

from latent_cinema.config.camera import CameraSettings
from latent_cinema.live.separator import Separator
from latent_cinema.live.threads import at_once, use_one_core

WIDTH, HEIGHT = 128, 96
RED_COAT = (170, 40, 50)


def room(seed=0, width=WIDTH, height=HEIGHT):
    """float32 RGB: a shaded wall with coloured panels, some bright enough to clip, and fine texture."""
    random = np.random.default_rng(seed)
    picture = cv2.resize(random.uniform(110, 160, (3, 4, 3)), (width, height), interpolation=cv2.INTER_CUBIC)
    for _ in range(25):
        x, y, across, down = (random.random(4) * [width, height, width / 5, height / 5]).astype(int)
        picture[y : y + down + 3, x : x + across + 3] = random.uniform(60, 210) + random.uniform(-20, 20, 3)
    picture += random.normal(0, 6, (height, width, 1))
    return cv2.GaussianBlur(picture, (0, 0), 0.7).astype(np.float32)


def figure(x, size=1.0, shape=(HEIGHT, WIDTH)):
    """The bool mask of someone standing at `x`, a fraction of the width."""
    height, width = shape
    mask = np.zeros(shape, np.uint8)
    centre, unit = round(x * width), size * height
    cv2.ellipse(
        mask, (centre, round(0.6 * height)), (round(0.12 * unit), round(0.3 * unit)), 0, 0, 360, 1, -1
    )
    cv2.circle(mask, (centre, round(0.6 * height - 0.34 * unit)), round(0.08 * unit), 1, -1)
    return mask.view(bool)


def with_visitor(picture, mask, colour=RED_COAT):
    return np.where(mask[..., None], np.float32(colour), picture)


def photograph(picture, random, noise=2.0):
    return (picture + noise * random.standard_normal(picture.shape, np.float32)).clip(0, 255).astype(np.uint8)


def f_measure(found, truth):
    return 2 * (found & truth).sum() / (found.sum() + truth.sum())


class Shoot:
    """Films scenes one after another through one separator, in simulated time."""

    def __init__(self, rate=10, noise=2.0, submit=at_once, **settings):
        use_one_core()
        self.separator = Separator(CameraSettings(**settings), submit)
        self.rate, self.noise, self.now = rate, noise, 0.0
        self._random = np.random.default_rng(1)

    def mattes(self, seconds, scene):
        """`scene` is a picture, or a function from the seconds since this call began to a picture."""
        taken = []
        for index in range(round(seconds * self.rate)):
            picture = scene(index / self.rate) if callable(scene) else scene
            taken.append(self.separator.matte(photograph(picture, self._random, self.noise), self.now))
            self.now += 1 / self.rate
        return np.array(taken)

    def film(self, seconds, scene):
        """The bool masks, (frames, height, width)."""
        return self.mattes(seconds, scene) >= 128


def visit(frames=40, width=WIDTH, height=HEIGHT):
    """uint8 RGB frames of a room that someone walks into after twenty frames, and the true masks."""
    empty, random = room(width=width, height=height), np.random.default_rng(2)
    truth = [
        figure(0.2 + (index - 20) / 40, shape=(height, width)) & (index >= 20) for index in range(frames)
    ]
    return [photograph(with_visitor(empty, mask), random) for mask in truth], truth


def record(path, frames, rate=10, rotation=0):
    """Write RGB frames to a lossless video file."""
    with av.open(str(path), "w") as container:
        stream = container.add_stream("ffv1", rate=rate)
        stream.height, stream.width = frames[0].shape[:2]
        stream.pix_fmt = "bgr0"
        if rotation:
            stream.set_display_rotation(rotation)
        for frame in frames:
            container.mux(stream.encode(av.VideoFrame.from_ndarray(frame, format="rgb24")))
        container.mux(stream.encode())
    return path
