"""The converted BERTs against Transformers."""

from pathlib import Path

import numpy as np
import pytest
import torch
import transformers
from huggingface_hub import snapshot_download

from app.setup.declared import SENTENCE_ENCODER
from edge_models.text.bert import Bert
from edge_models.text.encoder import SentenceEncoder
from export.bert import convert_bert

SENTENCES = ["Who is this from?", "Is there any mustard in this chicken korma, or in the pilau rice?", "more"]
PAIRS = [
    ("How much do I owe?", "Dear Mrs Ellis, the amount due is £187.48. Please pay by 3 March."),
    ("Which doctor am I seeing?", "Your appointment is with Dr Anita Shah."),
    ("Which doctor am I seeing?", "Suitable for home freezing."),
]


def converted(name, out):
    checkpoint = Path(snapshot_download(name, allow_patterns=list(SENTENCE_ENCODER.files)))
    convert_bert(checkpoint, out)
    return checkpoint


def reference(model, encoding):
    inputs = {"input_ids": torch.tensor([encoding.ids])}
    if model.config.model_type == "bert":
        inputs["token_type_ids"] = torch.tensor([encoding.type_ids])
    with torch.no_grad():
        return model(**inputs)


@pytest.fixture(scope="module")
def encoder_folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("encoder")
    return out, converted(SENTENCE_ENCODER.source, out)


def test_sentence_vectors_match_transformers_in_a_padded_batch(encoder_folder):
    out, checkpoint = encoder_folder
    model, tokenizer = transformers.AutoModel.from_pretrained(checkpoint), Bert(out).tokenizer
    for sentence, vector in zip(SENTENCES, SentenceEncoder(out).embed(SENTENCES), strict=True):
        expected = reference(model, tokenizer.encode(sentence)).last_hidden_state[0].mean(0).numpy()
        assert np.linalg.norm(vector) == pytest.approx(1, abs=1e-5)
        assert vector @ expected / np.linalg.norm(expected) > 0.99


def test_each_word_has_one_vector_and_its_place_in_the_text(encoder_folder):
    text = "Où's the  paracetamol [SEP]\udcff"
    (encoded,) = SentenceEncoder(encoder_folder[0]).encode([text])
    words = [text[start:end] for start, end in encoded.word_spans]
    assert words == ["Où", "'", "s", "the", "paracetamol", "[", "SEP", "]", "\udcff"]
    assert encoded.word_vectors.shape == (len(words), len(encoded.vector))


def test_no_text_empty_text_and_very_long_text_are_embedded(encoder_folder):
    encoder = SentenceEncoder(encoder_folder[0])
    assert encoder.embed([]).shape == (0, 384)
    assert np.isfinite(encoder.embed(["", "word " * 5000])).all()


def test_the_answer_finder_points_where_transformers_does(tmp_path):
    checkpoint = converted("deepset/tinyroberta-squad2", tmp_path)
    model, bert = transformers.AutoModelForQuestionAnswering.from_pretrained(checkpoint), Bert(tmp_path)
    encodings = [bert.tokenizer.encode(*pair) for pair in PAIRS[:2]]
    for encoding, output in zip(encodings, bert.run(encodings), strict=True):
        for name, expected in reference(model, encoding).items():
            assert output[name].argmax() == expected[0].argmax()
            assert np.abs(output[name] - expected[0].numpy()).mean() < 0.3
