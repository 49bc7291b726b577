"""Put a labelled photo through the very requests that a user would make."""

from collections.abc import Sequence

from app.assistant.assistant import Assistant
from app.assistant.report import Report
from app.assistant.view import View
from calibration.datasets.labelled import LabelledPhoto
from calibration.scoring.evaluation import PhotoResult, Reply
from edge_models.cancel import Cancel
from edge_models.hearing import Heard


def outcome_of(photo: LabelledPhoto, view: View, assistant: Assistant) -> PhotoResult:
    report = Report.of(assistant.describe(view, Cancel()), view)
    speech, text = report.speech, report.text
    if photo.words and view.verdict.usable:
        text = [line.text for line in view.lines(Cancel())]
    unsure = report.caption is not None and speech[0] != report.caption
    replies = [reply_to(question, answers, view, assistant) for question, answers in photo.questions]
    return PhotoResult(photo, " ".join(speech), report.caption or "", unsure, text + report.barcodes, replies)


def reply_to(question: str, answers: Sequence[str], view: View, assistant: Assistant) -> Reply:
    assistant.pictures.last = None  # No question may lean on the one before, or on another photo.
    report = Report.of(assistant.ask(assistant.understand(Heard(question, typed=True)), view, Cancel()), view)
    return Reply(question, answers, " ".join(report.speech), report.answer or "", report.unsure, report.declined)
