"""What a film file holds, for telling its owner."""

from dataclasses import dataclass
from pathlib import Path

from av.stream import Stream

from latent_cinema.media.container import is_text_track, sound_streams
from latent_cinema.media.decoder import Decoder


@dataclass(frozen=True)
class Track:
    number: int
    """From 1, among the tracks of its kind."""
    language: str | None
    form: str
    """Such as stereo or 5.1 for sound, and text or pictures for subtitles."""


@dataclass(frozen=True)
class Contents:
    duration: float
    rate: float
    sounds: list[Track]
    subtitles: list[Track]


def contents_of(path: Path) -> Contents:
    with Decoder(path) as decoder:
        sounds = [
            Track(number, _language(stream), stream.layout.name.split("(")[0])
            for number, stream in enumerate(sound_streams(decoder.container), 1)
        ]
        subtitles = [
            Track(number, _language(stream), "text" if is_text_track(stream) else "pictures")
            for number, stream in enumerate(decoder.container.streams.subtitles, 1)
        ]
        # The container's own length may be that of a sound or subtitle track that runs on.
        duration = (decoder.stream.duration and decoder.stated_duration) or decoder.found_duration()
        return Contents(duration, decoder.rate, sounds, subtitles)


def _language(stream: Stream) -> str | None:
    return None if stream.language == "und" else stream.language
