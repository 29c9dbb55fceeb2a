"""The command that forms dictionaries by hand."""

from collections.abc import Callable

COMMANDS: list[Callable[..., None]] = []
