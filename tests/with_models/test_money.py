import numpy as np
import pytest
from skimage import data

from app.assistant.skills.money import MoneyTeller
from app.messages import phrases
from app.messages.english import speech
from edge_models.cancel import Cancel, Cancelled
from harness.pages import page
from tests.support.banknotes import dollar_note, euro_note, framed_note, on_table, pound_note, slip

THUMB = (215, 165, 140)
NO_VALUE = f"{phrases.BANKNOTE} {phrases.NO_NOTE_VALUE}"


@pytest.fixture
def tell(models):
    """`looks` is another picture, which the picture model is shown in the frame's place."""

    def tell(frame, looks=None):
        encoder, found = models.image_encoder, models.reader.find_page(frame := np.ascontiguousarray(frame))
        if looks is not None:
            encoder = SeesOnly(encoder.embed(looks))
        lines = list(models.reader.read(found, Cancel()))
        told = MoneyTeller(encoder, models.reader).tell(encoder.embed(frame), found, lines, Cancel())
        return " ".join(map(speech, told))

    return tell


class SeesOnly:
    def __init__(self, embedding):
        self.embed = lambda frame: embedding


@pytest.mark.parametrize(
    ("note", "said"),
    [
        (euro_note(5), "A 5 euro note."),
        (euro_note(50), "A 50 euro note."),
        (dollar_note(10, "TEN"), "A 10 US dollar note."),
        (pound_note(20, "Twenty"), "A 20 pound note."),
    ],
)
def test_a_note_gets_its_value(tell, note, said):
    assert tell(on_table(note)) == said


@pytest.mark.parametrize("turns", [1, 2])
def test_a_note_may_lie_any_way_round(tell, turns):
    assert tell(np.rot90(on_table(euro_note(20)), turns)) == "A 20 euro note."


def test_a_note_whose_value_is_hidden_is_to_be_turned_over(tell):
    assert tell(on_table(euro_note(20, figure=""))) == NO_VALUE


def test_a_hundred_with_its_last_zero_covered_is_never_surely_ten(tell):
    (note := euro_note(100, figure=10)).paste(THUMB, (0, 290, 150, 400))
    assert tell(on_table(note)).endswith((phrases.CHECK_NOTE, NO_VALUE))


def test_a_hundred_with_every_last_zero_covered_is_never_surely_ten(tell):
    assert tell(on_table(euro_note(100, figure=10))).endswith((phrases.CHECK_NOTE, NO_VALUE))


def test_no_value_is_given_when_picture_and_print_disagree(tell):
    assert tell(on_table(euro_note(20)), looks=on_table(euro_note(50))) == NO_VALUE


def test_a_clear_picture_with_silent_print_is_hedged(tell):
    said = tell(on_table(euro_note(50, figure="")), looks=on_table(euro_note(50)))
    assert said == f"{phrases.MAY_BE.format(phrase='a 50 euro note.')} {phrases.CHECK_NOTE}"


@pytest.mark.parametrize("other", [euro_note(5), euro_note(50), dollar_note(20, "TWENTY")])
def test_different_notes_are_never_given_as_one(tell, other):
    assert tell(on_table(euro_note(20), other)) == phrases.SEVERAL_NOTES


@pytest.mark.parametrize("bank", ["BANK OF CANADA", "Reserve Bank of Fiji"])
def test_other_dollars_are_not_us_dollars(tell, bank):
    note = framed_note((90, 160, 110), bank, "20", "TWENTY DOLLARS")
    assert tell(on_table(note), looks=on_table(dollar_note(20, "TWENTY"))) == phrases.OTHER_CURRENCY


@pytest.mark.parametrize("lines", [["GIFT VOUCHER", "20 EURO"], ["50 EURO"], ["$20"], ["Bread 2.50", "TOTAL 10 EURO"]])
def test_a_slip_with_an_amount_is_no_note(tell, lines):
    assert tell(on_table(slip(*lines))) == ""


@pytest.mark.parametrize("frame", [data.chelsea(), np.zeros((2, 3, 3), np.uint8)], ids=["cat", "tiny"])
def test_nothing_is_said_where_there_is_no_money(tell, frame):
    assert tell(frame) == ""


def test_coins_are_not_counted(tell):
    assert tell(np.dstack([data.coins()] * 3)) == "Coins. I can't count coins."


@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize("figure", [5, 50])
def test_a_large_figure_is_read_whole_even_across_the_words(models, figure, turns):
    frame = page([(20, 20, "a line of small words along the top", 24), (20, 440, "and one more at the bottom", 24)])
    frame[130:380, 80:330] = np.rot90(page([(50, 50, str(figure), 130)], (250, 250)), turns)
    found = models.reader.large_figures(models.reader.find_page(frame), Cancel())
    assert found & {5, 50} == {figure}


def test_the_second_look_can_be_stopped(models):
    (cancel := Cancel()).set()
    with pytest.raises(Cancelled):
        models.reader.large_figures(models.reader.find_page(on_table(euro_note(5))), cancel)
