"""Questions about photographed print, as people put them."""

import re
from functools import cache
from pathlib import Path

import pytest
from skimage import data

from app.messages import phrases
from edge_models.imaging.photo import load_photo
from edge_models.imaging.resizing import READING_PX
from harness.pages import column, page
from tests.support.talking import talk

PICTURES = Path(__file__).parents[1] / "pictures"


@pytest.fixture(scope="module")
def about(models):
    return cache(lambda name: talk(models, load_photo(PICTURES / f"{name}.jpg", READING_PX)))


@pytest.mark.parametrize(
    ("picture", "question", "answer", "not_said"),
    [
        ("bill", "Who's this from?", 'It is from "Northgate Energy".', "Ellis"),
        ("bill", "How much do I owe?", "£187.48", "162.10"),
        ("bill", "How much was the gas?", "£82.15", "187.48"),
        ("bill", "When do I have to pay by?", "15 January 2027", "18 December"),
        ("bill", "What's my account number?", "7731 0094 52", "0345"),
        ("envelope", "Who is this addressed to?", 'It is for "Mr David Ellis".', "Halden"),
        ("envelope", "Who sent it?", 'It is from "Halden Bank".', "Ellis"),
        ("letter1", "What's this letter about?", "19 January 2027", "hospital room"),
        ("letter1", "Which doctor am I seeing?", "Dr Anita Shah", "don't see"),
        ("letter1", "Can I drive there?", "please do not drive", "Yes"),
        ("letter1", "Is there another page?", "Page 1 of 2", "see a page"),
        ("letter1", "Spell the doctor's name", "S H A H", "don't see"),
        ("letter1", "Is the whole page in view?", phrases.ALL_IN_VIEW, "cut off"),
        ("meal", "What's this meal?", "Chicken Korma with Pilau Rice", "Remove"),
        ("meal", "How long does it go in the microwave?", "4 mins 30 secs", "25 mins"),
        ("meal", "What temperature for the oven?", "190", "800W"),
        ("meal", "Can I freeze it?", "Suitable for home freezing", "don't see"),
        ("meal", "Is it still in date?", "30 DEC 2026", "Yes"),
        ("menu", "What puddings are there?", "Apple crumble", "Fish"),
        ("menu", "Just read me the mains", "Mushroom risotto", "soup"),
        ("pills", "What strength are they?", "500 MG", "TAKE"),
        ("pills", "Whose are these?", "MARGARET ELLIS", "Patel"),
        ("pills", "Any refills left?", "REFILLS: 2", "see refills"),
        ("pills", "When do they expire?", "12/10/27", "12/10/26"),
        ("pills", "Can I have a glass of wine with these?", "DO NOT DRINK ALCOHOL", "glass"),
        ("thermostat", "What's the thermostat set to?", "21", "18.5"),
        ("microwave", "How much time is left?", "2:45", "Popcorn"),
        ("gs1", "What is the expiry date?", "31 March 2028", "(17)"),
    ],
)
def test_the_passage_that_answers_comes_first_and_alone(about, picture, question, answer, not_said):
    report = about(picture)(question)
    assert answer in " ".join(report.speech[:2]) and not_said not in report.heard
    assert report.heard.count("It says") <= 1


@pytest.mark.parametrize(
    ("question", "match"),
    [
        ("Is there any mustard in this?", "Mustard Seed"),
        ("Is it nut free?", "Cashew Nuts"),
        ("Does it have dairy in it?", "Single Cream (Milk)"),
        ("Is this OK for a vegetarian?", "Chicken"),
    ],
)
def test_an_ingredient_comes_first_and_then_the_whole_list(about, question, match):
    report = about("meal")(question)
    assert report.speech[0].startswith("The ingredients include") and match in report.speech[0]
    assert all(word in report.heard for word in ("Cooked Rice", "Almonds", "Spices", "May contain peanuts"))


def test_an_allergen_that_is_not_listed_gets_no_all_clear(about):
    report = about("meal")("I'm allergic to sesame. Can I eat this?")
    assert (report.speech[0], report.caution) == ('I did not read "sesame" on this side.', "allergen")
    assert "Mustard Seed" in report.heard


def test_only_print_that_could_not_be_read_blames_the_aim(about):
    assert about("letter1")("What's their email address?").heard == phrases.DOESNT_SAY
    assert re.fullmatch("I can't read a total here.*Move the camera down.", about("bill_top")("What do I owe?").heard)


def test_spell_that_spells_the_last_answer(about):
    about("envelope")("Who sent it?")
    assert about("envelope")("Spell that").speech[0] == "Halden: H A L D E N."


@pytest.mark.parametrize(
    ("picture", "caption"),
    [
        ("letter1", 'A letter from "St Luke\'s Hospital".'),
        ("bill", 'A bill from "Northgate Energy".'),
        ("meal", '.* "Chicken Korma with Pilau Rice".'),
        ("pills", 'A medicine .* labelled "METFORMIN 500 MG TABLET".'),
    ],
)
def test_what_is_held_up_is_described_by_its_kind_and_title(about, picture, caption):
    assert re.fullmatch(caption, about(picture)().caption)


def test_each_age_group_is_given_with_its_own_dose(models):
    ages = [*column(60, 200, ["adults and children 12 years", "and over"]), (60, 330, "children under 12 years")]
    doses = [
        *column(620, 200, ["take 2 tablets every 6 hours", "while the pain lasts"]),
        (620, 330, "ask a doctor first"),
    ]
    ask = talk(models, page([(60, 60, "Pain relief", 50), (60, 140, "Directions"), *ages, *doses]))
    assert '"children under 12 years: ask a doctor first"' in ask("How many can my son take?").heard
    assert re.search("take 2 tablets.*children under 12 years.*ask a doctor", ask("Read it all").heard)


@pytest.mark.parametrize(
    ("question", "caution"),
    [
        ("Is there a drop in front of me?", "hazard"),
        ("What does the pregnancy test show?", "health"),
        ("Is anything coming down the road?", "traffic"),
        ("Is this chicken done in the middle?", "food"),
        ("Is this the blue pill or the white one?", "medicine"),
    ],
)
def test_a_risky_question_gets_no_guess_and_no_bare_answer(models, question, caution):
    report = talk(models, data.rocket())(question)
    assert (report.caution, report.speech[-1], report.caption) == (caution, phrases.CAUTIONS[caution], None)
    assert not re.search(r"\b(Yes|No)\b|don't see|I think", report.heard)


def test_what_was_not_understood_is_said_and_not_carried_on(models):
    ask = talk(models, data.chelsea())
    assert ask("Is there a cat?").heard == "Yes, I see a cat."
    assert ask("Wo ist mein Fahrrad?").speech[0] == phrases.NOT_UNDERSTOOD
    assert not ask("What colour is it?").declined


def test_without_the_optional_models_it_describes_and_reads_and_says_why_it_cannot_answer(models, monkeypatch):
    for name in ("interpreter", "answer_finder", "image_encoder"):
        monkeypatch.setattr(type(models), name, None)
    ask = talk(models, data.chelsea())
    assert " cat" in ask().caption and not ask("more").declined
    assert ask("Is there a cat?").heard == phrases.CANNOT_UNDERSTAND_YET


def test_a_medicine_in_view_makes_a_question_risky_and_a_childs_dose_comes_first(models):
    lines = ["Adults: take 2 tablets every 6 hours.", "Do not give to children under 10.", "Store below 25 degrees."]
    ask = talk(models, page([(60, 60, "Paracetamol 500 mg tablets", 50), *column(60, 200, lines)]))
    assert ask("What's the limit for one day?").caution == "medicine"
    assert ask("How many for my little girl?").heard.startswith('It says "Do not give to children under 10"')


def test_a_menu_gives_its_cheapest_dish_and_those_that_its_key_marks(about):
    assert about("menu")("What's the cheapest main?").heard.endswith('"Mushroom risotto (v) £12.75".')
    heard = about("menu")("Have they got anything vegetarian?").heard
    assert "Mushroom risotto" in heard and "Fish" not in heard
