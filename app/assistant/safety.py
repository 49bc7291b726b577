"""A risky question gets only what was read or clearly seen, and then a caution."""

from collections.abc import Iterable, Iterator

from app.assistant.inquiry import Inquiry
from app.assistant.skills import facts, hazards, labels, lighting
from app.assistant.skills.prominent_text import prominent_text
from app.messages import phrases
from app.messages.statements import Listing, Role, Source, Statement, decline, from_sight
from app.understanding.goals import Goal
from app.understanding.intent import Question

# Each of these could be heard as an all-clear, or as a judgement.
_NEVER = (phrases.YES, phrases.NO, phrases.YES_SEE, phrases.DONT_SEE, phrases.NO_DONT_SEE)


def cautions(question: Question) -> Iterator[Statement]:
    """What expires may be a medicine or a bus pass, so that gets no word about food."""
    goals = {intent.goal for intent in question.intents}
    for risk in question.risks:
        message = phrases.CONFIRM_DATE if goals == {Goal.EXPIRY} else phrases.CAUTIONS[risk]
        message = message if goals else phrases.ASK_A_PERSON  # Words that were not understood tell little of the kind.
        yield Statement(message, {"risk": risk}, role=Role.CAUTION)


def without_guesses(statements: Iterable[Statement]) -> Iterator[Statement]:
    """Whatever a skill came up with, this holds. If nothing is left, that is said."""
    said = False
    for statement in statements:
        if statement.source is not Source.GUESSED and statement.message not in _NEVER:
            said = True
            yield statement
    if not said:
        yield decline(phrases.CANNOT_JUDGE)


def from_the_scene(inquiry: Inquiry) -> Iterator[Statement]:
    """For a risky question that the text does not answer."""
    risk, goal = inquiry.intent.risk, inquiry.intent.goal
    if goal is Goal.COLOUR and risk != "traffic":  # A signal is too small a part of the frame to measure.
        colour = lighting.colour_of(inquiry.view.frame)
        yield from_sight(phrases.IN_PLACE, place=phrases.PLACES["middle"], what=colour)
    elif risk in ("traffic", "hazard"):
        warnings = list(hazards.in_sight(inquiry))
        if not warnings and risk == "hazard" and not inquiry.things and not _names_a_hazard(inquiry):
            yield decline(phrases.NO_HAZARD_FOUND)
        else:
            yield from _clearly_seen(inquiry, leave_out=" ".join(hazards.HAZARDS)) if warnings else []
            yield from warnings or _clearly_seen(inquiry) or [decline(phrases.CANNOT_JUDGE)]
        yield from prominent_text(inquiry.conversation, inquiry.view, inquiry.cancel, asked=False)
    else:
        yield decline(phrases.CANNOT_JUDGE)
        yield from _clearly_seen(inquiry)
        if risk == "food":
            yield from _about_food(inquiry)


def from_the_label(inquiry: Inquiry) -> Iterator[Statement]:
    """When no passage answers, the part of the label that bears on the risk."""
    if inquiry.intent.risk == "allergen":
        yield from labels.contains(inquiry)
    elif inquiry.intent.risk == "food" and (dates := labels.expiry_statements(inquiry)):
        yield from dates
    else:
        yield facts.unanswered(inquiry)
        yield from labels.warnings(inquiry)


def _names_a_hazard(inquiry: Inquiry) -> bool:
    """Such as "a drop", which is not looked for. That no hazard was picked out would sound like an answer."""
    return any(phrase.determiner in ("a", "an") for phrase in inquiry.intent.phrases)


def _clearly_seen(inquiry: Inquiry, leave_out: str = "") -> list[Statement]:
    """Of the things that the question names. Only those asked for as "a" or "any" are news."""
    asked = [thing for thing in inquiry.things if not thing.named and not thing.is_definite]
    seen = [thing.indefinite for thing in asked if thing.noun not in leave_out and not inquiry.is_faint(thing)]
    return [from_sight(phrases.SEE, thing=Listing(tuple(seen)))] if seen else []


def _about_food(inquiry: Inquiry) -> Iterator[Statement]:
    if inquiry.view.log_odds_of("mold", inquiry.cancel) >= inquiry.view.models.thresholds.clear_from:
        yield from_sight(phrases.SEE, unsure=True, thing=phrases.MOULD)
    if inquiry.document.passages:
        yield from labels.expiry_statements(inquiry)
