"""A part is never given as the whole."""

import re
from dataclasses import replace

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


@pytest.mark.parametrize("question", ["Is there a cat and is there a dog?", "Is there a cat? And a dog?"])
def test_both_halves_of_a_double_question_are_answered(models, question):
    heard = talk(models, data.chelsea())(question).heard
    assert "I see a cat" in heard and phrases.DONT_SEE.format(thing="a dog") in heard
