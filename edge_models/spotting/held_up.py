"""Tell what is held up to the camera, such as a letter or a tin, from the frame's embedding."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum

from edge_models.arrays import Floats
from edge_models.spotting.labels import shipped_labels

FAINT_FROM, CLEAR_FROM = 0.7, 0.85  # Chances of a broadest kind, with all its narrower ones.
NARROWER_FROM = 0.75


class HeldKind(Enum):
    """Each value is the kind's name as it stands in a sentence."""

    PAGE = "a printed page"
    LETTER = "a letter"
    ENVELOPE = "an envelope"
    BILL = "a bill"
    INVOICE = "an invoice"
    """Only its words tell it from a bill."""
    RECEIPT = "a receipt"
    FORM = "a form"
    MENU = "a menu"
    HANDWRITING = "a handwritten note"
    BOOK = "a book"
    CARD = "a card"
    SIGN = "a sign"
    SCREEN = "a screen"
    DISPLAY = "a display"
    BANKNOTE = "a banknote"
    COINS = "coins"
    PACKAGE = "a package"
    TIN = "a tin"
    BOTTLE = "a bottle"
    JAR = "a jar"
    BOX = "a box"
    CARTON = "a carton"
    PACKET = "a packet"
    TUBE = "a tube"
    MEDICINE = "a medicine package"
    MEDICINE_BOTTLE = "a medicine bottle"
    MEDICINE_BOX = "a medicine box"
    BLISTER_PACK = "a blister pack"

    def is_a(self, other: "HeldKind") -> bool:
        """A blister pack is a blister pack, a medicine package and a package."""
        return self is other or any(self.is_a(kind) for kind in _NARROWER.get(other, ()))


_NARROWER = {
    HeldKind.PAGE: (HeldKind.LETTER, HeldKind.ENVELOPE, HeldKind.BILL, HeldKind.RECEIPT, HeldKind.FORM, HeldKind.MENU),
    HeldKind.BILL: (HeldKind.INVOICE,),
    HeldKind.PACKAGE: (
        HeldKind.TIN,
        HeldKind.BOTTLE,
        HeldKind.JAR,
        HeldKind.BOX,
        HeldKind.CARTON,
        HeldKind.PACKET,
        HeldKind.TUBE,
        HeldKind.MEDICINE,
    ),
    HeldKind.MEDICINE: (HeldKind.MEDICINE_BOTTLE, HeldKind.MEDICINE_BOX, HeldKind.BLISTER_PACK),
}


@dataclass(frozen=True)
class HeldUp:
    kind: HeldKind
    clear: bool
    """Otherwise it is faint, and must be said with a hedge."""


def what_is_held_up(embedding: Floats) -> HeldUp | None:
    """None for an ordinary scene or object, and where no kind stands out."""
    return choose_kind(shipped_labels("kinds").chances(embedding))


def choose_kind(chances: Mapping[str, float]) -> HeldUp | None:
    """The narrowest kind that is clear, or else the broadest if that is at least faint."""
    totals = {kind: sum(chances.get(part.name, 0) for part in HeldKind if part.is_a(kind)) for kind in HeldKind}
    # Of equal totals this takes the first, and a kind is listed before its narrower ones.
    broadest = max(totals, key=totals.__getitem__)
    if totals[broadest] < FAINT_FROM:
        return None
    if totals[broadest] < CLEAR_FROM:
        return HeldUp(broadest, clear=False)
    clear = [kind for kind in HeldKind if totals[kind] >= NARROWER_FROM]
    return HeldUp(clear[-1], clear=True)
