"""The checks of the machine: screens, OpenGL, sound, camera, remote control and disk."""

import os
import shutil
import time
from collections.abc import Iterable
from pathlib import Path

from latent_cinema.config.settings import Settings
from latent_cinema.errors import UserError
from latent_cinema.gallery.findings import Finding
from latent_cinema.gallery.remote import listening_socket
from latent_cinema.live.capture import Camera
from latent_cinema.live.connection import CameraLost, Connection, Patience
from latent_cinema.live.privacy import forbid_core_dumps, silence_opencv
from latent_cinema.render.context import offscreen_context, window_context
from latent_cinema.show.placement import Monitor, place
from latent_cinema.windows.sound_output import find_output, open_output, outputs
from latent_cinema.windows.window import Window

_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swrast", "software")
_CAMERA_SECONDS = 1.5
_SLOW_CAMERA_RATE = 10
_LOW_DISK_BYTES = 500e6
_FULL_DISK_BYTES = 20e6


def check_screens(settings: Settings, monitors: list[Monitor]) -> Finding:
    if not monitors:
        return Finding(
            "FAIL",
            "There is no display.",
            "Run this at the machine's own desktop, or over SSH with DISPLAY=:0.",
        )
    listing = "\n".join(
        f"{number}  {monitor.name or 'unnamed'}  {rect.width}x{rect.height}{rect.x:+}{rect.y:+}"
        for number, monitor in enumerate(monitors, 1)
        for rect in [monitor.rect]
    )
    if missing := place(settings.wall, monitors).missing:
        return Finding(
            "FAIL",
            f"No screen is at {', '.join(missing)}. There are:\n{listing}",
            "Switch the projector on and extend the desktop to it, or give `wall` a number, name or "
            "rectangle from this list.",
        )
    return Finding("ok", listing)


def check_opengl(settings: Settings, monitors: list[Monitor], *, in_a_window: bool) -> Finding:
    """A window's context is the one that counts: the offscreen one may come from another driver."""
    try:
        window = Window("Latent Cinema", (64, 64)) if in_a_window else None
        context = window_context() if window else offscreen_context()
    except UserError as error:
        return Finding("FAIL", "OpenGL 3.3 is not there.", str(error))
    info, version = context.info, context.version_code
    if window:
        window.close()
    else:
        context.release()
    limit = min(info["GL_MAX_TEXTURE_SIZE"], *info["GL_MAX_VIEWPORT_DIMS"])
    text = (
        f"{version // 100}.{version // 10 % 10} on {info['GL_RENDERER']}; pictures up to {limit} pixels a side, "
        f"{info['GL_MAX_ARRAY_TEXTURE_LAYERS']} layers"
    )
    windows = place(settings.wall, monitors).windows if monitors else []
    if (side := max((max(plan.rect[2:]) for plan in windows), default=0)) > limit:
        return Finding("FAIL", f"{text}. The wall needs {side}.", "Set `wall.windows: each`.")
    if any(name in info["GL_RENDERER"].lower() for name in _SOFTWARE_RENDERERS):
        return Finding("warn", f"{text}. It draws without a GPU.", "Install the graphics card's driver.")
    return Finding("ok", text)


def check_sound(settings: Settings, *, is_needed: bool, may_open: bool) -> Finding:
    names, wanted = outputs(), settings.sound.output
    listing = "".join(f"\n  {name}" for name in names)
    listing = listing and f" The outputs:{listing}"
    if not is_needed:
        why = "The film has no sound." if settings.sound.enabled else "It is switched off in the settings."
        return Finding("ok", why + listing)
    if wanted and not find_output(wanted):
        return Finding(
            "FAIL",
            f"No output is named {wanted!r}.{listing}",
            "Plug it in, or set `sound.output` to part of a listed name.",
        )
    if not may_open:
        return Finding("ok", f"The exhibit is using it.{listing}")
    if output := open_output(wanted):
        return Finding("ok", f"It plays through {output}.{listing}")
    return Finding(
        "FAIL",
        "There is no sound device.",
        "Connect one (Debian also needs libopenal1), or set `sound: off` for a silent piece.",
    )


def check_camera(settings: Settings) -> Finding:
    forbid_core_dumps()
    silence_opencv()
    camera, label = Camera(settings.camera), settings.camera.source_label
    camera.ask_permission()
    connection = Connection(camera, Patience())
    arrivals: list[float] = []
    try:
        while not arrivals or time.monotonic() - arrivals[0] < _CAMERA_SECONDS:
            if newest := connection.newest(0.1):
                arrivals.append(newest[0])
                height, width = newest[1].shape[:2]
    except CameraLost as lost:
        return Finding(
            "FAIL",
            f"{label} {lost}.",
            "Check its cable and `camera.source`, close other programs that use it, and allow this user "
            "the camera (on Linux, the group `video`).",
        )
    finally:
        connection.close()
    rate = (len(arrivals) - 1) / _CAMERA_SECONDS
    text = f"{label} gives {width}x{height} at {rate:.0f} frames a second."
    if rate < min(_SLOW_CAMERA_RATE, 0.8 * settings.camera.rate):
        return Finding("warn", text, "Add light, use a USB 3 socket, or lower `camera.width` and `height`.")
    return Finding("ok", text)


def check_remote(settings: Settings) -> Finding:
    remote = settings.remote
    try:
        listening_socket(remote).close()
    except OSError as error:
        return Finding(
            "FAIL",
            f"Cannot listen on {remote.address} port {remote.port}: {error.strerror}.",
            "Choose another `remote.port`, and a `remote.address` that this machine has.",
        )
    return Finding("ok", f"OSC on {remote.address} port {remote.port}.")


def check_disk(folders: Iterable[Path]) -> Finding:
    """Of folders that the show writes in, which need not exist yet."""
    existing = [next(path for path in (folder, *folder.parents) if path.exists()) for folder in folders]
    free, fullest = min((shutil.disk_usage(folder).free, folder) for folder in existing)
    text = f"{free / 1e9:.2f} GB free at {fullest}."
    if free < _LOW_DISK_BYTES:
        return Finding("FAIL" if free < _FULL_DISK_BYTES else "warn", text, "Free some space.")
    for folder in existing:
        if not (folder.is_dir() and os.access(folder, os.W_OK)):
            return Finding(
                "warn",
                f"Cannot write in {folder}.",
                "Make it writable, or adjustments and logs will be lost.",
            )
    return Finding("ok", text)
