"""The work of `sayscene calibrate`."""

from collections.abc import Iterator, Sequence
from itertools import chain, cycle, islice, zip_longest
from pathlib import Path

from app.assistant.skills.appearance import BRIEFLY
from app.assistant.skills.description import DETAIL_PROMPT
from app.assistant.view import PROBE
from app.messages import setup_phrases
from app.settings.declared import Settings
from app.setup.captioner_store import find_checkpoint
from app.setup.errors import SetupError, spoken_errors
from app.setup.folders import statistics_file
from app.setup.models import Models
from app.shells.cli.console import Console
from app.shells.cli.labels import progress_bar
from calibration.datasets.spoiling import darkened, shaken
from edge_models.arrays import Pixels
from edge_models.describing.layer_statistics import save_statistics
from edge_models.imaging.frame_check import check_frame
from edge_models.imaging.low_light import brighten
from edge_models.imaging.photo import PhotoError, load_photo
from edge_models.imaging.resizing import CAPTION_PX, fitted

MIN_PHOTOS, MAX_PHOTOS = 8, 30
QUESTIONS = (DETAIL_PROMPT, PROBE.format("a table"), BRIEFLY.format("What color is it?"))


def calibrate_model(folders: Sequence[Path], model: str, out: Path | None, console: Console) -> str:
    try:
        from calibration.fitting.activations import Calibrator
    except ImportError as error:
        raise SetupError(setup_phrases.NO_EXTRA.format(extra="tune")) from error
    photos = [photo for _, photo in islice(usable_photos(folders), MAX_PHOTOS)]
    if len(photos) < MIN_PHOTOS:
        raise SetupError(setup_phrases.TOO_FEW_TO_CALIBRATE.format(count=MIN_PHOTOS))
    frames = [*photos, *map(darkened, photos[::5]), *map(shaken, photos[2::5])]
    models = Models(console, Settings(model=model))
    prompts = [*[models.caption_prompt] * 4, *map(models.captioner.written, QUESTIONS)]
    with spoken_errors(model):
        calibrator = Calibrator(models.captioner, find_checkpoint(model, console).folder)
        console.step(setup_phrases.CALIBRATING)
        seen = (brighten(frame, CAPTION_PX) for frame in progress_bar(frames))
        statistics = calibrator.measure(zip(seen, cycle(prompts)))
        save_statistics(statistics, file := out or statistics_file(models.captioner.vocabulary.fingerprint))
    return setup_phrases.CALIBRATED.format(file=file)


def usable_photos(folders: Sequence[Path]) -> Iterator[tuple[Path, Pixels]]:
    """From each folder in turn. Other files are passed over."""
    for path in filter(None, chain(*zip_longest(*(sorted(folder.rglob("*")) for folder in folders)))):
        try:
            photo = load_photo(path, CAPTION_PX)
        except PhotoError:
            continue
        if check_frame(photo).usable:
            yield path, fitted(photo, 2 * CAPTION_PX)
