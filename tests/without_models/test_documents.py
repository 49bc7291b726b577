"""How read text is cut into passages, and who and what is found in them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.assistant.documents import doses, parties, totals
from app.assistant.documents.document import Document
from app.assistant.documents.foods import foods_asked_about, mentions
from app.assistant.documents.kinds import kind_by_words, medicine_name, subject_line
from app.assistant.documents.values import ValueKind, holds
from edge_models.reading.reader import Piece, TextLine

HEIGHT, PITCH, LETTER = 0.02, 0.026, 0.009


def document(*rows, tilt=0):
    """A row is its cells, parted by bars. Each cell has a column of its own, and an empty row is a blank line."""
    turn = np.array([[np.cos(tilt), np.sin(tilt)], [-np.sin(tilt), np.cos(tilt)]])
    lines, count = [], 0
    for y, row in enumerate(rows):
        pieces = []
        for x, text in enumerate(cell.strip() for cell in row.split("|")):
            corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * [len(text) * LETTER, HEIGHT] + [x * 0.4, y * PITCH]
            if text:
                pieces.append(Piece(text, False, 1, np.float32(corners @ turn), count := count + 1))
        lines += [TextLine(tuple(pieces), False, frozenset())] if pieces else []
    return Document(lines)


def texts(passages):
    return [passage.text for passage in passages]


@pytest.mark.parametrize("tilt", [0, 0.2, -0.3])
@pytest.mark.parametrize(
    ("rows", "passages"),
    [
        (["Invoice number | Due date", "4471 | 3 May 2026"], ["Invoice number 4471", "Due date 3 May 2026"]),
        (["Ref: | A-17 | Issued: | 3 May 2026"], ["Ref: A-17", "Issued: 3 May 2026"]),
        (["Mrs Ann Okafor | 3 May 2026"], ["Mrs Ann Okafor", "3 May 2026"]),
        (["Do not", "take 8 tablets."], ["Do not take 8 tablets."]),
        (["DO NOT TAKE MORE", "THAN 8 TABLETS"], ["DO NOT TAKE MORE THAN 8 TABLETS"]),
        (
            ["You will be seen by Dr. Shah in the", "clinic. Please bring your glasses."],
            ["You will be seen by Dr. Shah in the clinic.", "Please bring your glasses."],
        ),
        (
            ["Way | Chilled | Frozen", "Boil | 4 mins | 6 mins", "Fry | 7 mins | 11 mins"],
            ["Boil, Chilled 4 mins, Frozen 6 mins", "Fry, Chilled 7 mins, Frozen 11 mins"],
        ),
    ],
    ids=["under labels", "beside labels", "unrelated", "negation", "capitals", "sentences", "table"],
)
def test_passages_follow_the_layout_at_any_tilt(rows, passages, tilt):
    assert set(passages) <= set(texts(document(*rows, tilt=tilt).passages))


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (["Subtotal | 9.00", "Tax | 1.00", "Total | 10.00", "Total savings | 0.50"], ["Total 10.00"]),
        (["Total | 10.02", "Rounded | 10.00", "Cash | 20.00", "Change | 10.00"], ["Rounded 10.00"]),
        (["Total | 90.00", "Deposit | 40.00", "Balance due | 50.00"], ["Balance due 50.00", "Total 90.00"]),
        (["| Total", "| 4.00", "| 5.00", "| 6.00"], []),
    ],
)
def test_the_total_is_the_one_that_is_owed(rows, said):
    assert texts(totals.total_and_due(document(*rows))) == said


def test_an_amount_that_has_lost_its_point_is_in_doubt():
    passages = document("Subtotal | 18.20", "Discount | 429", "Tax | 0.22").passages
    assert [passage.doubtful for passage in passages] == [False, True, False]


@pytest.mark.parametrize(
    ("rows", "sender", "addressee"),
    [
        (["Okafor Roofing Ltd", "3 Mill Lane", "", "", "Bill to", "Ann Brandt", "9 Hill Road"], "Okafor", "Ann Brandt"),
        (
            ["Mr Tom Brandt | Okafor Bank", "9 Hill Road | 3 Mill Lane", "| Tel 01632 960 284"],
            "Okafor",
            "Mr Tom Brandt",
        ),
        (["Rose Cottage", "", "", "Dear Tom,", "We are coming on Friday.", "Love from Annika"], "Annika", "Tom"),
    ],
)
def test_the_sender_is_not_taken_for_the_addressee(rows, sender, addressee):
    page = document(*rows)
    assert parties.sender(page).as_one.text.startswith(sender)
    assert parties.addressee(page).as_one.text == addressee


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("04.03.2026", {"DATE"}),
        ("£1,278.00", {"AMOUNT"}),
        ("Tel 01632 960 284", {"PHONE"}),
        ("ann@example.org", {"EMAIL"}),
        ("example.org/pay", {"LINK"}),
        ("2.30pm", {"TIME"}),
    ],
)
def test_a_value_is_of_one_kind(text, kinds):
    assert {kind.name for kind in ValueKind if kind is not ValueKind.FIGURE and holds(kind, text)} == kinds


@pytest.mark.parametrize(
    ("question", "print_", "found"),
    [
        ("Any nuts in this", "CASHEWS (4%)", True),
        ("Is it dairy free", "whey powder", True),
        ("Does it contain eggs", "Pasteurised Egg", True),
        ("Any nuts in this", "nutmeg", False),
    ],
)
def test_a_food_is_found_under_the_names_of_its_kinds(question, print_, found):
    assert mentions(print_, foods_asked_about(question)) == found


CELLS = [
    "Total",
    "4.50",
    "Bill to:",
    "Mr Okafor",
    "3 May 2026",
    "adults",
    "take 2",
    "Yours sincerely",
    "",
    ":",
    "é",
    "From:",
]


@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=4).map("|".join), max_size=8))
def test_no_piece_is_lost_or_breaks_a_rule_whatever_the_page(rows):
    page = document(*rows)
    assert {piece for passage in page.passages for piece in passage.pieces} == set(page.pieces)
    rules = parties.sender, parties.addressee, totals.total_and_due, totals.items, doses.dosing
    for rule in (*rules, kind_by_words, medicine_name, subject_line):
        rule(page)


def test_a_dishs_description_does_not_end_its_section():
    page = document("Mains", "Satay | 13.95", "with peanut sauce", "Risotto | 12.50", "Desserts", "Tart | 6.00")
    assert [texts(section.passages)[-1] for section in page.sections] == ["Risotto 12.50", "Tart 6.00"]
