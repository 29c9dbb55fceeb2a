"""Measure how a shaking camera has moved from the view that was learnt."""

import cv2
import numpy as np

from latent_cinema.live.planes import median

_CORNERS = 48
_FEWEST_CORNERS = 8
_AGREEING_SHARE = 0.4
_NEW_CORNERS_EVERY = 2.0
# Pixels. Under this, resampling would blur the frame by more than it gains.
_LEAST_SHIFT = 0.2
_STEEP = 12
_TRACKING_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03)


class Steadier:
    """Follows the background's corners into each frame. Corners behind a visitor are outvoted."""

    def __init__(self) -> None:
        self._corners: np.ndarray | None = None
        self._corners_at = -np.inf

    def motion(self, frame: np.ndarray, background: np.ndarray, seconds: float) -> np.ndarray | None:
        """The (2, 3) map from the background's pixels to the frame's, or None if the camera is in place.

        Both pictures are uint8 grey.
        """
        if _edges_are_in_place(frame, background):
            return None
        if seconds - self._corners_at > _NEW_CORNERS_EVERY:
            self._corners = cv2.goodFeaturesToTrack(background, _CORNERS, 0.02, max(background.shape) / 20)
            self._corners_at = seconds
        if self._corners is None:
            return None
        moved, status, _ = cv2.calcOpticalFlowPyrLK(
            background,
            frame,
            self._corners,
            self._corners.copy(),
            winSize=(11, 11),
            maxLevel=2,
            criteria=_TRACKING_STOP,
        )
        found = status.ravel() > 0
        before, after = self._corners.reshape(-1, 2)[found], moved.reshape(-1, 2)[found]
        if len(before) < _FEWEST_CORNERS or median(np.abs(after - before).max(axis=1)) < _LEAST_SHIFT:
            return None
        motion, agreeing = cv2.estimateAffinePartial2D(before, after, ransacReprojThreshold=1, maxIters=100)
        if motion is None or agreeing.sum() < max(_FEWEST_CORNERS, _AGREEING_SHARE * len(found)):
            return None
        return motion


def _edges_are_in_place(frame: np.ndarray, background: np.ndarray) -> bool:
    """A cheap look that spares a fixed camera the tracking: at an edge, difference over slope is shift."""
    inner = np.s_[1:-1:5, 1:-1:5]
    difference = np.abs(frame[inner].astype(np.float32) - background[inner])
    for before, after in (
        (np.s_[:-2:5, 1:-1:5], np.s_[2::5, 1:-1:5]),
        (np.s_[1:-1:5, :-2:5], np.s_[1:-1:5, 2::5]),
    ):
        slope = np.abs(background[after].astype(np.float32) - background[before]) / 2
        steep = slope > _STEEP
        if steep.sum() < _FEWEST_CORNERS or median(difference[steep] / slope[steep]) > _LEAST_SHIFT:
            return False
    return True


def to_learnt_view(picture: np.ndarray, motion: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The picture as the camera would have seen it in place, and a bool mask of what it then did not see."""
    size = picture.shape[1::-1]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    steadied = cv2.warpAffine(picture, motion, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    seen = cv2.warpAffine(np.full(picture.shape[:2], 255, np.uint8), motion, size, flags=flags)
    return steadied, seen < 128


def to_camera_view(picture: np.ndarray, motion: np.ndarray) -> np.ndarray:
    """The reverse of `to_learnt_view`."""
    return cv2.warpAffine(picture, motion, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
