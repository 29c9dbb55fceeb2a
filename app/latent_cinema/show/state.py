"""Everything about the show that a key, a controller or the opening hours can change."""

import time
from dataclasses import dataclass, field
from typing import Literal

from latent_cinema.config.calibration import Area, Calibration, Level, Projector
from latent_cinema.config.settings import LEVEL_RANGES, Layout, Mode, Settings, Side

Style = Literal["image", "silhouette", "window"]
Screen = Literal["piece", "test_card", "camera"]
Request = Literal["still", "relearn"]
_NOTICE_SECONDS = 2.0


@dataclass
class State:
    layout: Layout
    mode: Mode
    style: Style
    levels: dict[str, float]
    """contrast, tile_brightness and volume."""
    subtitles: bool
    dictionary: int = 0
    """The one that `study` and `reconstruction` show, from 0."""
    muted: bool = False
    blackout: bool = False
    fullscreen: bool = True
    screen: Screen = "piece"
    panel: Literal["help", "info"] | None = None
    notice: str = ""
    notice_until: float = 0.0

    projectors: dict[Side, Projector] = field(default_factory=dict)
    sides: tuple[Side, ...] = ("centre",)
    """The channels on this machine's screens."""
    missing_screens: tuple[str, ...] = ()
    """Those that the settings name and that are not there."""
    side: Side = "centre"
    """The channel being calibrated."""
    corner: int = 0
    ignore: tuple[Area, ...] = ()
    """Areas drawn on the camera view, beside those in the settings."""
    drawing: Area | None = None
    """The area being dragged out just now."""

    locked: bool = False
    """Keys do nothing until the chord unlocks them."""
    closed: bool = False
    """Outside opening hours: black, silent, and the camera released."""
    hours_overridden: bool = False
    """The operator has asked for the opposite of what the opening hours say."""
    requests: set[Request] = field(default_factory=set)
    quit: bool = False

    @classmethod
    def opening(cls, settings: Settings, saved: Calibration | None = None) -> "State":
        """As the settings have it, with what was `saved` from the keyboard."""
        saved = saved or Calibration()
        levels = _written_levels(settings)
        for name, level in saved.levels.items():
            if levels.get(name) == level.instead_of:
                levels[name] = min(max(level.value, LEVEL_RANGES[name][0]), LEVEL_RANGES[name][1])
        return cls(
            settings.first_layout,
            settings.mode,
            settings.camera.style,
            levels,
            settings.subtitles.enabled,
            projectors=dict(saved.projectors),
            ignore=saved.ignore,
        )

    def changed_levels(self, settings: Settings) -> dict[str, Level]:
        written = _written_levels(settings)
        return {n: Level(value=v, instead_of=written[n]) for n, v in self.levels.items() if v != written[n]}

    @property
    def main_side(self) -> Side:
        """The channel that carries the operator's panels."""
        return "centre" if "centre" in self.sides else self.sides[0]

    def projector(self, side: Side) -> Projector:
        return self.projectors.get(side) or Projector()

    def say(self, notice: str) -> None:
        """Show a line for a moment."""
        self.notice, self.notice_until = notice, time.monotonic() + _NOTICE_SECONDS


def _written_levels(settings: Settings) -> dict[str, float]:
    return {
        "contrast": settings.contrast,
        "tile_brightness": settings.tile_brightness,
        "volume": settings.sound.volume,
    }
