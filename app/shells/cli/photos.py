"""Put photo files through requests, and tell what comes of each."""

import json
import logging
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from app.assistant.assistant import Assistant
from app.assistant.report import Report
from app.assistant.view import View
from app.devices.printing import print_line
from app.messages import app_phrases, phrases
from app.messages.statements import Statement
from app.setup.errors import SetupError
from app.shells.cli.console import Console
from edge_models.cancel import Cancel
from edge_models.hearing import Heard, RecordingError, RecordingTooLongError
from edge_models.imaging.photo import PhotoError, load_photo
from edge_models.memory import is_out_of_memory

Request = Callable[[View, Cancel], Iterator[Statement]]


@dataclass(frozen=True)
class Job:
    file: str
    request: Request | Heard | Path
    """A question is typed words, or a recording."""
    question: str | None = None
    """As the JSON gives it. Jobs that have one are all about one photo."""


def go_through(jobs: Sequence[Job], assistant: Assistant, console: Console, as_json: bool) -> bool:
    """Return whether every job went well. One that fails does not stop the others."""
    all_well, setup_error, last_error = True, None, None
    view: View | None = None
    tell = console.speak if as_json else console.say
    for job in jobs:
        report, name = Report(question=job.question), Path(job.file).name or job.file
        try:
            if setup_error:
                raise setup_error
            if view is None or job.question is None:
                view = assistant.look(load_photo(Path(job.file), assistant.enough_px))
            for statement in _statements(job, assistant, view, report, console.cancel):
                report.note(statement)
                sentence, named = report.speech[-1], len(jobs) > 1 and job.question is None and len(report.speech) == 1
                tell(phrases.ABOUT_FILE.format(name=name, sentence=sentence) if named else sentence)
            report.note_findings(view)
        except BrokenPipeError:
            raise
        except Exception as error:
            all_well, report.error = False, explain(error, name)
            report.speech.append(report.error)
            # A failed set-up is the same for every job, and a bad photo for every question about it.
            if not setup_error and (job.question is None or report.error != last_error):
                tell(last_error := report.error)
            if isinstance(error, SetupError):
                setup_error = error
        if as_json:
            print_line(_json_line(job, report), sys.stdout)
    return all_well


def _statements(job: Job, assistant: Assistant, view: View, report: Report, cancel: Cancel) -> Iterator[Statement]:
    request = job.request
    if isinstance(request, Path):
        from edge_models.hearing.recording import load_recording

        sound = load_recording(request)
        request = assistant.models.transcriber.transcribe(sound)
        report.question = request.text
    if isinstance(request, Heard):
        return assistant.ask(assistant.understand(request), view, cancel)
    return request(view, cancel)


def explain(error: Exception, name: str) -> str:
    if isinstance(error, PhotoError):
        return phrases.PHOTO_FAULTS[error.fault].format(name=name)
    if isinstance(error, RecordingError):
        phrase = app_phrases.LONG_RECORDING if isinstance(error, RecordingTooLongError) else app_phrases.BAD_RECORDING
        return phrase.format(name=error)
    if isinstance(error, SetupError):
        return str(error)
    if is_out_of_memory(error):
        return phrases.LOW_MEMORY
    logging.getLogger(__name__).error("Unexpected failure", exc_info=error)
    return phrases.FAILED.format(name=name)


def _json_line(job: Job, report: Report) -> str:
    fields = {"file": job.file} | asdict(report) | {"speech": " ".join(report.speech)}
    if job.question is None:
        del fields["answer"], fields["declined"], fields["question"]
    if report.error is None:
        del fields["error"]
    return json.dumps(fields)
