"""Writes a commented installation.yaml from the settings' own descriptions."""

import textwrap
from collections.abc import Iterator

import yaml
from pydantic import BaseModel

from latent_cinema.config.settings import Settings

_HEADER = """\
# Latent Cinema. Every key is here with its default; an empty or missing key means the default.
# Paths count from this file's folder.
"""


def commented_yaml(film: str | None = None) -> str:
    """Every key with its comment and its default, for `film` as it should be written in the file."""
    return _HEADER + "\n".join(_lines(Settings(), {"film": film}, "")) + "\n"


def as_typed(value: object) -> str:
    """One value as a person would write it."""
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:g}"
    text = yaml.safe_dump([value], default_flow_style=True, allow_unicode=True, width=1 << 20)
    return text.strip()[1:-1]


def _lines(section: BaseModel, chosen: dict[str, object], indent: str) -> Iterator[str]:
    values = section.model_dump(mode="json") | chosen
    for name, field in type(section).model_fields.items():
        if not indent:
            yield ""
        margin = f"{indent}# "
        yield from textwrap.wrap(
            field.description or "", 100, initial_indent=margin, subsequent_indent=margin
        )
        if isinstance(group := getattr(section, name), BaseModel):
            yield f"{indent}{name}:"
            yield from _lines(group, {}, indent + "  ")
        else:
            yield f"{indent}{name}: {as_typed(values[name])}".rstrip()
