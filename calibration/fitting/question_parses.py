"""Parse the questions with spaCy, which the tagger of things then learns from.

This runs in an environment of its own, since SayScene does not depend on spaCy. See assets/README.md.
"""

import argparse
import json
from pathlib import Path

import spacy

from calibration.datasets.questions import EXAMPLES, read_questions, read_text_votes

PARSER = "en_core_web_trf"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("real", type=Path, help="the folder of real questions")
    parser.add_argument("out", type=Path, help="a file of JSON lines; questions that it already has are skipped")
    options = parser.parse_args()
    options.out.touch()
    done = {json.loads(line)["text"] for line in options.out.read_text().splitlines()}
    written = [question.text for question in read_questions(EXAMPLES) if question.goal != "none"]
    texts = [text for text in dict.fromkeys([*written, *read_text_votes(options.real)]) if text not in done]
    with options.out.open("a", buffering=1) as out:
        for parsed in spacy.load(PARSER, exclude=["ner", "lemmatizer"]).pipe(texts):
            words = [[word.text, word.idx, word.pos_, word.dep_, word.head.i] for word in parsed]
            print(json.dumps({"text": parsed.text, "words": words}), file=out)


if __name__ == "__main__":
    main()
