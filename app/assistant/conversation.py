"""What has been said about one frame, so that nothing is said twice and "it" means something."""

import re
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from app.assistant.view import View
from app.messages.statements import Statement
from app.understanding.question import Question
from edge_models.reading.reader import Piece
from edge_models.text.lexicon import content_words, word_set
from edge_models.text.things import Thing, things_in

MIN_NEWS = 0.25  # The share of a sentence's words that must be new.

_FILLERS = word_set(
    "background foreground surrounding scene main subject feature include show visible also appear seem appears"
)
_REFERENCE = re.compile(r"\b(it's|its|it|he|him|his|she|her|they|them|their|the (other )?one)\b", re.IGNORECASE)
# Here "it" stands for nothing.
_WEATHER = re.compile(
    r"\bis it (a )?(rain|snow|sun|cloud|fog|dark|light|bright|day|night|morning|evening|winter|summer|in ?doors"
    r"|out ?doors|inside|outside|crowded|busy)|\b(time|day|season|weather|room|place) is it\b",
    re.IGNORECASE,
)


class Step(Enum):
    """In the order in which "more" takes them."""

    CAPTION = auto()
    DETAIL = auto()
    LAYOUT = auto()
    TEXT = auto()


@dataclass
class Conversation:
    view: View
    done: set[Step] = field(default_factory=set)
    words_heard: set[str] = field(default_factory=set)
    quoted: set[Piece] = field(default_factory=set)
    topics: list[Thing] = field(default_factory=list)
    """The latest first."""
    side: str | None = None
    """Where the last question pointed."""
    tip_given: bool = False

    def is_news(self, sentence: str) -> bool:
        words = content_words(sentence) - _FILLERS
        return len(words - self.words_heard) > MIN_NEWS * len(words)

    def bring_up(self, things: list[Thing]) -> None:
        self.topics = things + self.topics

    def bring_up_things_of(self, caption: Statement) -> Statement:
        self.bring_up([] if caption.declined else things_in(caption.text))
        return caption

    def resolved(self, question: Question) -> Question:
        """The question with its first pronoun replaced by what it stands for."""
        found = _REFERENCE.search(question.text)
        if not found or _WEATHER.search(question.text) or things_in(question.text[: found.start()]):
            return question
        word, rest = found[0].lower(), question.text[found.end() :]
        side = {"left": "right", "right": "left"}.get(self.side or "") if "other" in word else self.side
        question = replace(question, side=question.side or side)
        if not (name := self._meaning(word)):
            return question
        owns = word in ("its", "his", "their") or (word == "her" and re.match(r" (?!an? |the )\w", rest))
        ending = "'s" if owns else " is" if word == "it's" else ""
        return replace(question, text=f"{question.text[: found.start()]}the {name}{ending}{rest}")

    def _meaning(self, word: str) -> str | None:
        if word.endswith("one"):
            return next((topic.noun for topic in self.topics), "thing")
        if word in ("they", "them", "their"):
            return next((topic.name for topic in self.topics if topic.plural), None)
        if word.startswith("it"):
            return next((topic.name for topic in self.topics if not topic.person and not topic.plural), None)
        return next((topic.name for topic in self.topics if topic.person and not topic.plural), "person")
