"""Fetch a checkpoint from the Hugging Face hub."""

import errno
import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

from filelock import FileLock, Timeout
from huggingface_hub import HfApi, constants, hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError, HFValidationError
from tqdm import tqdm

from edge_models.runtimes.bundle import TOKENIZER
from export.checkpoint import INDEX, Checkpoint, read_config
from export.errors import CheckpointError, NetworkError, UnknownModelError

CONNECT_TIMEOUT_S = 15
DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EACCES, errno.EROFS, errno.ENOTDIR)

Progress = Callable[[int, int], None]
"""Is told the bytes done and the bytes in all, for each file of weights."""


def cached_checkpoint(name: str) -> Checkpoint | None:
    """The copy in the hub's cache on this machine, unless it is missing or damaged."""
    with suppress(CheckpointError, HFValidationError):
        if isinstance(config := try_to_load_from_cache(name, "config.json"), str):
            return _open(name, config)
    return None


def download_checkpoint(name: str, progress: Progress) -> Checkpoint:
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    _remove_abandoned_parts(name)
    config = _download(name, progress, again=False)
    try:
        return _open(name, config)
    except CheckpointError:  # The hub trusts whatever is in its cache.
        return _open(name, _download(name, progress, again=True))


def download_files(name: str, files: Sequence[str], progress: Progress) -> list[Path]:
    """Those that are in the hub's cache on this machine need no network."""
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    _remove_abandoned_parts(name)
    paths = []
    with _hub_errors(name):
        for file in files:
            if not isinstance(path := try_to_load_from_cache(name, file), str):
                HfApi().model_info(name, timeout=CONNECT_TIMEOUT_S)  # Without a network, this fails much sooner.
                path = hf_hub_download(name, file, tqdm_class=_reporter(None if file.endswith(".json") else progress))
            paths.append(Path(path))
    return paths


def _open(name: str, config: str) -> Checkpoint:
    folder = Path(config).parent
    return Checkpoint(folder, name, revision=folder.name)


def _download(name: str, progress: Progress, again: bool) -> str:
    with _hub_errors(name):
        listing = HfApi().model_info(name, timeout=CONNECT_TIMEOUT_S).siblings or []
        config = hf_hub_download(name, "config.json", force_download=True, tqdm_class=_reporter(None))
        read_config(Path(config).parent)  # Refuse another family's model before fetching its weights.
        for file in sorted(entry.rfilename for entry in listing):
            weights = file.endswith(".safetensors") and "/" not in file
            if weights or file in (TOKENIZER, INDEX):
                reporter = _reporter(progress if weights else None)
                hf_hub_download(
                    name, file, revision=Path(config).parent.name, force_download=again, tqdm_class=reporter
                )
    return config


@contextmanager
def _hub_errors(name: str) -> Iterator[None]:
    try:
        yield
    except HFValidationError as error:
        raise UnknownModelError(name) from error
    except HfHubHTTPError as error:
        refused = error.response.status_code in (401, 403, 404)
        raise (UnknownModelError if refused else NetworkError)(name) from error
    except CheckpointError:
        raise
    except Exception as error:  # Which errors a connection raises depends on the hub's choice of HTTP library.
        if isinstance(error, OSError) and error.errno in DISK_ERRORS:
            raise
        if "No space left" in str(error):  # The hub's native downloader passes on only the words.
            raise OSError(errno.ENOSPC, str(error)) from error
        raise NetworkError(name) from error


def _reporter(progress: Progress | None) -> type:
    class Reporter(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(total=options.get("total"), initial=options.get("initial", 0), disable=True)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            if progress and self.total:
                progress(int(self.n), int(self.total))

    return Reporter


def _remove_abandoned_parts(name: str) -> None:
    """A killed download leaves up to gigabytes that the hub neither resumes nor removes."""
    cache, repository = Path(constants.HF_HUB_CACHE), "models--" + name.replace("/", "--")
    for part in (cache / repository / "blobs").glob("*.incomplete"):
        lock = cache / ".locks" / repository / f"{part.name.split('.')[0]}.lock"
        with suppress(Timeout), FileLock(lock, timeout=0):  # Held while another program downloads that file.
            part.unlink(missing_ok=True)
