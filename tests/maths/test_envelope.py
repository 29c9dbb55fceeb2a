import numpy as np
import pytest
from scipy.stats import entropy

from latent_cinema.maths.envelope import candidates, contour_histograms, contour_threshold, novelty
from support.clips import numbered_frame


@pytest.mark.parametrize("length", [1, 2, 5, 6, 40])
def test_novelty_is_the_divergence_from_the_recent_mean(length):
    histograms = np.random.default_rng(length).dirichlet(np.ones(12), length)
    plain = [entropy(histograms[n], histograms[max(n - 5, 0) : n].mean(axis=0)) for n in range(1, length)]
    assert novelty(histograms, 5) == pytest.approx([0, *plain], rel=1e-5)


@pytest.mark.parametrize("gain", [1, 0.3])
def test_cuts_are_the_peaks_however_flat_the_print(gain):
    frames = np.array([gain * numbered_frame(n - n % 20, shot_length=20) for n in range(100)]).astype(
        np.uint8
    )
    envelope = novelty(contour_histograms(frames, contour_threshold(frames)), 12)
    assert candidates(envelope, np.ones(100, bool), 5, 0, 4).tolist() == [20, 40, 60, 80]


def test_a_frames_contours_do_not_depend_on_its_neighbours():
    frames = np.random.default_rng(0).integers(0, 255, (3, 16, 24), np.uint8)
    assert np.array_equal(contour_histograms(frames, 40)[1], contour_histograms(frames[1:2], 40)[0])


def test_few_peaks_are_topped_up_evenly_from_what_is_allowed():
    envelope, allowed = np.zeros(100, np.float32), np.arange(100) >= 50
    envelope[[10, 60]] = 1
    found = candidates(envelope, allowed, 3, 11, 99)
    assert len(found) == 11
    assert 60 in found
    assert found.min() >= 50
    assert np.diff(found).max() <= 6
