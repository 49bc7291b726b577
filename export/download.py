"""Fetch a checkpoint's files from the Hugging Face hub into its cache on this machine."""

import errno
import hashlib
import json
import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

from filelock import FileLock, Timeout
from huggingface_hub import HfApi, constants, get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError, HFValidationError
from safetensors import SafetensorError, safe_open
from tqdm import tqdm

from export.checkpoint import INDEX
from export.errors import CheckpointError, NetworkError, ProxyError, UnknownModelError

WEIGHTS = "model.safetensors"
CONNECT_TIMEOUT_S = 15
SHA_256_DIGITS = 64
DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EACCES, errno.EROFS, errno.ENOTDIR)


def cached_checkpoint(repository: str, files: Sequence[str]) -> Path | None:
    """The folder in the hub's cache, unless one of the files is missing or damaged. It is named after its commit."""
    with suppress(HFValidationError, OSError, ValueError, KeyError):
        if isinstance(first := try_to_load_from_cache(repository, files[0]), str):
            folder = _snapshot(first, files[0])
            if all(_is_whole(folder / name) for name in _with_shards(folder, files)):
                return folder
    return None


class Download:
    """Making one fetches the first file, which should be small, and finds the size of the rest. `run` fetches them."""

    def __init__(self, repository: str, files: Sequence[str], check_config: Callable[[Path], object] | None) -> None:
        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
        self._repository = repository
        with _hub_errors(repository):
            _remove_abandoned_parts(repository)
            # Without a network, this fails much sooner than a download does.
            listing = HfApi().model_info(repository, timeout=CONNECT_TIMEOUT_S).siblings or []
            first = hf_hub_download(repository, files[0], force_download=True, tqdm_class=_bar(lambda _: None))
            self._folder = _snapshot(first, files[0])
            if check_config:
                check_config(self._folder)
            if WEIGHTS in files and INDEX in (entry.rfilename for entry in listing):
                self._fetch(INDEX, lambda _: None)
            self._files = _with_shards(self._folder, files)
            self._sizes = {name: self._size(name) for name in self._files if not _is_whole(self._folder / name)}
        self.size_bytes = max(1, sum(self._sizes.values()))

    def run(self, progress: Callable[[int, int], None]) -> Path:
        """`progress` is told the bytes done, which only ever grow, and the bytes in all."""
        earlier_files = done = 0

        def report(of_this_file: int) -> None:
            nonlocal done
            # The hub's Xet downloader counts each file on two bars: as it arrives, and as it is written.
            done = max(done, min(earlier_files + of_this_file, self.size_bytes - 1))
            progress(done, self.size_bytes)

        with _hub_errors(self._repository):
            for name, size in self._sizes.items():
                self._fetch(name, report)
                earlier_files += size
        progress(self.size_bytes, self.size_bytes)
        if damaged := [name for name in self._files if not _is_whole(self._folder / name)]:
            raise CheckpointError(f"{self._repository}: {damaged}")
        return self._folder

    def _size(self, name: str) -> int:
        url = hf_hub_url(self._repository, name, revision=self._folder.name)
        return get_hf_file_metadata(url, timeout=CONNECT_TIMEOUT_S).size or 0

    def _fetch(self, name: str, report: Callable[[int], None]) -> None:
        is_damaged = (self._folder / name).exists()  # The hub trusts whatever is in its cache.
        hf_hub_download(
            self._repository, name, revision=self._folder.name, force_download=is_damaged, tqdm_class=_bar(report)
        )


def _snapshot(cached_file: str, name: str) -> Path:
    return Path(cached_file).parents[name.count("/")]


def _with_shards(folder: Path, files: Sequence[str]) -> list[str]:
    if WEIGHTS not in files or not (folder / INDEX).exists():
        return list(files)
    shards = set(json.loads((folder / INDEX).read_bytes())["weight_map"].values())
    return [name for name in files if name != WEIGHTS] + sorted(shards)


def _is_whole(file: Path) -> bool:
    try:
        if file.suffix == ".json":
            json.loads(file.read_bytes())
        elif file.suffix == ".safetensors":
            safe_open(file, "np")
        # The cache names a large file after its SHA-256, but does not check it again.
        if file.suffix != ".json" and file.is_symlink() and len(expected := file.readlink().name) == SHA_256_DIGITS:
            return _sha_256(file, file.stat().st_ctime_ns) == expected
        return file.stat().st_size > 0
    except (OSError, ValueError, SafetensorError):
        return False


@cache
def _sha_256(file: Path, changed_at_ns: int) -> str:
    """Remembered until the file changes, since a gigabyte takes seconds."""
    digest = hashlib.sha256()
    with file.open("rb") as opened:
        while block := opened.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


@contextmanager
def _hub_errors(repository: str) -> Iterator[None]:
    try:
        yield
    except HFValidationError as error:
        raise UnknownModelError(repository) from error
    except HfHubHTTPError as error:
        refused = error.response.status_code in (401, 403, 404)
        raise (UnknownModelError if refused else NetworkError)(repository) from error
    except CheckpointError:
        raise
    except Exception as error:  # Which errors a connection raises depends on the hub's choice of HTTP library.
        if isinstance(error, OSError) and error.errno in DISK_ERRORS:
            raise
        if "No space left" in str(error):  # The hub's native downloader passes on only the words.
            raise OSError(errno.ENOSPC, str(error)) from error
        through_proxy = getproxies().keys() & {"all", "https"} and not proxy_bypass(urlsplit(constants.ENDPOINT).netloc)
        raise (ProxyError if through_proxy else NetworkError)(repository) from error


def _bar(report: Callable[[int], None]) -> type:
    """A progress bar for the hub, which draws nothing and reports its count."""

    class Bar(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(total=options.get("total"), initial=options.get("initial", 0), disable=True)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            report(int(self.n))

    return Bar


def _remove_abandoned_parts(repository: str) -> None:
    """A killed download leaves up to gigabytes that the hub neither resumes nor removes."""
    root, name = Path(constants.HF_HUB_CACHE), "models--" + repository.replace("/", "--")
    for part in (root / name / "blobs").glob("*.incomplete"):
        lock = root / ".locks" / name / f"{part.name.split('.')[0]}.lock"
        with suppress(Timeout), FileLock(lock, timeout=0):  # Held while another program downloads that file.
            part.unlink(missing_ok=True)
