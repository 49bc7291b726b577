"""Say which banknote is held up. A value is given without a hedge only when the picture and the print agree."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.assistant.skills.note_print import NotePrint, parse_note_print, spelt_amounts
from app.messages import phrases
from app.messages.statements import Statement, aside, decline, from_sight
from edge_models.arrays import Floats
from edge_models.cancel import Cancel
from edge_models.reading.ornate import levelled, printed_part
from edge_models.reading.page import Page
from edge_models.reading.reader import Reader, TextLine
from edge_models.spotting.banknotes import (
    DENOMINATIONS,
    Currency,
    Note,
    SeenNote,
    has_colour_of_tenfold,
    looks_like_several,
    looks_like_voucher,
    shows_another_value,
    which_note,
)
from edge_models.spotting.held_up import HeldKind, what_is_held_up
from edge_models.spotting.image_encoder import ImageEncoder


@dataclass(frozen=True)
class MoneyTeller:
    encoder: ImageEncoder
    reader: Reader

    def tell(self, embedding: Floats, page: Page, lines: Sequence[TextLine], cancel: Cancel) -> list[Statement]:
        """From the frame's embedding, its page and all its lines. Nothing, if it shows neither a note nor coins."""
        whole = what_is_held_up(embedding)
        if whole and whole.kind is HeldKind.COINS:
            return [from_sight(phrases.COINS, not whole.clear), decline(phrases.CANNOT_COUNT_COINS)]
        close_up = self.encoder.embed(levelled(page))  # A small or tilted note is easily taken for another.
        views, printed = [embedding, close_up], parse_note_print("\n".join(line.text for line in lines))
        as_note = [held for held in map(what_is_held_up, views) if held and held.kind is HeldKind.BANKNOTE]
        is_clear = any(held.clear for held in as_note)
        if not as_note or printed.is_no_money:
            return []
        # The picture model reads too, so "20 euro" on any slip of paper looks somewhat like a note.
        if not printed.names_issuer and (not is_clear or looks_like_voucher(views)):
            return []
        if printed.is_other_money:
            return [decline(phrases.OTHER_CURRENCY)]
        if len(printed.currencies) > 1 or looks_like_several(views):
            return [decline(phrases.SEVERAL_NOTES)]
        if seen := which_note(views, next(iter(printed.currencies), None)):
            cancel.check()
            note, values = seen.note, printed.values(seen.note.currency)
            if len(values) > 1 or shows_another_value(self.encoder, printed_part(page), note.value):
                return [decline(phrases.SEVERAL_NOTES)]
            values = values or self._read_again(seen, page, cancel)
            if values == {note.value}:
                return _value_of(note, unsure=not seen.currency_clear or _may_lack_a_zero(note, printed, close_up))
            if seen.clear and not values:
                return _value_of(note, unsure=True)
        return [from_sight(phrases.BANKNOTE, not is_clear), decline(phrases.NO_NOTE_VALUE)]

    def _read_again(self, seen: SeenNote, page: Page, cancel: Cancel) -> set[int]:
        """The values in the print that the reader passed over."""
        currency = seen.note.currency
        if currency is Currency.USD and (spelt := spelt_amounts("\n".join(self.reader.banner_words(page, cancel)))):
            return spelt
        figures = self.reader.large_figures(page, cancel) & DENOMINATIONS[currency]
        # Stray blots are read as single digits. Any bar is a 1, and a 5 counts only beside a clear picture of a five.
        return {figure for figure in figures if figure >= 10 or (figure == 5 == seen.note.value and seen.clear)}


def _value_of(note: Note, unsure: bool) -> list[Statement]:
    told = from_sight(phrases.NOTE, unsure, value=note.value, currency=phrases.CURRENCIES[note.currency.name])
    return [told, aside(phrases.CHECK_NOTE)] if unsure else [told]


def _may_lack_a_zero(note: Note, printed: NotePrint, close_up: Floats) -> bool:
    """Colour is a weak witness, so it must be plain to cast doubt on a figure that was read in two places."""
    return has_colour_of_tenfold(close_up, note, plainly=printed.figures.count(note.value) > 1)
