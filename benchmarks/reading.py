"""Reading: words found, false words and time, beside the libraries at their defaults."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from typing import cast
from unittest.mock import patch

import numpy as np

from app.assistant.assistant import Assistant
from app.assistant.report import Report
from app.setup.models import Models
from benchmarks.measure import QUIET, Apart, print_table
from calibration.datasets.labelled import read_labelled
from calibration.scoring.scores import words_found
from edge_models.cancel import Cancel
from edge_models.imaging.photo import load_photo
from edge_models.imaging.resizing import READING_PX
from harness.easyocr_apart import easyocr_environment

EASYOCR_PHOTOS = 6  # It takes several seconds for each.

Read = Callable[[Path], tuple[list[str], list[str]]]
"""From a photo's file to its lines and its barcodes."""


def _sayscene() -> Read:
    assistant = Assistant(Models(QUIET))

    def read(photo: Path) -> tuple[list[str], list[str]]:
        view = assistant.look(load_photo(photo, READING_PX))
        report = Report.of(assistant.read(view, Cancel()), view)
        return report.text, report.barcodes

    return read


def _defaults() -> Read:
    import cv2
    import zxingcpp
    from rapidocr import RapidOCR

    engine = RapidOCR()

    def read(photo: Path) -> tuple[list[str], list[str]]:
        picture = np.asarray(cv2.imread(str(photo)))
        codes = [
            cast(dict[str, str], code.extra or {}).get("UPCE", code.text) for code in zxingcpp.read_barcodes(picture)
        ]
        return list(getattr(engine(picture), "txts", None) or []), codes

    return read


def _easyocr() -> Read:
    sys.path.insert(0, os.environ["PYTHONPATH"])  # A spawned process takes over its parent's path.
    import easyocr

    reader = easyocr.Reader(["en"], gpu=False, download_enabled=False)
    return lambda photo: (reader.readtext(str(photo), detail=0), [])


def reading(data: Path, model: str) -> None:
    """Text and barcodes, beside rapidocr with zxing-cpp, and beside EasyOCR."""
    readers = {"SayScene": Apart(_sayscene), "rapidocr and zxing-cpp": Apart(_defaults)}
    with patch.dict(os.environ, easyocr_environment()):
        readers["EasyOCR"] = Apart(_easyocr)
    for reader in readers.values():
        reader.timed(read_labelled(data / "barcodes")[0].path)
    rows = []
    for folder in ("icdar2015", "sroie", "barcodes"):
        photos, runs = read_labelled(data / folder), {name: [] for name in readers}  # type: ignore[var-annotated]
        for number, photo in enumerate(photos):
            for name, reader in readers.items():
                if name != "EasyOCR" or (number < EASYOCR_PHOTOS and "words" in photo.labels):
                    runs[name].append((*reader.timed(photo.path), photo.labels))
        for name, done in filter(lambda item: item[1], runs.items()):
            found, total, false = np.sum([_score(lines, codes, labels) for _, (lines, codes), labels in done], axis=0)
            seconds, ours = (mean(run[0] for run in series) for series in (done, runs["SayScene"][: len(done)]))
            rows.append([folder, name, len(done), f"{found / total:.1%}", false, seconds, seconds / ours])
    print_table("Reading", ["set", "reader", "photos", "found", "false", "seconds", "times ours"], rows)
    print_table("Memory in reading", ["reader", "peak GB"], [(name, r.finish()) for name, r in readers.items()])


def _score(lines: list[str], codes: list[str], labels: dict[str, str]) -> tuple[int, int, int]:
    if "words" in labels:
        return words_found(lines, labels["words"])
    right = [code.lstrip("0") == labels["barcode"].lstrip("0") for code in codes]
    return any(right), 1, right.count(False)


def turns(data: Path, model: str) -> None:
    """How many photos give the same text at all four turns."""
    reader, rows = Models(QUIET).reader, []
    for folder in ("sroie", "vizwiz", "icdar2015"):
        frames = [load_photo(photo.path, READING_PX) for photo in read_labelled(data / folder) if photo.held_out]
        same = 0
        for frame in frames:
            pages = (
                reader.read(reader.find_page(np.ascontiguousarray(np.rot90(frame, turn))), Cancel())
                for turn in range(4)
            )
            same += len({tuple(line.text for line in page if line.text) for page in pages}) == 1
        rows.append([folder, len(frames), same])
    print_table("Four turns", ["set", "photos", "the same"], rows)
