"""Work out what a question asks for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from app.understanding.goals import NEEDS_CARE, YES_OR_NO, Goal, goal_of

MAX_CHARACTERS = 400


@dataclass(frozen=True)
class Question:
    text: str
    """Without its courtesies, its last punctuation and the side that it points to."""
    goal: Goal
    side: str | None
    """Left, right or middle."""


_COURTESY = re.compile(
    r"^((hi|hello|hey|ok|okay|um|so|and|now|excuse me|sorry)\b[ ,.!]*)+|[ ,]*\b(please|thank you|thanks)( very much)?\b"
    r"|\b((can|could|would|will) you (please )?)?(tell( me)?|let me know)\b(?! me| about| the)"
    r"|\b(can|could|would|will) you (?!see|spot|find)"
    r"|\bi('d| would)?( just)? (want|wanted|like|need) to (know|confirm|check)( that)?\b|\bdo you know\b"
    r"|\bi('m| am| was) wondering\b|\bcan you see (?=if|whether|what)",
    re.IGNORECASE,
)
_IN_THE_PHOTO = re.compile(r" (in|on) (the|this|that|my) (image|photo|picture|scene|frame|view)\b", re.IGNORECASE)
_SIDE = re.compile(
    r"(?: that's| that is)? (?:on|to|at|in) (?:the|my) (?:far )?(left|right"
    r"|middle)(?:[ -]hand)?(?: side)?\b(?! (?:of|side))"
    r"|(?<=the) (left|right|middle)(?:most|-hand)?(?= one\b)",
    re.IGNORECASE,
)


def understand(asked: str) -> Question:
    """Of several sentences, the first that asks for something particular is taken."""
    asked = asked.encode(errors="replace").decode()  # A terminal can pass on bytes that are no text.
    parts = re.split(r"(?<=[.?!]) ", " ".join(asked.replace("’", "'").split()))
    questions = [question for part in parts if (question := _understand_one(part)).text]
    careful = [question for question in questions if question.goal in NEEDS_CARE]
    particular = [q for q in questions if q.goal is not Goal.OPEN or re.match("wh|how", q.text, re.IGNORECASE)]
    return (careful + particular + questions[-1:] + [Question("", Goal.OPEN, None)])[0]


def is_one_question(arguments: Sequence[str]) -> bool:
    """Whether these are the words of a question that was typed without quotes."""
    opens = re.fullmatch(rf"wh\S+|how|describe|tell|read|{YES_OR_NO}", arguments[0], re.IGNORECASE)
    return bool(opens) and all(len(argument.split()) == 1 for argument in arguments)


def without_courtesies(words: str) -> str:
    """Without "please", "can you tell me", "in this photo" and the like, and without the last punctuation."""
    text = _IN_THE_PHOTO.sub("", _COURTESY.sub("", words.replace("’", "'")))
    return " ".join(re.sub(r"^\W+|[^\w%]+$", "", text).split())


def _understand_one(sentence: str) -> Question:
    text = without_courtesies(sentence)
    side = None
    if "left or" not in text and (found := _SIDE.search(text)):
        side, text = (found[1] or found[2]).lower(), _SIDE.sub("", text)
    return Question(text, goal_of(text.lower()), side)
