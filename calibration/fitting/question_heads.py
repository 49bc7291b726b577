"""Fit the heads that interpret a question. assets/README.md has the whole recipe."""

import argparse
import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, one_hot

from calibration.datasets.noun_phrases import ParsedWord, read_parses, tags_at
from calibration.datasets.questions import EXAMPLES, LabelledQuestion, filled_frames, read_questions, read_text_votes
from calibration.datasets.rewording import reworded
from calibration.fitting.question_networks import Batch, MeaningNetwork, Sample, TaggerNetwork, predict, train
from calibration.scoring.questions import score_questions
from edge_models.text.encoder import EncodedText, SentenceEncoder
from edge_models.text.heads import NOT_UNDERSTOOD, RISKS, Heads, word_kinds
from edge_models.text.interpreter import Interpreter
from edge_models.text.tagging import TAGS

REWORDINGS, COPIES_OF_A_FRAME = 2, 18
MEANING_EPOCHS, TAGGER_EPOCHS = 8, 8
SMOOTHING = 0.03
SURE = 0.8
REAL_HARMLESS_LOG_ODDS = 1.5
"""Far fewer of the real questions are risky than of the examples, and the first network's guesses allow for that."""
RISK_THRESHOLD = 0.3
"""Well below a half, because a missing caution costs more than a needless one."""
UNKNOWN = -1.0


def fit_heads(
    encoder: SentenceEncoder,
    examples: Sequence[LabelledQuestion],
    text_votes: Mapping[str, float],
    parses: Mapping[str, list[ParsedWord]],
) -> Heads:
    torch.manual_seed(0)
    goals = tuple(sorted({example.goal for example in examples}))
    layers = _fit_meaning(encoder, goals, examples, text_votes).layers() | _fit_tagger(encoder, parses).layers()
    return Heads(goals, RISK_THRESHOLD, **layers)


def _fit_meaning(
    encoder: SentenceEncoder, goals: Sequence[str], examples: Sequence[LabelledQuestion], votes: Mapping[str, float]
) -> MeaningNetwork:
    """A target is the goals' chances, the risks' chances and the need of text. Chances that are all zero teach nothing.

    Real questions have only the last. A first network gives them the goals and risks that it is sure of, so that
    the second also learns how people really talk.
    """
    sizes = [len(goals), len(RISKS), 1]

    def loss(logits: Tensor, batch: Batch) -> Tensor:
        (goal, risk, text), (goal_is, risk_is, text_is) = logits.split(sizes, 1), batch.targets.split(sizes, 1)
        text_loss = binary_cross_entropy_with_logits(text, text_is.clamp(min=0), (text_is != UNKNOWN).float())
        return cross_entropy(goal, goal_is) + cross_entropy(risk, risk_is) + text_loss

    def fitted(samples: Sequence[Sample]) -> MeaningNetwork:
        network = MeaningNetwork(len(samples[0].sentence), sum(sizes))
        train(network, samples, loss, MEANING_EPOCHS)
        return network

    written = _written_samples(encoder, goals, examples)
    real = _samples(encoder, list(votes), [torch.tensor([share]) for share in votes.values()])
    goal, risk, _ = predict(fitted(written), real).split(sizes, 1)
    goal[:, goals.index(NOT_UNDERSTOOD)] = -torch.inf
    risk[:, RISKS.index(None)] += REAL_HARMLESS_LOG_ODDS
    guesses = torch.cat([_if_sure(goal), _if_sure(risk)], 1)
    return fitted(written + [replace(s, target=torch.cat([g, s.target])) for s, g in zip(real, guesses, strict=True)])


def _written_samples(
    encoder: SentenceEncoder, goals: Sequence[str], examples: Sequence[LabelledQuestion]
) -> list[Sample]:
    questions = [replace(q, text=reworded(q.text, Random(q.text))) for q in filled_frames(COPIES_OF_A_FRAME)]
    for example in examples:
        random = Random(example.text)
        questions += [example, *(replace(example, text=reworded(example.text, random)) for _ in range(REWORDINGS))]
    goal = _smoothed(torch.tensor([goals.index(question.goal) for question in questions]), len(goals))
    risk = _smoothed(torch.tensor([RISKS.index(question.risk) for question in questions]), len(RISKS))
    targets = torch.cat([goal, risk, torch.full((len(questions), 1), UNKNOWN)], 1)
    return _samples(encoder, [question.text for question in questions], list(targets))


def _smoothed(labels: Tensor, classes: int) -> Tensor:
    return one_hot(labels, classes) * (1 - SMOOTHING) + SMOOTHING / classes


def _if_sure(logits: Tensor) -> Tensor:
    chances, labels = logits.softmax(1).max(1)
    return _smoothed(labels, logits.shape[1]) * (chances >= SURE)[:, None]


def _fit_tagger(encoder: SentenceEncoder, parses: Mapping[str, list[ParsedWord]]) -> TaggerNetwork:
    """Every other question loses its punctuation. Spaces take its place, so that the parse's offsets still hold."""
    texts = [re.sub(r"[?.,!]", " ", text) if number % 2 else text for number, text in enumerate(parses)]
    samples = []
    for text, parse, encoded in zip(texts, parses.values(), encoder.encode(texts), strict=True):
        if tags := tags_at(parse, encoded.word_spans):
            samples.append(_sample(text, encoded, torch.tensor([TAGS.index(tag) for tag in tags])))

    def loss(logits: Tensor, batch: Batch) -> Tensor:
        present = batch.present[..., 0] > 0
        return cross_entropy(logits[present], batch.targets[present])

    network = TaggerNetwork(len(samples[0].sentence))
    train(network, samples, loss, TAGGER_EPOCHS)
    return network


def _samples(encoder: SentenceEncoder, texts: Sequence[str], targets: Sequence[Tensor]) -> list[Sample]:
    return [_sample(*parts) for parts in zip(texts, encoder.encode(texts), targets, strict=True)]


def _sample(text: str, encoded: EncodedText, target: Tensor) -> Sample:
    arrays = (encoded.vector, encoded.word_vectors, word_kinds(text, encoded))
    sentence, words, kinds = map(torch.from_numpy, arrays)
    return Sample(sentence, words, kinds, target)


def is_held_out(text: str) -> bool:
    return zlib.crc32(text.encode()) % 5 == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("encoder", type=Path, help="the folder of the converted sentence encoder")
    parser.add_argument("real", type=Path, help="the folder of real questions")
    parser.add_argument("parses", type=Path, help="the file that question_parses wrote")
    parser.add_argument("out", type=Path)
    parser.add_argument("--hold-out", action="store_true", help="leave out a fifth of the examples, and score on it")
    options = parser.parse_args()
    encoder, examples = SentenceEncoder(options.encoder), read_questions(EXAMPLES)
    fitted_on = [example for example in examples if not (options.hold_out and is_held_out(example.text))]
    fit_heads(encoder, fitted_on, read_text_votes(options.real), read_parses(options.parses)).save(options.out)
    if options.hold_out:
        held_out = [example for example in examples if is_held_out(example.text)]
        print(score_questions(Interpreter(encoder, Heads.load(options.out)), held_out))


if __name__ == "__main__":
    main()
