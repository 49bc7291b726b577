"""Check what a question takes for granted, then send it where it can be answered."""

import re
from collections.abc import Callable, Iterator

from app.assistant.conversation import Conversation
from app.assistant.inquiry import Inquiry
from app.assistant.skills import appearance, facts, hazards, more, places, texts, yes_or_no
from app.messages import phrases
from app.messages.statements import Statement, say
from app.understanding.goals import ABOUT_TEXT, FACTS, KNOWN_BY_PRINT, NEEDS_CARE, Goal
from app.understanding.intent import Intent
from edge_models.cancel import Cancel
from edge_models.text.things import PACKAGES, SURFACES, Thing

_ROUTES: dict[Goal, Callable[[Inquiry], Iterator[Statement]]] = {
    **dict.fromkeys([*FACTS, Goal.DOSE, Goal.ALLERGENS], facts.from_text),
    Goal.MORE: more.next_step,
    Goal.LIGHT: appearance.what,
    Goal.NAME: texts.name,
    Goal.TEXT: texts.all_text,
    Goal.CODE: texts.codes,
    Goal.HAZARDS: hazards.in_sight,
    Goal.CROSSING: hazards.of_road,
    Goal.SPOILAGE: hazards.of_food,
    Goal.WHERE: places.where,
    Goal.LAYOUT: places.layout,
    Goal.PRESENCE: yes_or_no.answer,
    Goal.YES_OR_NO: yes_or_no.answer,
    Goal.WHAT: appearance.what,
    Goal.WHO: appearance.appearance,
    Goal.OPEN: appearance.open_answer,
}


def answer(conversation: Conversation, intent: Intent, cancel: Cancel) -> Iterator[Statement]:
    if intent.goal not in (Goal.WHAT, Goal.MORE, *ABOUT_TEXT, *NEEDS_CARE):  # In these, "it" is whatever is held up.
        intent = conversation.resolved(intent)
    inquiry = Inquiry(conversation, places.as_where(intent), cancel)
    conversation.side = inquiry.intent.side
    conversation.bring_up(inquiry.things)
    if not inquiry.view.verdict.usable:  # One side of a frame can be blank.
        yield inquiry.not_seen(inquiry.things[:1])
    elif missing := _false_premise(inquiry):
        conversation.bring_up([missing])
        yield inquiry.not_seen([missing])
    else:
        yield from _ROUTES[inquiry.intent.goal](inquiry)
    if intent.goal in NEEDS_CARE:
        yield say(phrases.CONFIRM.get(intent.goal.name.lower(), phrases.TAKE_CARE))
    elif inquiry.matches("colou?r .*traffic (light|signal)"):
        yield say(phrases.CONFIRM["crossing"])


def _false_premise(inquiry: Inquiry) -> Thing | None:
    kind, things = inquiry.intent.goal, inquiry.things
    if kind in (Goal.DOSE, Goal.ALLERGENS, Goal.CROSSING):  # "I don't see any nuts" would sound like an all-clear.
        return None
    if kind in ABOUT_TEXT:
        things = [thing for thing in things if thing.is_definite and thing.noun not in PACKAGES | SURFACES]
        return next((thing for thing in things if inquiry.is_absent(thing) and not _is_print(thing, inquiry)), None)
    if kind is Goal.WHO:
        things = [Thing(("person",)), *(thing for thing in things if thing.is_definite and not thing.person)]
    elif kind in (Goal.PRESENCE, Goal.YES_OR_NO, *NEEDS_CARE):
        things = [thing for thing in things if thing.is_definite and thing not in yes_or_no.asked_about(inquiry)]
    return next(filter(inquiry.is_absent, things), None)


def _is_print(thing: Thing, inquiry: Inquiry) -> bool:
    """Whether it may be there in words only, as "the milk" is on a receipt, or be what the text is printed on."""
    in_hand = thing.determiner in ("this", "these") or re.fullmatch(KNOWN_BY_PRINT, thing.noun)
    return any(line.text for line in inquiry.lines()) if in_hand else inquiry.view.has_read(thing.noun, inquiry.cancel)
