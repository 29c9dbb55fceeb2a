import os
import subprocess
import sys

REOPENING = """
import threading
from latent_cinema.windows.sound_output import open_output, outputs

for _ in range(5):
    assert open_output(outputs()[0]) == outputs()[0]
    print(threading.active_count())
"""


def test_opening_the_output_again_leaves_no_thread_behind(screen):
    """In a process of its own, since pyglet keeps one output for a whole process."""
    done = subprocess.run(
        [sys.executable, "-c", REOPENING],
        env=os.environ | screen.env,
        capture_output=True,
        text=True,
        check=True,
    )
    counts = done.stdout.split()
    assert counts == counts[:1] * 5


LOGGING_MEANWHILE = """
import logging, os
from latent_cinema import cli
from latent_cinema.windows.sound_output import _quietly

def play():
    with _quietly():
        os.write(2, b"A page from ALSA")
        logging.warning("The camera is lost.")

cli.COMMANDS["play"] = play
cli.main()
"""


def test_a_line_logged_while_the_sound_opens_is_not_lost():
    done = subprocess.run(
        [sys.executable, "-c", LOGGING_MEANWHILE], capture_output=True, text=True, check=True
    )
    assert done.stderr == "The camera is lost.\n"
