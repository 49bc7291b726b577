"""One question, put to the part of the frame that it points to."""

import re

from app.assistant.conversation import Conversation
from app.assistant.view import Region
from app.messages import phrases
from app.messages.statements import Argument, Listing, Statement, decline, say
from app.understanding.intent import Intent
from edge_models.cancel import Cancel
from edge_models.reading.reader import TextLine
from edge_models.text.things import Thing, things_in

SIDES = {"left": Region.LEFT_HALF, "middle": Region.MIDDLE, "right": Region.RIGHT_HALF}


class Inquiry:
    def __init__(self, conversation: Conversation, intent: Intent, cancel: Cancel) -> None:
        self.conversation, self.intent, self.cancel = conversation, intent, cancel
        self.view = conversation.view.part(SIDES[intent.side]) if intent.side else conversation.view
        self.things = list(intent.things)

    def matches(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.intent.text, re.IGNORECASE)

    def lines(self) -> list[TextLine]:
        return list(self.view.lines(self.cancel))

    def log_odds(self, thing: Thing) -> float:
        """What the caption has just named may be doubted, but not flatly denied."""
        log_odds, caption = self.view.log_odds_of(thing.indefinite, self.cancel), self.view.caption_written
        named = caption and any(map(thing.is_covered_by, things_in(caption.text)))
        return max(log_odds, self.view.models.thresholds.absent_below) if named else log_odds

    def is_absent(self, thing: Thing) -> bool:
        return self.log_odds(thing) < self.view.models.thresholds.absent_below

    def is_faint(self, *things: Thing) -> bool:
        return any(self.log_odds(thing) < self.view.models.thresholds.clear_from for thing in things)

    def not_seen(self, things: list[Thing], template: str = phrases.DONT_SEE) -> Statement:
        names = [thing.indefinite if thing.countable else phrases.ANY.format(things=thing.name) for thing in things]
        return decline(template, thing=self.placed(Listing(tuple(names or [phrases.ANYTHING]), phrases.EITHER)))

    def placed(self, thing: Argument) -> Argument:
        return say(phrases.PLACED, thing=thing, place=phrases.PLACES[self.intent.side]) if self.intent.side else thing
