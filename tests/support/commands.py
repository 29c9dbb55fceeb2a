"""Runs `latent-cinema` as its users do."""

import os
import subprocess
import sys
import time

COMMAND = [sys.executable, "-m", "latent_cinema"]


def start(*arguments, env=None, **how):
    how = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | how
    return subprocess.Popen([*COMMAND, *map(str, arguments)], env=os.environ | (env or {}), **how)


def run(*arguments, env=None, succeeds=True, **how):
    how = {"capture_output": True, "text": True, "timeout": 120} | how
    result = subprocess.run([*COMMAND, *map(str, arguments)], env=os.environ | (env or {}), **how)
    assert (result.returncode == 0) == succeeds, result.stdout + result.stderr
    return result


def refusal(*arguments, **how):
    """The one line with which the command fails."""
    lines = run(*arguments, succeeds=False, **how).stderr.splitlines()
    assert len(lines) == 1, lines
    return lines[0]


def eventually(condition, what="the condition", seconds=30):
    """The first true value of `condition`. The limit only ends a test that has failed: it measures nothing."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        if value := condition():
            return value
        time.sleep(0.03)
    raise AssertionError(f"Gave up waiting for {what}")
