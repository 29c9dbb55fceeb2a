"""Reads subtitles, from a file or from a text track of the film, as plain timed text."""

import html
import json
import re
import unicodedata
from contextlib import suppress
from pathlib import Path

import av
import pysubs2
from av.container import InputContainer
from av.subtitles.stream import SubtitleStream
from av.subtitles.subtitle import AssSubtitle

from latent_cinema.errors import UserError
from latent_cinema.media.container import choose_track, is_text_track, open_container, read_only

Cue = tuple[float, float, str]
"""Start and end in seconds from the film's first frame, and the text."""

_BITMAP_SUFFIXES = {".sup", ".idx"}
_VTT_CUE = re.compile(r"^.*-->.*(?:\n.*\S.*)*", re.MULTILINE)
_VTT_INNER_TIME = re.compile(r"<\d[\d:.]+>")
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f\ufeff]")
"""A font would draw these as boxes."""
_WHAT_TO_DO = "Convert them to SRT with a tool such as Subtitle Edit, and name that file in subtitles.file."


def read_subtitle_file(path: Path, encoding: str, rate: float) -> list[Cue]:
    """`rate` is for the formats that count in frames."""
    is_vobsub = path.suffix.lower() == ".sub" and path.with_suffix(".idx").exists()
    if is_vobsub or path.suffix.lower() in _BITMAP_SUFFIXES:
        raise UserError(f"{path} holds pictures of subtitles, not text. {_WHAT_TO_DO}")
    text = _text_of(path, encoding)
    if text.lstrip().startswith("WEBVTT"):
        # pysubs2 would show a cue's name, a note or a karaoke time as words of the cue before.
        text = "\n\n".join(["WEBVTT", *_VTT_CUE.findall(_VTT_INNER_TIME.sub("", text))])
    try:
        events = pysubs2.SSAFile.from_string(text, fps=rate).events
    except (pysubs2.Pysubs2Error, ValueError, KeyError):
        events = []
    if not events:
        raise UserError(f"{path} has no subtitles that can be read. It should be an SRT, VTT or ASS file.")
    return [(event.start / 1000, event.end / 1000, _plain(event)) for event in events if event.is_text]


def check_subtitle_track(film: Path, track: str) -> None:
    with open_container(film) as container:
        _text_stream(container, track)


def read_subtitle_track(film: Path, track: str, origin: float) -> list[Cue]:
    """This reads through the whole file. `origin` is the first frame's time on the container's clock."""
    cues = []
    with open_container(film) as container, suppress(av.InvalidDataError):
        stream = _text_stream(container, track)
        read_only(container, stream)
        for packet in container.demux(stream):
            if packet.pts is not None and packet.time_base:
                start = float(packet.pts * packet.time_base) - origin
                end = start + float((packet.duration or 0) * packet.time_base)
                cues += [(start, end, text) for text in _texts_in(packet)]
    return cues


def _text_of(path: Path, encoding: str) -> str:
    try:
        data = path.read_bytes()
        # This tells the Unicode encodings apart by their first bytes, in any text and not only in JSON.
        marked = json.detect_encoding(data)
        text = data.decode(encoding if marked == "utf-8" else marked)
    except OSError as error:
        raise UserError(f"subtitles.file: cannot read {path}: {error.strerror}.") from None
    except LookupError:
        raise UserError(
            f"subtitles.encoding: {encoding!r} is not an encoding. Try utf-8 or cp1252."
        ) from None
    except UnicodeError:
        raise UserError(
            f"{path} is not {encoding} text. Save it as UTF-8, or set subtitles.encoding (such as cp1252)."
        ) from None
    return "\n".join(text.splitlines())


def _text_stream(container: InputContainer, track: str) -> SubtitleStream:
    stream = choose_track(container.streams.subtitles, track, "subtitles.track")
    if not is_text_track(stream):
        raise UserError(
            f"subtitles.track: track {track} holds pictures of subtitles, not text. {_WHAT_TO_DO}"
        )
    return stream


def _texts_in(packet: av.Packet) -> list[str]:
    try:
        parts = [part for part in packet.decode() if isinstance(part, AssSubtitle)]
    except av.FFmpegError:  # one damaged line does not cost the others
        return []
    # FFmpeg hands every kind of text over as an ASS event, whose ninth field is the text.
    events = [pysubs2.SSAEvent(text=part.ass.decode(errors="replace").split(",", 8)[-1]) for part in parts]
    return [_plain(event) for event in events if event.is_text]


def _plain(event: pysubs2.SSAEvent) -> str:
    # Composed, since without a shaping engine Pillow sets an accent beside its letter.
    text = unicodedata.normalize("NFC", _CONTROL.sub(" ", html.unescape(event.plaintext)))
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())
