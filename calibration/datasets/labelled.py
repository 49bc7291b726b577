"""Read a folder of labelled photos."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from calibration.datasets.official_labels import label_files, labels_by_name

HOLD_OUT_EVERY = 3
_MALFORMED = (ValueError, KeyError, TypeError, AttributeError)


class LabelsError(Exception):
    def __init__(self, file: Path, line: int | None = None) -> None:
        """Without a line, it is the file as a whole that cannot be read."""
        super().__init__(file, line)
        self.file, self.line = file, line


@dataclass(frozen=True)
class LabelledPhoto:
    path: Path
    captions: list[str]
    objects: list[str] | None
    """None where they are not all labelled."""
    words: list[str]
    questions: list[tuple[str, list[str]]]
    """Each with the answers that people gave."""
    labels: dict[str, Any]
    held_out: bool
    """Never learnt from, so that it can show what was learnt."""


def read_labelled(path: Path) -> list[LabelledPhoto]:
    """`path` is a label file, or the folder that holds it."""
    if path.is_file():
        return list(_from_lines(path) if path.suffix == ".jsonl" else _from_official([path]))
    if not (file := path / "labels.jsonl").exists() and (official := label_files(path)):
        return list(_from_official(official))
    return list(_from_lines(file))


def _from_lines(file: Path) -> Iterator[LabelledPhoto]:
    """A JSON object a line, whose `file` is a photo's path within the folder."""
    try:
        lines = file.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeError) as error:
        raise LabelsError(file) from error
    for count, (number, line) in enumerate((n, line) for n, line in enumerate(lines, 1) if line.strip()):
        try:
            labels = json.loads(line)
            yield _photo(file.parent / labels["file"].replace("\\", "/"), labels, count)
        except _MALFORMED as error:
            raise LabelsError(file, number) from error


def _from_official(files: list[Path]) -> Iterator[LabelledPhoto]:
    """The photos may be in any folder below. Those that are not there are passed over, as few people have all."""
    folder = files[0].absolute().parent
    root = folder.parent if folder.name == "annotations" else folder
    paths = {path.name: path for pattern in ("*", "*/*", "*/*/*") for path in root.glob(pattern)}
    count = 0
    for file in files:
        try:
            for name, labels in labels_by_name(file).items():
                if name in paths:
                    yield _photo(paths[name], labels, count)
                    count += 1
        except (OSError, *_MALFORMED) as error:
            raise LabelsError(file) from error


def _photo(path: Path, labels: dict[str, Any], count: int) -> LabelledPhoto:
    complete = labels.get("objects") is not None and labels.get("objects_complete", True)
    return LabelledPhoto(
        path,
        captions=_texts(labels.get("captions")),
        objects=_texts(labels["objects"]) if complete else None,
        words=_texts(labels.get("words")),
        questions=[(asked["question"].strip(), _texts(asked["answers"])) for asked in labels.get("questions") or []],
        labels=labels,
        held_out=count % HOLD_OUT_EVERY == 0,
    )


def _texts(given: Any) -> list[str]:
    return [text.strip() for text in ([given] if isinstance(given, str) else given or []) if text.strip()]
