import av
import numpy as np
import pytest

from camera.rooms import f_measure, record, visit
from latent_cinema.config.camera import CameraSettings
from latent_cinema.errors import UserError
from latent_cinema.live.separate import mattes, separate

FRAMES, TRUTH = visit(width=127, height=95)


def masks_of(video, on_progress=lambda done, total: None, **settings):
    output = video.with_name(f"{video.stem} masks.mkv")
    separate(video, output, CameraSettings(**settings), on_progress)
    with av.open(str(output)) as container:
        return np.array([frame.to_ndarray() for frame in container.decode(video=0)])


@pytest.fixture
def video(tmp_path):
    return record(tmp_path / "entrée.mkv", FRAMES)


def test_one_lossless_unmirrored_mask_for_each_frame(video):
    progress = []
    masks = masks_of(video, lambda *step: progress.append(step))
    assert masks.shape == (40, 95, 127)
    assert f_measure(masks >= 128, np.array(TRUTH)) > 0.95
    assert progress == [(done, 40) for done in range(1, 41)]
    frames = ((index / 10, frame) for index, frame in enumerate(FRAMES))
    direct = np.array([matte for _, matte in mattes(frames, CameraSettings())])
    assert np.abs(masks.astype(int) - direct).max() <= 1


def test_masks_are_repeatable_and_owe_nothing_to_later_frames(video, tmp_path):
    whole = masks_of(video)
    written = (tmp_path / "entrée masks.mkv").read_bytes()
    masks_of(video)
    assert (tmp_path / "entrée masks.mkv").read_bytes() == written
    np.testing.assert_array_equal(masks_of(record(tmp_path / "start.mkv", FRAMES[:30])), whole[:30])


@pytest.mark.parametrize(("mirror", "empty"), [(True, np.s_[..., 64:]), (False, np.s_[..., :63])])
def test_ignored_areas_are_where_the_camera_view_shows_them(video, mirror, empty):
    masks = masks_of(video, mirror=mirror, ignore=[(0, 0, 0.5, 1)])
    assert masks.any()
    assert not masks[empty].any()


def test_masks_of_phone_video_are_upright(tmp_path):
    masks = masks_of(record(tmp_path / "phone.mkv", FRAMES, rotation=90))
    assert f_measure(masks >= 128, np.rot90(TRUTH, axes=(1, 2))) > 0.95


def test_a_single_frame(tmp_path):
    assert masks_of(record(tmp_path / "one.mkv", FRAMES[:1])).shape == (1, 95, 127)


@pytest.mark.parametrize(
    ("source", "output", "message"),
    [
        ("missing.mp4", "out.mkv", "Cannot find"),
        ("text.mp4", "out.mkv", "not a film"),
        ("entrée.mkv", "entrée.mkv", "is an input"),
        ("entrée.mkv", "out.mp4", r"end in \.mkv"),
        ("entrée.mkv", "nowhere/out.mkv", "Cannot write"),
    ],
)
def test_bad_input_is_one_clear_line_and_changes_nothing(video, tmp_path, capfd, source, output, message):
    (tmp_path / "text.mp4").write_text("not a video")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(UserError, match=message):
        separate(tmp_path / source, tmp_path / output, CameraSettings(), lambda done, total: None)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    assert capfd.readouterr() == ("", "")


def test_an_interruption_leaves_no_file(video, tmp_path):
    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        masks_of(video, interrupt)
    assert list(tmp_path.iterdir()) == [video]
