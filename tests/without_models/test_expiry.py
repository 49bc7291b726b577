"""What is said of an expiry date, given the print that was read."""

from datetime import date

import numpy as np
import pytest

from app.assistant.skills.expiry import about_expiry
from app.messages import english
from edge_models.reading.page import Side
from edge_models.reading.reader import Piece, TextLine

TODAY = date(2027, 1, 4)


def said(*rows, **piece_options):
    """Each row is a line of print, with a bar between its pieces."""
    lines = []
    for y, row in enumerate(rows):
        pieces = []
        for x, text in enumerate(row.split("|")):
            box = np.array([[0, 0], [0.3, 0], [0.3, 0.04], [0, 0.04]], np.float32) + np.array([0.4 * x, 0.05 * y])
            pieces.append(Piece(text, **{"doubtful": False, "weakest": 1, "outline": box} | piece_options))
        lines.append(TextLine(tuple(pieces), False, frozenset()))
    statements = about_expiry([piece for line in lines for piece in line.pieces], lines, TODAY)
    return " ".join(map(english.speech, statements))


@pytest.mark.parametrize(
    ("printed", "verdict"),
    [
        ("30 DEC 2026", "That was 5 days ago."),
        ("2027-01-03", "That was yesterday."),
        ("JAN 4 2027", "That is today."),
        ("05 JAN 27", "That is tomorrow."),
        ("15/04/2027", "That is in 3 months."),
        ("01/2027", "That is this month."),
        ("DEC 2026", "That was 4 days ago."),
        ("2021.09.30", "That was 5 years ago."),
        ("20270120", "That is in 16 days."),
        ("03/04/2026", "That has passed."),
        ("03/04/2027", "That is still to come."),
        ("12/10/27", "If the year is 2027, that is still to come."),
        ("02/01/2027", "I can't tell which figure is the month, so it may have passed."),
        ("25.03.27", "I can't tell which figure is the year, so it may have passed."),
        ("30-06-16", "I can't tell which figure is the year, so it may have passed."),
        ("14 JAN", ""),
        ("04/28", ""),
    ],
)
def test_a_date_is_compared_with_today_only_as_far_as_its_order_allows(printed, verdict):
    assert said(f"USE BY {printed}|400g") == f'It says "USE BY {printed}". {verdict}'.strip()


@pytest.mark.parametrize(
    ("rows", "opening"),
    [
        (["Dr. A. Patel Filled: 12/10/26", "Discard after: 12/10/27"], 'It says "Discard after: 12/10/27".'),
        (["MFG 2026.01.05 EXP 2028.01.04"], 'It says "EXP 2028.01.04".'),
        (["Best before|14 MAR 2027", "Packed on|14 MAR 2026"], 'It says "Best before 14 MAR 2027".'),
        (["BBE|Packed", "03/2027|03/2026"], 'It says "BBE 03/2027".'),
        (["Use by", "14 MAR 2026", "14 MAR 2027"], 'It says "Use by 14 MAR 2027".'),
        (["Display until 3 JAN", "Use by 5 JAN"], 'It says "Use by 5 JAN".'),
        (["Valid from 01/2025 Valid until 01/2029"], 'It says "Valid until 01/2029".'),
        (["2027.05.01", "Best before: see lid"], 'It says "Best before", and the date is "2027.05.01".'),
        (["21.01.13(11:08)", "22.01.12(B)"], 'The later date, which should be the expiry, is "22.01.12".'),
        (["03/04/2027", "02/05/2027"], 'I read "03/04/2027" and "02/05/2027", and can\'t tell which'),
        (["2027.05.01 F2"], 'The expiry date is probably "2027.05.01", though I read no label for it.'),
        (["Packed on 2 JAN 2027", "Best before: see lid"], 'I read no expiry date, only "Packed on 2 JAN 2027".'),
        (["Production date", "2026.05.01"], 'I read no expiry date, only "Production date 2026.05.01".'),
        (["Invoice date: 3 March 2026"], 'I read the date "Invoice date: 3 March 2026", but nothing says'),
        (["Preduction ate 11/08/2026", "Bost Befo Cate 11/11/2027"], 'It says "Best before 11/11/2027".'),
        (["01.24 F1", "210305"], 'I\'m not sure, but I think the expiry date is "01.24".'),
        (["12.28 09:41", "01.08"], 'I\'m not sure, but I think the expiry date is "01.08".'),
        (["21 December 2026", "Dear Mrs Ellis,"], 'I read the date "21 December 2026", but nothing says'),
        (["EXP 02/01/2027", "(DD/MM/YYYY)"], 'It says "EXP 02/01/2027". That was 2 days ago.'),
    ],
)
def test_the_expiry_is_told_from_other_dates(rows, opening):
    assert said(*rows).startswith(opening)


def test_nothing_is_said_without_a_date():
    assert said("Best before: see lid", "Salt|1.25 g", "Total|10.25") == ""


def test_an_unclear_date_is_hedged_and_not_compared_with_today():
    assert said("EXP 2027.05.01", doubtful=True) == 'I\'m not sure, but I think it says "EXP 2027.05.01".'


def test_a_date_that_has_lost_its_last_figure_is_hedged():
    assert said("EXP 2027.03.1") == 'I\'m not sure, but I think it says "EXP 2027.03.1".'


def test_a_date_at_the_edge_is_not_given_as_whole():
    right = frozenset({Side.RIGHT})
    for options in ({"cut_off": right}, {"touches": right}):
        assert said("EXP 12/05/20", **options).endswith('The part that I can read says "EXP 12/05/20".')
    assert said("EXP 2027.05.12", touches=right).startswith('It says "EXP 2027.05.12".')
    assert said("EXP 2027.05.12 LOT 4", cut_off=right).startswith('It says "EXP 2027.05.12".')
