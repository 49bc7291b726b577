"""A risky question gets only what was read or clearly seen, and then a caution."""

import re
from collections.abc import Iterable, Iterator

from app.assistant.documents.foods import names_an_allergen
from app.assistant.inquiry import Inquiry
from app.assistant.quoting import quote
from app.assistant.skills import facts, hazards, labels, lighting
from app.messages import phrases
from app.messages.statements import Listing, Role, Source, Statement, decline, from_sight
from app.understanding.goals import Goal
from edge_models.text.things import Thing

# Each of these could be heard as an all-clear, or as a judgement.
_NEVER = (phrases.YES, phrases.NO, phrases.YES_SEE, phrases.DONT_SEE, phrases.NO_DONT_SEE)
_SIGNALS = ("light", "signal")
_IN_A_STREET = (("traffic", "light"), ("street",))
_WARNING_SIGN = re.compile(
    r"\b(stop|walk|wait|look|cross\w*|danger\w*|caution|warning|beware|mind|wet|hot|closed|keep|no entry|do not)\b",
    re.IGNORECASE,
)


def caution(risk: str, goal: Goal | None, is_of_paper: bool = False) -> Statement:
    """Words that were not understood have no goal, and tell little of the kind of risk."""
    message = phrases.CAUTIONS[risk] if goal else phrases.ASK_A_PERSON
    # The expiry of a bus pass, or a letter's word on eating, needs no warning about spoiled food.
    if risk in ("food", "hazard", "traffic") and (goal is Goal.EXPIRY or is_of_paper):
        message = phrases.CONFIRM_READING
    return Statement(message, {"risk": risk}, role=Role.CAUTION)


def risk_by_evidence(inquiry: Inquiry) -> str | None:
    """What is in view can make a plain question risky, as a box of tablets does "What's the most in a day?"."""
    risk, goal = inquiry.intent.risk, inquiry.intent.goal
    if not risk and goal is Goal.COLOUR and any(thing.noun in _SIGNALS for thing in inquiry.intent.phrases):
        return "traffic" if any(not inquiry.is_absent(Thing(words)) for words in _IN_A_STREET) else None
    if not goal.is_about_print or not inquiry.document.passages:
        return risk
    if goal is Goal.DOSE:
        return "medicine"
    if labels.is_a_medicine(inquiry):
        return "medicine" if risk in ("food", "health") or (not risk and labels.is_about_dosing(inquiry)) else risk
    if risk in ("medicine", "health") and labels.has_ingredients(inquiry.document):
        return "allergen" if risk == "medicine" and names_an_allergen(inquiry.intent.text) else "health"
    return risk


def without_guesses(statements: Iterable[Statement]) -> Iterator[Statement]:
    """Whatever a skill came up with, this holds. If nothing is left, that is said."""
    said = False
    for statement in statements:
        if statement.source not in (Source.GUESSED, Source.TAUGHT) and statement.message not in _NEVER:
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
        if signs := [passage for passage in inquiry.document.passages if _WARNING_SIGN.search(passage.text)]:
            yield from quote(signs, inquiry.document, phrases.ONLY_READ)
    else:
        yield decline(phrases.CANNOT_JUDGE)
        yield from _clearly_seen(inquiry)
        if risk == "food":
            yield from _about_food(inquiry)


def from_the_label(inquiry: Inquiry) -> Iterator[Statement]:
    """When no passage answers, the part of the label that bears on the risk."""
    risk = inquiry.intent.risk
    if risk == "allergen" or (risk == "health" and labels.has_ingredients(inquiry.document)):
        yield from labels.contains(inquiry)
    elif risk == "food" and not inquiry.is_of_paper and (dates := labels.expiry_statements(inquiry)):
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
