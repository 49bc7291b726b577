"""Guess the next few tokens from common phrasing.

A decoding step spends its time reading the weights, so checking three guesses costs little more than checking none.
The model still chooses every token; a right guess only saves a step.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

CONTEXT_TOKENS = 3
MAX_GUESSES = 4
MIN_CHANCE = 0.15  # Below this, a guess costs more than it saves.
START = -1


@dataclass(frozen=True)
class Drafts:
    follows: dict[tuple[int, ...], tuple[int, float]] = field(default_factory=dict)
    """For the last few tokens, the likeliest next one and its chance."""

    @classmethod
    def learn(cls, answers: Iterable[Sequence[int]]) -> "Drafts":
        seen: defaultdict[tuple[int, ...], Counter[int]] = defaultdict(Counter)
        for answer in answers:
            for end, token in enumerate(answer):
                for context in _contexts(answer[:end]):
                    seen[context][token] += 1
        best = {context: (*after.most_common(1)[0], after.total()) for context, after in seen.items()}
        return cls(
            {context: (token, count / (total + 1)) for context, (token, count, total) in best.items() if count > 1}
        )

    def guess(self, so_far: Sequence[int]) -> list[int]:
        guesses: list[int] = []
        chance = 1.0
        while len(guesses) < MAX_GUESSES:
            known = [self.follows[context] for context in _contexts([*so_far, *guesses]) if context in self.follows]
            if not known or (chance := chance * known[0][1]) < MIN_CHANCE:
                break
            guesses.append(known[0][0])
        return guesses


def _contexts(tokens: Sequence[int]) -> list[tuple[int, ...]]:
    """The longest first."""
    last = (START, *tokens)[-CONTEXT_TOKENS:]
    return [last[start:] for start in range(len(last))]
