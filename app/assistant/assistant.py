"""Decide what to say about a frame. Every interface is a shell over this."""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from itertools import chain

from app.assistant.conversation import Conversation, Step
from app.assistant.report import Report
from app.assistant.routes import answer
from app.assistant.skills import description, finding, lighting
from app.assistant.skills.quotes import prominent_text
from app.assistant.skills.reading import quoted_text, whole_text, worth_reading
from app.assistant.view import View
from app.messages import phrases
from app.messages.statements import Statement, declining
from app.settings.declared import Settings
from app.setup.models import Models
from app.understanding.goals import Goal
from app.understanding.question import MAX_CHARACTERS, understand
from edge_models.arrays import Pixels
from edge_models.cancel import Cancel
from edge_models.describing.captioner import PromptTooLongError
from edge_models.imaging.resizing import CAPTION_PX, READING_PX
from edge_models.text.lexicon import content_words

Request = Callable[[Conversation, Report, Cancel], Iterator[str]]


class Verbosity(Enum):
    BRIEF = "brief"
    STANDARD = "standard"
    FULL = "full"


class Assistant:
    """Requests yield each sentence as soon as it is finished, and note their findings in the report."""

    def __init__(self, models: Models, verbosity: Verbosity = Verbosity.STANDARD, tips: bool = True) -> None:
        self._models, self._verbosity, self._tips = models, verbosity, tips
        self.enough_px = CAPTION_PX if verbosity is Verbosity.BRIEF else READING_PX
        """The longer side that a description of a photo file can make use of."""

    @classmethod
    def as_set(cls, models: Models, settings: Settings) -> "Assistant":
        return cls(models, Verbosity(settings.verbosity), settings.tips)

    def look(self, frame: Pixels) -> Conversation:
        """All requests about one frame share this."""
        return Conversation(View(self._models, frame), tip_given=not self._tips)

    def describe(self, conversation: Conversation, report: Report, cancel: Cancel) -> Iterator[str]:
        steps = [Step.CAPTION, Step.DETAIL, Step.TEXT] if self._verbosity is Verbosity.FULL else [Step.CAPTION]
        statements = chain.from_iterable(self._take(step, conversation, cancel) for step in steps)
        return _tell(statements, conversation, report)

    def read(self, conversation: Conversation, report: Report, cancel: Cancel) -> Iterator[str]:
        view = conversation.view
        yield from _tell(whole_text(view, cancel), conversation, report)
        report.text = [line.text for line in view.lines_read or [] if worth_reading(line, view)]
        conversation.done.add(Step.TEXT)

    def colour(self, conversation: Conversation, report: Report, cancel: Cancel) -> Iterator[str]:
        """A plain cloth or wall would be refused as blank, so the frame is not checked."""
        return _state(lighting.colour_of(conversation.view.frame), report)

    def light(self, conversation: Conversation, report: Report, cancel: Cancel) -> Iterator[str]:
        return _state(lighting.light_in(conversation.view.frame), report)

    def find(self, words: str, conversation: Conversation, report: Report, cancel: Cancel) -> Iterator[str]:
        if not (thing := finding.thing_to_find(words[:MAX_CHARACTERS])):
            return _state(declining(phrases.CANNOT_FIND.format(words=words[:MAX_CHARACTERS])), report)
        found = finding.sighting(thing, conversation.view, cancel)
        return _tell([found or declining(phrases.DONT_SEE.format(thing=thing.indefinite))], conversation, report)

    def ask(self, asked: str, conversation: Conversation, report: Report, cancel: Cancel) -> Iterator[str]:
        question = understand(asked[:MAX_CHARACTERS])
        statements: Iterable[Statement]
        if question.goal is Goal.LIGHT:
            yield from self.light(conversation, report, cancel)
            return
        if len(asked) > MAX_CHARACTERS or not question.text:
            statements = [
                declining(
                    phrases.LONG_QUESTION.format(limit=MAX_CHARACTERS)
                    if len(asked) > MAX_CHARACTERS
                    else phrases.NO_QUESTION
                )
            ]
        elif question.goal is Goal.MORE:
            statements = self._more(conversation, cancel)
        else:
            statements = answer(conversation, question, cancel)
        try:
            yield from _tell(statements, conversation, report)
        except PromptTooLongError:  # In some scripts, each character is several tokens.
            yield from _tell([declining(phrases.LONG_QUESTION.format(limit=MAX_CHARACTERS))], conversation, report)

    def _more(self, conversation: Conversation, cancel: Cancel) -> Iterator[Statement]:
        """A step that has nothing to add is passed over."""
        for step in Step:
            if step not in conversation.done:
                said = False
                for statement in self._take(step, conversation, cancel):
                    said = True
                    yield statement
                if said and step is not Step.CAPTION:
                    return
        yield Statement(phrases.NOTHING_MORE)

    def _take(self, step: Step, conversation: Conversation, cancel: Cancel) -> Iterator[Statement]:
        view = conversation.view
        conversation.done.add(step)  # Even if it is cut off: whoever interrupts it wants the next one.
        if step is Step.CAPTION:
            yield conversation.bring_up_things_of(description.caption(view, cancel))
            if self._verbosity is not Verbosity.BRIEF:
                yield from prominent_text(conversation, view, cancel)
        elif step is Step.DETAIL:
            yield from description.detail(conversation, cancel)
        elif step is Step.LAYOUT:
            yield from description.layout(view, cancel)
        else:
            opening = phrases.REST_FOLLOWS if conversation.quoted else phrases.TEXT_FOLLOWS
            yield from quoted_text(view, opening, conversation.quoted, cancel)


def _state(statement: Statement, report: Report) -> Iterator[str]:
    report.note(statement)
    yield statement.spoken


def _tell(statements: Iterable[Statement], conversation: Conversation, report: Report) -> Iterator[str]:
    """Shown nothing, a model invents something. So an empty frame gets its cause instead, and a poor one a tip."""
    view, verdict = conversation.view, conversation.view.verdict
    report.problem = verdict.problem.value if verdict.problem else None
    if verdict.problem and not verdict.usable:
        statements = [declining(phrases.REFUSALS[verdict.problem])]
    for statement in statements:
        report.note(statement)
        conversation.words_heard |= content_words(statement.text)
        yield statement.spoken
    report.note_findings(view)
    if verdict.problem and verdict.usable and not conversation.tip_given:
        conversation.tip_given = True
        yield phrases.TIPS[verdict.problem]
