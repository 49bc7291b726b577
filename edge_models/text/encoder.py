"""Turn sentences, and the words in them, into vectors that lie close together when their meanings do."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tokenizers import Encoding

from edge_models.arrays import Floats
from edge_models.text.bert import Bert

LONGEST_TOKENS = 256


@dataclass(frozen=True)
class EncodedText:
    vector: Floats
    """[width], of length one."""
    word_vectors: Floats
    """[words, width], each in the context of its sentence. A punctuation mark counts as a word."""
    word_spans: tuple[tuple[int, int], ...]
    """Where each word starts and ends in the text."""


class SentenceEncoder:
    def __init__(self, folder: Path) -> None:
        self._bert = Bert(folder, LONGEST_TOKENS)

    def embed(self, texts: Sequence[str]) -> Floats:
        """[texts, width], each row of length one. The end of a very long text is left out."""
        if not texts:
            return self.embed([""])[:0]
        return np.stack([encoded.vector for encoded in self.encode(texts)])

    def encode(self, texts: Sequence[str]) -> list[EncodedText]:
        # A terminal can pass on bytes that are no text. Each becomes one question mark, which keeps the offsets.
        encodings = [self._bert.tokenizer.encode(text.encode(errors="replace").decode()) for text in texts]
        outputs = self._bert.run(encodings)
        return [_pooled(encoding, output["vectors"]) for encoding, output in zip(encodings, outputs, strict=True)]


def _pooled(encoding: Encoding, vectors: Floats) -> EncodedText:
    rows: dict[int, list[int]] = {}
    for row, word in enumerate(encoding.word_ids):
        if word is not None:
            rows.setdefault(word, []).append(row)
    words = np.array([vectors[pieces].mean(axis=0) for pieces in rows.values()], np.float32)
    offsets, mean = encoding.offsets, vectors.mean(axis=0)
    spans = tuple((offsets[pieces[0]][0], offsets[pieces[-1]][1]) for pieces in rows.values())
    return EncodedText(mean / np.linalg.norm(mean), words.reshape(-1, len(mean)), spans)
