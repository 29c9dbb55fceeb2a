"""Reads subtitles, from a file or from a text track of the film, as plain timed text."""

import html
from pathlib import Path

import pysubs2
from av.subtitles.subtitle import AssSubtitle

from latent_cinema.errors import UserError
from latent_cinema.media.container import choose_track, open_container, read_only

Cue = tuple[float, float, str]
"""Start and end in seconds from the film's first frame, and the text."""

_BITMAP_CODECS = {"dvdsub", "pgssub", "dvbsub", "xsub"}
_BITMAP_SUFFIXES = {".sup", ".idx"}
_WHAT_TO_DO = "Convert them to SRT with a tool such as Subtitle Edit, and name that file in subtitles.file."


def read_subtitle_file(path: Path, encoding: str, rate: float) -> list[Cue]:
    if path.suffix.lower() in _BITMAP_SUFFIXES:
        raise UserError(f"{path} holds pictures of subtitles, not text. {_WHAT_TO_DO}")
    try:
        text = path.read_text(encoding).lstrip("\ufeff")
    except OSError as error:
        raise UserError(f"subtitles.file: cannot read {path}: {error.strerror}.") from None
    except LookupError:
        raise UserError(
            f"subtitles.encoding: {encoding!r} is not an encoding. Try utf-8 or cp1252."
        ) from None
    except UnicodeError:
        raise UserError(
            f"{path} is not {encoding} text. Save it as UTF-8, or set subtitles.encoding (such as cp1252 or utf-16)."
        ) from None
    try:
        events = pysubs2.SSAFile.from_string(text, fps=rate).events
    except (pysubs2.Pysubs2Error, ValueError, KeyError):
        events = []
    if not events:
        raise UserError(f"{path} has no subtitles that can be read. It should be an SRT, VTT or ASS file.")
    return [(event.start / 1000, event.end / 1000, _plain(event)) for event in events if event.is_text]


def read_subtitle_track(film: Path, track: str, origin: float) -> list[Cue]:
    """This reads through the whole file. `origin` is the first frame's time on the container's clock."""
    with open_container(film) as container:
        stream = choose_track(container.streams.subtitles, track, "subtitles.track")
        if stream.codec_context is None or stream.name in _BITMAP_CODECS:
            raise UserError(
                f"subtitles.track: track {track} holds pictures of subtitles, not text. {_WHAT_TO_DO}"
            )
        read_only(container, stream)
        cues = []
        for packet in container.demux(stream):
            if packet.pts is not None and packet.time_base:
                start = float(packet.pts * packet.time_base) - origin
                end = start + float((packet.duration or 0) * packet.time_base)
                # FFmpeg hands every kind of text over as an ASS event, whose ninth field is the text.
                lines = [
                    part.ass.decode(errors="replace")
                    for part in packet.decode()
                    if isinstance(part, AssSubtitle)
                ]
                cues += [
                    (start, end, _plain(pysubs2.SSAEvent(text=line.split(",", 8)[-1]))) for line in lines
                ]
        return cues


def _plain(event: pysubs2.SSAEvent) -> str:
    return "\n".join(line.strip() for line in html.unescape(event.plaintext).splitlines() if line.strip())
