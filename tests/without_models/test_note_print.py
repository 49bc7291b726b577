import pytest

from app.assistant.skills.note_print import parse_note_print, spelt_amounts
from edge_models.spotting.banknotes import Currency

EUR, USD, GBP = Currency.EUR, Currency.USD, Currency.GBP


@pytest.mark.parametrize(
    ("text", "currency", "values"),
    [
        pytest.param("BCE ECB EZB EKT EKP 2002\n200", EUR, {200}, id="a year is no value"),
        pytest.param("M24024284059\n10EURO", EUR, {10}, id="a figure joined to its word"),
        pytest.param("20 EURO\n50 EURO", EUR, {20, 50}, id="two notes"),
        pytest.param("EURO 20,50", EUR, set(), id="a price"),
        pytest.param("THE UNITED STATES OFAMERICA\n10 10\nONE DOLLAR", USD, {1}, id="a district's number"),
        pytest.param("FEDERAL RESERVE BANK OF BOSTON\nONE HUNDRED DOLLARS", USD, {100}, id="one hundred is not one"),
        pytest.param("IN GOD WE TRUST\nE5 20\nLEGAL TENDER", USD, {20}, id="tender is not ten"),
        pytest.param("Bank of Englund\n£10 Ten Pounds", GBP, {10}, id="a misread issuer"),
    ],
)
def test_the_currency_and_values_are_found(text, currency, values):
    printed = parse_note_print(text)
    assert (printed.currencies, printed.values(currency)) == ({currency}, values)
    assert not printed.is_other_money
    assert not printed.is_no_money


@pytest.mark.parametrize("text", ["", "THE", "TWENTY DOLLARS", "Ten Pounds", "EUROPE", "Bank of Ireland"])
def test_these_name_no_currency(text):
    assert not parse_note_print(text).currencies


@pytest.mark.parametrize("text", ["CANADA 20", "Bank of Sudan\nTwenty Pounds", "Banco Central 50", "100 KRONOR"])
def test_other_money_is_known(text):
    assert parse_note_print(text).is_other_money


@pytest.mark.parametrize("text", ["Gift voucher 20 euro", "€10 off", "TOTAL 50 EURO"])
def test_vouchers_and_receipts_are_no_money(text):
    assert parse_note_print(text).is_no_money


def test_an_amount_is_found_amid_misread_ornament():
    assert spelt_amounts("SONEDOLARY\nTEN DER\nFIVE") == {1}
