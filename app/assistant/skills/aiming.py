"""Tell the user how to take a better photo."""

from collections.abc import Sequence

from app.messages import phrases
from app.messages.statements import listed
from edge_models.reading.page import Side
from edge_models.reading.reader import TextLine


def about_cut_off(lines: Sequence[TextLine]) -> str | None:
    if not (sides := {side for line in lines for side in line.cut_off}):
        return None
    names = listed([phrases.SIDES[side] for side in Side if side in sides])
    return phrases.CUT_OFF.format(
        sides=names, advice=phrases.MOVE_BACK if len(sides) > 1 else phrases.MOVE[next(iter(sides))]
    )


def advice_on_text(lines: Sequence[TextLine]) -> str:
    """For when the text that was asked about is not among these lines."""
    if cut_off := about_cut_off(lines):
        return cut_off
    if any(line.incomplete or line.doubtful for line in lines):
        return phrases.MOVE_CLOSER
    return phrases.OTHER_SIDE if lines else phrases.FIND_THE_PRINT
