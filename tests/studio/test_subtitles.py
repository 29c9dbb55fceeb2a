"""Subtitles in the piece: on the original only, never analysed, and in exports."""

import io
from pathlib import Path

import av
import font_source_sans_pro
import numpy as np
import pytest

from latent_cinema.config.piece import DEFAULT_FILE
from latent_cinema.errors import UserError
from latent_cinema.playback.offscreen import Offscreen
from latent_cinema.playback.work import open_work
from latent_cinema.precompute.cues import subtitles_of
from latent_cinema.precompute.prepare import prepare
from latent_cinema.show.commands import obey
from latent_cinema.show.keys import binding_for
from latent_cinema.show.layouts import arrange
from latent_cinema.studio.export import Order, export
from latent_cinema.studio.new_piece import start_piece
from latent_cinema.studio.preparing import prepare_and_proof
from support.clips import numbered_film
from support.pictures import within

SCREEN = (640, 360)
FILE = "subtitles.file=words.srt"


def write_words(text="Où est Natacha ?", times="00:00:01,000 --> 00:00:02,000"):
    Path("words.srt").write_text(f"1\n{times}\n{text}\n")


def film_with_track(path, source, source_format):
    """It starts at 5 s on the container's clock, and has `source` copied in as its French track."""
    with av.open(io.BytesIO(source), format=source_format) as words:

        def add_track(container, stream):
            track = container.add_stream_from_template(words.streams.subtitles[0])
            track.metadata["language"] = "fre"
            for packet in words.demux():
                if packet.size:
                    packet.stream = track
                    container.mux(packet)

        return numbered_film(path, 75, times=5 + np.arange(75) / 25, configure=add_track)


def drawn(piece, row=30, shown=True):
    work = open_work(piece)
    state = work.opening_state(remember_levels=False)
    if not shown:
        obey(binding_for("V", state).command, None, state, transport=None)
    with Offscreen(work, state) as offscreen:
        return offscreen.picture(row, SCREEN)[..., :3].astype(int)


@pytest.mark.parametrize("layout", ["single", "study", "original", "reconstruction"])
def test_on_the_original_only(piece, layout):
    write_words("Où est Natacha ? " * 4)
    changed = (drawn(piece(FILE, f"layout={layout}")) != drawn(piece(f"layout={layout}"))).any(axis=2)
    original = arrange(layout, SCREEN, 160 / 96, (6,) * 4, 0).original
    assert changed.sum() == (within(changed, original).sum() if original else 0)
    assert changed.any() == bool(original)


def test_only_in_their_time_and_not_when_hidden(piece):
    write_words()
    shown, plain = piece(FILE, "in_point=0.5"), piece("in_point=0.5")
    for frame, has_words in [(23, False), (24, True), (47, True), (48, False)]:
        assert (drawn(shown, frame - 12) != drawn(plain, frame - 12)).any() == has_words
    np.testing.assert_array_equal(drawn(piece(FILE), shown=False), drawn(piece()))
    np.testing.assert_array_equal(drawn(piece(FILE, "subtitles.enabled=no")), drawn(piece()))


def test_they_are_never_analysed(piece):
    write_words()
    before = prepare(piece()).path
    assert prepare(piece(FILE, "subtitles.size=0.2"))[1:] == (before, False)


def test_the_font_is_settable(piece):
    write_words()
    bold = f"subtitles.font={font_source_sans_pro.SourceSansProBold}"
    assert (drawn(piece(FILE, bold)) != drawn(piece(FILE))).any()


def test_in_an_export(piece):
    write_words()
    shown = piece(FILE, "layout=original")
    export(shown, Order(Path("out.mov"), at=1.25, duration=0.1, size=SCREEN))
    with av.open("out.mov") as container:
        frame = next(container.decode(video=0)).to_ndarray(format="rgb24")
    assert np.abs(frame - drawn(shown)).max() < 20 < np.abs(frame - drawn(shown, shown=False)).max()


@pytest.mark.parametrize(
    ("source_format", "source"),
    [
        ("srt", "1\n00:00:06,000 --> 00:00:07,000\n<i>Où, donc</i>\nNatacha ?\n"),
        ("webvtt", "WEBVTT\n\n00:06.000 --> 00:07.000\n<i>Où, donc</i>\nNatacha ?\n"),
        (
            "ass",
            "[Script Info]\n\n[Events]\nDialogue: 0,0:00:06.00,0:00:07.00,Default,,0,0,0,,{\\b1}Où, donc\\NNatacha ?\n",
        ),
    ],
)
def test_a_text_track(piece, tmp_path, source_format, source):
    film = film_with_track(tmp_path / "film.mkv", source.encode(), source_format)
    for track in ("1", "fre", "1"):
        shown = piece(f"subtitles.track={track}", of=film)
        text_at = subtitles_of(shown, prepare(shown).score, tmp_path / "cache")
        assert [text_at(seconds) for seconds in (0.9, 1, 1.9, 2)] == ["", *["Où, donc\nNatacha ?"] * 2, ""]
    assert "track 1 (fre, text)" in start_piece(film, DEFAULT_FILE)


def test_a_bitmap_track_says_what_to_do(piece, tmp_path):
    end_of_display = b"PG" + (6 * 90000).to_bytes(4) + bytes(4) + b"\x80\0\0"
    film = film_with_track(tmp_path / "film.mkv", end_of_display, "sup")
    with pytest.raises(UserError, match=r"pictures of subtitles.*Convert them to SRT.*subtitles\.file"):
        prepare_and_proof(piece("subtitles.track=1", of=film))
    assert "first convert it to SRT" in start_piece(film, DEFAULT_FILE)


def test_missing_glyphs_are_said_once(piece, caplog):
    write_words("映画 cinéma")
    export(piece(FILE), Order(Path("out.mp4"), at=1, duration=0.5, size=(160, 96)))
    assert caplog.messages == [
        "The subtitles' font lacks 映 画. Set subtitles.font to a TTF or OTF file that has them."
    ]


def test_subtitles_for_another_reel_are_noticed(piece, caplog):
    write_words(times="01:00:01,000 --> 01:00:02,000")
    prepare_and_proof(piece(FILE))
    assert "No subtitle falls within" in caplog.text
