"""Fetches any frame of a film by its number."""

from collections.abc import Iterator
from pathlib import Path
from typing import Self

from av.video.frame import VideoFrame

from latent_cinema.media.container import not_a_film
from latent_cinema.media.decoder import Decoder
from latent_cinema.media.timeline import Timeline

Frame = VideoFrame
_SEEK_COST = 4
"""A seek costs about as much as decoding this many frames."""


class FrameReader:
    """Quickest when asked for rising numbers. Use it from one thread at a time."""

    def __init__(self, path: Path, timeline: Timeline, threads: int = 0) -> None:
        self._path, self._timeline, self._threads = path, timeline, threads
        self._decoder = Decoder(path, threads)
        self._frames = self._numbered(after_seek=False)
        self._asked = 0
        self._number = -1
        self._frame: Frame | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._decoder.close()

    def read(self, number: int) -> Frame:
        """The frame, or the nearest after it where damage has taken it."""
        if number < self._asked or self._timeline.keyframe_for(number) > self._number + _SEEK_COST:
            self._seek(number)
        self._aim(number)
        while self._number < number and self._step():
            pass
        if self._frame is None:
            raise not_a_film(self._path)
        return self._frame

    def _aim(self, number: int) -> None:
        self._asked = number
        if self._timeline.in_order:
            # The frame before is kept too, since deinterlacing looks at it.
            self._decoder.needed_from = int(self._timeline.stamps[max(number - 1, 0)])

    def _step(self) -> bool:
        found = next(self._frames, None)
        if found:
            self._number, self._frame = found
        return found is not None

    def _seek(self, number: int) -> None:
        """Land on a keyframe at or before `number`. Some containers overshoot, so try further and further back."""
        self._aim(number)
        further_back = 0
        while keyframe := self._timeline.keyframe_for(number, further_back):
            if self._land(keyframe) and self._number <= number:
                return
            further_back = 2 * further_back + 1
        if self._timeline.seekable and self._land(0) and self._number <= number:
            return
        self._decoder.close()
        self._decoder = Decoder(self._path, self._threads)
        self._frames, self._number = self._numbered(after_seek=False), -1

    def _land(self, keyframe: int) -> bool:
        self._frames = self._numbered(after_seek=True)
        return self._decoder.seek(int(self._timeline.stamps[keyframe])) and self._step()

    def _numbered(self, *, after_seek: bool) -> Iterator[tuple[int, Frame]]:
        number, previous = -1, None
        for stamp, is_keyframe, frame in self._decoder.frames():
            if after_seek and previous is None and not is_keyframe:
                continue  # it was predicted from frames that were not decoded
            known = self._timeline.seekable and stamp != previous
            find = self._timeline.keyframe_with if is_keyframe else self._timeline.number_of
            number, previous = find(stamp) if known else number + 1, stamp
            yield number, frame
