"""A virtual screen, with real key presses and screenshots."""

import os
import subprocess

import numpy as np
from PIL import ImageGrab


class Screen:
    """An Xvfb of its own. Give `env` to the processes that should show on it."""

    def __init__(self, size=(960, 540), number=None, mapped=None):
        """`mapped` is a folder in which Xvfb keeps its pixels as a file."""
        reading, writing = os.pipe()
        name = [] if number is None else [f":{number}"]
        name += ["-fbdir", str(mapped)] if mapped else []
        geometry = f"{size[0]}x{size[1]}x24"
        self._server = subprocess.Popen(
            [
                "Xvfb",
                *name,
                "-displayfd",
                str(writing),
                "-screen",
                "0",
                geometry,
                "-noreset",
                "-nolisten",
                "tcp",
            ],
            pass_fds=[writing],
            stderr=subprocess.DEVNULL,
        )
        os.close(writing)
        with os.fdopen(reading) as announced:
            self.number = int(announced.readline())
        self.size = size
        self.env = {"DISPLAY": f":{self.number}"}

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        self._server.terminate()
        self._server.wait()

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(
            command, env=os.environ | self.env, check=True, capture_output=True, text=True
        ).stdout

    def has_window(self, title):
        """For polling: xdotool fails if there is none, and also if any window goes while it looks."""
        try:
            return bool(self.xdotool("search", "--name", title))
        except subprocess.CalledProcessError:
            return False

    def press(self, *keys):
        """By their X names, such as `space`, `shift+l` and `ctrl+q`."""
        self.xdotool("key", *keys)

    def drag(self, start, end):
        middle = [(a + b) // 2 for a, b in zip(start, end, strict=True)]
        self.xdotool(
            "mousemove", *start, "mousedown", 1, "mousemove", *middle, "mousemove", *end, "mouseup", 1
        )

    def grab(self):
        """uint8 (height, width, 3)"""
        return np.asarray(ImageGrab.grab(xdisplay=self.env["DISPLAY"]))
