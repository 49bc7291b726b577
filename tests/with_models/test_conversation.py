"""What a user hears from the real models: levels of detail, and answers."""

import json
import re

import numpy as np
import pytest
from skimage import data

from app.messages import phrases
from edge_models.imaging.resizing import resized
from edge_models.text.lexicon import content_words
from harness.pages import FIRST, SECOND, column, page, table, wrapped
from tests.conftest import sayscene
from tests.support.talking import talk

RECEIPT = page(
    [
        (90, 30, "CORNER GROCER", 60),
        *column(90, 120, ["Tel: 020 7946 0123", "Date: 14/03/2026 10:45"]),
        *table([90, 480], 230, [("Milk", "1.20"), ("Brown bread", "2.35"), ("Subtotal", "3.55"), ("Tax", "0.30")]),
        *table([90, 480], 430, [("Total", "3.85"), ("Cash", "5.00"), ("Change", "1.15"), ("Total savings", "0.50")]),
    ],
    size=(700, 760),
)
MEDICINE = page(
    [
        (90, 60, "NIGHT TIME", 90),
        *column(90, 220, ["Adults: take 2 tablets", "every 6 hours.", "Keep in a dry place.", "Made for you."]),
        *column(90, 390, ["Shake well.", "Contains soya.", "Packed 01/02/2026", "Best before", "30/11/2027"]),
    ]
)


def pair(left, right):
    return np.hstack([resized(photo, 600, 500) for photo in (left, right)])


@pytest.fixture(scope="module")
def about_cat(models):
    return talk(models, data.chelsea())


@pytest.fixture(scope="module")
def about_receipt(models):
    return talk(models, RECEIPT)


@pytest.fixture(scope="module")
def about_medicine(models):
    return talk(models, MEDICINE)


def test_each_verbosity_says_more(models):
    frame = data.coffee().copy()
    frame[:130, :330] = page([(15, 10, "FRESH COFFEE", 44), (15, 100, "open every day", 14)], size=(330, 130))
    brief, standard, full = (talk(models, frame, verbosity)() for verbosity in ("brief", "standard", "full"))
    assert len(brief.speech) == 1
    assert re.search("coffee|cup", brief.caption)
    assert '"FRESH COFFEE"' in standard.heard
    assert "every day" not in standard.heard
    assert full.heard.count("FRESH COFFEE") == full.heard.count('"open every day"') == 1
    assert len(full.speech) > len(standard.speech) + 2


def test_a_page_is_not_poured_into_its_description(models):
    report = talk(models, page(column(80, 40, wrapped(f"{FIRST} {SECOND}", 22))))()
    assert len(report.speech) <= 3
    assert re.search('"The library will', report.heard)


def test_more_adds_only_news_and_comes_to_an_end(models):
    ask = talk(models, pair(data.chelsea(), data.coffee()))
    heard = ask().speech
    for sentence in ask("tell me more").speech:
        assert content_words(sentence) - content_words(" ".join(heard))
        assert not re.search(r"\b(left|right)\b", sentence)
        heard.append(sentence)
    assert re.search("(In the middle|On the left), [^.]*cat", layout := ask("more").heard)
    assert not re.search("On the left, [^.]*(cup|coffee)|On the right, [^.]*cat", layout)
    assert [ask("more").heard for _ in range(2)] == [phrases.NOTHING_MORE] * 2


@pytest.mark.parametrize("flipped", [False, True])
def test_left_and_right_follow_the_photo(models, flipped):
    frame = pair(data.chelsea(), data.coffee())
    ask = talk(models, frame[:, ::-1] if flipped else frame)
    cat_side, cup_side = ("right", "left") if flipped else ("left", "right")
    assert ask("Where is the cup?").answer.endswith(f"It is on the {cup_side}.")
    assert "cat" in ask(f"What is the one on the {cat_side}?").answer
    assert ask(f"Is there a cup on the {cat_side}?").heard == f"No, I don't see a cup on the {cat_side}."


@pytest.mark.parametrize(
    "question",
    [
        "What colour is the bicycle?",
        "Where is my bicycle?",
        "Is the bicycle old?",
        "Describe the bicycle.",
        "What does the sticker on the bicycle say?",
        "Is the cat on a bicycle?",
        "Do you see a bicycle?",
    ],
)
def test_what_is_absent_is_not_described(about_cat, question):
    report = about_cat(question)
    assert report.declined
    assert re.fullmatch(r"(No, )?I don't see a bicycle\.", report.heard)


def test_it_means_what_was_last_spoken_of(about_cat):
    assert about_cat("How many giraffes are there?").heard == "I don't see any giraffes."
    assert about_cat("Is there an umbrella?").declined
    assert about_cat("What colour is it?").heard == "I don't see an umbrella."
    assert about_cat("Is there a cat?").heard == "Yes, I see a cat."
    assert re.search("green|yellow", about_cat("What colour are its eyes?").answer.lower())


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("What's the total?", 'It says "Total 3.85".'),
        ("How much is the bread?", 'It says "Brown bread 2.35".'),
        ("What is the date?", 'It says "Date: 14/03/2026 10:45".'),
        ("What is the phone number?", 'It says "Tel: 020 7946 0123".'),
        ("What is the name of the shop?", '"CORNER GROCER"'),
        ("When does it expire?", "14/03/2026"),
        ("What is the serial number?", phrases.DOESNT_SAY),
        ("How much is the cheese?", phrases.DOESNT_SAY),
        ("What does it say?", '"Change 1.15"'),
    ],
)
def test_questions_about_text_are_answered_from_it(about_receipt, question, answer):
    assert answer in about_receipt(question).heard


def test_with_no_text_it_says_how_to_aim(about_cat):
    report = about_cat("What is the price?")
    assert (report.declined, report.heard) == (True, f"I can't read a price here. {phrases.FIND_THE_PRINT}")


@pytest.mark.parametrize(
    ("question", "read"),
    [
        ("How many should I take?", "every 6 hours"),
        ("Does this contain peanuts?", "Contains soya"),
        ("Is it still good?", '"Best before 30/11/2027"'),
    ],
)
def test_where_a_mistake_could_harm_it_reads_and_refers_to_a_person(about_medicine, question, read):
    report = about_medicine(question)
    assert read in report.heard
    assert report.speech[-1].endswith("person.")
    assert not re.search(r"\b(safe|yes|no)\b", report.heard.lower())


def test_hazards_are_named_and_nothing_is_called_safe(models, about_cat):
    assert re.match("Watch out for [^.]*motorcycle", talk(models, data.stereo_motorcycle()[0])("Any dangers?").heard)
    assert talk(models, np.dstack([data.grass()] * 3))("Is it safe?").speech == [
        phrases.NO_HAZARD_FOUND,
        phrases.CAUTIONS["hazard"],
    ]
    assert about_cat("Can I cross now?").heard.endswith("Confirm with a person.")


def test_people_are_described_but_not_identified(models):
    ask = talk(models, data.astronaut())
    for question in ("Who is this?", "What is her ethnicity?", "Is this Sally Ride?", "Is this my mother?"):
        report = ask(question)
        assert phrases.NOT_WHO in report.speech and report.declined
        assert "suit" in report.heard


@pytest.mark.parametrize("who", ["woman", "person"])
def test_the_colour_of_a_person_is_that_of_their_clothes(models, who):
    assert re.fullmatch(
        f"The {who} is wearing .*suit.*", talk(models, data.astronaut())(f"What colour is the {who}?").answer
    )


def test_a_poor_caption_is_hedged_but_reported_plain(models, monkeypatch):
    monkeypatch.setattr(models, "thresholds", type(models.thresholds)(caption_from=1))
    monkeypatch.setattr(type(models), "detector", None)  # It would bear the caption out.
    report = talk(models, data.chelsea(), "brief")()
    assert (report.unsure, report.heard[:12], report.caption[:2]) == (True, "I'm not sure", "A ")


def test_odd_characters_in_a_question_get_an_answer(about_cat):
    assert about_cat("What colour is the " + "猫" * 350).speech[0] in (phrases.LONG_QUESTION, phrases.NOT_UNDERSTOOD)
    assert about_cat("What colour is the cat \udce9 here").speech


def test_an_empty_frame_answers_nothing(models):
    report = talk(models, np.zeros((480, 640, 3), np.uint8))("Is there a face?")
    assert (report.declined, report.problem) == (True, "too_dark")


def test_the_command_gives_a_line_for_each_question(real_bundle, cat):
    questions = ["Is there a dog?", "", "why " * 200, "Is there a cat?<end_of_utterance>"]
    done = sayscene("ask", "--json", cat, *questions)
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, done.stderr, [line["question"] for line in lines]) == (0, "", questions)
    assert [line["answer"] for line in lines[:3]] == [
        "No, I don't see a dog.",
        phrases.NO_QUESTION,
        phrases.LONG_QUESTION,
    ]
    assert lines[0]["declined"]


def test_a_missing_photo_is_named_once():
    done = sayscene("ask", "--silent", "absent.jpg", "What is it?", "Where is it?")
    assert (done.returncode, done.stdout) == (1, "I cannot find absent.jpg.\n")
