"""Work out what a question asks for."""

import re
from collections.abc import Sequence

from app.messages import app_phrases, phrases
from app.understanding.goals import ABOUT_TEXT, NEEDS_CARE, YES_OR_NO, Goal, goal_of
from app.understanding.intent import Freshness, Intent, Question
from edge_models.hearing import Heard
from edge_models.text.things import things_in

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


_EARLIER = re.compile(
    r",? ?\b(in|on|from|about) the (earlier|last|previous|old) (picture|photo|image)\b,?", re.IGNORECASE
)
_NOW = re.compile(r"\b(now|ahead|in front|around me|nearby|near me)\b", re.IGNORECASE)
_NEXT_QUESTION = re.compile(
    rf"(?<=[.?!]) |,? (?:and|also|and also|plus) (?=(?:wh(?:at|ere|en|o|ich)|how|read|tell me)\b"
    rf"|(?:{YES_OR_NO}) (?:there|it|this|that|they|these|i|you|he|she|the|my|any\w*)\b)",
    re.IGNORECASE,
)


def understand(heard: Heard) -> Question:
    if len(heard.text) > phrases.MAX_QUESTION_CHARACTERS:
        return Question((), fault=phrases.LONG_QUESTION)
    words = " ".join(heard.text.encode(errors="replace").decode().split())  # A terminal can pass on stray bytes.
    intents = [intent for part in _NEXT_QUESTION.split(words) if (intent := _understand_one(part)).text]
    if not intents:
        return Question((), fault=phrases.NO_QUESTION if heard.typed or words else app_phrases.HEARD_NOTHING)
    asking = [each for each in intents if each.goal is not Goal.OPEN or re.match("wh|how", each.text, re.IGNORECASE)]
    return Question(tuple(asking or intents[-1:]), None if heard.sure else heard.text)


def is_one_question(arguments: Sequence[str]) -> bool:
    """Whether these are the words of a question that was typed without quotes."""
    opens = re.fullmatch(rf"wh\S+|how|describe|tell|read|{YES_OR_NO}", arguments[0], re.IGNORECASE)
    return bool(opens) and all(len(argument.split()) == 1 for argument in arguments)


def without_courtesies(words: str) -> str:
    """Without "please", "can you tell me", "in this photo" and the like, and without the last punctuation."""
    text = _IN_THE_PHOTO.sub("", _COURTESY.sub("", words.replace("’", "'")))
    return " ".join(re.sub(r"^\W+|[^\w%]+$", "", text).split())


def _understand_one(sentence: str) -> Intent:
    text, side = without_courtesies(_EARLIER.sub("", sentence)), None
    if "left or" not in text and (found := _SIDE.search(text)):
        side, text = (found[1] or found[2]).lower(), _SIDE.sub("", text)
    goal = goal_of(text.lower())
    if goal is Goal.MORE or _EARLIER.search(sentence):
        freshness = Freshness.EARLIER
    elif goal in (Goal.HAZARDS, Goal.CROSSING, Goal.LIGHT, Goal.WHAT) or _NOW.search(text):
        freshness = Freshness.NOW_ONLY
    else:
        freshness = Freshness.NOW
    about_text = goal in (*ABOUT_TEXT, Goal.DOSE, Goal.ALLERGENS, Goal.SPOILAGE)
    return Intent(text, goal, tuple(things_in(text)), side, freshness, about_text, goal in NEEDS_CARE)
