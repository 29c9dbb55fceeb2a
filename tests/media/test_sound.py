"""The sound loops with the picture, whatever its own length, start or channels."""

from contextlib import closing

import numpy as np
import pytest

from latent_cinema.errors import UserError
from latent_cinema.media.sound import RATE, SoundLoop, find_soundtrack
from latent_cinema.precompute.sources import FilmSource
from support.clips import numbered_film, tone


def beeps(seconds, *starts):
    sound = np.zeros((1, round(seconds * RATE)), np.float32)
    for start in starts:
        sound[:, round(start * RATE) :][:, : RATE // 10] = tone(0.1, 1000)
    return sound


def onsets(samples):
    loud = np.flatnonzero(np.abs(samples[:, 0]) > 4000)
    return (loud[np.diff(loud, prepend=-RATE) > RATE // 20] / RATE).tolist()


def pitch(samples):
    return np.argmax(np.abs(np.fft.rfft(samples[:RATE, 0])))


def soundtrack_of(path, track=None):
    timeline = FilmSource(path, path.name, path.parent / "cache", crop_bars=False).timeline
    return find_soundtrack(path, track, timeline, range(len(timeline)))


def heard(path, seconds, track=None, elapsed=0.0):
    with closing(SoundLoop(soundtrack_of(path, track), elapsed)) as loop:
        return loop.read(round(seconds * RATE))


@pytest.mark.parametrize("sound", [beeps(1, 0.5), beeps(3, 0.5, 2.2)], ids=["shorter", "longer"])
def test_the_loop_is_as_long_as_the_picture(tmp_path, sound):
    path = numbered_film(tmp_path / "film.mp4", 48, sounds=[sound])
    assert onsets(heard(path, 6)) == pytest.approx([0.5, 2.5, 4.5], abs=0.002)


def test_no_gap_at_the_seam(tmp_path):
    path = numbered_film(tmp_path / "film.mov", 24, sounds=[tone(1.5)], sound_codec="pcm_s16le")
    samples = heard(path, 3)[:, 0]
    np.testing.assert_allclose(samples / samples.max(), 2 * tone(3)[0], atol=0.002)


def test_no_drift_after_a_day(tmp_path):
    path = numbered_film(tmp_path / "film.mp4", 47, rate="30000/1001", sounds=[beeps(2, 0.5)])
    assert onsets(heard(path, 1, elapsed=55_000 * 47 * 1001 / 30000)) == pytest.approx([0.5], abs=0.002)


@pytest.mark.parametrize(
    ("suffix", "codec"),
    [("mp4", "aac"), ("mkv", "aac"), ("mkv", "libopus"), ("mkv", "flac"), ("ts", "ac3"), ("ts", "mp2")],
)
def test_in_step_after_a_late_start_and_a_seek(tmp_path, suffix, codec):
    times, sound = 10 + np.arange(150) / 25, beeps(6, 0.5, 3.2, 5)
    path = numbered_film(tmp_path / f"film.{suffix}", 150, times=times, sounds=[sound], sound_codec=codec)
    assert onsets(heard(path, 6)) == pytest.approx([0.5, 3.2, 5], abs=0.003)
    assert onsets(heard(path, 4, elapsed=3)) == pytest.approx([0.2, 2, 3.5], abs=0.003)


@pytest.mark.parametrize("starts", [(10, 10, 10), (10, 9000, 3), (9000, 10, 12)], ids=str)
def test_in_step_across_joined_recordings(tmp_path, starts):
    """Each part's sound is shorter than its picture, so counting samples would drift too."""
    parts = [
        numbered_film(
            tmp_path / f"{n}.ts",
            100,
            times=start + np.arange(100) / 25,
            sounds=[beeps(3.7, 1 + n)],
            sound_codec="mp2",
        )
        for n, start in enumerate(starts)
    ]
    (path := tmp_path / "film.ts").write_bytes(b"".join(part.read_bytes() for part in parts))
    assert onsets(heard(path, 14)) == pytest.approx([1, 6, 11, 13], abs=0.003)
    assert onsets(heard(path, 7, elapsed=5)) == pytest.approx([1, 6], abs=0.003)
    assert onsets(heard(path, 2, elapsed=10.5)) == pytest.approx([0.5], abs=0.003)


@pytest.mark.parametrize("lead", [0.4, -0.4])
def test_sound_that_starts_before_or_after_the_picture(tmp_path, lead):
    class Times(list):
        """The sound is stamped with the last look at the first time, and the picture with the first."""

        looks = 0

        def __getitem__(self, index):
            self.looks += index == 0
            return super().__getitem__(index) - lead * (index == 0 and self.looks > 1)

    times = Times(2 + np.arange(50) / 25)
    path = numbered_film(tmp_path / "film.mkv", 50, times=times, sounds=[beeps(2, 1)], sound_codec="flac")
    assert onsets(heard(path, 4)) == pytest.approx([1 - lead, 3 - lead], abs=0.003)


@pytest.mark.parametrize(("channel", "left", "right"), [(0, 1, 0), (2, 1, 1), (5, 0, 1)])
def test_surround_is_mixed_down(tmp_path, channel, left, right):
    sound = np.zeros((6, RATE), np.float32)
    sound[channel] = tone(1)
    path = numbered_film(tmp_path / "film.mkv", 24, sounds=[sound], sound_codec="flac")
    assert (np.abs(heard(path, 1)).max(axis=0) > 3000).tolist() == [left, right]


def test_loud_surround_does_not_clip(tmp_path):
    path = numbered_film(
        tmp_path / "film.mkv", 24, sounds=[1.9 * tone(1).repeat(6, axis=0)], sound_codec="ac3"
    )
    assert 20000 < np.abs(heard(path, 1)[2000:-2000].astype(int)).max() < 32767


def test_a_track_is_chosen_by_number_or_language(tmp_path):
    def name_them(container, stream):
        for track, language in zip(container.streams.audio, ("eng", "fra"), strict=True):
            track.metadata["language"] = language

    path = numbered_film(tmp_path / "film.mkv", 24, sounds=[tone(1, 300), tone(1, 700)], configure=name_them)
    assert [pitch(heard(path, 1, track)) for track in (None, "1", "2", "FRA")] == [300, 300, 700, 700]
    with pytest.raises(UserError, match=r"no track '3'. Its tracks: 1 \(eng\), 2 \(fra\)"):
        heard(path, 1, "3")


def test_a_silent_film_has_no_soundtrack(tmp_path):
    assert soundtrack_of(numbered_film(tmp_path / "film.mp4", 4)) is None
