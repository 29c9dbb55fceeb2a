"""The kinds of value that settings hold. Each arrives as the text that a person typed."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, get_origin

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    model_validator,
)

from latent_cinema.files import typed_path

_TIMECODE = re.compile(r"(?:(?:(\d+):)?(\d+):)?(\d+(?:\.\d*)?|\.\d+)")
_WITH_UNIT = re.compile(r"(\d+(?:\.\d*)?)\s*(s|sec|seconds?|m|min|minutes?|h|hours?)")
_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600}
_DECIMAL_COMMA = re.compile(r"-?\d+,\d{1,2}")
_GEOMETRY = re.compile(r"(\d+)\s*[x\u00d7]\s*(\d+)(?:\s*([+-]\d+)\s*([+-]\d+))?", re.IGNORECASE)
_US_SPELLINGS = {"gray": "grey", "color": "colour", "center": "centre"}
MAX_SIDE = 16384


class Section(BaseModel):
    """A group of settings. Each field's description is its comment in installation.yaml and in the manual."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _as_people_type(cls, typed: Any) -> Any:
        """An empty value means the default, `sound: off` switches a group, and choices ignore capitals."""
        if isinstance(typed, str) and "enabled" in cls.model_fields:
            return {"enabled": typed}
        if not isinstance(typed, dict):
            return typed
        tidy = {}
        for key, value in typed.items():
            field = cls.model_fields.get(key)
            if field and value is None:
                continue
            if field and isinstance(value, str):
                if get_origin(field.annotation) is Literal:
                    value = plain_word(value)
                elif field.annotation is float and _DECIMAL_COMMA.fullmatch(value):
                    value = value.replace(",", ".")
            tidy[key] = value
        return tidy


class Rect(NamedTuple):
    """Pixels, from the top left."""

    x: int
    y: int
    width: int
    height: int


def plain_word(word: str) -> str:
    """A choice as the settings spell it."""
    word = word.strip().lower()
    return _US_SPELLINGS.get(word, word)


def parse_rect(text: str) -> Rect | None:
    """Read `1920x1080` or `1920x1080+1920+0`, as xrandr writes them. Other text gives None."""
    if not (match := _GEOMETRY.fullmatch(text.strip())):
        return None
    width, height, x, y = (int(part or 0) for part in match.groups())
    if not (16 <= width <= MAX_SIDE and 16 <= height <= MAX_SIDE):
        raise ValueError(f"should have sides of 16 to {MAX_SIDE} pixels")
    return Rect(x, y, width, height)


def parse_seconds(value: object) -> object:
    """Read `90`, `1:30`, `0:01:30.5` or `1.5 min` as seconds."""
    if not isinstance(value, str):
        return value
    text = value.strip()
    if match := _WITH_UNIT.fullmatch(text):
        return float(match[1]) * _UNIT_SECONDS[match[2][0]]
    # Subtitle editors write a comma before the milliseconds. Without a colon, 1,500 could be either.
    if match := _TIMECODE.fullmatch(text.replace(",", ".") if ":" in text else text):
        hours, minutes, seconds = (float(part or 0) for part in match.groups())
        if not (match[2] and seconds >= 60) and not (match[1] and minutes >= 60):
            return hours * 3600 + minutes * 60 + seconds
    raise ValueError("should be a time such as 90, 1:30 or 1:02:03.5")


def timecode(seconds: float, decimals: int = 3) -> str:
    """Write seconds as `h:mm:ss.mmm`, which `parse_seconds` reads back."""
    whole, fraction = divmod(round(seconds * 10**decimals), 10**decimals)
    text = f"{whole // 3600}:{whole // 60 % 60:02}:{whole % 60:02}"
    return f"{text}.{fraction:0{decimals}}" if decimals else text


def _beside_the_file(path: Path, info: ValidationInfo) -> Path:
    return typed_path(path, (info.context or {}).get("folder", Path()))


Seconds = Annotated[float, BeforeValidator(parse_seconds), Field(ge=0)]
RelativePath = Annotated[Path, AfterValidator(_beside_the_file)]
"""A path that counts from the folder of the file that names it."""


def _split_span(value: object) -> object:
    if not isinstance(value, str):
        return value
    ends = re.split(r"\s*(?:-+>?|\u2013|\u2014|\bto\b)\s*", value.strip())
    if len(ends) != 2:
        raise ValueError("should be a range such as 8:15-10:20")
    return ends


def _forwards(span: tuple[float, float]) -> tuple[float, float]:
    if span[1] <= span[0]:
        raise ValueError("should end after it starts")
    return span


Span = Annotated[tuple[Seconds, Seconds], BeforeValidator(_split_span), AfterValidator(_forwards)]
OneOrMore = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
"""Lets a list of one be written without its brackets."""
