"""Text to tokens to vectors, in SmolVLM's chat template."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import xxhash
from tokenizers import Tokenizer

from edge_models.arrays import Floats
from edge_models.runtimes import bundle


class Vocabulary:
    def __init__(self, tokenizer: Tokenizer, embeddings: Floats) -> None:
        self.tokenizer, self._embeddings = tokenizer, embeddings
        self.before_image = self.embed(self.ids("<|im_start|>User:<fake_token_around_image><global-img>"))
        self.before_prompt = self.embed(self.ids("<fake_token_around_image>"))
        self.after_prompt = self.embed(self.ids("<end_of_utterance>\nAssistant:"))
        [self.end], [self.full_stop] = self.ids("<end_of_utterance>"), self.ids(".")
        self.yes, self.no = ([self.ids(word)[0], self.ids(word.lower())[0]] for word in (" Yes", " No"))
        self.control = [n for n in tokenizer.get_added_tokens_decoder() if n != self.end]
        tokenizer.encode_special_tokens = True  # From here on, a control token's name is only text.

    @classmethod
    def load(cls, folder: Path) -> "Vocabulary":
        return cls(Tokenizer.from_file(str(folder / bundle.TOKENIZER)), np.load(folder / bundle.EMBEDDINGS, "r"))

    @property
    def fingerprint(self) -> str:
        """Tells one checkpoint from another, whatever its name, folder or precision."""
        return xxhash.xxh32_hexdigest(self.before_image.astype(np.float16).tobytes())

    def ids(self, text: str) -> list[int]:
        ids: list[int] = self.tokenizer.encode(text, add_special_tokens=False).ids
        return ids

    def embed(self, ids: Sequence[int]) -> Floats:
        return np.asarray(self._embeddings[list(ids)], np.float32)
