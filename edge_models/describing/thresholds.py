"""How far a checkpoint's confidence can be trusted."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from edge_models.describing.sentences import Sentence


@dataclass(frozen=True)
class Thresholds:
    """The first two are logarithms of the odds that a thing can be seen; the others are sentences' confidences."""

    absent_below: float = 0
    clear_from: float = 1
    caption_from: float = 0.35
    answer_from: float = 0.6
    poor_frame_factor: float = 1.2
    """In a dark or blurred frame, a sentence needs this much more confidence."""

    @property
    def even(self) -> float:
        """The odds at which yes and no are about as likely to be right. Some checkpoints lean far towards no."""
        return (self.absent_below + self.clear_from) / 2

    def about(self, sentence: Sentence, needed: float, poor_frame: bool) -> bool:
        return sentence.confidence < needed * (self.poor_frame_factor if poor_frame else 1)

    def save(self, path: Path) -> None:
        path.write_text(json.dumps({name: round(value, 3) for name, value in asdict(self).items()}, indent=2) + "\n")

    @classmethod
    def load(cls, path: Path) -> "Thresholds":
        return cls(**json.loads(path.read_bytes()))
