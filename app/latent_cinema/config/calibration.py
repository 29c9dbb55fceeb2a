"""What the technician sets from the keyboard. It has a file of its own, so the commented YAML is never rewritten."""

import shutil
from pathlib import Path
from typing import Annotated

import yaml
from pydantic import AfterValidator, Field

from latent_cinema.config.reading import read_mapping, validated
from latent_cinema.config.settings import Side
from latent_cinema.config.values import Section
from latent_cinema.errors import UserError
from latent_cinema.files import make_folder, replacing

Point = tuple[float, float]
Corners = tuple[Point, Point, Point, Point]
Area = tuple[float, float, float, float]
SQUARE: Corners = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))
BLACK_RANGE = (-0.25, 0.25)
GAMMA_RANGE = (0.4, 2.5)

_HEADER = "# Saved by the player. Delete this file to undo every adjustment made from the keyboard.\n"


def is_convex(corners: Corners) -> bool:
    """Whether the corners turn clockwise all the way round. Any other shape has no perspective view."""
    turns = zip(corners, corners[1:] + corners[:1], corners[2:] + corners[:2], strict=True)
    return all((b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]) > 0.01 for a, b, c in turns)


def _convex(corners: Corners) -> Corners:
    if not is_convex(corners):
        raise ValueError("should go clockwise from the top left round a convex shape")
    return corners


class Projector(Section):
    corners: Annotated[Corners, AfterValidator(_convex)] = SQUARE
    """Clockwise from the top left, as shares of the channel's width and height."""
    flip: bool = False
    """Mirrors left and right, for rear projection."""
    black: float = Field(default=0.0, ge=BLACK_RANGE[0], le=BLACK_RANGE[1])
    gamma: float = Field(default=1.0, ge=GAMMA_RANGE[0], le=GAMMA_RANGE[1])


class Level(Section):
    value: float
    instead_of: float
    """The setting that this replaced. Once the YAML says something else, the YAML wins."""


class Calibration(Section):
    format: int = Field(default=1, ge=1, le=1)
    projectors: dict[Side, Projector] = Field(default_factory=dict)
    levels: dict[str, Level] = Field(default_factory=dict)
    ignore: tuple[Area, ...] = ()
    """Areas drawn on the camera view: x, y, width and height as shares of it."""


def read_calibration(path: Path) -> Calibration:
    return (
        validated(Calibration, read_mapping(path), str(path), path.parent) if path.exists() else Calibration()
    )


def write_calibration(calibration: Calibration, path: Path) -> None:
    body = yaml.safe_dump(calibration.model_dump(mode="json"), default_flow_style=None, sort_keys=False)
    make_folder(path.parent)
    try:
        read_calibration(path)
    except UserError:  # an afternoon's work may be in it, behind one typing mistake
        with replacing(path.with_suffix(".unreadable.yaml")) as scratch:
            shutil.copyfile(path, scratch)
    with replacing(path) as scratch:
        scratch.write_text(_HEADER + body, encoding="utf-8")
