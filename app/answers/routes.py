"""Check what a question takes for granted, then send it where it can be answered."""

import re
from collections.abc import Callable, Iterator

from app.answers import facts, hazards, looks, places, texts, yes_or_no
from app.answers.inquiry import Inquiry
from app.conversation import Conversation
from app.language.kinds import KNOWN_BY_PRINT, NEEDS_CARE, Kind
from app.language.question import Question
from app.language.things import PACKAGES, SURFACES, Thing
from app.narration import phrases
from app.narration.statements import Statement
from edge_models.cancel import Cancel

_FACTS = (Kind.EXPIRY, Kind.DATE, Kind.TOTAL, Kind.PRICE, Kind.PHONE, Kind.TIME, Kind.LINK, Kind.FIGURE)
_ABOUT_TEXT = (*_FACTS, Kind.NAME, Kind.TEXT, Kind.CODE)
_ROUTES: dict[Kind, Callable[[Inquiry], Iterator[Statement]]] = {
    **dict.fromkeys([*_FACTS, Kind.DOSE, Kind.ALLERGENS], facts.from_text),
    Kind.NAME: texts.name,
    Kind.TEXT: texts.all_text,
    Kind.CODE: texts.codes,
    Kind.HAZARDS: hazards.in_sight,
    Kind.CROSSING: hazards.of_road,
    Kind.SPOILAGE: hazards.of_food,
    Kind.WHERE: places.where,
    Kind.LAYOUT: places.layout,
    Kind.PRESENCE: yes_or_no.answer,
    Kind.YES_OR_NO: yes_or_no.answer,
    Kind.WHAT: looks.what,
    Kind.WHO: looks.appearance,
    Kind.OPEN: looks.freely,
}


def answer(conversation: Conversation, question: Question, cancel: Cancel) -> Iterator[Statement]:
    if question.kind not in (Kind.WHAT, *_ABOUT_TEXT, *NEEDS_CARE):  # In these, "it" is whatever is held up.
        question = conversation.resolved(question)
    inquiry = Inquiry(conversation, places.as_where(question), cancel)
    conversation.side = inquiry.question.side
    conversation.bring_up(inquiry.things)
    if not inquiry.view.verdict.usable:  # One side of a frame can be blank.
        yield inquiry.not_seen(inquiry.things[:1])
    elif missing := _false_premise(inquiry):
        conversation.bring_up([missing])
        yield inquiry.not_seen([missing])
    else:
        yield from _ROUTES[inquiry.question.kind](inquiry)
    if question.kind in NEEDS_CARE:
        yield Statement(phrases.CONFIRM.get(question.kind, phrases.TAKE_CARE))
    elif inquiry.matches("colou?r .*traffic (light|signal)"):
        yield Statement(phrases.CONFIRM[Kind.CROSSING])


def _false_premise(inquiry: Inquiry) -> Thing | None:
    kind, things = inquiry.question.kind, inquiry.things
    if kind in (Kind.DOSE, Kind.ALLERGENS, Kind.CROSSING):  # "I don't see any nuts" would sound like an all-clear.
        return None
    if kind in _ABOUT_TEXT:
        things = [thing for thing in things if thing.is_definite and thing.noun not in PACKAGES | SURFACES]
        return next((thing for thing in things if inquiry.is_absent(thing) and not _is_print(thing, inquiry)), None)
    if kind is Kind.WHO:
        things = [Thing(("person",)), *(thing for thing in things if thing.is_definite and not thing.person)]
    elif kind in (Kind.PRESENCE, Kind.YES_OR_NO, *NEEDS_CARE):
        things = [thing for thing in things if thing.is_definite and thing not in yes_or_no.asked_about(inquiry)]
    return next(filter(inquiry.is_absent, things), None)


def _is_print(thing: Thing, inquiry: Inquiry) -> bool:
    """Whether it may be there in words only, as "the milk" is on a receipt, or be what the text is printed on."""
    in_hand = thing.determiner in ("this", "these") or re.fullmatch(KNOWN_BY_PRINT, thing.noun)
    return any(line.text for line in inquiry.lines()) if in_hand else inquiry.view.has_read(thing.noun, inquiry.cancel)
