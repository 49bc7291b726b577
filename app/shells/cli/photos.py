"""Put photo files through requests, and tell what comes of each."""

import json
import logging
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from app.assistant.assistant import Assistant, Request
from app.assistant.conversation import Conversation
from app.assistant.report import Report
from app.devices.printing import print_line
from app.messages import app_phrases, phrases
from app.messages.statements import declining
from app.setup.model_store import SetupError
from app.shells.cli.console import Console
from edge_models.cancel import Cancel
from edge_models.hearing import RecordingError, RecordingTooLongError
from edge_models.imaging.photo import PhotoError, load_photo


@dataclass(frozen=True)
class Job:
    file: str
    request: Request
    question: str | None = None


def go_through(jobs: Sequence[Job], assistant: Assistant, console: Console, as_json: bool) -> bool:
    """Return whether every job went well. One that fails does not stop the others."""
    all_well, setup_error, last_error = True, None, None
    conversation: Conversation | None = None
    tell = console.speak if as_json else console.say
    for job in jobs:
        report, name = Report(question=job.question), Path(job.file).name or job.file
        try:
            if setup_error:
                raise setup_error
            if conversation is None or job.question is None:  # Questions are all about one photo.
                conversation = assistant.look(load_photo(Path(job.file), assistant.enough_px))
            for sentence in job.request(conversation, report, console.cancel):
                named = len(jobs) > 1 and job.question is None and not report.speech
                tell(phrases.ABOUT_FILE.format(name=name, sentence=sentence) if named else sentence)
                report.speech.append(sentence)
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


def heard_in(
    recording: Path, assistant: Assistant, conversation: Conversation, report: Report, cancel: Cancel
) -> Iterator[str]:
    """The request that a recording makes."""
    from edge_models.hearing.recording import load_recording

    sound = load_recording(recording)
    heard = conversation.view.models.transcriber.transcribe(sound)
    report.question = heard.text
    if not heard.text:
        report.note(declining(app_phrases.HEARD_NOTHING))
        yield app_phrases.HEARD_NOTHING
        return
    if not heard.sure:
        yield app_phrases.I_HEARD.format(text=heard.text)
    yield from assistant.ask(heard.text, conversation, report, cancel)


def explain(error: Exception, name: str) -> str:
    if isinstance(error, PhotoError):
        return phrases.PHOTO_FAULTS[error.fault].format(name=name)
    if isinstance(error, RecordingError):
        phrase = app_phrases.LONG_RECORDING if isinstance(error, RecordingTooLongError) else app_phrases.BAD_RECORDING
        return phrase.format(name=error)
    if isinstance(error, SetupError):
        return str(error)
    logging.getLogger(__name__).error("Unexpected failure", exc_info=error)
    return phrases.FAILED.format(name=name)


def _json_line(job: Job, report: Report) -> str:
    fields = {"file": job.file} | asdict(report) | {"speech": " ".join(report.speech)}
    if job.question is None:
        del fields["answer"], fields["declined"], fields["question"]
    if report.error is None:
        del fields["error"]
    return json.dumps(fields)
