"""The frame check and the enhancement."""

import cv2
import numpy as np
import pytest
from skimage import data

from app.assistant.assistant import Assistant
from app.assistant.report import Report
from app.messages import phrases
from calibration.datasets.spoiling import darkened
from edge_models.cancel import Cancel
from edge_models.imaging.frame_check import Problem, Verdict, check_frame
from edge_models.imaging.low_light import brighten
from harness.pages import FIRST, column, page

CAT = cv2.resize(data.chelsea(), (640, 480))
COFFEE = cv2.resize(data.coffee(), (640, 480))
VIGNETTE = 1 - np.hypot(*np.meshgrid(np.linspace(-0.6, 0.4, 640), np.linspace(-0.4, 0.6, 480)))[..., None]


def noisy(levels, noise):
    return np.clip(levels + np.random.default_rng(0).normal(0, noise, CAT.shape), 0, 255).astype(np.uint8)


def with_patch(frame, patch, window):
    frame = frame.copy()
    frame[window] = np.broadcast_to(patch, frame.shape)[window]
    return frame


UNUSABLE = {
    "black": (noisy(0, 0), Problem.TOO_DARK),
    "sensor noise": (noisy(10, 8), Problem.TOO_DARK),
    "stuck pixels": (with_patch(noisy(4, 2), 255, np.s_[::70, ::90]), Problem.TOO_DARK),
    "bright noise": (noisy(128, 60), Problem.BLANK),
    "finger": (noisy(VIGNETTE * [230, 60, 40], 3), Problem.BLANK),
    "wall": (noisy(150 + 40 * VIGNETTE, 2), Problem.BLANK),
    "white": (noisy(255, 0), Problem.TOO_BRIGHT),
    "washed out": (noisy(COFFEE * 4.0 + 200, 1), Problem.TOO_BRIGHT),
    "out of focus": (noisy(cv2.GaussianBlur(COFFEE, (0, 0), 12), 2), Problem.BLURRED),
    "smeared": (cv2.blur(COFFEE, (90, 1)), Problem.BLURRED),
}
USABLE = {
    "lit": (COFFEE, None),
    "dark room": (darkened(COFFEE), Problem.TOO_DARK),
    "one word": (page([(500, 400, "Milk", 24)]), None),
    "dense page": (page(column(0, 0, [FIRST * 2] * 70), (2200, 2900)), None),
    "sharp on soft": (with_patch(cv2.GaussianBlur(CAT, (0, 0), 20), COFFEE, np.s_[150:300, 250:400]), None),
    "a little blurred": (cv2.GaussianBlur(COFFEE, (0, 0), 3), Problem.BLURRED),
}


@pytest.mark.parametrize("request_name", ["describe", "read"])
@pytest.mark.parametrize("name", UNUSABLE)
def test_an_empty_frame_gets_its_cause_and_reaches_no_model(name, request_name):
    (frame, problem), assistant = UNUSABLE[name], Assistant(models=None)
    report = Report.of(getattr(assistant, request_name)(view := assistant.look(frame), Cancel()), view)
    assert (report.speech, report.problem, report.caption) == ([phrases.REFUSALS[problem]], problem.value, None)


@pytest.mark.parametrize("name", UNUSABLE)
def test_an_empty_frame_is_refused_at_a_higher_resolution_too(name):
    assert not check_frame(cv2.resize(UNUSABLE[name][0], (1280, 960), interpolation=cv2.INTER_LINEAR)).usable


@pytest.mark.parametrize("name", USABLE)
def test_a_poor_frame_is_still_usable(name):
    frame, problem = USABLE[name]
    assert check_frame(frame) == Verdict(True, problem)


def test_a_dark_photo_is_described_with_a_tip_after_it(hear):
    report = hear("describe", darkened(CAT))
    assert " cat" in report.caption
    assert report.speech == [report.caption, phrases.TIPS[Problem.TOO_DARK]]


@pytest.mark.parametrize("frame", [CAT, COFFEE, data.astronaut(), page([(9, 9, "Milk")])], ids=range(4))
def test_a_lit_frame_passes_through_untouched(frame):
    assert brighten(frame, 100) is frame


def test_a_dark_tinted_frame_comes_close_to_the_lit_one():
    lit = np.dstack([data.camera()] * 3)
    result = brighten(darkened((lit * [1, 0.85, 0.65]).astype(np.uint8)), 768).astype(float)
    red, _, blue = result.mean(axis=(0, 1))
    assert blue / red > 0.75
    assert np.abs(result.mean(axis=2) - lit[..., 0]).mean() < 20
    assert result[10:40, 10:100, 1].std() < 8  # The sky, where there is only noise.


def test_a_subject_against_the_light_is_lifted():
    subject = np.s_[90:390, 120:520]
    frame = with_patch(noisy(250, 0), CAT // 6, subject)
    assert brighten(frame, 768)[subject].mean() > 2 * frame[subject].mean()
