"""One question, put to the part of the frame that it points to."""

import re

from app.assistant.conversation import Conversation
from app.assistant.view import Region
from app.messages import phrases
from app.messages.statements import Statement, declining, listed
from app.understanding.question import Question
from edge_models.cancel import Cancel
from edge_models.reading.reader import TextLine
from edge_models.text.things import Thing, things_in

SIDES = {"left": Region.LEFT_HALF, "middle": Region.MIDDLE, "right": Region.RIGHT_HALF}


class Inquiry:
    def __init__(self, conversation: Conversation, question: Question, cancel: Cancel) -> None:
        self.conversation, self.question, self.cancel = conversation, question, cancel
        self.view = conversation.view.part(SIDES[question.side]) if question.side else conversation.view
        self.things = things_in(question.text)

    def matches(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.question.text, re.IGNORECASE)

    def lines(self) -> list[TextLine]:
        return list(self.view.lines(self.cancel))

    def sight(self, thing: Thing) -> float:
        """What the caption has just named may be doubted, but not flatly denied."""
        sight, caption = self.view.log_odds_of(thing.indefinite, self.cancel), self.view.caption_written
        named = caption and any(map(thing.is_covered_by, things_in(caption.text)))
        return max(sight, self.view.models.thresholds.absent_below) if named else sight

    def is_absent(self, thing: Thing) -> bool:
        return self.sight(thing) < self.view.models.thresholds.absent_below

    def is_faint(self, *things: Thing) -> bool:
        return any(self.sight(thing) < self.view.models.thresholds.clear_from for thing in things)

    def not_seen(self, things: list[Thing], template: str = phrases.DONT_SEE) -> Statement:
        names = [thing.indefinite if thing.countable else phrases.ANY.format(things=thing.name) for thing in things]
        return declining(template.format(thing=self.placed(listed(names or [phrases.ANYTHING], phrases.EITHER))))

    def placed(self, words: str) -> str:
        return f"{words} {phrases.PLACES[self.question.side]}" if self.question.side else words
