"""Colour and light, which are measured in the pixels and need no model."""

from app.messages import phrases
from app.messages.statements import Listing, Statement, decline, from_sight
from edge_models.arrays import Pixels
from edge_models.imaging.colour import brightness, colours_in_the_middle

DARK_BELOW, DIM_BELOW = 0.1, 0.3


def colour_of(frame: Pixels) -> Statement:
    if not (colours := colours_in_the_middle(frame)):
        return decline(phrases.TOO_DARK_FOR_COLOUR)
    return from_sight(phrases.THINGS, colours.unsure, things=Listing(tuple(colours.names)))


def light_in(frame: Pixels) -> Statement:
    level = brightness(frame)
    return from_sight(phrases.DARK if level < DARK_BELOW else phrases.DIM if level < DIM_BELOW else phrases.BRIGHT)
