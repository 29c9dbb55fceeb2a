"""Opens a film file, and finds its picture and its tracks."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import av
from av.container import InputContainer
from av.stream import Discard, Disposition, Stream
from av.subtitles.stream import SubtitleStream
from av.video.stream import VideoStream

from latent_cinema.errors import UserError

AnyStream = TypeVar("AnyStream", bound=Stream)

# FFmpeg will draw a text file as a film of a terminal.
_TEXT_CODECS = {"ansi", "bintext", "xbin", "idf"}
# sortdts has an AVI read by its index. Read straight through, it loses count of its frames at any damage.
_OPTIONS = {"protocol_whitelist": "file", "fflags": "+sortdts"}


def require_film(path: Path) -> None:
    if not path.is_file():
        raise UserError(f"{path} is not a film file." if path.exists() else f"Cannot find the film {path}.")


def open_container(path: Path) -> InputContainer:
    """Open a local file. A playlist in it cannot make us reach the network."""
    require_film(path)
    try:
        return av.open(str(path.absolute()), metadata_errors="replace", container_options=dict(_OPTIONS))
    except PermissionError:
        raise UserError(f"Cannot read {path}: permission denied.") from None
    except av.FFmpegError:
        raise not_a_film(path) from None


def not_a_film(path: Path) -> UserError:
    return UserError(f"{path} is not a film, or is too damaged to read.")


def picture_stream(container: InputContainer, path: Path) -> VideoStream:
    """The film's picture: never cover art, and the largest where there are several."""
    extras = Disposition.attached_pic | Disposition.timed_thumbnails
    streams = [
        stream
        for stream in container.streams.video
        if stream.codec_context and stream.name not in _TEXT_CODECS and not stream.disposition & extras
    ]
    if not streams:
        raise UserError(f"{path} is not a film: it has no moving picture.")
    return max(
        streams, key=lambda s: (s.frames != 1, s.width * s.height, Disposition.default in s.disposition)
    )


def sound_streams(container: InputContainer) -> list[av.AudioStream]:
    """Those that can be decoded."""
    return [stream for stream in container.streams.audio if stream.codec_context]


def is_text_track(stream: SubtitleStream) -> bool:
    """Rather than pictures of the words, as on a DVD or a Blu-ray."""
    return stream.codec_context is not None and stream.codec_context.codec.text_sub


def read_only(container: InputContainer, wanted: Stream) -> None:
    """Have the demuxer step over every other stream."""
    for stream in container.streams:
        if stream.index != wanted.index:
            stream.discard = Discard.all


def choose_track(streams: Sequence[AnyStream], wanted: str, setting: str) -> AnyStream:
    """The track with this number, from 1, or this language."""
    labels = [(str(number), stream.language or "und") for number, stream in enumerate(streams, 1)]
    for stream, label in zip(streams, labels, strict=True):
        if wanted.strip().lower() in label:
            return stream
    tracks = ", ".join(f"{number} ({language})" for number, language in labels) or "none"
    raise UserError(f"{setting}: the film has no track {wanted!r}. Its tracks: {tracks}.")
