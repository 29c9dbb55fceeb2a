"""The one geometry and the one grey scale that the original, the thumbnails and the atoms all come through."""

import math
import threading
from dataclasses import dataclass

import cv2
import numpy as np
from av.video.frame import VideoFrame
from av.video.plane import VideoPlane
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

from latent_cinema.maths.pictures import Size, resized
from latent_cinema.media.tones import grey_scale

Crop = tuple[float, float, float, float]
"""Left, top, right and bottom edges, as shares of the stored picture."""
WHOLE: Crop = (0.0, 0.0, 1.0, 1.0)
MIRRORED = 4

_BT2020_PRIMARIES = 9
_UNSPECIFIED = 2
_BT2020_TO_709 = np.array(
    [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]]
)
_CHROMAS = (410, 411, 420, 422, 440, 444)
_LUMA_FIRST = {
    name + (f"{bits}le" if bits > 8 else ""): bits
    for name in ("gray", *(f"yuv{kind}{chroma}p" for kind in ("", "j", "a") for chroma in _CHROMAS))
    for bits in (8, 9, 10, 12, 14, 16)
}
"""Bits of the formats whose first plane can be read where it lies."""
_per_thread = threading.local()


@dataclass(frozen=True)
class Geometry:
    """How a stored frame becomes the picture as seen: cropped, with square pixels, and upright."""

    crop: Crop
    quarter_turns: int
    """Anticlockwise, from 0 to 3; plus MIRRORED where left and right then change places."""
    size: Size

    @property
    def aspect(self) -> float:
        return self.size[0] / self.size[1]

    def no_wider_than(self, width: int) -> Size:
        return self.size if self.size[0] <= width else (width, max(1, round(width / self.aspect)))

    def filling(self, aspect: float) -> "Geometry":
        """Cropped further, about the middle, to this shape."""
        kept = min(1.0, aspect / self.aspect), min(1.0, self.aspect / aspect)
        size = max(1, round(self.size[0] * kept[0])), max(1, round(self.size[1] * kept[1]))
        across, down = kept[::-1] if self.quarter_turns % 2 else kept
        left, top, right, bottom = self.crop
        dx, dy = (right - left) * (1 - across) / 2, (bottom - top) * (1 - down) / 2
        return Geometry((left + dx, top + dy, right - dx, bottom - dy), self.quarter_turns, size)


def grey(frame: VideoFrame, geometry: Geometry, size: Size, *, most_halvings: int = 8) -> np.ndarray:
    """uint8 (height, width), 0 black and 255 white."""
    luma, bits, full_range = _luma(frame)
    small = resized(_cropped(luma, geometry), _before_turning(size, geometry), most_halvings=most_halvings)
    return _upright(cv2.LUT(small, grey_scale(bits, full_range, frame.color_trc)), geometry)


def colour(frame: VideoFrame, geometry: Geometry, size: Size) -> np.ndarray:
    """uint8 (height, width, 3), in RGB."""
    if frame.format.name.startswith("gray"):  # FFmpeg's scaler takes all of these for full range
        return cv2.cvtColor(grey(frame, geometry, size), cv2.COLOR_GRAY2RGB)
    left, top, right, bottom = geometry.crop
    width, height = _before_turning(size, geometry)
    # Untagged video follows the standard of its size, as players assume.
    untagged_hd = frame.colorspace == _UNSPECIFIED and (frame.width >= 1280 or frame.height > 576)
    rgb = _reformatter().reformat(
        frame,
        round(width / (right - left)),
        round(height / (bottom - top)),
        "rgb24",
        src_colorspace=Colorspace.ITU709 if untagged_hd else None,
        src_color_range=frame.color_range,
        threads=1,
    )
    picture = resized(_cropped(rgb.to_ndarray(), geometry), (width, height))
    picture = cv2.LUT(picture, grey_scale(8, True, frame.color_trc))
    if frame.color_primaries == _BT2020_PRIMARIES:
        # Half the matrix, since it is applied to encoded values, which move about half as far as light.
        picture = cv2.transform(picture, (np.eye(3) + _BT2020_TO_709) / 2)
    return _upright(picture, geometry)


def plane_values(plane: VideoPlane, bits: int) -> np.ndarray:
    """A view (height, width) of one plane, without the padding at the end of each row."""
    values = np.frombuffer(plane, np.uint8 if bits == 8 else np.uint16)  # type: ignore[call-overload]
    return values.reshape(plane.height, -1)[:, : plane.width]


def _reformatter() -> VideoReformatter:
    """Setting up a scaler costs more than using it, and one may not be shared between threads."""
    if not hasattr(_per_thread, "reformatter"):
        _per_thread.reformatter = VideoReformatter()
    return _per_thread.reformatter


def _luma(frame: VideoFrame) -> tuple[np.ndarray, int, bool]:
    """The luma plane without its padding, its bits, and whether black is 0."""
    name = frame.format.name
    bits = _LUMA_FIRST.get(name)
    full_unless_tagged = name.startswith(("yuvj", "gray"))
    full_range = frame.color_range == ColorRange.JPEG if frame.color_range else full_unless_tagged
    if bits is None:
        frame = _reformatter().reformat(
            frame,
            format="gray",
            dst_colorspace=Colorspace.ITU709 if frame.format.is_rgb else None,
            src_color_range=frame.color_range,
            dst_color_range=ColorRange.JPEG,
            threads=1,
        )
        bits, full_range = 8, True
    return plane_values(frame.planes[0], bits), bits, full_range


def _cropped(picture: np.ndarray, geometry: Geometry) -> np.ndarray:
    height, width = picture.shape[:2]
    left, top, right, bottom = geometry.crop
    x, y = math.floor(left * width + 0.5), math.floor(top * height + 0.5)
    return picture[y : max(y + 1, round(bottom * height)), x : max(x + 1, round(right * width))]


def _before_turning(size: Size, geometry: Geometry) -> Size:
    return (size[1], size[0]) if geometry.quarter_turns % 2 else size


def _upright(picture: np.ndarray, geometry: Geometry) -> np.ndarray:
    turns = (cv2.ROTATE_90_COUNTERCLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_CLOCKWISE)
    mirrored, count = divmod(geometry.quarter_turns, MIRRORED)
    picture = cv2.rotate(picture, turns[count - 1]) if count else picture
    return cv2.flip(picture, 1) if mirrored else picture
