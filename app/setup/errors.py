"""Turn what goes wrong in set-up into a sentence for the user."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from app.messages import setup_phrases
from app.setup.folders import models_folder
from edge_models.describing.layer_statistics import StatisticsFileError
from edge_models.runtimes.bundle import BundleError
from export.errors import CheckpointError, NetworkError, ProxyError, UnknownModelError


class SetupError(Exception):
    """The message is a sentence for the user: what went wrong, and what to do."""


class OfflineError(SetupError):
    """The hub is out of reach, so no other model can be downloaded either."""


def spoken_fault(error: BundleError) -> str:
    return setup_phrases.FILE_FAULTS[error.fault.value].format(file=error.file)


@contextmanager
def spoken_errors(source: str) -> Iterator[None]:
    """`source` is the model's repository on the hub, or its folder."""
    try:
        yield
    except BundleError as error:
        raise SetupError(spoken_fault(error)) from error
    except StatisticsFileError as error:
        raise SetupError(setup_phrases.BAD_STATISTICS.format(file=error)) from error
    except FileExistsError as error:
        raise SetupError(setup_phrases.FOLDER_IN_USE.format(folder=error.filename)) from error
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise SetupError(setup_phrases.DISK_FULL) from error
        raise SetupError(setup_phrases.CANNOT_WRITE.format(folder=error.filename or models_folder())) from error
    except MemoryError as error:
        raise SetupError(setup_phrases.NO_MEMORY_TO_CONVERT) from error
    except ProxyError as error:
        raise OfflineError(setup_phrases.BAD_PROXY) from error
    except NetworkError as error:
        raise OfflineError(setup_phrases.NO_NETWORK) from error
    except UnknownModelError as error:
        raise SetupError(setup_phrases.UNKNOWN_MODEL.format(name=source)) from error
    except CheckpointError as error:
        raise SetupError(setup_phrases.NOT_A_CHECKPOINT.format(name=source)) from error
