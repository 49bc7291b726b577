"""Choose where doubt begins, from statements that are known to be right or wrong."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from edge_models.describing.thresholds import Thresholds

FALSE_SIGHTINGS = 0.1  # The share of absent things that may be taken as there,
CLEAR_FALSE_SIGHTINGS = 0.015  # and taken so without a hedge.
HEDGED_THOUGH_RIGHT = 0.2
MAX_FACTOR = 1.5


@dataclass(frozen=True)
class Judged:
    confidence: float
    poor_frame: bool
    wrong: bool


def fit_thresholds(
    absent_log_odds: Sequence[float], captions: Sequence[Judged], answers: Sequence[Judged]
) -> Thresholds:
    """A fixed share of the right statements is hedged: those with the least confidence, allowing for the frame."""
    factor = _poor_frame_factor(captions, answers)
    absent_below, clear_from = np.quantile(absent_log_odds, [1 - FALSE_SIGHTINGS, 1 - CLEAR_FALSE_SIGHTINGS]).tolist()
    return Thresholds(absent_below, clear_from, _needed(captions, factor), _needed(answers, factor), factor)


def _poor_frame_factor(captions: Sequence[Judged], answers: Sequence[Judged]) -> float:
    """By least squares: how much more confidence makes up for a poor frame."""
    rows = [
        [np.log(j.confidence), j.poor_frame, 1, kind] for kind, some in enumerate([captions, answers]) for j in some
    ]
    wrong = [judged.wrong for judged in [*captions, *answers]]
    by_confidence, by_frame, *_ = np.linalg.lstsq(np.array(rows, float), np.array(wrong, float), rcond=None)[0]
    return float(np.clip(np.exp(-by_frame / by_confidence), 1, MAX_FACTOR))


def _needed(statements: Sequence[Judged], factor: float) -> float:
    right = [judged.confidence / (factor if judged.poor_frame else 1) for judged in statements if not judged.wrong]
    return float(np.quantile(right, HEDGED_THOUGH_RIGHT))
