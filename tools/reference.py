"""Writes the files that are made from the code's own tables: `python -m tools.reference`."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel

from latent_cinema.config.settings import Settings
from latent_cinema.config.template import as_typed, commented_yaml
from latent_cinema.show.keys import BINDINGS

ROOT = Path(__file__).parents[1]
MARK = "<!-- The rest is written by `python -m tools.reference`. -->\n"
_SCREENS = {"piece": "The piece", "test_card": "On the test card", "camera": "On the camera view"}


def generated() -> dict[Path, str]:
    """Each file's right contents."""
    pages = {ROOT / "docs/keys.md": _keys(), ROOT / "docs/settings.md": _settings(Settings(), "")}
    return {ROOT / "installation.yaml": commented_yaml()} | {
        path: path.read_text().partition(MARK)[0] + MARK + "\n".join(lines) + "\n"
        for path, lines in pages.items()
    }


def _keys() -> Iterator[str]:
    for screen, bindings in BINDINGS.items():
        yield from ("", f"## {_SCREENS[screen]}", "", "| Keys | Do |", "|---|---|")
        for binding in bindings:
            keys = binding.label or " ".join(f"`{key}`" for key in binding.keys)
            yield f"| {keys} | {binding.help} |"


def _settings(section: BaseModel, name: str) -> Iterator[str]:
    yield from ("", f"## {name or 'The piece'}", "", "| Key | Default | Meaning |", "|---|---|---|")
    groups = {key: value for key, value in section if isinstance(value, BaseModel)}
    for key, value in section.model_dump(mode="json", exclude=set(groups)).items():
        default = as_typed(value)
        yield f"| `{key}` | {default and f'`{default}`'} | {type(section).model_fields[key].description} |"
    for key, group in groups.items():
        yield from _settings(group, key)


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text)
