"""A prompt as the decoder takes it, and the file that holds a tuned one."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from edge_models.archives import opened_arrays, save_arrays
from edge_models.arrays import Floats
from edge_models.describing.drafts import CONTEXT_TOKENS, Drafts

FORMAT_VERSION = 1
_NO_TOKEN = -2


class PromptFileError(Exception):
    """The file is damaged, or of a newer format."""


@dataclass(frozen=True, eq=False)
class Prompt:
    vectors: Floats  # [tokens, width]
    drafts: Drafts = field(default_factory=Drafts)
    photos: frozenset[int] = frozenset()
    """A likeness of each photo that it was tuned on, so that it is never scored on them."""

    def save(self, path: Path) -> None:
        """Replace the file in one step."""
        follows = self.drafts.follows
        rows = [[_NO_TOKEN] * (CONTEXT_TOKENS - len(context)) + [*context, follows[context][0]] for context in follows]
        save_arrays(
            path,
            FORMAT_VERSION,
            vectors=self.vectors,
            draft_tokens=np.array(rows, np.int32),
            draft_chances=np.array([chance for _, chance in follows.values()], np.float16),
            photos=np.array(sorted(self.photos), np.uint64),
        )

    @classmethod
    def load(cls, path: Path) -> "Prompt":
        with opened_arrays(path, FORMAT_VERSION, PromptFileError) as file:
            rows = zip(file["draft_tokens"].tolist(), file["draft_chances"].tolist(), strict=True)
            follows = {tuple(n for n in row[:-1] if n != _NO_TOKEN): (row[-1], chance) for row, chance in rows}
            return cls(file["vectors"], Drafts(follows), frozenset(file["photos"].tolist()))
