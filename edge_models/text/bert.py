"""Run a converted BERT: a sentence encoder or an answer finder."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tokenizers import Encoding, Tokenizer

from edge_models.arrays import Floats
from edge_models.runtimes.onnx_cpu import open_session

GRAPH, TOKENIZER = "bert.onnx", "tokenizer.json"
LONGEST_TOKENS = 512
BATCH_TOKENS = 512  # Larger batches are no quicker on a CPU, and take more memory.


class Bert:
    def __init__(self, folder: Path, longest_tokens: int = LONGEST_TOKENS) -> None:
        self._session = open_session(folder / GRAPH)
        self.tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(longest_tokens)
        self.tokenizer.encode_special_tokens = True  # A "[SEP]" in a question or on a page is only text.

    def run(self, encodings: Sequence[Encoding]) -> list[dict[str, Floats]]:
        """The outputs for each encoding, by name and without padding. They are listed in export/bert.py."""
        results: dict[int, dict[str, Floats]] = {}
        waiting = sorted(range(len(encodings)), key=lambda index: -len(encodings[index]))
        while waiting:
            size = max(1, BATCH_TOKENS // len(encodings[waiting[0]]))
            batch, waiting = waiting[:size], waiting[size:]
            results.update(zip(batch, self._run_batch([encodings[index] for index in batch]), strict=True))
        return [results[index] for index in range(len(encodings))]

    def _run_batch(self, encodings: Sequence[Encoding]) -> list[dict[str, Floats]]:
        ids, types, mask = np.zeros((3, len(encodings), max(map(len, encodings))), np.int32)
        for row, encoding in enumerate(encodings):
            length = len(encoding)
            ids[row, :length], types[row, :length], mask[row, :length] = encoding.ids, encoding.type_ids, 1
        arrays = self._session.run(None, {"ids": ids, "types": types, "mask": mask})
        outputs = list(zip(self._session.get_outputs(), arrays, strict=True))
        return [
            {out.name: array[row, : len(encoding)] if "tokens" in out.shape else array[row] for out, array in outputs}
            for row, encoding in enumerate(encodings)
        ]
