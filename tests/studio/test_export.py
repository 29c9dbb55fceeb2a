"""What is in an exported video."""

from fractions import Fraction
from pathlib import Path

import av
import cv2
import numpy as np
import pytest
from av.video.reformatter import Interpolation
from PIL import Image

from latent_cinema.config.values import Rect
from latent_cinema.media.frame import plane_values
from latent_cinema.playback.offscreen import Offscreen
from latent_cinema.playback.work import open_work
from latent_cinema.studio.export import Order, export
from support.clips import SIZE, numbered_film, numbered_frame, read_number, tone, write_film
from support.commands import run

SMALL = (320, 180)
EXACTLY = Interpolation.BILINEAR | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT
both_formats = pytest.mark.parametrize("out", [Path("out.mp4"), Path("out.mov")], ids=["h264", "prores"])


def frames_of(path):
    with av.open(path) as container:
        return list(container.decode(video=0))


def rgb(frame):
    """As a player shows it, going by the tags."""
    return frame.to_ndarray(format="rgb24", interpolation=EXACTLY, src_color_range=frame.color_range)


def numbers_in(path):
    return [read_number(rgb(frame)) for frame in frames_of(path)]


def sound_of(path):
    with av.open(path) as container:
        resampler = av.AudioResampler("fltp", "stereo", 48000)
        blocks = [block for frame in container.decode(audio=0) for block in resampler.resample(frame)]
        assert blocks[0].time == 0
        return np.hstack([block.to_ndarray() for block in blocks])[0]


def lengths_of(path):
    with av.open(path) as container:
        return [float(stream.duration * stream.time_base) for stream in container.streams]


def played(piece, row, size, dictionary=0, channels=None):
    work = open_work(piece)
    state = work.opening_state(remember_levels=False)
    state.dictionary = dictionary
    with Offscreen(work, state) as offscreen:
        return offscreen.picture(row, size, channels)[..., :3].astype(int)


def film_with_a_beep(path, at, frames=96, **how):
    sound = np.zeros((1, 6 * 48000), np.float32)
    sound[:, round(at * 48000) :][:, :4800] = tone(0.1, 1000)
    return numbered_film(path, frames, sounds=[sound], **how)


def onset(sound):
    return np.argmax(np.abs(sound) > 0.15) / 48000


@both_formats
@pytest.mark.parametrize("layout", ["single", "wall", "study", "reconstruction", "original"])
def test_an_exported_frame_matches_the_played_one(piece, out, layout):
    shown, size = piece(f"layout={layout}"), (960, 180) if layout == "wall" else (480, 270)
    export(shown, Order(out, at=1, duration=0.5, size=size, dictionary=3))
    frames = frames_of(out)
    assert len(frames) == 12
    for index in (0, 7):
        difference = rgb(frames[index]) - played(shown, 24 + index, size, dictionary=2)
        assert np.abs(difference).mean() < (2.0 if out.suffix == ".mp4" else 0.5)
        assert abs(difference.mean()) < 0.3


@both_formats
@pytest.mark.parametrize("original", ["grey", "colour"])
def test_tags_and_conversion_agree(piece, tmp_path, out, original):
    def picture(number):
        pixels = cv2.cvtColor(numbered_frame(number), cv2.COLOR_GRAY2RGB)
        pixels[32:64] = np.repeat([(0, 0, 0), (255, 255, 255), (210, 40, 30), (30, 190, 60)], 40, axis=0)
        return pixels

    film = write_film(tmp_path / "colour.mp4", map(picture, range(48)))
    shown = piece("layout=original", f"original={original}", of=film)
    export(shown, Order(out, duration=0.2, size=(160, 160)))
    with av.open(out) as container:
        codec = container.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt) in [("h264", "yuv420p"), ("prores", "yuv422p10le")]
        frame = next(container.decode(video=0))
        for tagged in (codec, frame):
            assert (tagged.color_primaries, tagged.color_trc, tagged.colorspace, tagged.color_range) == (
                1,
            ) * 4
    assert b"colr" in out.read_bytes()
    bits = frame.format.components[0].bits
    assert (plane_values(frame.planes[0], bits)[:16] == 16 << (bits - 8)).all()
    assert rgb(frame)[:16].max() == 0
    patches, expected = rgb(frame)[80, 20::40], played(shown, 0, (160, 160))[80, 20::40]
    assert np.abs(patches - expected).max() <= 3
    assert (np.ptp(expected[2]) > 150) == (original == "colour")


@both_formats
@pytest.mark.parametrize("rate", ["24", "30000/1001"])
def test_a_range_with_its_sound_in_step(piece, tmp_path, out, rate):
    film = film_with_a_beep(tmp_path / "beep.mkv", 2.25, rate=rate, sound_codec="flac")
    shown, rate = piece("layout=original", "in_point=1", of=film), Fraction(rate)
    export(shown, Order(out, at=1.52, duration=float(30 / rate), size=SIZE))
    first = int(1.52 * rate)
    assert numbers_in(out) == list(range(first, first + 30))
    assert [frame.pts * frame.time_base for frame in frames_of(out)] == [n / rate for n in range(30)]
    assert onset(sound_of(out)) == pytest.approx(2.25 - first / rate, abs=0.002)
    assert lengths_of(out) == pytest.approx([float(30 / rate)] * 2, abs=0.001)


@both_formats
def test_a_variable_rate_film_keeps_its_times(piece, tmp_path, out):
    times = np.cumsum([0, *np.resize([0.02, 0.04, 0.25, 0.033], 59)])
    film = film_with_a_beep(tmp_path / "phone.mp4", 3, 60, times=times + 2)
    export(
        piece("layout=original", of=film), Order(out, at=times[10], duration=times[51] - times[10], size=SIZE)
    )
    assert numbers_in(out) == list(range(10, 51))
    assert [frame.time for frame in frames_of(out)] == pytest.approx(times[10:51] - times[10], abs=0.001)
    assert onset(sound_of(out)) == pytest.approx(3 - times[10], abs=0.002)
    assert lengths_of(out) == pytest.approx([times[51] - times[10]] * 2, abs=0.001)


def test_the_whole_loop_by_default_and_never_more(piece, caplog):
    shown = piece("layout=original", "in_point=1", "out_point=3")
    export(shown, Order(Path("all.mp4"), size=SIZE))
    assert numbers_in("all.mp4") == list(range(24, 72))
    export(shown, Order(Path("end.mp4"), at=2.5, duration=60, size=SIZE))
    assert numbers_in("end.mp4") == list(range(60, 72))
    assert "ends at 0:00:03.000" in caplog.text
    export(shown, Order(Path("one.mp4"), at=2, duration=0.0001, size=SIZE))
    assert numbers_in("one.mp4") == [48]


def test_sound_follows_the_settings(piece):
    order = Order(Path("out.mov"), duration=0.5, size=SIZE)
    peaks = []
    for volume in (1, 0.5):
        export(piece(f"sound.volume={volume}"), order)
        peaks.append(sound_of("out.mov").max())
    assert peaks[1] == pytest.approx(peaks[0] / 2, abs=0.01)
    export(piece("sound=off"), order)
    assert len(lengths_of("out.mov")) == 1


@pytest.mark.parametrize("original", ["grey", "colour"])
@pytest.mark.parametrize(("name", "size"), [("out.mp4", (322, 180)), ("out.mov", (323, 181))])
def test_odd_sizes(piece, caplog, name, size, original):
    shown = piece("layout=study", f"original={original}")
    export(shown, Order(Path(name), duration=0.25, size=(323, 181)))
    assert np.abs(rgb(frames_of(name)[0]) - played(shown, 0, size)).mean() < 2.5
    assert ("so the video is 322x180" in caplog.text) == name.endswith("mp4")


@both_formats
@pytest.mark.parametrize("size", [(16, 16), (16384, 16), (16, 4096)])
def test_extreme_sizes(piece, out, size):
    export(piece(), Order(out, duration=0.05, size=size))
    assert [(frame.width, frame.height) for frame in frames_of(out)] == [size] * 2


@pytest.mark.parametrize("suffix", ["mp4", "mov"])
def test_the_wall_as_three_files(piece, film, film_score, suffix):
    common = film, "--score", film_score, "--set", "atoms=6", "--size", "320x180"
    said = run("render", *common, "-o", f"wall.{suffix}", "--three-files", "--at", 1, "--duration", 1).stdout
    for side in ("left", "centre", "right"):
        name = f"wall-{side}.{suffix}"
        assert name in said
        frames = frames_of(name)
        assert len(frames) == 24 and lengths_of(name) == [1, 1]
        expected = played(piece("layout=wall"), 29, SMALL, channels={side: Rect(0, 0, *SMALL)})
        assert np.abs(rgb(frames[5]) - expected).mean() < 2.5
        assert (sound_of(name).max() > 0.1) == (side == "centre")
    assert not Path(f"wall.{suffix}").exists()


def test_a_still_is_exactly_the_played_frame(piece):
    export(piece(), Order(Path("Still.PNG"), at=2, size=(321, 181)))
    np.testing.assert_array_equal(Image.open("Still.PNG"), played(piece(), 48, (321, 181)))
