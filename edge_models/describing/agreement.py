"""Compare two back ends on a fixed input. A wrong engine raises no error: it just says something else."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from edge_models.arrays import Floats, Pixels
from edge_models.describing.captioner import CAPTION_PROMPT
from edge_models.describing.vocabulary import Vocabulary
from edge_models.runtimes import Runtime
from edge_models.runtimes.bundle import FP16_GRAPHS, Manifest
from edge_models.runtimes.onnx_cpu import OnnxRuntime
from edge_models.runtimes.onnx_portable import PortableRuntime

ANSWER = " A red house with a white door and a sign stands on the grass, next to a tree under a blue sky."
MIN_COSINE, MIN_CORRELATION, MAX_DIVERGENCE = 0.965, 0.9, 0.2


@dataclass(frozen=True)
class Agreement:
    cosine: float  # Of the image tokens.
    correlation: float  # Of the logits.
    divergence: float  # Kullback-Leibler, of the next token.

    @property
    def is_close(self) -> bool:
        return self.cosine > MIN_COSINE and self.correlation > MIN_CORRELATION and self.divergence < MAX_DIVERGENCE


def reference(graphs: Path, bundle: Path) -> Runtime:
    """What engines built from `graphs` must agree with. Not the CPU's own encoder, which merges tokens."""
    if Manifest.read(bundle).target == "cpu":
        return OnnxRuntime(bundle, vision=graphs / FP16_GRAPHS.vision)
    return PortableRuntime(graphs, FP16_GRAPHS)


def compare(runtime: Runtime, trusted: Runtime, words: Vocabulary) -> Agreement:
    (image, logits), (true_image, true_logits) = (_outputs(each, words) for each in (runtime, trusted))
    odds, true_odds = (each - np.logaddexp.reduce(each, axis=1, keepdims=True) for each in (logits, true_logits))
    return Agreement(
        cosine=_cosine(image, true_image),
        correlation=_cosine(*(each - each.mean(axis=1, keepdims=True) for each in (logits, true_logits))),
        divergence=float((np.exp(true_odds) * (true_odds - odds)).sum(axis=1).mean()),
    )


def drawn_scene(side: int) -> Pixels:
    picture = np.full((512, 512, 3), (120, 180, 240), np.uint8)
    picture[340:], picture[200:400, 60:300], picture[300:400, 150:210] = (60, 150, 60), (190, 40, 40), 245
    picture[280:400, 395:425] = (100, 60, 30)
    cv2.fillPoly(picture, [np.array([(40, 200), (180, 90), (320, 200)])], (70, 70, 80))
    cv2.circle(picture, (410, 230), 75, (20, 100, 30), -1)
    cv2.putText(picture, "OPEN", (105, 265), cv2.FONT_HERSHEY_SIMPLEX, 1.8, (255, 255, 255), 4)
    grain = np.random.default_rng(0).normal(0, 4, (side, side, 3))
    return np.asarray((cv2.resize(picture, (side, side)) + grain).clip(0, 255), np.uint8)


def _outputs(runtime: Runtime, words: Vocabulary) -> tuple[Floats, Floats]:
    image, answer = runtime.see(drawn_scene(runtime.tile_px)), words.ids(ANSWER)
    question = [words.before_prompt, words.embed(words.ids(CAPTION_PROMPT)), words.after_prompt]
    vectors = np.concatenate([words.before_image, image, *question, words.embed(answer)])
    runtime.decode(vectors[:1], 0)
    return image, runtime.decode(vectors[1:], 1, len(answer))


def _cosine(a: Floats, b: Floats) -> float:
    return float(np.mean((a * b).sum(axis=1) / (np.linalg.norm(a, axis=1) * np.linalg.norm(b, axis=1) + 1e-20)))
