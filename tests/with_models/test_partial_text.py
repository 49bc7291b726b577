"""A part is never given as the whole."""

import re
from dataclasses import replace

import cv2
import pytest
from skimage import data

from app.messages import phrases
from harness.pages import column, page
from tests.support.talking import talk


@pytest.mark.parametrize("cut", [108, 120, 133])
def test_a_price_that_the_edge_cuts_is_not_given_as_the_price(models, cut):
    frame = page([(100, 200, "19.99", 60), (200, 80, "Garden chair", 40)], size=(700, 400))[:, cut:]
    speech = talk(models, frame)("What is the price?").speech
    assert re.match('It [^"]* at the left[^"]* only a part: "|I can\'t read', speech[0])


def test_words_that_could_not_be_read_beside_a_dose_are_said_to_be_missing_first(models, monkeypatch):
    engine = models.reader.engine
    recognise = engine.recognise

    def smudged(strip):
        found = recognise(strip)
        return replace(found, confidence=0.5) if "not" in found.text else found

    monkeypatch.setattr(engine, "recognise", smudged)
    frame = page(column(200, 200, ["Pain relief", "Do not", "take 8 tablets"]))
    speech = talk(models, frame)("How many tablets should I take?").speech
    assert re.match('[^"]* only a part: "', speech[0])


@pytest.mark.parametrize("blot", [False, True], ids=["blur", "blot"])
@pytest.mark.parametrize(
    ("line", "hidden"), [("Do not take with alcohol", (95, 225)), ("Take 12.5 ml daily", (190, 245))]
)
def test_a_smudge_that_hides_a_word_or_a_digit_is_heard_of_first(models, hear, line, hidden, blot):
    frame = page([(100, 40, "NIGHT SYRUP", 50), (100, 200, line, 40)], size=(800, 400))
    smudge = frame[200:250, slice(*hidden)]
    smudge[:] = cv2.GaussianBlur(smudge, (0, 0), 8)
    if blot:
        smudge[8:-6] = 20
    assert hear("read", frame).speech[1].startswith("Smudged, so a part may be missing: ")
    assert not re.match(r'It says "\w', talk(models, frame)("How much do I take?").speech[0])


def test_a_list_of_ingredients_is_given_past_its_full_stops(models):
    lines = [
        "Ingredients: Biscuit (wheat flour, butter, vit.",
        "B1, salt). Filling: hazelnuts, cocoa, egg.",
        "Keep cool.",
    ]
    heard = talk(models, page(column(60, 200, lines)))("Read me the ingredients").heard
    assert "wheat flour" in heard and "hazelnuts" in heard and "Keep cool" not in heard


@pytest.mark.parametrize("question", ["Is there a cat and is there a dog?", "Is there a cat? And a dog?"])
def test_both_halves_of_a_double_question_are_answered(models, question):
    heard = talk(models, data.chelsea())(question).heard
    assert "I see a cat" in heard and phrases.DONT_SEE.format(thing="a dog") in heard
