"""The labelled questions, and the steps between the tagger's scores and things."""

from random import Random

import numpy as np
import pytest

from calibration.datasets.noun_phrases import ParsedWord, tags_at
from calibration.datasets.questions import EXAMPLES, LabelledQuestion, filled_frames, read_questions
from calibration.datasets.rewording import reworded
from edge_models.text.heads import RISKS, Heads, HeadsFileError
from edge_models.text.interpreter import SHIPPED_HEADS
from edge_models.text.tagging import TAGS, best_tags, tagged_things

# "the doctor's T-shirt", as the encoder splits it.
SPANS = [(0, 3), (4, 10), (10, 11), (11, 12), (13, 14), (14, 15), (15, 20)]


def test_the_shipped_heads_know_the_labels_of_the_examples():
    examples = read_questions(EXAMPLES) + filled_frames(1)
    assert {example.goal for example in examples} == set(Heads.load(SHIPPED_HEADS).goals)
    assert {example.risk for example in examples} == set(RISKS)
    assert not [example for example in examples if "{" in example.text]


def test_no_example_is_given_twice():
    texts = [example.text for example in read_questions(EXAMPLES)]
    assert len(texts) == len(set(texts))


def test_a_file_saved_on_windows_is_read(tmp_path):
    (file := tmp_path / "questions.txt").write_bytes(b"\xef\xbb\xbf[dose medicine]\r\n\r\nHow many?\r\n")
    assert read_questions(file) == [LabelledQuestion("How many?", "dose", "medicine")]


def test_a_question_without_a_heading_is_named(tmp_path):
    (file := tmp_path / "questions.txt").write_text("How many?\n")
    with pytest.raises(ValueError, match="How many"):
        read_questions(file)


def test_damaged_heads_are_refused(tmp_path):
    (file := tmp_path / "heads.npz").write_bytes(SHIPPED_HEADS.read_bytes()[:1000])
    with pytest.raises(HeadsFileError):
        Heads.load(file)


def test_rewordings_vary_and_keep_what_is_asked_about():
    random = Random(0)
    wordings = {reworded("Is there mustard in this?", random) for _ in range(50)}
    assert all("mustard in this" in wording for wording in wordings)
    assert any("if there is mustard" in wording for wording in wordings)


@pytest.mark.parametrize(
    ("likeliest", "tags"), [("-dmn-", "-dmn-"), ("nn", "nn"), ("-dm", "-dn"), ("dm-", "dn-"), ("", "")]
)
def test_a_determiner_or_modifier_always_leads_to_a_noun(likeliest, tags):
    logits = np.array([[2 * (tag == best) + (tag == "n") / 2 for tag in TAGS] for best in likeliest], np.float32)
    assert best_tags(logits) == tags


def test_a_parse_becomes_tags_and_the_tags_become_things():
    parse = [
        ParsedWord("the", 0, "DET", "det", 1),
        ParsedWord("doctor", 4, "NOUN", "poss", 5),
        ParsedWord("'s", 10, "PART", "case", 1),
        ParsedWord("T", 13, "NOUN", "compound", 5),
        ParsedWord("-", 14, "PUNCT", "punct", 5),
        ParsedWord("shirt", 15, "NOUN", "ROOT", 5),
    ]
    tags = tags_at(parse, SPANS)
    assert tags == "dnddmmn"
    things = tagged_things("the doctor’s T-shirt", SPANS, tags)
    assert [(thing.determiner, thing.name) for thing in things] == [("the", "doctor"), ("'s", "t-shirt")]
