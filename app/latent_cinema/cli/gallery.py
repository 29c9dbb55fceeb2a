"""The commands for a piece that runs unattended."""

from collections.abc import Callable

COMMANDS: list[Callable[..., None]] = []
