"""The `camera` section of the settings."""

import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    SecretStr,
    TypeAdapter,
    ValidationInfo,
)

from latent_cinema.config.values import RelativePath, Seconds, Section

# A URL with a slash or its scheme missing still holds a password, so it must not pass for a file name.
_LOOKS_LIKE_URL = re.compile(r"[a-z][a-z0-9+.-]+:/|.*://|[^/\\]*:[^\\]*@", re.IGNORECASE)
_SCHEME_AND_HOST = re.compile(
    r"([a-z][a-z0-9+.-]+://)(?:[^/?#]*@)?((?:[\w.-]+|\[[0-9a-f:]+\])(?::\d+)?)(?:[/?][^@]*)?", re.IGNORECASE
)
# Fractions typed or saved to three decimals may add up to a little over 1.
_ROUNDING = 2e-3


class StreamUrl(SecretStr):
    """A network camera's address. It prints as scheme and host: any other part may hold a password."""

    def _display(self) -> str:
        match = _SCHEME_AND_HOST.fullmatch(self.get_secret_value())
        return f"{match[1]}{match[2]}" if match else "a network stream"


def _parse_source(value: object, info: ValidationInfo) -> int | Path | StreamUrl:
    if isinstance(value, StreamUrl):
        return value
    text = str(value).strip() if isinstance(value, str | int | Path) else ""
    if _LOOKS_LIKE_URL.match(text):
        return StreamUrl(text)
    if re.fullmatch(r"[0-9]{1,4}", text):
        return int(text)
    if not text or re.fullmatch(r"-?[0-9]+", text):
        raise ValueError("should be a camera's number from 0, a device path, a stream URL or a video file")
    return TypeAdapter[Path](RelativePath).validate_python(text, context=info.context)


def _inside_the_view(rectangle: tuple[float, float, float, float]) -> tuple[float, float, float, float]:
    x, y, width, height = rectangle
    if min(x, y) < 0 or min(width, height) <= 0 or max(x + width, y + height) > 1 + _ROUNDING:
        raise ValueError("should be x, y, width and height as fractions of the view, and lie inside it")
    return rectangle


Source = Annotated[
    int | Path | StreamUrl,
    PlainValidator(_parse_source),
    PlainSerializer(lambda source: source if isinstance(source, int) else str(source)),
]
Rectangle = Annotated[tuple[float, float, float, float], AfterValidator(_inside_the_view)]
"""x, y, width, height, as fractions of the mirrored and cropped view, from its top left corner."""


class CameraSettings(Section):
    """Which camera, how visitors are told from the room, and how they are shown."""

    model_config = ConfigDict(hide_input_in_errors=True)

    source: Source = Field(
        default=0,
        description="A camera's number, a device path such as /dev/v4l/by-id/..., a stream URL, "
        "or a video file.",
    )
    width: int = Field(default=1280, ge=16, le=8192, description="The width to ask the camera for.")
    height: int = Field(default=720, ge=16, le=8192, description="The height to ask the camera for.")
    rate: float = Field(default=30, ge=1, le=240, description="The frames a second to ask the camera for.")
    mirror: bool = Field(default=True, description="Show visitors as a mirror would.")
    style: Literal["image", "silhouette", "window"] = Field(
        default="image",
        description="Visitors appear as their own image, a silhouette, or a window onto the original film.",
    )
    fit: Literal["foreground", "frame"] = Field(
        default="foreground",
        description="In live mode, rebuild the foreground alone or the whole frame from the dictionaries.",
    )
    sensitivity: float = Field(
        default=1,
        ge=0.25,
        le=4,
        description="Raise it if visitors have holes, and lower it if the empty room shows through.",
    )
    ignore: tuple[Rectangle, ...] = Field(
        default=(),
        description="Areas that never count as a visitor, each [x, y, width, height] in fractions "
        "of the camera view.",
    )
    fade_after: Seconds = Field(
        default=300, gt=0, description="Anything that stays still for this long becomes part of the room."
    )
    refresh_every: Seconds = Field(
        default=10, ge=1, description="How often the model of the room is rebuilt from recent frames."
    )
    projection: Literal["robust", "plain"] = Field(
        default="robust",
        description="robust keeps visitors from dragging the background; plain is Lee and Lee's projection.",
    )
    presence_area: float = Field(
        default=0.01,
        gt=0,
        lt=1,
        description="The fraction of the view that visitors must fill for auto mode to go live.",
    )
    arrive_after: Seconds = Field(
        default=0.5, description="How long someone must be in view before auto mode goes live."
    )
    leave_after: Seconds = Field(
        default=5, description="How long the room must be empty before auto mode returns to the film."
    )

    @property
    def source_label(self) -> str:
        """The source in words that are safe in a log or a report."""
        return f"camera {self.source}" if isinstance(self.source, int) else str(self.source)
