"""The layout, what is drawn, and the manual."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from latent_cinema.show.scene import Mix, Picture
from latent_cinema.studio.curate.board import Place
from latent_cinema.studio.curate.canvas import ALARM
from latent_cinema.studio.curate.controls import CONTROLS
from latent_cinema.studio.curate.editor import Action, Editor
from latent_cinema.studio.curate.layout import SMALLEST, bottom_of, lay_out, right_of
from latent_cinema.studio.curate.pointer import Pointer
from latent_cinema.studio.curate.view import layout_of, view

SIZES = [SMALLEST, (1280, 720), (1920, 1080)]


def overlap(a, b):
    return a.x < right_of(b) and b.x < right_of(a) and a.y < bottom_of(b) and b.y < bottom_of(a)


def assert_apart_and_inside(rects, size):
    assert all(0 <= r.x < right_of(r) <= size[0] and 0 <= r.y < bottom_of(r) <= size[1] for r in rects)
    assert not [pair for pair in combinations(rects, 2) if overlap(*pair)]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("aspect", [4 / 3, 16 / 9, 2.39, 9 / 16])
def test_nothing_overlaps_or_is_distorted(size, aspect):
    for places in [(30,) * 4, (0, 1, 31, 128), (30,), (12,) * 8]:
        for large in (False, True):
            layout = lay_out(size, aspect, places, large)
            columns = (layout.film, *layout.dictionaries)
            pictures = [rect for column in columns for rect in (column.picture, *column.tiles)]
            rows = [rect for column in columns for rect in (column.title, column.buttons)]
            rows += [
                layout.header,
                layout.timeline,
                layout.hint,
                *([] if large else [layout.pager, layout.selection]),
            ]
            assert_apart_and_inside(pictures + rows, size)
            assert all(abs(rect.width - rect.height * aspect) <= 1 + aspect for rect in pictures)
            assert large or tuple(len(column.tiles) for column in layout.dictionaries) == places


@pytest.mark.parametrize("lines", [(), ("dictionaries: 8", "atoms_from: stills")])
def test_buttons_and_labels_fit_and_every_button_is_a_command(lines, open_editor, installation, folder):
    editor = open_editor(installation(*lines))
    editor.session.history.do(editor.board.changed(0, name="A very long name " * 20))
    editor.do(Action("select", Place(0, 0)))
    for size in SIZES:
        for editor.large in (False, True):
            hits = view(editor, Pointer(editor), size).hits
            assert_apart_and_inside([hit.rect for hit in hits], size)
            assert all(hasattr(Editor, hit.action.command) for hit in hits if hit.action)
        editor.press("?")
        for item in view(editor, Pointer(editor), size).scene.channels[0].items:
            if isinstance(item, Picture):
                assert_apart_and_inside([item.rect], size)
        editor.press("Escape")


def test_an_added_frame_is_rebuilt_from_itself_at_once_and_from_its_thumbnail(
    open_editor, installation, curated
):
    curated.write_text("dictionaries:\n- atoms: [1]\n")
    editor = open_editor(installation())
    editor.do(Action("step", 50))
    editor.press("1")
    items = view(editor, Pointer(editor), SIZES[1]).scene.channels[0].items
    (mix,) = (item for item in items if isinstance(item, Mix))
    assert np.allclose(mix.weights, [0, 1], atol=0.01)
    thumbnail = editor.session.source.thumbnails[[50]][0]
    assert np.abs(mix.atoms.picture(1, thumbnail.shape[::-1]) - thumbnail.astype(int)).mean() < 4


def test_a_mismatch_is_marked_on_its_atom(open_editor, installation, curated):
    curated.write_text(f"dictionaries:\n- atoms: [2, {{at: 1, hash: {'0' * 48}}}, 9:00]\n")
    editor = open_editor(installation())
    items = view(editor, Pointer(editor), SIZES[1]).scene.channels[0].items
    red = [i.rect for i in items if isinstance(i, Picture) and np.array_equal(i.pixels[0, 0], ALARM)]
    tiles = layout_of(editor, SIZES[1]).dictionaries[0].tiles
    assert [any(overlap(tile, mark) for mark in red) for tile in tiles[:3]] == [False, True, True]


def test_every_key_is_a_command_and_the_manual_has_the_table():
    keys = [key for control in CONTROLS for key in control.keys]
    assert len(keys) == len(set(keys))
    assert all(hasattr(Editor, control.command) for control in CONTROLS if control.keys)
    rows = [f"| {' '.join(f'`{part}`' for part in c.keys_text.split('  '))} | {c.help} |" for c in CONTROLS]
    table = "\n".join(rows)
    assert table in (Path(__file__).parents[2] / "docs/curate.md").read_text(), f"It should be:\n{table}"
