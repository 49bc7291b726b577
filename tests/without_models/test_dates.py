import pytest

from edge_models.text.dates import dates_in


def found(text, **options):
    return [(text[d.start : d.end], " ".join(map(str, d.readings))) for d in dates_in(text, **options)]


@pytest.mark.parametrize(
    ("printed", "readings"),
    [
        ("Tuesday 19 January", ""),
        ("Friday, 8th of January 2027", "2027-01-08"),
        ("24 October, 2007", "2007-10-24"),
        ("June 11, 2026", "2026-06-11"),
        ("Sept. 3", ""),
        ("12th June", ""),
        ("3 May", ""),
        ("14-SEP", ""),
        ("14-Sep-26", "2026-09-14"),
        ("30DEC2026", "2026-12-30"),
        ("03/04/2026", "2026-03-04 2026-04-03"),
        ("11/11/2021", "2021-11-11"),
        ("15-09-2021", "2021-09-15"),
        ("15 09 2021", "2021-09-15"),
        ("1/31/27", "2027-01-31"),
        ("2016-06-27", "2016-06-27"),
        ("FEB/26/21", "2021-02-26"),
        ("AUG292020", "2020-08-29"),
        ("2021 0808", "2021-08-08"),
        ("2021. 07. 03", "2021-07-03"),
        ("2027 MAR 15", "2027-03-15"),
        ("22.01.12", "2012-01-22 2022-01-12"),
        ("04/2028", "2028-04-30"),
        ("FEB 2028", "2028-02-29"),
    ],
)
def test_a_date_is_found_alone_and_among_words(printed, readings):
    for text in (printed, f"Due: {printed}, as agreed.", f"It is on {printed}."):
        assert found(text) == [(printed, readings)]


@pytest.mark.parametrize(
    "text",
    [
        "Total £12.10",
        "1,234.05",
        "Sort code: 20-11-27",
        "40-47-84",
        "0161 496 0102",
        "020 2019 0102",
        "01.12.11.10.09",
        "12:10:26",
        "10.30am",
        "31/02/2026",
        "Children under 12 may choke",
        "You may 3 times",
        "12 marbles",
        "192.168.1.10",
        "Order 20210808",
    ],
)
def test_other_figures_are_not_dates(text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("text", "dates"),
    [
        ("19 January 10:30", ["19 January"]),
        ("19 January 10 am", ["19 January"]),
        ("2021.09.0712:30 F1", ["2021.09.07"]),
        ("EXP2022.03.11A", ["2022.03.11"]),
        ("1 May 2026 to 31 May 2026", ["1 May 2026", "31 May 2026"]),
        ("01/05/2026 - 31/05/2026", ["01/05/2026", "31/05/2026"]),
    ],
)
def test_a_date_is_told_from_what_stands_beside_it(text, dates):
    assert [printed for printed, _ in found(text)] == dates


@pytest.mark.parametrize(
    ("printed", "readings"),
    [("01.24", ""), ("20210808", "2021-08-08"), ("2028-04", "2028-04-30"), ("04/33", "2033-04-30")],
)
def test_short_forms_are_dates_only_on_request(printed, readings):
    assert found(printed) == []
    assert found(printed, short_forms=True) == [(printed, readings)]
