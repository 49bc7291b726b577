"""Choose and set up the OCR engine."""

from collections.abc import Sequence
from zipfile import BadZipFile

from app.messages import setup_phrases
from app.setup.errors import SetupError
from app.setup.progress import Progress
from edge_models.reading.engine import Engine


def open_engine(name: str, languages: Sequence[str], progress: Progress) -> Engine:
    if name == "easyocr":
        return _open_easyocr(languages, progress)
    from edge_models.reading.rapid import RapidEngine

    return RapidEngine()


def _open_easyocr(languages: Sequence[str], progress: Progress) -> Engine:
    try:
        from edge_models.reading.easy import EasyEngine
    except (ImportError, RuntimeError) as error:  # The second comes from a torchvision made for another torch.
        raise SetupError(setup_phrases.NO_EXTRA.format(extra="easyocr")) from error
    try:
        try:
            return EasyEngine(languages)
        except FileNotFoundError:
            progress.step(setup_phrases.DOWNLOADING_EASYOCR)
            return EasyEngine(languages, download=True)
    except ValueError as error:
        raise SetupError(setup_phrases.BAD_LANGUAGES.format(languages=", ".join(languages))) from error
    except (OSError, BadZipFile, AssertionError) as error:  # It asserts the checksum of its download.
        raise SetupError(setup_phrases.NO_EASYOCR_WEIGHTS) from error
