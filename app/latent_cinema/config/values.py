"""The kinds of value that settings hold. Each arrives as the text that a person typed."""

import re
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo

_TIMECODE = re.compile(r"(?:(?:(\d+):)?(\d+):)?(\d+(?:\.\d*)?|\.\d+)")
_WITH_UNIT = re.compile(r"(\d+(?:\.\d*)?)\s*(s|sec|seconds?|m|min|minutes?|h|hours?)")
_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600}


class Section(BaseModel):
    """A group of settings. Each field's description is its comment in installation.yaml and in the manual."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        defer_build=True,
    )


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
    folder: Path = (info.context or {}).get("folder", Path())
    return (folder / path.expanduser()).absolute()


Seconds = Annotated[float, BeforeValidator(parse_seconds), Field(ge=0)]
RelativePath = Annotated[Path, AfterValidator(_beside_the_file)]
"""A path that counts from the folder of the file that names it."""
