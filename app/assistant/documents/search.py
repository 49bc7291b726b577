"""Find the passage that answers a question. Models only point: what is said is always the passage itself."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from app.assistant.documents.document import Document, Passage
from app.assistant.documents.usual_choice import usual_choice
from app.assistant.documents.values import ValueKind, holds
from app.understanding.goals import Goal
from edge_models.arrays import Floats
from edge_models.text.answer_finder import AnswerFinder, Span
from edge_models.text.encoder import SentenceEncoder
from edge_models.text.lexicon import content_words, word_set

CONTEXT_CHARACTERS = 1100  # Of a longer page, the answer finder is shown the likeliest passages.

GENERAL_WORDS = word_set(
    "number date day time price cost amount address phone telephone email web website site say read"
)

VALUE_KINDS = {
    Goal.TOTAL: (ValueKind.AMOUNT,),
    Goal.PRICE: (ValueKind.AMOUNT,),
    Goal.DATE: (ValueKind.DATE,),
    Goal.EXPIRY: (ValueKind.DATE,),
    Goal.TIME: (ValueKind.TIME,),
    Goal.PHONE: (ValueKind.PHONE,),
    Goal.LINK: (ValueKind.LINK, ValueKind.EMAIL),
    Goal.ADDRESS: (ValueKind.ADDRESS,),
    Goal.REFERENCE: (ValueKind.REFERENCE,),
    Goal.DISPLAY: (ValueKind.FIGURE,),
}

# How much each sign that a passage answers adds to its log odds. They were fitted to questions about drawn pages.
LIKENESS_UNDER_HEADING, LIKENESS, POINTED_AT, KIND_OF_VALUE, SHARED_WORDS, BARE_WORDS = 5, 4, 3, 4, 2, -0.5
ITS_LABEL = 3
CLOSE_LIKENESS, LEAST_LOG_ODDS = 0.4, -2
NO_ANSWER, NO_ANSWER_BY_FINDER, NO_ANSWER_BY_KIND = 2.5, -0.07, 3.5


@dataclass(frozen=True)
class Match:
    passage: Passage
    chance: float
    """What the chances of all passages leave over is that of no answer."""
    words: str
    """Those in it that the answer finder points at, if any."""
    is_backed: bool
    """More speaks for it than that it holds the right kind of value."""


class Search:
    def __init__(self, encoder: SentenceEncoder, finder: AnswerFinder | None) -> None:
        self._encoder, self._finder = encoder, finder

    def prepare(self, document: Document) -> Floats:
        """[under its heading or alone, passage, width]"""
        if document.vectors is None:
            texts = [*map(document.under_heading, document.passages), *(p.text for p in document.passages)]
            distinct = list(dict.fromkeys(texts))
            vectors = dict(zip(distinct, self._encoder.embed(distinct), strict=True))
            document.vectors = np.array([vectors[text] for text in texts]).reshape(2, len(document.passages), -1)
        return document.vectors

    def likeness(self, question: str, document: Document) -> Floats:
        return np.asarray(self.prepare(document) @ self._encoder.embed([question])[0])

    def matches(self, question: str, goal_chances: Mapping[Goal, float], document: Document) -> list[Match]:
        """The likeliest first."""
        passages = document.passages
        if not passages:
            return []
        under_heading, alone = self.likeness(question, document)
        fitting = np.array([_chance_of_fitting(passage, goal_chances) for passage in passages])
        bare = np.array([passage.word_count < 3 and not passage.has_value for passage in passages])
        shared = _shared_words(question, document)
        scores = LIKENESS_UNDER_HEADING * under_heading + LIKENESS * alone
        scores += KIND_OF_VALUE * fitting + BARE_WORDS * bare + SHARED_WORDS * shared
        scores += ITS_LABEL * np.array([_has_label(passage, question) for passage in passages])
        scores += (usual := np.array(usual_choice(question, goal_chances, document)))
        pointed, log_odds = self._pointed_at(question, document, scores)
        scores += POINTED_AT * np.array([sum(chance for _, chance in pointed.get(p, [])) for p in passages])
        wants_value = sum(goal_chances.get(goal, 0) for goal in VALUE_KINDS)
        none = NO_ANSWER + NO_ANSWER_BY_FINDER * log_odds + NO_ANSWER_BY_KIND * wants_value
        chances = np.exp(scores) / (np.exp(scores).sum() + np.exp(none))
        is_specific = bool(content_words(question) - GENERAL_WORDS)
        is_found = np.array([passage in pointed and log_odds > LEAST_LOG_ODDS for passage in passages])
        backed = (not is_specific) | is_found | (shared > 0) | (usual > 0) | (under_heading > CLOSE_LIKENESS)
        backed &= usual >= 0
        found = (
            Match(passage, float(chance), pointed[passage][0][0] if passage in pointed else "", bool(is_backed))
            for passage, chance, is_backed in zip(passages, chances, backed, strict=True)
        )
        return sorted(found, key=lambda match: -match.chance)

    def _pointed_at(
        self, question: str, document: Document, scores: Floats
    ) -> tuple[dict[Passage, list[tuple[str, float]]], float]:
        """The words in each passage that the finder points at, with their chances, and its log odds of any answer."""
        if not self._finder:
            return {}, 0
        order = np.argsort(-scores)
        lengths = np.cumsum([len(document.passages[n].text) + 2 for n in order])
        shown = [document.passages[n] for n in sorted(order[: max(1, int((lengths < CONTEXT_CHARACTERS).sum()))])]
        texts = [_as_sentence(passage, document) for passage in shown]
        starts, context = np.cumsum([0, *(len(text) + 1 for text in texts)]), " ".join(texts)
        spans: list[Span] = self._finder.spans(f"{question}?", context)
        pointed: dict[Passage, list[tuple[str, float]]] = {}
        for span in spans:
            n = int(np.searchsorted(starts, span.start, side="right")) - 1
            words = context[span.start : min(span.end, starts[n] + len(shown[n].text))]
            pointed.setdefault(shown[n], []).append((words, span.chance))
        return pointed, float(np.clip(spans[0].log_odds, -20, 10)) if spans else 0


def _shared_words(question: str, document: Document) -> Floats:
    """For each passage, the share of the question's words that it has. One that many have counts for less."""
    asked, words = (
        content_words(question) - GENERAL_WORDS,
        [content_words(passage.text) for passage in document.passages],
    )
    worth = {word: 1 / max(1, sum(word in each for each in words)) for word in asked}
    return np.array([sum(worth[word] for word in asked & each) / max(1, len(asked)) for each in words], np.float32)


def _has_label(passage: Passage, question: str) -> bool:
    """Whether the question names just this field, as "the tax" names "Tax 0.61" and not "Tax rate 5%"."""
    label = {word for word in content_words(passage.pieces[0].text) if word.isalpha()}
    asked = content_words(question)
    return (
        passage.has_value
        and bool(label - GENERAL_WORDS)
        and label - GENERAL_WORDS == asked - GENERAL_WORDS
        and label <= asked
    )


def _chance_of_fitting(passage: Passage, goal_chances: Mapping[Goal, float]) -> float:
    """That it holds the kind of value that is asked for."""
    wanted = ((kinds, goal_chances.get(goal, 0)) for goal, kinds in VALUE_KINDS.items())
    return sum(chance for kinds, chance in wanted if chance > 0.02 and any(holds(k, passage.text) for k in kinds))


def _as_sentence(passage: Passage, document: Document) -> str:
    """The finder learnt from prose, and runs lines together unless they end as sentences do."""
    if re.search("[.!?:,]$", passage.text):
        return passage.text
    return passage.text + (":" if document.section_of[passage].heading is passage else ".")
