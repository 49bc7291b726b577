"""Fit a checkpoint's doubts, and write them into the assets."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import cv2
import numpy as np

from app.answers import looks
from app.language.things import Thing
from app.models import Models
from app.settings.declared import Settings
from app.view import CAPTION_PX, View
from benchmarks.measure import QUIET, print_table
from calibration.evaluation import Reply, is_wrong
from calibration.fitting_doubts import Judged, fit_doubts
from calibration.labelled import LabelledPhoto, read_labelled
from calibration.made_questions import colours_and_counts, present_and_absent
from calibration.spoiling import darkened
from edge_models.arrays import Pixels
from edge_models.cancel import Cancel
from edge_models.photo import load_photo


def doubts(data: Path, model: str) -> None:
    """Remake the model's file in assets/doubts. It runs only when it is named."""
    models = Models(QUIET, Settings(model=model))
    models.caption_prompt = models.standard_prompt
    photos = [p for name in ("coco", "vizwiz") for p in read_labelled(data / name) if p.captions and not p.held_out]
    absent: list[float] = []
    captions: list[Judged] = []
    answers: list[Judged] = []
    for n, photo in enumerate(photos):
        view = View(models, load_photo(photo.path, CAPTION_PX))
        for kind in present_and_absent(photo)[1]:
            absent.append(view.sight_of(Thing(tuple(kind.split())).indefinite, Cancel()))
        for seen in (view, View(models, _spoilt(view.frame, n))):
            if seen.verdict.usable and (caption := seen.caption(Cancel())):
                captions.append(Judged(caption.confidence, bool(seen.verdict.problem), is_wrong(caption.text, photo)))
                answers += _answers(photo, seen)
    fitted = fit_doubts(absent, captions, answers)
    fitted.save(models.doubts_file)
    print_table("Doubts", ["name", "value"], asdict(fitted).items())


def _spoilt(frame: Pixels, n: int) -> Pixels:
    return darkened(frame, 1 / 300) if n % 2 else np.asarray(cv2.GaussianBlur(frame, (0, 0), max(frame.shape) / 220))


def _answers(photo: LabelledPhoto, view: View) -> Iterator[Judged]:
    for question, given in colours_and_counts(photo):
        if sentence := looks.short_answer(view, question, Cancel()):
            reply = Reply(question, given, sentence.text, sentence.text, unsure=False, declined=False)
            yield Judged(sentence.confidence, bool(view.verdict.problem), reply.verdict == "wrong")
