"""Gets an OpenGL context, and builds programs from `shaders/`."""

import sys
from collections.abc import Iterable
from typing import Any

import moderngl

from latent_cinema.errors import UserError
from latent_cinema.files import bundled

VERSION = 330
TOO_OLD = "OpenGL 3.3 or later is needed. Update the graphics driver, or install Mesa's."


def window_context() -> moderngl.Context:
    """The context of the window that is current. Windows share no programs, so each needs its own."""
    moderngl.init_context()
    context = moderngl.get_context()
    if context.version_code < VERSION:
        raise UserError(TOO_OLD)
    return context


def offscreen_context() -> moderngl.Context:
    """Needs no display."""
    backend: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
    try:
        return moderngl.create_standalone_context(require=VERSION, **backend)
    except Exception as error:  # moderngl raises nothing more particular
        raise UserError(f"{TOO_OLD} On Debian: apt install libegl1 libgl1 libgl1-mesa-dri") from error


def program(
    context: moderngl.Context, vertex: str, fragment: str, defined: Iterable[str] = ()
) -> moderngl.Program:
    version, body = bundled(f"shaders/{fragment}").read_text().split("\n", 1)
    return context.program(
        vertex_shader=bundled(f"shaders/{vertex}").read_text(),
        fragment_shader="\n".join([version, *(f"#define {name}" for name in defined), body]),
    )


def set_uniforms(program: moderngl.Program, **values: Any) -> None:
    """Bytes are written as they are. A uniform that this variant of the program does not use is passed over."""
    for name, value in values.items():
        if isinstance(uniform := program.get(name, None), moderngl.Uniform):
            if isinstance(value, bytes):
                uniform.write(value)
            else:
                uniform.value = value


def check_size(context: moderngl.Context, size: tuple[int, int]) -> None:
    limit = context.info["GL_MAX_TEXTURE_SIZE"]
    if max(size) > limit:
        raise UserError(
            f"{size[0]}x{size[1]} is more than this OpenGL can draw: its limit is {limit} pixels a side."
        )
