"""Measure the range of each linear layer's input, and how much an error there would change what is said."""

from collections.abc import Iterable
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import cross_entropy

from calibration.fitting.reference import frozen_model
from edge_models.arrays import Pixels
from edge_models.cancel import Cancel
from edge_models.describing.captioner import Captioner, Scene
from edge_models.describing.layer_statistics import LayerStatistics, Statistics
from edge_models.describing.prompts import Prompt

SENTENCES = 2


class _Sums:
    """Over the tokens that pass one layer, each weighted by how much the layer's output matters there."""

    def __init__(self, width: int) -> None:
        self.peak, self.weights, self.inputs, self.squares, self.input_cost = torch.zeros(5, width, dtype=torch.float64)

    def add(self, x: torch.Tensor, weights: torch.Tensor, gradient: torch.Tensor) -> None:
        self.peak = torch.maximum(self.peak, x.abs().amax(dim=0))
        self.weights += weights.sum()
        self.inputs += weights @ x
        self.squares += weights @ x.square()
        self.input_cost += gradient.square().sum(dim=0)

    def statistics(self, tokens: int) -> LayerStatistics:
        mean = self.inputs / self.weights
        spread = torch.maximum(self.squares - mean * self.inputs, 0.02 * self.squares)  # The mean is not exact.
        rows = self.peak, mean, spread / (2 * tokens), self.input_cost / (2 * tokens)
        return LayerStatistics(*(row.float().numpy() for row in rows))


class Calibrator:
    """The costs are the diagonal of the Fisher information, so one backward pass measures every layer."""

    def __init__(self, captioner: Captioner, checkpoint: Path) -> None:
        self._captioner, self._model = captioner, frozen_model(checkpoint)
        self._sums: dict[str, _Sums] = {}
        self._inputs: dict[str, torch.Tensor] = {}
        self._random = torch.Generator().manual_seed(0)
        for name, layer in self._model.named_modules():
            if isinstance(layer, torch.nn.Linear):
                layer.register_forward_pre_hook(partial(self._keep_input, name))
                self._sums[name] = _Sums(layer.in_features)
                row_squares = layer.weight.float().square().sum(dim=1)
                layer.register_full_backward_hook(partial(self._note, name, row_squares))

    def measure(self, examples: Iterable[tuple[Pixels, Prompt]]) -> Statistics:
        """Each frame is answered as the product would. The costs are means over the answers' tokens."""
        tokens = sum(self._answer(frame, prompt) for frame, prompt in examples)
        return {name: sums.statistics(tokens) for name, sums in self._sums.items()}

    def _answer(self, frame: Pixels, prompt: Prompt) -> int:
        model, words = self._model, self._captioner.vocabulary
        pixels = torch.tensor(self._captioner.tile(frame) / 127.5 - 1, dtype=model.dtype, requires_grad=True)
        image = model.model.connector(model.model.vision_model(pixels.permute(2, 0, 1)[None]).last_hidden_state)[0]
        scene = Scene(image.detach().float().numpy())
        said = [sentence.text for sentence in islice(self._captioner.answer(scene, prompt, Cancel()), SENTENCES)]
        answer = words.ids("".join(f" {sentence}" for sentence in said))
        after = np.concatenate([words.before_prompt, prompt.vectors, words.after_prompt, words.embed(answer)])
        vectors = torch.cat([torch.tensor(words.before_image), image, torch.tensor(after)]).to(model.dtype)
        hidden = model.model.text_model(inputs_embeds=vectors[None], use_cache=False).last_hidden_state
        logits = model.lm_head(hidden[:, -len(answer) - 1 :])[0].float()
        # Drawn from the model's own odds: then the squared gradient tells how far those odds would move.
        drawn = torch.multinomial(logits.detach().softmax(dim=1), 1, generator=self._random)[:, 0]
        cross_entropy(logits, drawn, reduction="sum").backward()
        return len(logits)

    def _keep_input(self, name: str, _: torch.nn.Module, inputs: tuple[torch.Tensor, ...]) -> None:
        self._inputs[name] = inputs[0].detach()

    def _note(
        self,
        name: str,
        row_squares: torch.Tensor,
        _: torch.nn.Module,
        at_input: tuple[torch.Tensor, ...],
        at_output: tuple[torch.Tensor, ...],
    ) -> None:
        x, before, after = (value[0].float() for value in (self._inputs.pop(name), at_input[0], at_output[0]))
        if "vision_model" not in name:  # Only the encoder's inputs are ever rounded, so no other's cost is kept.
            before = torch.zeros_like(before)
        self._sums[name].add(x, after.square() @ row_squares, before)  # A row's errors are as large as the row.
