"""Keep visitors' pictures out of core dumps, and stream passwords out of the terminal."""

import ctypes
import os
import sys

import cv2

_PR_SET_DUMPABLE = 4
_AV_LOG_QUIET = "-8"


def forbid_core_dumps() -> None:
    """From now on a crash of this process writes none of its memory to disk."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        # Handlers that take the dump through a pipe, such as systemd-coredump and apport, ignore the limit.
        ctypes.CDLL(None).prctl(_PR_SET_DUMPABLE, *[ctypes.c_ulong(0)] * 4)


def silence_opencv() -> None:
    """OpenCV and its FFmpeg print a failed stream's whole URL natively, where Python cannot filter it."""
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    os.environ["OPENCV_FFMPEG_LOGLEVEL"] = _AV_LOG_QUIET
