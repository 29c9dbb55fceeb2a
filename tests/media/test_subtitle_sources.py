"""Subtitles from files as people save them, and from the film's own tracks."""

import pytest

from latent_cinema.errors import UserError
from latent_cinema.media.glyphs import missing_glyphs
from latent_cinema.media.subtitles import read_subtitle_file

CUES = [(0.5, 1.25, "Où est Natacha ?\nR & D"), (2.0, 3.0, "1965")]
FILES = {
    "srt": """1
00:00:00,500 --> 00:00:01,250
{\\an8}<i>Où est</i> <font color="red">Natacha</font> ?
R & D

2
00:00:02,000 --> 00:00:03,000 X1:10 X2:20 Y1:30 Y2:40
1965
""",
    "vtt": """WEBVTT - made by hand

STYLE
::cue { color: red }

opening
00:00.500 --> 00:01.250 line:0 align:start
<v Lemmy>Où est <00:00.900><c.loud>Natacha</c> ?</v>
R &amp; D

NOTE check this
against the print

the-year
00:00:02.000 --> 00:00:03.000
1965
""",
    "ass": """[Script Info]
ScriptType: v4.00+

[V4+ Styles]
Format: Name, Fontname, Fontsize
Style: Default,Arial,20

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Dialogue: 0,0:00:00.50,0:00:01.25,Default,,0,0,0,,{\\i1\\pos(1,2)}Où est{\\i0}\\hNatacha ?\\NR & D
Comment: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,not shown
Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\\p1}m 0 0 l 9 0 9 9{\\p0}
Dialogue: 0,0:00:02.00,0:00:03.00,Default,,0,0,0,,1965
""",
}
AS_SAVED = {
    "plain": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "decomposed": lambda text: text.replace("ù", "u\u0300").encode(),
    "nul": lambda text: text.replace(" D\n", " D\0\n").encode(),
    "padded": lambda text: ("\n" + text.replace("\n", " \n")).encode(),
}


@pytest.mark.parametrize("saved", AS_SAVED)
@pytest.mark.parametrize("kind", FILES)
def test_plain_words_however_the_file_was_saved(tmp_path, kind, saved):
    (path := tmp_path / f"words.{kind}").write_bytes(AS_SAVED[saved](FILES[kind]))
    assert read_subtitle_file(path, "utf-8", 24) == CUES


def test_an_old_encoding_is_asked_for_and_not_guessed(tmp_path):
    (path := tmp_path / "words.srt").write_bytes(FILES["srt"].encode("cp1252"))
    with pytest.raises(UserError, match=r"is not utf-8 text.*subtitles.encoding"):
        read_subtitle_file(path, "utf-8", 24)
    with pytest.raises(UserError, match="'klingon' is not an encoding"):
        read_subtitle_file(path, "klingon", 24)
    assert read_subtitle_file(path, "cp1252", 24) == CUES


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("words.srt", None, "cannot read"),
        ("words.srt", b"", "has no subtitles"),
        ("words.srt", b"Just a letter.\n", "has no subtitles"),
        ("words.sup", b"PG\x00\xff", "pictures of subtitles.*Convert them to SRT"),
        ("words.idx", b"# VobSub index", "pictures of subtitles"),
    ],
)
def test_what_is_not_text_subtitles(tmp_path, name, content, message):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=message):
        read_subtitle_file(tmp_path / name, "utf-8", 24)


def test_missing_glyphs():
    assert missing_glyphs(["Où est Наташа?\n\u200e", "映画 映"], None) == ["映", "画"]
