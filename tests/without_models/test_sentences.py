import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from edge_models.describing.sentences import END_OF_ANSWER, Token, sentences


def tokens(text):
    """A bar marks a place where the model found a full stop likely."""
    for piece in re.findall(r"\|? ?(?:[A-Za-z]+|[^ |])", text):
        yield Token(piece.lstrip("|"), 0.5, 0.3 if piece[0] == "|" else 0.0)


def spoken(text):
    return [sentence.text for sentence in sentences(tokens(text))]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        pytest.param(" A cat. It sleeps!\n", ["A cat.", "It sleeps!"], id="two sentences"),
        pytest.param(" A cat\n", ["A cat."], id="ended without a full stop"),
        pytest.param(" No. It is shut.\n", ["No.", "It is shut."], id="no"),
        pytest.param(" Dr. Li paid 3.50 on Main St. today.\n", ["Dr. Li paid 3.50 on Main St. today."], id="stops"),
        pytest.param(' It says "Stop. Look." in red.\n', ['It says "Stop. Look." in red.'], id="quotation"),
        pytest.param(" A cat. It is on the", ["A cat."], id="out of tokens"),
        pytest.param(" A cat on a mat| with a", ["A cat on a mat."], id="out of tokens after a clause"),
        pytest.param(" A cat. A dog. A cat. A bird.\n", ["A cat.", "A dog."], id="sentence loop"),
        pytest.param(" A desk| and a pen| and a pen| and a pen", ["A desk and a pen."], id="phrase loop"),
        pytest.param(" A room, a bed, a rug, a bed, a rug, a bed", ["A room, a bed, a rug."], id="list loop"),
        pytest.param(" A man in a hat and a man in a cap.\n", ["A man in a hat and a man in a cap."], id="no loop"),
        pytest.param(" It costs 1000000.\n", ["It costs 1000000."], id="repeated digits"),
    ],
)
def test_answers_become_whole_sentences(written, expected):
    assert spoken(written) == expected


def test_a_sentence_comes_one_token_after_its_end():
    stream = tokens(" A cat. It sleeps.\n")
    first = next(sentences(stream))
    assert (first.text, first.confidence, next(stream).text) == ("A cat.", pytest.approx(0.5), " sleeps")


@given(
    st.lists(st.sampled_from([" a", " cat", " and", ",", ".", '"', " ", "", "7", "\n"]), max_size=200), st.booleans()
)
def test_any_tokens_give_finished_sentences_and_none_twice(pieces, ended):
    said = [s.text for s in sentences(Token(piece, 0.5, 0.1) for piece in pieces + [END_OF_ANSWER] * ended)]
    assert all(re.search(r'\."*$', text) for text in said)
    assert len(said) == len(set(said))
