"""Reads YAML that people typed into a settings model, and says all that is wrong with it at once."""

import difflib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from latent_cinema.errors import UserError

Model = TypeVar("Model", bound=BaseModel)


class _TextLoader(yaml.SafeLoader):
    """Leaves scalars as text for the model to read, since YAML takes 1:30 for 90, 010 for 8 and no for False."""

    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012 - PyYAML's own class-level registry

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                key.value, key.tag = key.value.strip(), "tag:yaml.org,2002:str"
                if key.value in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"{key.value} is set twice", problem_mark=key.start_mark
                    )
                seen.add(key.value)
        return super().construct_mapping(node, deep)


_TextLoader.add_implicit_resolver("tag:yaml.org,2002:null", re.compile(r"^(?:~|null|Null|NULL|)$"), None)


def parse_yaml(text: str | bytes, origin: str) -> Any:
    """Nested dicts and lists of text and None. Messages never quote the line, which may hold a password."""
    try:
        return yaml.load(text, _TextLoader)
    except yaml.reader.ReaderError as error:
        raise UserError(
            f"{origin} is not UTF-8 text (see byte {error.position}). Save it as UTF-8."
        ) from None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        problem = error.problem or "not valid YAML"
        if "'\\t'" in problem:
            problem = "there is a tab; YAML needs spaces"
        elif "escape" in problem:
            problem = "a backslash between double quotes; use single quotes or forward slashes"
        elif "mapping values" in problem:
            problem = (
                "check the indentation, that each colon has a plain space after it (not a no-break one), "
                "and that a value with a colon is in quotes"
            )
        raise UserError(f"{origin}{line}: {problem}.") from None


def read_mapping(path: Path) -> dict[str, Any]:
    """The keys and values of a YAML file."""
    try:
        typed = parse_yaml(path.read_bytes(), str(path))
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    if not isinstance(typed, dict | None):
        raise UserError(f"{path} should be lines of `key: value`, with a space after each colon.")
    return typed or {}


def validated(model: type[Model], typed: dict[str, Any], origin: str, folder: Path) -> Model:
    """Build `model`, with paths counted from `folder`."""
    try:
        return model.model_validate(typed, context={"folder": folder})
    except ValidationError as error:
        problems = list(dict.fromkeys(_explain(detail, model) for detail in error.errors()))
    if len(problems) == 1:
        raise UserError(f"{origin}: {problems[0]}")
    raise UserError("\n  ".join([f"{origin} has {len(problems)} problems:", *problems]))


def _explain(detail: ErrorDetails, model: type[BaseModel]) -> str:
    key = ".".join(str(part + 1) if isinstance(part, int) else part for part in detail["loc"])
    if detail["type"] == "extra_forbidden":
        key = re.sub(r"://.*", "://...", key)  # a missing space makes a key of a whole URL, password and all
        return f"{key} is not a setting.{_suggest_key(detail['loc'], model)}"
    message = detail["msg"].removeprefix("Value error, ").removeprefix("Input ")
    if detail["type"] == "model_type":
        message = "should be a group of indented `key: value` lines"
    typed = detail["input"]
    if not isinstance(typed, str) or "://" in typed or "@" in typed:
        return f"{key} {message}.".lstrip()
    choices = re.findall(r"'([^']+)'", message) if detail["type"] == "literal_error" else []
    nearest = "".join(
        f" Did you mean {match}?" for match in difflib.get_close_matches(typed, choices, 1, 0.5)
    )
    return f"{key} {message} (it is {typed!r}).{nearest}"


def _suggest_key(location: tuple[int | str, ...], model: type[BaseModel]) -> str:
    """The nearest key in spelling, in the same group if there is one, else in any."""
    *group, name = (part for part in location if isinstance(part, str))
    keys = list(_keys(model))
    for among in ([key for key in keys if list(key[:-1]) == group], keys):
        paths = {key[-1]: ".".join(key) for key in reversed(among)}
        for match in difflib.get_close_matches(name.lower(), paths, 1):
            return f" Did you mean {paths[match]}?"
    return ""


def _keys(kind: Any) -> Iterator[tuple[str, ...]]:
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        for name, field in kind.model_fields.items():
            yield (name,)
            yield from ((name, *rest) for rest in _keys(field.annotation))
    for inner in get_args(kind):
        yield from _keys(inner)
