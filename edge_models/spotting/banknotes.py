"""Tell from the picture alone which banknote it shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from statistics import mean

from edge_models.arrays import Floats, Pixels
from edge_models.spotting.image_encoder import ImageEncoder
from edge_models.spotting.labels import shipped_labels

FAINT_FROM, CLEAR_FROM = 0.5, 0.8  # Chances of a value.
EURO_CLEAR_FROM = 0.9
SEVERAL_FROM = 0.2
VOUCHER_FROM = 0.5
TENFOLD_ODDS_FROM, PLAINLY_TENFOLD_FROM = 2.7, 20
OTHER_VALUE_FROM = 0.75  # In one half of the picture.


class Currency(Enum):
    EUR = auto()
    USD = auto()
    GBP = auto()


DENOMINATIONS = {
    Currency.EUR: {5, 10, 20, 50, 100, 200, 500},
    Currency.USD: {1, 2, 5, 10, 20, 50, 100},
    Currency.GBP: {5, 10, 20, 50},
}


@dataclass(frozen=True)
class Note:
    currency: Currency
    value: int


@dataclass(frozen=True)
class SeenNote:
    note: Note
    clear: bool
    currency_clear: bool


def which_note(embeddings: Sequence[Floats], printed: Currency | None) -> SeenNote | None:
    """From the clearest of several views. None for another currency, or if no value stands out.

    The picture knows a note's value better than its currency, so a currency that is `printed` on it is believed.
    """
    chances = max(map(_note_chances, embeddings), key=lambda view: max(view.values()))
    if printed:
        chances = {Note(printed, value): _chance_of_value(chances, value) for value in DENOMINATIONS[printed]}
    note = max(chances, key=chances.__getitem__)
    if chances[note] < FAINT_FROM:
        return None
    # Only euros can be known by their looks: the others have relatives abroad.
    is_euro = sum(chance for other, chance in chances.items() if other.currency is Currency.EUR) >= EURO_CLEAR_FROM
    return SeenNote(note, chances[note] >= CLEAR_FROM, bool(printed) or is_euro)


def looks_like_several(embeddings: Sequence[Floats]) -> bool:
    return any(shipped_labels("notes").chances(embedding)["SEVERAL"] >= SEVERAL_FROM for embedding in embeddings)


def looks_like_voucher(embeddings: Sequence[Floats]) -> bool:
    """Or like a price tag, a cheque or a ticket."""
    return mean(shipped_labels("notes").chances(embedding)["VOUCHER"] for embedding in embeddings) >= VOUCHER_FROM


def has_colour_of_tenfold(embedding: Floats, note: Note, plainly: bool) -> bool:
    """With a thumb over its last zero, 200 euro is 20 both to the reader and to the picture model. But it is yellow."""
    if note.currency is not Currency.EUR:
        return False
    chances = shipped_labels("euro_colours").chances(embedding)
    odds = PLAINLY_TENFOLD_FROM if plainly else TENFOLD_ODDS_FROM
    return chances.get(str(10 * note.value), 0) >= odds * chances[str(note.value)]


def shows_another_value(encoder: ImageEncoder, picture: Pixels, value: int) -> bool:
    """One note can outshine another in the whole picture, so each half is looked at by itself."""
    rows, columns = picture.shape[0] // 2, picture.shape[1] // 2
    for half in (picture[: rows + 1], picture[rows:], picture[:, : columns + 1], picture[:, columns:]):
        chances = _note_chances(encoder.embed(half))
        if any(_chance_of_value(chances, note.value) >= OTHER_VALUE_FROM for note in chances if note.value != value):
            return True
    return False


def _note_chances(embedding: Floats) -> dict[Note, float]:
    """Given that it is money."""
    chances = shipped_labels("notes").chances(embedding)
    of_money = sum(chance for label, chance in chances.items() if label != "VOUCHER")
    notes = [Note(currency, value) for currency in Currency for value in DENOMINATIONS[currency]]
    return {note: chances[f"{note.currency.name} {note.value}"] / of_money for note in notes}


def _chance_of_value(chances: dict[Note, float], value: int) -> float:
    return sum(chance for note, chance in chances.items() if note.value == value)
