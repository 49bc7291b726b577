"""The networks of edge_models/text/heads.py in torch, and the loop that trains them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from edge_models.arrays import Floats
from edge_models.text.heads import WORD_KINDS
from edge_models.text.tagging import TAGS

KIND_WIDTH = 32
MEANING_WORDS_WIDTH, MEANING_SENTENCE_WIDTH, TAGGER_WIDTH = 192, 384, 96
SENTENCE_GAIN = 10  # A sentence's vector has length one, and a word's about this.
BATCH = 64
LEARNING_RATE, WEIGHT_DECAY = 3e-3, 0.1


@dataclass(frozen=True)
class Sample:
    sentence: Tensor
    words: Tensor
    kinds: Tensor
    target: Tensor


@dataclass(frozen=True)
class Batch:
    sentences: Tensor
    words: Tensor  # [batch, words, width]
    kinds: Tensor
    present: Tensor  # [batch, words, 1]: zero for padding.
    targets: Tensor

    @classmethod
    def of(cls, samples: Sequence[Sample]) -> "Batch":
        return cls(
            torch.stack([sample.sentence for sample in samples]),
            pad_sequence([sample.words for sample in samples], batch_first=True),
            pad_sequence([sample.kinds for sample in samples], batch_first=True),
            pad_sequence([torch.ones(len(sample.kinds), 1) for sample in samples], batch_first=True),
            pad_sequence([sample.target for sample in samples], batch_first=True),
        )


class _WordLayer(nn.Module):
    def __init__(self, encoder_width: int, width: int, dropout: float) -> None:
        super().__init__()
        self.kinds = nn.Embedding(WORD_KINDS, KIND_WIDTH)
        nn.init.normal_(self.kinds.weight, std=0.1)
        self.linear, self.dropout = nn.Linear(3 * (encoder_width + KIND_WIDTH), width), nn.Dropout(dropout)

    def forward(self, batch: Batch) -> Tensor:
        words = self.dropout(torch.cat([batch.words, self.kinds(batch.kinds)], -1)) * batch.present
        return torch.relu(self.linear(_with_neighbours(words))) * batch.present


class MeaningNetwork(nn.Module):
    def __init__(self, encoder_width: int, outputs: int) -> None:
        super().__init__()
        self.words, self.dropout = _WordLayer(encoder_width, MEANING_WORDS_WIDTH, 0.3), nn.Dropout(0.3)
        self.sentence = nn.Linear(encoder_width, MEANING_SENTENCE_WIDTH)
        self.out = nn.Linear(MEANING_WORDS_WIDTH + MEANING_SENTENCE_WIDTH, outputs)

    def forward(self, batch: Batch) -> Tensor:
        sentence = torch.relu(self.sentence(self.dropout(batch.sentences * SENTENCE_GAIN)))
        logits: Tensor = self.out(self.dropout(torch.cat([self.words(batch).amax(1), sentence], -1)))
        return logits

    def layers(self) -> dict[str, Floats]:
        return {
            "meaning_kinds": self.words.kinds.weight.detach().numpy(),
            "meaning_words": _matrix(self.words.linear),
            "meaning_sentence": _matrix(self.sentence, SENTENCE_GAIN),
            "meaning_out": _matrix(self.out),
        }


class TaggerNetwork(nn.Module):
    def __init__(self, encoder_width: int) -> None:
        super().__init__()
        self.words, self.dropout = _WordLayer(encoder_width, TAGGER_WIDTH, 0.2), nn.Dropout(0.1)
        self.context, self.out = nn.Linear(3 * TAGGER_WIDTH, TAGGER_WIDTH), nn.Linear(TAGGER_WIDTH, len(TAGS))

    def forward(self, batch: Batch) -> Tensor:
        x = self.dropout(self.words(batch))
        logits: Tensor = self.out(x + torch.relu(self.context(_with_neighbours(x))))
        return logits

    def layers(self) -> dict[str, Floats]:
        return {
            "tagger_kinds": self.words.kinds.weight.detach().numpy(),
            "tagger_words": _matrix(self.words.linear),
            "tagger_context": _matrix(self.context),
            "tagger_out": _matrix(self.out),
        }


def train(network: nn.Module, samples: Sequence[Sample], loss: Callable[[Tensor, Batch], Tensor], epochs: int) -> None:
    random = Random(0)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    starts = range(0, len(samples), BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, epochs * len(starts), pct_start=0.1)
    network.train()
    for _ in range(epochs):
        # Samples of about one length share a batch, so that little work goes into padding.
        ordered = sorted(samples, key=lambda sample: len(sample.kinds) * random.uniform(1, 1.5))
        for start in random.sample(starts, len(starts)):
            batch = Batch.of(ordered[start : start + BATCH])
            optimiser.zero_grad()
            loss(network(batch), batch).backward()
            optimiser.step()
            schedule.step()
    network.eval()


def predict(network: nn.Module, samples: Sequence[Sample]) -> Tensor:
    with torch.no_grad():
        return torch.cat([network(Batch.of(samples[n : n + BATCH])) for n in range(0, len(samples), BATCH)])


def _with_neighbours(words: Tensor) -> Tensor:
    padded = nn.functional.pad(words, (0, 0, 1, 1))
    return torch.cat([padded[:, :-2], words, padded[:, 2:]], -1)


def _matrix(layer: nn.Linear, gain: float = 1) -> Floats:
    return np.vstack([layer.weight.detach().numpy().T * gain, layer.bias.detach().numpy()])
