"""Read labelled questions. The format is described in calibration/questions/README.md.

Only the standard library is used, so that the parser's own environment can import this.
"""

import json
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from statistics import mean

EXAMPLES = Path(__file__).parent.parent / "questions"
VOTERS = 5


@dataclass(frozen=True)
class LabelledQuestion:
    text: str
    goal: str
    risk: str | None


def read_questions(path: Path) -> list[LabelledQuestion]:
    """From a file, or from all the text files of a folder."""
    if path.is_dir():
        return [question for file in sorted(path.glob("*.txt")) for question in read_questions(file)]
    questions: list[LabelledQuestion] = []
    labels: list[str] = []
    for line in filter(None, map(str.strip, path.read_text(encoding="utf-8-sig").splitlines())):
        if line.startswith("[") and line.endswith("]"):
            labels = line[1:-1].split()
        elif len(labels) in (1, 2):
            questions.append(LabelledQuestion(line, labels[0], labels[1] if labels[1:] else None))
        else:
            raise ValueError(f'{path}: "{line}" is not under a heading such as [colour] or [dose medicine].')
    return questions


def filled_frames(copies: int) -> list[LabelledQuestion]:
    """Questions that differ only in what they name, which teach that an unfamiliar word is no risk in itself."""
    fillers, random = defaultdict(list), Random(0)
    for filler in read_questions(EXAMPLES / "frames" / "fillers.txt"):
        fillers[filler.goal].append(filler.text)  # Its heading is the name of a slot.
    return [
        replace(frame, text=re.sub(r"{(\w+)}", lambda slot: random.choice(fillers[slot[1]]), frame.text))
        for frame in read_questions(EXAMPLES / "frames" / "frames.txt")
        for _ in range(copies)
    ]


def read_text_votes(folder: Path) -> dict[str, float]:
    """Each distinct real question, with the share of people who judged that its answer needs text."""
    spellings: dict[str, str] = {}
    votes = defaultdict(list)
    for line in (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        text = " ".join(row["question"].split())
        letters = "".join(filter(str.isalnum, text.lower()))
        votes[spellings.setdefault(letters, text)].append(row["text"] / VOTERS)
    return {text: mean(shares) for text, shares in votes.items()}
