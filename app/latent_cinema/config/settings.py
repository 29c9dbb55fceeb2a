"""Every key of installation.yaml, with its default and its comment."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from latent_cinema.config.camera import CameraSettings
from latent_cinema.config.gallery import HoursSettings, RemoteSettings
from latent_cinema.config.values import OneOrMore, RelativePath, Seconds, Section, Span, parse_rect

MAX_DICTIONARIES = 8
MAX_ATOMS = 128
"""In one dictionary. OpenGL 3.3 promises room for this many terms in the mixing shader."""

Layout = Literal["single", "wall", "study", "reconstruction", "original"]
Mode = Literal["film", "overlay", "live", "auto"]
Solver = Literal["optimal", "lee-seung"]
Side = Literal["left", "centre", "right"]
LEVEL_RANGES = {"contrast": (0.5, 4.0), "tile_brightness": (0.1, 4.0), "volume": (0.0, 1.0)}


def _checked_place(place: str) -> str:
    parse_rect(place)
    return place


Place = Annotated[str, AfterValidator(_checked_place)]


class SoundSettings(Section):
    enabled: bool = Field(default=True, description="Play the film's sound.")
    track: str | None = Field(
        default=None,
        description="Which sound track: its number from 1, or a language such as eng. Empty: the main one.",
    )
    volume: float = Field(default=1.0, ge=0, le=1, description="From 0 to 1.")
    output: str | None = Field(
        default=None,
        description="Part of the sound output's name, as `check` lists it. Empty: the system's default.",
    )


class SubtitleSettings(Section):
    enabled: bool = Field(default=True, description="Show the subtitles named below, on the original only.")
    file: RelativePath | None = Field(default=None, description="An SRT, VTT or ASS file.")
    track: str | None = Field(
        default=None, description="Or a text track of the film: its number from 1, or a language such as eng."
    )
    encoding: str = Field(
        default="utf-8", description="The file's text encoding, such as cp1252 for old Windows files."
    )
    font: RelativePath | None = Field(
        default=None,
        description="A TTF or OTF file. Empty: Source Sans Pro, which has Latin, Greek and Cyrillic.",
    )
    size: float = Field(
        default=0.055, ge=0.02, le=0.2, description="The letters' height, as a share of the picture's."
    )


class WallSettings(Section):
    left: Place | None = Field(
        default=None,
        description="Where the left channel goes: a screen's name or number as `check` lists it, "
        "or a rectangle of the desktop such as 1920x1080+0+0.",
    )
    centre: Place | None = Field(default=None, description="The same for the centre channel.")
    right: Place | None = Field(default=None, description="The same for the right channel.")
    windows: Literal["one", "each"] = Field(
        default="one", description="one borderless window across all channels, or a window for each."
    )

    @property
    def places(self) -> dict[Side, str]:
        """The channels that this machine shows."""
        named: dict[Side, str | None] = {"left": self.left, "centre": self.centre, "right": self.right}
        return {side: place for side, place in named.items() if place}


class Analysis(Section):
    """The settings that decide the score. A change to any of them makes it stale."""

    in_point: Seconds = Field(default=0.0, description="Where the loop starts: seconds, m:ss or h:mm:ss.")
    out_point: Seconds | None = Field(default=None, description="Where the loop ends. Empty: the film's end.")
    crop_bars: bool = Field(default=True, description="Cut away black bars round the picture.")
    dictionaries: int = Field(
        default=4,
        ge=1,
        le=MAX_DICTIONARIES,
        description=f"How many dictionaries to draft, 1 to {MAX_DICTIONARIES}.",
    )
    atoms: int = Field(
        default=30, ge=1, le=MAX_ATOMS, description=f"How many frames in each, 1 to {MAX_ATOMS}."
    )
    no_atoms_in: Annotated[tuple[Span, ...], OneOrMore] = Field(
        default=(),
        description="Ranges that give no atoms, such as [0:00-0:20, 8:15-10:20] for titles and credits.",
    )
    polarity: Literal["light", "ink"] = Field(
        default="light",
        description="light adds atoms like a double exposure; ink lays them like ink on white.",
    )
    draft: Literal["greedy", "order"] = Field(
        default="greedy",
        description="greedy takes the frames that lower the error most; order deals out the most extreme.",
    )
    solver: Solver = Field(
        default="optimal",
        description="optimal finds the best weights; lee-seung stops short, which looks softer.",
    )
    seed: int = Field(default=0, ge=0, description="Where the search for extreme frames starts.")
    atom_width: int = Field(
        default=1920,
        ge=64,
        le=4096,
        description="Atoms are kept at the film's size, up to this many pixels wide.",
    )

    @model_validator(mode="after")
    def _loop_runs_forwards(self) -> Self:
        if self.out_point is not None and self.out_point <= self.in_point:
            raise ValueError("out_point should come after in_point")
        return self


class Material(Section):
    film: RelativePath | None = Field(default=None, description="The film. Empty: the bundled demo.")
    atoms_from: RelativePath | None = Field(
        default=None,
        description="A second film, or a folder of pictures, to take the atoms from. Empty: the film itself.",
    )
    curated: RelativePath | None = Field(
        default=None,
        description="The dictionaries that `curate` saves, used when the file exists. "
        "Empty: this file's name with .dictionaries.yaml.",
    )


# Pydantic lists the last base's fields first, which is the order of the written file.
class Settings(Analysis, Material):
    layout: Literal["auto", Layout] = Field(
        default="auto",
        description="single, wall, study, reconstruction or original. auto is wall where `wall` names screens, "
        "else single.",
    )
    mode: Mode = Field(
        default="film", description="film leaves the camera shut; overlay, live and auto use it."
    )
    original: Literal["grey", "colour"] = Field(
        default="grey", description="Show the original in grey or colour."
    )
    contrast: float = Field(
        default=1.0,
        ge=LEVEL_RANGES["contrast"][0],
        le=LEVEL_RANGES["contrast"][1],
        description="Of the reconstructions, from 0.5 to 4. 1 is the plain sum.",
    )
    tile_brightness: float = Field(
        default=1.0,
        ge=LEVEL_RANGES["tile_brightness"][0],
        le=LEVEL_RANGES["tile_brightness"][1],
        description="How brightly the atoms glow, from 0.1 to 4.",
    )
    captions: bool = Field(default=False, description="Write each dictionary's name on its reconstruction.")
    clock: Literal["own", "system"] = Field(
        default="own",
        description="system takes the position from the time of day, so that several machines agree.",
    )
    sound: SoundSettings = Field(default_factory=SoundSettings, description="Sound.")
    subtitles: SubtitleSettings = Field(default_factory=SubtitleSettings, description="Subtitles.")
    wall: WallSettings = Field(default_factory=WallSettings, description="Screens and projectors.")
    camera: CameraSettings = Field(default_factory=CameraSettings, description="The camera.")
    hours: HoursSettings = Field(
        default_factory=HoursSettings, description="Opening hours, which `exhibit` keeps."
    )
    remote: RemoteSettings = Field(default_factory=RemoteSettings, description="Remote control by OSC.")

    @property
    def analysis(self) -> Analysis:
        return Analysis.model_construct(**{name: getattr(self, name) for name in Analysis.model_fields})

    @property
    def first_layout(self) -> Layout:
        if self.layout == "auto":
            return "wall" if self.wall.places else "single"
        return self.layout
