"""Real processes and a real stream on a loopback port, since the leaks are in native code."""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import pytest

from camera.rooms import photograph, room

WATCH = """
import ctypes, logging, resource, sys, time
from latent_cinema.config.camera import CameraSettings
from latent_cinema.live.feed import CameraFeed

logging.basicConfig(level=logging.DEBUG)
for url, wanted in zip(sys.argv[1::2], sys.argv[2::2]):
    feed = CameraFeed(CameraSettings(source=url), 4 / 3, lambda observation: None)
    feed.start()
    while feed.status != wanted:
        time.sleep(0.01)
    print(feed.status, feed.problem)
PR_GET_DUMPABLE = 3
dumpable = ctypes.CDLL(None).prctl(PR_GET_DUMPABLE) if sys.platform == "linux" else 0
print("core", resource.getrlimit(resource.RLIMIT_CORE), dumpable)
"""


class NetworkCamera(BaseHTTPRequestHandler):
    def do_GET(self):
        if not self.path.startswith("/video"):
            self.send_error(401 if self.path.startswith("/locked") else 404)
            return
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        scene, random = room(), np.random.default_rng(0)
        with suppress(ConnectionError):
            while True:
                jpeg = cv2.imencode(".jpg", photograph(scene, random))[1].tobytes()
                head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
                self.wfile.write(head + jpeg + b"\r\n")
                time.sleep(0.02)

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def watched(tmp_path_factory):
    """A process that has failed on three streams and ended while a fourth was playing, and its folder."""
    folder = tmp_path_factory.mktemp("watched")
    with ThreadingHTTPServer(("127.0.0.1", 0), NetworkCamera) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"admin:hunter2@127.0.0.1:{server.server_port}"
        streams = {
            f"http://{address}/locked?password=hunter2": "lost",
            f"rtsp://{address}/hunter2": "lost",
            f"htp://{address}/mistyped": "lost",
            f"http://{address}/video?password=hunter2": "learning",
        }
        environment = {key: value for key, value in os.environ.items() if "proxy" not in key.lower()}
        environment |= {"TMPDIR": str(folder), "OPENCV_LOG_LEVEL": "DEBUG", "OPENCV_FFMPEG_LOGLEVEL": "56"}
        command = [sys.executable, "-c", WATCH, *(word for stream in streams.items() for word in stream)]
        done = subprocess.run(
            command, capture_output=True, text=True, cwd=folder, env=environment, timeout=60
        )
        server.shutdown()
    return done, folder


def test_no_password_is_printed(watched):
    done, _ = watched
    assert done.stdout.count("cannot be opened") == 3
    assert "http://127.0.0.1:" in done.stderr
    assert "hunter2" not in done.stdout + done.stderr


def test_a_stream_plays_and_the_process_ends_cleanly_with_it_open(watched):
    done, _ = watched
    assert "learning None" in done.stdout
    assert done.returncode == 0


def test_no_core_dump_is_possible_and_no_file_is_written(watched):
    done, folder = watched
    assert "core (0, 0) 0" in done.stdout
    assert not list(folder.iterdir())
