"""The commands and their options."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from app import model_store
from app.assistant import Assistant, Verbosity
from app.audio.voices import DEFAULT_ENGINE, ENGINES
from app.backends import Backends
from app.cli.console import Console
from app.cli.photos import Job, go_through
from app.language.question import is_one_question
from app.models import Models
from app.narration import phrases
from app.ocr_engines import OCR_ENGINES

model_option = click.option(
    "--model",
    default=model_store.DEFAULT_MODEL,
    show_default=True,
    metavar="NAME|FOLDER",
    help="A SmolVLM checkpoint by its hub name or its folder, or a folder written by export.",
)
engine_option = click.option(
    "--speech-engine", type=click.Choice(list(ENGINES)), default=DEFAULT_ENGINE, show_default=True, help="What speaks."
)
silent_option = click.option("--silent", is_flag=True, help="Print the words and make no sound.")


def _ending_in(*suffixes: str) -> Callable[[click.Context, click.Parameter, Path | None], Path | None]:
    """In "--audio *.jpg" the first photo would be overwritten."""

    def check(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
        if path and path.suffix.lower() not in suffixes:
            raise click.BadParameter(f"The name must end in {suffixes[0]}.")
        return path

    return check


audio_option = click.option(
    "--audio",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=_ending_in(".wav"),
    metavar="FILE.wav",
    help="Save the speech in this file instead of playing it.",
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Make no sound, and print each result as a line of JSON."
)


folders_argument = click.argument(
    "folders", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="FOLDER..."
)
photos_argument = click.argument("photos", nargs=-1, required=True, metavar="PHOTO...")
verbosity_option = click.option(
    "--verbosity",
    type=click.Choice([level.value for level in Verbosity]),
    default=Verbosity.STANDARD.value,
    show_default=True,
    callback=lambda _, __, level: Verbosity(level),
    help="Brief is one sentence. Standard adds the most prominent text. Full adds detail and the remaining text.",
)


def output_options(command: Callable[..., None]) -> Callable[..., None]:
    return engine_option(silent_option(audio_option(json_option(command))))


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="sayscene")
def main() -> None:
    """SayScene says what a photo shows. Nothing leaves this device."""


@main.command()
@photos_argument
@verbosity_option
@model_option
@output_options
def describe(photos: tuple[str, ...], verbosity: Verbosity, model: str, **output: Any) -> None:
    """Say what each photo shows."""
    assistant = Assistant(Models(console := _console(**output), model), verbosity)
    _tell([Job(photo, assistant.describe) for photo in photos], assistant, console, output["as_json"])


@main.command()
@photos_argument
@click.option("--ocr-engine", type=click.Choice(OCR_ENGINES), default=OCR_ENGINES[0], show_default=True)
@click.option("--languages", metavar="CODES", help="For EasyOCR, such as en,fr. The default is en.")
@output_options
def read(photos: tuple[str, ...], ocr_engine: str, languages: str | None, **output: Any) -> None:
    """Read out the text and the barcodes in each photo."""
    if languages and ocr_engine != "easyocr":
        raise click.UsageError("--languages needs --ocr-engine easyocr. The default engine reads all Latin script.")
    codes = (languages or "").lower().replace(",", " ").split() or ["en"]
    assistant = Assistant(Models(console := _console(**output), ocr_engine=ocr_engine, languages=codes))
    _tell([Job(photo, assistant.read) for photo in photos], assistant, console, output["as_json"])


@main.command()
@click.argument("photo")
@click.argument("questions", nargs=-1, required=True, metavar="QUESTION...")
@model_option
@output_options
def ask(photo: str, questions: tuple[str, ...], model: str, **output: Any) -> None:
    """Answer questions about one photo. Put each in quotes. Ask "more" for the next level of detail."""
    if is_one_question(questions):
        questions = (" ".join(questions),)
    assistant = Assistant(Models(console := _console(**output), model))
    jobs = [Job(photo, partial(assistant.ask, question), question) for question in questions]
    _tell(jobs, assistant, console, output["as_json"])


def _console(speech_engine: str, silent: bool, audio: Path | None, as_json: bool) -> Console:
    return Console(speech_engine, silent or as_json, audio)


def _tell(jobs: list[Job], assistant: Assistant, console: Console, as_json: bool) -> None:
    with console:
        all_well = go_through(jobs, assistant, console, as_json)
    sys.exit(0 if all_well and not console.audio_lost else 1)


@main.command()
@model_option
@engine_option
@silent_option
def prepare(model: str, speech_engine: str, silent: bool) -> None:
    """Download and convert the model ahead of its first use."""

    def work(console: Console) -> str:
        Backends(model, console, retry=True).open_captioner()
        return phrases.READY

    _set_up(work, Console(speech_engine, silent))


@main.command()
@click.option(
    "--target", type=click.Choice(["cpu", "tensorrt"]), default="cpu", show_default=True, help="What will run it."
)
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="The folder to write.")
@click.option("--precision", type=click.Choice(["int8", "fp32"]), help="For the CPU. The default is int8.")
@model_option
def export(target: str, out: Path, precision: str | None, model: str) -> None:
    """Write the model as ONNX, for another device or for measuring."""
    if precision and target != "cpu":
        raise click.UsageError("--precision is for the CPU. A TensorRT export holds both of its precisions.")

    def work(console: Console) -> str:
        model_store.export_bundle(model, out, (precision or "int8") if target == "cpu" else target, console)
        return phrases.EXPORTED.format(folder=out)

    _set_up(work, Console(DEFAULT_ENGINE, silent=True))


@main.command()
@folders_argument
@click.option("--afresh", is_flag=True, help="Start from the written prompt, not from the one in use.")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Save here, and do not put it to use.")
@model_option
@engine_option
@silent_option
def tune(folders: tuple[Path, ...], afresh: bool, out: Path | None, model: str, **sound: Any) -> None:
    """Adapt the caption to your own captioned photos."""
    from app.cli.tune import tune_prompt

    _set_up(partial(tune_prompt, folders, model, afresh, out), Console(sound["speech_engine"], sound["silent"]))


@main.command()
@folders_argument
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), help="Save here, and do not put it to use.")
@model_option
@engine_option
@silent_option
def calibrate(folders: tuple[Path, ...], out: Path | None, model: str, speech_engine: str, silent: bool) -> None:
    """Measure the model on your own photos, to quantise it for a GPU."""
    from app.cli.calibrate import calibrate_model

    _set_up(partial(calibrate_model, folders, model, out), Console(speech_engine, silent))


@main.command()
@folders_argument
@click.option(
    "--html",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=_ending_in(".html", ".htm"),
    metavar="FILE.html",
    help="Write a page of each photo beside what was said.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the scores as one line of JSON.")
@click.option("--limit", type=click.IntRange(min=1), metavar="COUNT", help="Take only the first so many photos.")
@click.option("--with-tuned", is_flag=True, help="Also score the photos that the prompt was tuned on.")
@verbosity_option
@model_option
def evaluate(**options: Any) -> None:
    """Score what is said about labelled photos."""
    from app.cli.evaluate import Evaluation

    _set_up(Evaluation(**options).run, Console(DEFAULT_ENGINE, silent=True))


def _set_up(work: Callable[[Console], str | None], console: Console) -> None:
    """Say how it ended, whichever way."""
    with console:
        try:
            if ending := work(console):
                console.say(ending)
            return
        except model_store.SetupError as error:
            console.say(str(error))
    sys.exit(1)
