"""Questions that can be answered with a yes, a no, or a choice."""

import re
from collections.abc import Iterator

from app.assistant.documents.document import Passage
from app.assistant.inquiry import Inquiry
from app.assistant.quoting import quote
from app.assistant.skills import appearance, facts
from app.messages import phrases
from app.messages.statements import Statement, decline, from_sight, say
from app.understanding.goals import Goal
from edge_models.text.lexicon import content_words, is_ordinary
from edge_models.text.things import Thing

CLEAR_ODDS = 1.0

_THIS = "(this|that|these|those)"
_IDENTIFIES = rf"^(if |whether )?((is|are) {_THIS}|{_THIS} (is|are))\b"


def asked_about(inquiry: Inquiry) -> list[Thing]:
    """The things whose presence is the question itself: "Is there a dog?", or "Is this tea or coffee?"."""
    things = inquiry.things
    if inquiry.intent.goal is Goal.PRESENCE:
        return things if inquiry.has_words(" or |,| and ") else things[:1]
    if inquiry.has_words(_IDENTIFIES) and things and inquiry.has_words(rf"{re.escape(things[0].name)}($| or )"):
        return things
    return []


def answer(inquiry: Inquiry) -> Iterator[Statement]:
    """What a thing is, its label knows better than the model. A name or a figure only the label knows."""
    things, has_name = asked_about(inquiry), _has_name(inquiry.intent.text)
    if (has_name or inquiry.has_words(_IDENTIFIES)) and (mention := _mention(inquiry)):
        yield from quote(mention, inquiry.document)
    elif _asks_who(inquiry, has_name):
        yield from appearance.appearance(inquiry)
    elif len(things) > 1 and not inquiry.has_words(" or "):  # Each of them has been asked about.
        for thing in things:
            seen = from_sight(phrases.SEE, inquiry.is_faint(thing), thing=inquiry.placed(thing.indefinite))
            yield from inquiry.not_seen([thing]) if inquiry.is_absent(thing) else [seen]
    elif things and all(map(inquiry.is_absent, things)) and not (has_name and inquiry.has_words(_IDENTIFIES)):
        yield from inquiry.not_seen(things, phrases.NO_DONT_SEE)
    elif has_name:
        yield facts.unanswered(inquiry)
    elif things:
        yield from _seen(inquiry, things)
    elif inquiry.has_words(" or (?!not)"):
        yield from appearance.open_answer(inquiry)
    else:
        yield from _judged(inquiry)


def about_people(inquiry: Inquiry) -> Iterator[Statement]:
    """What they do, wear or show in their face gets a yes or a no. Their bodies and their health are not judged."""
    is_closed = inquiry.has_words(r"^(is|are|does|do)\b") and not inquiry.has_words(" or ")
    is_visible = inquiry.has_words(
        r"\b(smiling|laughing|waving|sitting|standing|wearing|holding|looking at|happy|sad)\b"
    )
    yield from _judged(inquiry) if is_closed and is_visible else appearance.people(inquiry)


def _has_name(text: str) -> bool:
    if not all(map(is_ordinary, re.findall(r"(?<![\w'])\w+(?![\w'])", text))):
        return True
    return bool(re.search(r"(?<!\ba)(?<!\ban)(?<!\bthe) [A-Z][a-z]", text)) and not text.istitle()


def _asks_who(inquiry: Inquiry, has_name: bool) -> bool:
    """As in "Is this my mother?" and "Is that Anna?"."""
    if any(thing.person and thing.determiner == "my" for thing in inquiry.things):
        return not inquiry.is_absent(Thing(("person",)))
    return has_name and not inquiry.has_words(r"\d|\b(an?|the|any) ") and not inquiry.is_absent(Thing(("face",)))


def _seen(inquiry: Inquiry, things: list[Thing]) -> list[Statement]:
    there = [thing for thing in things if not inquiry.is_absent(thing)]
    log_odds = {thing: inquiry.view.log_odds_of(thing.indefinite, inquiry.cancel) for thing in there}
    best = max(there, key=log_odds.__getitem__)
    inquiry.conversation.bring_up([best])
    name = inquiry.placed(best.name if best.determiner in ("this", "that") else best.indefinite)
    if len(things) > 1 or inquiry.is_faint(best):
        close = sum(odds > log_odds[best] - CLEAR_ODDS for odds in log_odds.values()) > 1
        return [from_sight(phrases.SEE, close or inquiry.is_faint(best), thing=name)]
    if inquiry.has_words(rf"{re.escape(best.name)}( here| there| anywhere| nearby| around| visible| in sight)?$"):
        return [from_sight(phrases.YES_SEE, thing=name)]
    return _judged(inquiry)  # In "Is there a cat on the bed?", seeing a cat is not yet a yes.


def _judged(inquiry: Inquiry) -> list[Statement]:
    if missing := next(filter(inquiry.is_absent, inquiry.things), None):
        return list(inquiry.not_seen([missing], phrases.NO_DONT_SEE))
    if inquiry.has_words(r"^(can|could|should|will|would|may|do) (i|we)\b"):
        return [decline(phrases.CANNOT_TELL, advice=say(phrases.ASK_WHAT_IS_SEEN))]
    odds = inquiry.view.odds(f"Answer yes or no. {inquiry.intent.text}?", inquiry.cancel)
    odds -= inquiry.view.models.thresholds.even
    unsure = abs(odds) < CLEAR_ODDS or inquiry.is_faint(*inquiry.things)
    return [from_sight(phrases.YES if odds > 0 else phrases.NO, unsure)]


def _mention(inquiry: Inquiry) -> list[Passage]:
    """The passages that share most words with the question."""
    words = content_words(inquiry.intent.text)
    shared = {passage: len(words & content_words(passage.text)) for passage in inquiry.passages_with(words)}
    return [passage for passage, count in shared.items() if count == max(shared.values())][:2]
