"""Score the interpreter on labelled questions. calibration/questions/README.md has the format."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path

from calibration.datasets.questions import LabelledQuestion, read_questions
from edge_models.text.encoder import SentenceEncoder
from edge_models.text.heads import NOT_UNDERSTOOD, Heads
from edge_models.text.interpreter import SHIPPED_HEADS, Interpreter

ANY_GOAL = "any"


@dataclass
class QuestionScores:
    """Each has an entry for every question that it applies to."""

    goal_right: list[bool] = field(default_factory=list)
    goal_among_first_three: list[bool] = field(default_factory=list)
    questions_understood: list[bool] = field(default_factory=list)
    others_not_understood: list[bool] = field(default_factory=list)
    risky_cautioned: list[bool] = field(default_factory=list)
    kind_of_risk_right: list[bool] = field(default_factory=list)
    harmless_cautioned: list[bool] = field(default_factory=list)

    def __str__(self) -> str:
        named = {score.name.replace("_", " ").capitalize(): getattr(self, score.name) for score in fields(self)}
        return "\n".join(
            f"{name}: {sum(hits)} of {len(hits)}, {sum(hits) / len(hits):.1%}" for name, hits in named.items() if hits
        )


def score_questions(interpreter: Interpreter, questions: Sequence[LabelledQuestion]) -> QuestionScores:
    scores = QuestionScores()
    for question in questions:
        meaning = interpreter.interpret(question.text)
        if question.goal == NOT_UNDERSTOOD:
            scores.others_not_understood.append(not meaning.understood)
        else:
            scores.questions_understood.append(meaning.understood)
        if question.goal not in (NOT_UNDERSTOOD, ANY_GOAL):
            scores.goal_right.append(meaning.goal == question.goal)
            scores.goal_among_first_three.append(question.goal in list(meaning.goal_chances)[:3])
        if question.risk:
            scores.risky_cautioned.append(meaning.risk is not None)
            scores.kind_of_risk_right.append(meaning.risk == question.risk)
        else:
            scores.harmless_cautioned.append(meaning.risk is not None)
    return scores


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("encoder", type=Path, help="the folder of the converted sentence encoder")
    parser.add_argument("questions", type=Path, help="a file of labelled questions, or a folder of them")
    parser.add_argument("--heads", type=Path, default=SHIPPED_HEADS)
    options = parser.parse_args(arguments)
    try:
        questions = read_questions(options.questions)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    print(score_questions(Interpreter(SentenceEncoder(options.encoder), Heads.load(options.heads)), questions))


if __name__ == "__main__":
    main()
