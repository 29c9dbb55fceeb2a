"""Draws a shot: a shadow map, a coarse volume of haze, the ground's reflection, then the surfaces."""

from itertools import product
from pathlib import Path

import cv2
import moderngl
import numpy as np
from numpy.typing import ArrayLike

from .grade import expand
from .mesh import ball, glowing, join
from .shot import Light, Shot
from .textures import SIZE, make_textures

WIDTH, HEIGHT = 960, 540
HAZE_CELLS = (176, 99, 22)
SHADOW_SIZE = 1792
FAR = 1500  # metres
SHADERS = Path(__file__).parent / "shaders"


def basis(at: ArrayLike, aim: ArrayLike, roll: float = 0) -> np.ndarray:
    """Rows: right, up and forward."""
    forward = np.subtract(aim, at, dtype=float)
    forward /= np.linalg.norm(forward)
    right = np.cross((0, 1, 0) if abs(forward[1]) < 0.97 else (0, 0, 1), forward)
    right /= np.linalg.norm(right)
    up = np.cross(forward, right)
    cos, sin = np.cos(np.radians(roll)), np.sin(np.radians(roll))
    return np.array([right * cos + up * sin, up * cos - right * sin, forward])


def projection(at: ArrayLike, axes: np.ndarray, slopes: ArrayLike, near: float) -> np.ndarray:
    """World to clip space; `slopes` are the tangents of the half angles across and up."""
    right, up, forward = np.c_[axes, -axes @ at]
    z = (forward * (FAR + near) - (0, 0, 0, 2 * FAR * near)) / (FAR - near)
    return np.array([right / slopes[0], up / slopes[1], z, forward])


def light_uniforms(lights: list[Light]) -> dict[str, ArrayLike]:
    key = lights[0]
    slope = np.tan(np.radians(key.cone))
    axes = basis(key.at, key.aim) if key.aim else np.eye(3)
    return {
        "light_at": [(*light.at, light.reach**2) for light in lights],
        "light_axis": [
            (*basis(light.at, light.aim)[2], np.cos(np.radians(light.cone))) if light.aim else (0, 0, 0, -2)
            for light in lights
        ],
        "halo": [light.halo for light in lights],
        "shadow_matrix": projection(key.at, axes, (slope, slope), 0.25).T,
        "shadow_texel": 5 * slope / SHADOW_SIZE,
    }


class Renderer:
    def __init__(self, rng: np.random.Generator) -> None:
        gl = self.gl = moderngl.create_standalone_context(backend="egl")
        gl.gc_mode = "auto"
        texels, self.spans = make_textures(rng)
        self.textures = gl.texture_array((SIZE, SIZE, len(texels)), 4, texels.tobytes())
        self.textures.build_mipmaps()
        self.textures.filter = (moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR)
        self.shadow_map = gl.depth_texture((SHADOW_SIZE, SHADOW_SIZE))
        self.shadow_target = gl.framebuffer(depth_attachment=self.shadow_map)
        across, up, slices = HAZE_CELLS
        self.haze_target = gl.framebuffer(gl.renderbuffer((across, up * slices), 1, dtype="f4"))
        self.haze = gl.texture3d((across, up, slices + 1), 1, dtype="f4")
        self.haze.repeat_x = self.haze.repeat_y = self.haze.repeat_z = False
        self.mirror_target = gl.simple_framebuffer((WIDTH * 2 // 5, HEIGHT * 2 // 5), 1, dtype="f4")
        self.reflection = gl.texture(self.mirror_target.size, 1, dtype="f4")
        self.reflection.repeat_x = self.reflection.repeat_y = False
        size = (WIDTH, HEIGHT)
        self.shaded = gl.texture(size, 2, dtype="f4")
        self.shaded_target = gl.framebuffer(self.shaded, gl.depth_renderbuffer(size))
        self.identities = gl.texture(size, 1, samples=4, dtype="f4")
        self.identity_target = gl.framebuffer(self.identities, gl.depth_renderbuffer(size, samples=4))
        self.picture = gl.framebuffer(gl.renderbuffer(size, 1, dtype="f4"))
        self.samplers = {
            "shadow_map": self.shadow_map,
            "textures": self.textures,
            "haze": self.haze,
            "reflection": self.reflection,
            "shaded": self.shaded,
            "identities": self.identities,
        }
        gl.enable(moderngl.DEPTH_TEST)
        gl.depth_func = "<="
        self.programs: dict[tuple[str, ...], moderngl.Program] = {}
        self.shot: Shot | None = None

    def draw(self, shot: Shot, t: float, exposure: float) -> np.ndarray:
        """The picture at progress `t`, float32 (HEIGHT, WIDTH), on the scale that `grade.expand` undoes."""
        is_new = shot is not self.shot
        if is_new:
            self._load(shot)
        lights = list(shot.lights_at(t))
        self._set_up(shot, t, lights, exposure)
        meshes = [self.gl.buffer(shot.action(t)), self.scenery] if shot.action else [self.scenery]
        if lights[0].aim and (is_new or shot.action or callable(shot.lights)):
            self._draw_meshes(self.shadow_target, meshes, self._program("shadow.vert"))
        self._draw_haze(shot.haze)
        if self.is_wet:
            self._draw_reflection(meshes, exposure)
        self._draw_surfaces(meshes)
        return self._read(self.picture)[::-1]

    def _load(self, shot: Shot) -> None:
        self.shot = shot
        scenery = shot.scenery
        self.scenery = self.gl.buffer(join(scenery, ball((0, 0, 0), 900, glowing(1e-6))))
        self.is_wet = bool(
            ((scenery[:, 1] == 0) & (abs(scenery[:, 4]) > 0.99) & (scenery[:, 9] > 0.32)).any()
        )

    def _set_up(self, shot: Shot, t: float, lights: list[Light], exposure: float) -> None:
        camera = shot.camera
        eye = camera.position(t)
        axes = basis(eye, camera.aim, camera.roll + camera.spin * (t - 0.5))
        slopes = np.tan(np.radians(camera.lens / 2)) * np.array([WIDTH / HEIGHT, 1])
        self.defines = {"LIGHTS": len(lights), "SHADOWED": "true" if lights[0].aim else "false"}
        self.uniforms = light_uniforms(lights) | {
            "eye": eye,
            "view_matrix": projection(eye, axes, slopes, 0.15).T,
            "screen_to_ray": axes * np.c_[[*slopes, 1]],
            "cells": HAZE_CELLS,
            "texture_span": self.spans,
            "exposure": exposure,
            "depth": shot.depth,
            "fog": shot.fog,
            "sky": shot.sky,
            "ambient": shot.ambient,
        }

    def _program(
        self, vertex: str, fragment: str = "", wet: bool = False, mirror: int = 1
    ) -> moderngl.Program:
        defines = self.defines | {"WET": int(wet), "TEXTURES": len(self.spans)}
        header = "#version 330\n" + "".join(f"#define {name} {value}\n" for name, value in defines.items())
        key = (vertex, fragment, header)
        if key not in self.programs:
            parts = ["lights.glsl", "identity.glsl", fragment]
            body = "".join((SHADERS / part).read_text() for part in parts) if fragment else "void main() {}"
            self.programs[key] = self.gl.program(header + (SHADERS / vertex).read_text(), header + body)
        program = self.programs[key]
        for name, value in (self.uniforms | {"mirror": mirror}).items():
            if program.get(name, None) is not None:
                program[name].write(np.asarray(value, np.float32).tobytes())
        for unit, (name, texture) in enumerate(self.samplers.items()):
            if program.get(name, None) is not None:
                texture.use(unit)
                program[name].value = unit
        return program

    def _draw_meshes(
        self, target: moderngl.Framebuffer, meshes: list[moderngl.Buffer], *passes: moderngl.Program
    ) -> None:
        target.use()
        target.clear()
        for program, mesh in product(passes, meshes):
            if program.get("normal", None) is None:
                layout = (mesh, "3f 3x4 4f", "position", "material")
            else:
                layout = (mesh, "3f 3f 4f", "position", "normal", "material")
            self.gl.vertex_array(program, [layout]).render()

    def _draw_surfaces(self, meshes: list[moderngl.Buffer]) -> None:
        identify = self._program("surface.vert", "identity.frag")
        shade = self._program("surface.vert", "surface.frag", wet=self.is_wet)
        self._draw_meshes(self.identity_target, meshes, identify)
        # The cheap pass fills the depth buffer, so that the dear one shades each pixel once.
        self._draw_meshes(self.shaded_target, meshes, identify, shade)
        self.picture.use()
        self.gl.vertex_array(self._program("screen.vert", "smooth.frag"), []).render(vertices=3)

    def _draw_haze(self, density: float) -> None:
        across, up, slices = HAZE_CELLS
        self.haze_target.use()
        self.gl.vertex_array(self._program("screen.vert", "haze.frag"), []).render(vertices=3)
        cells = self._read(self.haze_target).reshape(slices, up, across)
        gathered = np.zeros((slices + 1, up, across), np.float32)
        for i, cell in enumerate(cells):
            gathered[i + 1] = gathered[i] + density * cv2.GaussianBlur(cv2.blur(cell, (3, 3)), (3, 3), 0)
        self.haze.write(gathered)

    def _draw_reflection(self, meshes: list[moderngl.Buffer], exposure: float) -> None:
        clip_distance = 0x3000  # GL_CLIP_DISTANCE0
        self.gl.enable_direct(clip_distance)
        self._draw_meshes(
            self.mirror_target, meshes, self._program("surface.vert", "surface.frag", mirror=-1)
        )
        self.gl.disable_direct(clip_distance)
        mirrored = expand(self._read(self.mirror_target)) / exposure
        # A wet street smears each light toward the viewer.
        streaks = cv2.GaussianBlur(mirrored, (0, 0), 1.2, sigmaY=7)
        self.reflection.write(0.5 * streaks + 0.5 * cv2.GaussianBlur(mirrored, (0, 0), 0.8, sigmaY=1.5))

    @staticmethod
    def _read(target: moderngl.Framebuffer) -> np.ndarray:
        return np.frombuffer(target.read(components=1, dtype="f4"), np.float32).reshape(target.height, -1)
