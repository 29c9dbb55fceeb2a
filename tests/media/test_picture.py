"""The original, the thumbnails and the atoms come through one geometry and one grey scale."""

from fractions import Fraction

import av
import cv2
import numpy as np
import pytest
from av.stream import Disposition

from latent_cinema.maths.pictures import resized
from latent_cinema.media.frame import colour, grey, plane_values
from latent_cinema.media.reader import FrameReader
from latent_cinema.precompute.sources import FilmSource
from support.clips import numbered_film, numbered_frame, read_number, shot, write_film

RAMP = np.repeat(np.linspace(0, 1, 16), 16)[None].repeat(64, axis=0)
PQ, HLG = 16, 18
LEVELS = {"colour": 3}
"""FFmpeg's quick conversions to RGB round down."""


@pytest.fixture
def views(tmp_path):
    """One frame as the grey original, the colour original, an atom and a thumbnail."""

    def of(path, number=1):
        film = FilmSource(path, "content", tmp_path / "cache", crop_bars=False)
        size = film.geometry.size
        with FrameReader(path, film.timeline) as reader:
            frame = reader.read(number)
        return {
            "grey": grey(frame, film.geometry, size),
            "colour": colour(frame, film.geometry, size),
            "atom": film.pictures([number], size)[0],
            "thumbnail": film.thumbnails[[number]][0],
        }

    return of


def assert_all_show(views, expected, levels=4):
    assert views["grey"].shape == expected.shape
    for name, view in views.items():
        seen = view.mean(axis=2) if view.ndim == 3 else view
        assert np.abs(seen - resized(expected, seen.shape[::-1]).astype(float)).mean() < levels, name


def steps_of(view):
    columns = ((np.arange(16) + 0.5) * view.shape[1] / 16).astype(int)
    return view[len(view) // 2, columns].reshape(16, -1).astype(int)


def yuv_film(path, signal, pixel_format, bits, *, full=False, codec="ffv1", **tags):
    """Writes the code values themselves, so that no converter stands between the test and the file."""

    def frame():
        made = av.VideoFrame(*signal.shape[::-1], pixel_format)
        luma, *chroma = (plane_values(plane, bits) for plane in made.planes)
        luma[:] = np.round(signal * (2**bits - 1) if full else (16 + 219 * signal) * 2 ** (bits - 8))
        for plane in chroma:
            plane[:] = 2 ** (bits - 1)
        return made

    def tag(container, stream):
        for name, value in ({"color_range": 2 if full else 1} | tags).items():
            setattr(stream.codec_context, name, value)

    return write_film(
        path, [frame() for _ in range(3)], codec=codec, pixel_format=pixel_format, configure=tag
    )


@pytest.mark.parametrize(
    ("pixel_format", "bits", "full", "codec"),
    [
        ("yuv420p", 8, False, "libx264"),
        ("yuv420p", 8, True, "libx264"),
        ("yuv420p", 8, True, "ffv1"),
        ("yuvj422p", 8, True, "mjpeg"),
        ("yuv440p", 8, False, "ffv1"),
        ("yuv420p10le", 10, False, "libx264"),
        ("yuv420p10le", 10, True, "ffv1"),
        ("yuv422p10le", 10, False, "prores_ks"),
        ("yuv444p12le", 12, False, "ffv1"),
        ("yuv420p9le", 9, False, "ffv1"),
        ("gray", 8, True, "ffv1"),
        ("gray", 8, False, "ffv1"),
        ("gray10le", 10, False, "ffv1"),
        ("gray16le", 16, True, "ffv1"),
    ],
)
def test_the_same_grey_ramp(tmp_path, views, pixel_format, bits, full, codec):
    path = yuv_film(tmp_path / "ramp.mkv", RAMP, pixel_format, bits, full=full, codec=codec)
    for name, view in views(path).items():
        steps = steps_of(view)
        assert np.abs(steps - 17 * np.arange(16)[:, None]).max() <= LEVELS.get(name, 1), name
        assert steps[0].max() == 0, name


@pytest.mark.parametrize(
    ("name", "codec", "pixel_format"),
    [
        ("film.mov", "png", "rgb24"),
        ("film.mov", "qtrle", "argb"),
        ("film.mkv", "libx264rgb", "rgb24"),
        ("film.mkv", "ffv1", "gbrp10le"),
        ("film.avi", "rawvideo", "bgr24"),
        ("film.avi", "rawvideo", "yuyv422"),
        ("film.mov", "rawvideo", "uyvy422"),
    ],
)
def test_rgb_and_packed_ramps(tmp_path, views, name, codec, pixel_format):
    ramp = np.round(255 * RAMP).astype(np.uint8)
    for view in views(
        write_film(tmp_path / name, [ramp] * 3, codec=codec, pixel_format=pixel_format)
    ).values():
        assert np.abs(steps_of(view) - 17 * np.arange(16)[:, None]).max() <= 3


def as_pq(nits):
    power = (nits / 10000) ** 0.1593017578125
    return ((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power)) ** 78.84375


def as_hlg(nits):
    scene = (nits / 1000) ** (1 / 1.2)
    bright = 0.17883277 * np.log(np.maximum(12 * scene - 0.28466892, 1e-9)) + 0.55991073
    return np.where(scene <= 1 / 12, np.sqrt(3 * scene), bright)


@pytest.mark.parametrize(("transfer", "encode"), [(PQ, as_pq), (HLG, as_hlg)])
def test_hdr_is_not_washed_out(tmp_path, views, transfer, encode):
    """An ordinary ramp, graded into HDR with white at 203 nits, comes back with only its top rolled off."""
    signal = encode(203 * RAMP**2.4)
    path = yuv_film(
        tmp_path / "hdr.mkv", signal, "yuv420p10le", 10, color_trc=transfer, color_primaries=9, colorspace=9
    )
    for name, view in views(path).items():
        steps = steps_of(view)
        assert np.abs(steps[:11] - 17 * np.arange(11)[:, None]).max() <= 2 + LEVELS.get(name, 0), name
        assert (np.diff(steps, axis=0) > 0).all() and steps[-1].min() > 200, name


def test_hdr_highlights_keep_their_detail(tmp_path, views):
    signal = as_pq(250 * 16**RAMP)
    path = yuv_film(tmp_path / "hdr.mkv", signal, "yuv420p10le", 10, color_trc=PQ)
    steps = steps_of(views(path)["grey"])[:, 0]
    assert (np.diff(steps) >= 2).all() and steps[-1] == 255


@pytest.mark.parametrize(("size", "matrix", "tagged"), [(160, 1, True), (1280, 5, True), (1280, 1, False)])
def test_colours_follow_the_tag_or_else_the_size(tmp_path, views, size, matrix, tagged):
    orange = np.full((96, size, 3), (220, 110, 30), np.uint8)
    frames = [
        av.VideoFrame.from_ndarray(orange, "rgb24").reformat(format="yuv420p", dst_colorspace=matrix)
        for _ in range(3)
    ]
    for frame in frames:
        frame.colorspace = matrix if tagged else 2

    def tag(container, stream):
        stream.codec_context.colorspace = matrix if tagged else 2

    seen = views(write_film(tmp_path / "film.mp4", frames, configure=tag))["colour"]
    assert np.abs(seen.astype(int) - orange).max() <= 3


@pytest.mark.parametrize("degrees", [0, 90, 180, 270, -90])
@pytest.mark.parametrize("mirrored", [False, True])
def test_phone_video_is_upright(tmp_path, views, degrees, mirrored):
    stored = shot(1)
    path = write_film(
        tmp_path / "phone.mp4",
        [stored] * 3,
        configure=lambda _, stream: stream.set_display_rotation(degrees, hflip=mirrored),
    )
    upright = np.rot90(stored, degrees // 90)
    assert_all_show(views(path), np.ascontiguousarray(upright[:, ::-1] if mirrored else upright))


@pytest.mark.parametrize(
    ("name", "codec", "pixel_aspect", "degrees"),
    [
        ("wide.vob", "mpeg2video", Fraction(32, 27), 0),
        ("narrow.vob", "mpeg2video", Fraction(8, 9), 0),
        ("wide.mkv", "libx264", Fraction(4, 3), 0),
        ("turned.mp4", "libx264", Fraction(4, 3), 90),
    ],
)
def test_an_anamorphic_circle_is_round(tmp_path, views, name, codec, pixel_aspect, degrees):
    stored = cv2.ellipse(
        np.full((240, 360), 40, np.uint8), (180, 120), (round(90 / pixel_aspect), 90), 0, 0, 360, 220, -1
    )

    def squeeze(container, stream):
        stream.codec_context.sample_aspect_ratio = pixel_aspect
        if degrees:
            stream.set_display_rotation(degrees)

    seen = views(write_film(tmp_path / name, [stored] * 8, codec=codec, configure=squeeze))
    for view in (seen["grey"], seen["atom"], seen["colour"][..., 1]):
        assert cv2.boundingRect((view > 130).astype(np.uint8))[2:] == pytest.approx((181, 181), abs=3)


@pytest.mark.parametrize(
    ("name", "codec", "options"),
    [
        ("film.mpg", "mpeg2video", {"flags": "+ilme+ildct", "b": "4M", "g": "6", "bf": "2"}),
        ("film.ts", "libx264", {"flags": "+ilme+ildct", "crf": "10", "g": "6"}),
    ],
)
def test_interlaced_film_has_no_combs_or_black_frames(tmp_path, name, codec, options):
    def fields(number):
        picture = np.full((96, 320), 60, np.uint8)
        for field in (0, 1):  # the bottom field is first, as the encoders assume
            left = 6 * (2 * number + field)
            picture[1 - field :: 2, left : left + 30] = 220
        return picture

    def combing(picture):
        return np.abs(np.diff(picture[8:-8].astype(int), axis=0)).mean()

    path = write_film(tmp_path / name, map(fields, range(20)), codec=codec, options=options)
    film = FilmSource(path, "content", tmp_path / "cache", crop_bars=False)
    assert len(film.timeline) == 20
    with FrameReader(path, film.timeline) as reader:
        for number in (19, 0, 13, 6, *range(20)):
            picture = grey(reader.read(number), film.geometry, film.geometry.size)
            assert combing(picture) < combing(fields(number)) / 6
            assert np.median(picture) == pytest.approx(60, abs=3)
            assert np.argmax(picture[48] > 140) == pytest.approx(12 * number + 3, abs=4)


@pytest.mark.parametrize(("pixel_format", "size"), [("yuv420p", (161, 97)), ("yuv422p10le", (175, 96))])
def test_odd_width_does_not_shear(tmp_path, views, pixel_format, size):
    picture = shot(2, size)
    path = write_film(tmp_path / "odd.mkv", [picture] * 3, codec="ffv1", pixel_format=pixel_format)
    assert_all_show(views(path), picture)


@pytest.mark.parametrize("name", ["Été à Paris.mp4", "take 1: #2 [50%d].mkv", "-映画.mov"])
def test_awkward_names_and_stray_bytes_in_tags(tmp_path, views, name):
    def tag(container, stream):
        container.metadata["title"] = stream.metadata["title"] = "cafXXXX"

    made = numbered_film(tmp_path / f"plain{name[-4:]}", 4, configure=tag)
    (path := tmp_path / name).write_bytes(made.read_bytes().replace(b"cafXXXX", b"caf\xe9\xff \x80"))
    assert read_number(views(path, 3)["atom"]) == 3


def test_cover_art_is_not_the_picture(tmp_path, views):
    def add_cover(container, stream):
        cover = container.add_stream("mjpeg", width=640, height=640, pix_fmt="yuvj420p")
        cover.disposition = Disposition.attached_pic.value
        container.mux(cover.encode(av.VideoFrame.from_ndarray(shot(9, (640, 640)), "gray")))

    path = numbered_film(tmp_path / "film.mp4", 6, configure=add_cover)
    with av.open(path) as container:
        assert len(container.streams.video) == 2
    assert_all_show(views(path, 4), numbered_frame(4), levels=6)
