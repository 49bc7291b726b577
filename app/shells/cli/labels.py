"""Open labelled photos for a command, and say what is wrong with them."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tqdm import tqdm

from app.messages import setup_phrases
from app.setup.errors import SetupError
from calibration.datasets.labelled import LabelledPhoto, LabelsError, read_labelled

progress_bar = partial(tqdm, ascii=True, mininterval=2)


def labelled_photos(folders: Sequence[Path]) -> list[LabelledPhoto]:
    try:
        return [photo for folder in folders for photo in read_labelled(folder)]
    except LabelsError as error:
        whole = setup_phrases.BAD_LABEL_FILE if error.file.suffix == ".json" else setup_phrases.NO_LABELS
        raise SetupError(
            (setup_phrases.BAD_LABELS if error.line else whole).format(file=error.file, line=error.line)
        ) from error
