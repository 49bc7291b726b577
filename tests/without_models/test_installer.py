"""Fetching, repairing and replacing a model, with a toy model on a hub at the loopback address."""

import errno
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from threading import Thread

import numpy as np
import pytest
from huggingface_hub import close_session, constants
from huggingface_hub.utils._xet_progress_reporting import XetDownloadProgressReporter
from safetensors.numpy import load_file, save_file

from app.messages import setup_phrases
from app.settings.declared import Settings
from app.setup import captioner_store, declared, installer
from app.setup.errors import SetupError
from app.setup.installer import Model
from app.setup.optional import OptionalModels
from app.setup.progress import SpokenProgress, spoken_size
from app.shells.cli import doctor
from app.shells.cli.prepare import prepare_models
from edge_models.runtimes import bundle
from export import download
from export.replacing import refuse_other_files
from tests.support.hub import COMMIT, MODEL, Hub, SocksProxy

WEIGHTS = np.arange(750_000, dtype=np.float32)
CONVERTED = WEIGHTS.astype(np.int8).tobytes()
EXPORT = Path(__file__).parent.parent / "first_release" / "export"


def convert(checkpoint, out):
    (out / "toy.bin").write_bytes(load_file(checkpoint / "model.safetensors")["w"].astype(np.int8).tobytes())


def fill_the_disk(checkpoint, out):
    (out / "toy.bin").write_bytes(b"half")
    raise OSError(errno.ENOSPC, "No space left on device")


TOY = Model("the toy model", MODEL, ("config.json", "model.safetensors"), convert)
OTHER = replace(TOY, name="the other model", folder_name="other")


class Heard(SpokenProgress):
    def __init__(self):
        self.said = []
        super().__init__(self.said.append)


@contextmanager
def serving(server):
    Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield server
    finally:
        unplug(server)


def unplug(server):
    server.shutdown()
    server.server_close()


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    (files := tmp_path / "repository").mkdir()
    (files / "config.json").write_text("{}")
    save_file({"w": WEIGHTS}, files / "model.safetensors")
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with serving(Hub(files)) as server:
        monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
        monkeypatch.setattr(constants, "ENDPOINT", endpoint := f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(
            constants, "HUGGINGFACE_CO_URL_TEMPLATE", endpoint + "/{repo_id}/resolve/{revision}/{filename}"
        )
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
        monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 100_000)
        close_session()  # It remembers the proxies.
        yield server
        server.go_on.set()
    close_session()


@pytest.fixture
def offline(hub):
    """The toy model is installed, its download has been deleted, and the network has gone."""
    installer.make_ready(TOY, Heard())
    shutil.rmtree(constants.HF_HUB_CACHE)
    unplug(hub)


def said_by(model, **options):
    installer.make_ready(model, heard := Heard(), **options)
    return heard.said


def failure_of(model):
    with pytest.raises(SetupError) as raised:
        installer.make_ready(model, Heard())
    return str(raised.value)


def contents(folder):
    return {file.name: file.is_file() and file.read_bytes() for file in folder.iterdir()}


def test_the_first_use_names_the_model_and_its_size_and_the_second_is_silent(hub):
    assert not installer.is_ready(TOY)
    assert said_by(TOY) == [
        setup_phrases.DOWNLOADING.format(name="the toy model", size="3 megabytes"),
        *(f"{percent} percent downloaded." for percent in (25, 50, 75)),
        "I am preparing the toy model.",
    ]
    requests = hub.requests
    assert (said_by(TOY), hub.requests, (TOY.folder / "toy.bin").read_bytes()) == ([], requests, CONVERTED)
    assert installer.stored(TOY).manifest.revision == COMMIT


def test_a_large_size_is_said_in_gigabytes():
    assert spoken_size(1_420_000_000) == "1.4 gigabytes"


def test_weights_in_shards_are_all_fetched(hub):
    (hub.folder / "model.safetensors").rename(hub.folder / "a.safetensors")
    save_file({"v": WEIGHTS[:9]}, hub.folder / "b.safetensors")
    (hub.folder / download.INDEX).write_text('{"weight_map": {"w": "a.safetensors", "v": "b.safetensors"}}')
    folder = installer.fetch(TOY, Heard())
    assert sorted(file.name for file in folder.glob("*.safetensors")) == ["a.safetensors", "b.safetensors"]
    unplug(hub)
    assert installer.fetch(TOY, Heard()) == folder


def test_the_two_bars_of_a_xet_download_are_announced_as_one(monkeypatch):
    plain_download = download.hf_hub_download

    def with_two_bars(repository, name, tqdm_class, **options):
        if name.endswith(".safetensors"):
            size = WEIGHTS.nbytes
            with XetDownloadProgressReporter(
                reconstruction_desc="", total=size, log_level=0, tqdm_class=tqdm_class
            ) as bars:
                for bar in (bars.transfer_bar, bars.reconstruction_bar):
                    for _ in range(10):
                        bar.update(size // 10)
        return plain_download(repository, name, tqdm_class=tqdm_class, **options)

    monkeypatch.setattr(download, "hf_hub_download", with_two_bars)
    assert said_by(TOY)[1:-1] == [f"{percent} percent downloaded." for percent in (25, 50, 75)]


def test_a_socks_proxy_is_used(hub, monkeypatch):
    with serving(SocksProxy(hub)) as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{proxy.server_address[1]}")
        installer.make_ready(TOY, Heard())
    assert proxy.connections and installer.is_ready(TOY)


@pytest.mark.parametrize("scheme", ["socks5", "socks", "http"])
def test_a_proxy_that_does_not_work_is_not_called_no_network(hub, monkeypatch, scheme):
    with serving(SocksProxy(hub)) as stopped:
        monkeypatch.setenv("ALL_PROXY", f"{scheme}://127.0.0.1:{stopped.server_address[1]}")
    assert failure_of(TOY) == setup_phrases.BAD_PROXY


def test_a_download_with_one_wrong_bit_is_fetched_again(hub):
    weights = installer.fetch(TOY, Heard()) / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:-1] + b"\x01")
    installer.make_ready(TOY, Heard())
    assert (hub.downloads, (TOY.folder / "toy.bin").read_bytes()) == (2, CONVERTED)


@pytest.mark.parametrize("stray", [".DS_Store", "Thumbs.db", "notes.txt"])
def test_a_stray_file_does_not_matter(offline, stray):
    (TOY.folder / stray).write_bytes(b"stray")
    assert said_by(TOY) == []


def test_only_a_file_managers_own_files_may_be_lost_to_an_export(tmp_path):
    (out := tmp_path / "out").mkdir()
    (out / ".DS_Store").touch()
    refuse_other_files(out)
    (out / "notes.txt").touch()
    with pytest.raises(FileExistsError):
        refuse_other_files(out)


def make_unreadable(file):
    """Permissions would not stop the root user."""
    file.unlink()
    file.mkdir()


@pytest.mark.parametrize("name", ["toy.bin", "manifest.json"])
@pytest.mark.parametrize(
    ("fault", "harm"),
    [("damaged", lambda file: file.write_bytes(b"{}")), ("missing", Path.unlink), ("unreadable", make_unreadable)],
)
def test_offline_a_faulty_file_is_named_and_nothing_is_erased(offline, name, fault, harm):
    harm(file := TOY.folder / name)
    before = contents(TOY.folder)
    message = failure_of(TOY)
    assert message.startswith(setup_phrases.FILE_FAULTS[fault].format(file=file))
    assert message.endswith(setup_phrases.NO_NETWORK) and contents(TOY.folder) == before


def test_a_faulty_file_is_repaired_from_the_download(hub):
    installer.make_ready(TOY, Heard())
    unplug(hub)
    (TOY.folder / "toy.bin").write_bytes(b"cut")
    (TOY.folder / "notes.txt").touch()
    assert said_by(TOY)[0] == setup_phrases.REPAIRING.format(name=TOY.name)
    assert (TOY.folder / "toy.bin").read_bytes() == CONVERTED


def test_a_converter_that_fails_is_named():
    assert failure_of(replace(TOY, convert=lambda *_: {}["weight"])) == setup_phrases.NOT_CONVERTED.format(
        name=TOY.name
    )
    assert not installer.was_installed(TOY)


def test_a_failed_renewal_is_announced_once_and_the_old_model_is_used():
    installer.make_ready(TOY, Heard())
    failing = replace(TOY, edition=2, convert=fill_the_disk)
    assert said_by(failing)[-1] == setup_phrases.NOT_RENEWED.format(name=TOY.name, cause=setup_phrases.DISK_FULL)
    assert said_by(failing) == []
    assert (installer.make_ready(failing, Heard()).folder / "toy.bin").read_bytes() == CONVERTED
    assert installer.make_ready(replace(TOY, edition=2), Heard(), retry=True).manifest.edition == 2


def test_a_start_never_downloads_for_a_renewal(hub):
    installer.make_ready(TOY, Heard())
    shutil.rmtree(constants.HF_HUB_CACHE)
    requests = hub.requests
    assert (said_by(replace(TOY, edition=2)), hub.requests) == ([], requests)


@pytest.fixture
def checksummed(monkeypatch):
    files, checksum = [], bundle.checksum
    monkeypatch.setattr(bundle, "checksum", lambda file: files.append(file) or checksum(file))
    return files


def test_a_failed_renewal_reads_the_old_model_once(checksummed):
    installer.make_ready(TOY, Heard())
    installer.make_ready(replace(TOY, edition=2, convert=fill_the_disk), Heard())
    assert checksummed.count(TOY.folder / "toy.bin") == 1


REPLACE_AND_DIE = """
import os, sys
from pathlib import Path
from edge_models.runtimes.bundle import Manifest
from export.replacing import write_bundle

steps_left = int(sys.argv[2])
def die_in_time(event, arguments):
    global steps_left
    if event in ("os.mkdir", "os.rename", "os.remove", "os.rmdir") and (steps_left := steps_left - 1) < 0:
        os._exit(9)
sys.addaudithook(die_in_time)
write_bundle(Path(sys.argv[1]), Manifest("", "", "cpu", ""), lambda out: (out / "toy.bin").write_bytes(b"new"))
"""


def test_a_kill_at_any_step_of_a_replacement_leaves_a_whole_model():
    found, status = [], 9
    while status == 9:
        installer.install(TOY, TOY.folder, Heard())
        status = subprocess.run([sys.executable, "-c", REPLACE_AND_DIE, TOY.folder, str(len(found))]).returncode
        found.append((installer.stored(TOY).folder / "toy.bin").read_bytes())
    assert status == 0 and len(found) > 4 and set(found) == {CONVERTED, b"new"}
    assert [path for path in TOY.folder.parent.iterdir() if path.is_dir()] == [TOY.folder]


def load(folder):
    return bytearray((folder / "toy.bin").read_bytes())


def test_an_optional_model_is_fetched_when_it_is_needed_and_loaded_once():
    models = OptionalModels([TOY], Heard())
    assert (loaded := models.get(TOY, load)) == CONVERTED and models.get(TOY, load) is loaded


def test_without_fetch_an_optional_model_is_given_only_if_it_is_stored(hub):
    models = OptionalModels([TOY], heard := Heard())
    assert [models.get(TOY, load, fetch=False) for _ in range(2)] == [None, None] and hub.requests == 0
    assert heard.said == [setup_phrases.LACKING.format(names=TOY.name, cause=setup_phrases.RUN_PREPARE)]
    installer.make_ready(TOY, Heard())
    assert models.get(TOY, load, fetch=False) == CONVERTED


def test_offline_all_that_is_lacking_is_said_once_even_after_a_restart(hub):
    unplug(hub)
    heard = Heard()
    for _ in range(2):
        models = OptionalModels([TOY, OTHER], heard)
        assert [models.get(model, load) for model in (TOY, OTHER, TOY)] == [None] * 3
    names = "the toy model and the other model"
    assert heard.said == [setup_phrases.LACKING.format(names=names, cause=setup_phrases.NO_NETWORK)]


def test_a_failed_fetch_is_tried_again_only_at_the_next_start(hub):
    (weights := hub.folder / "model.safetensors").rename(hidden := hub.folder.parent / "hidden")
    models = OptionalModels([TOY], Heard())
    assert models.get(TOY, load) is None
    hidden.rename(weights)
    requests = hub.requests
    assert (models.get(TOY, load), hub.requests) == (None, requests)
    assert OptionalModels([TOY], Heard()).get(TOY, load) == CONVERTED


def test_nothing_waits_for_a_fetch_in_the_background(hub):
    hub.go_on.clear()
    models = OptionalModels([TOY], heard := Heard())
    models.defer_missing()
    assert models.get(TOY, load) is None and hub.requests == 0
    fetching = models.fetch_in_background()
    assert hub.halfway.wait(60) and models.get(TOY, load) is None
    hub.go_on.set()
    fetching.join()
    assert models.get(TOY, load, fetch=False) == CONVERTED
    assert not [sentence for sentence in heard.said if "do not have" in sentence]


@pytest.fixture
def examine(monkeypatch, capsys):
    """Run the doctor with an exported captioner, with TOY in Whisper's place and OTHER as the optional model."""
    monkeypatch.setattr(declared, "WHISPER", TOY)
    monkeypatch.setattr(declared, "OPTIONAL", (OTHER,))
    monkeypatch.setattr("app.setup.backends.gpu_platform", lambda: None)
    for device in ("_sound", "_camera", "_microphone"):
        monkeypatch.setattr(doctor, device, lambda *_: (True, ""))
    return lambda: (doctor.examine(None, str(EXPORT), silent=True), capsys.readouterr().out)


def test_prepare_and_the_doctor_cover_whatever_is_declared(examine, checksummed):
    is_well, printed = examine()
    assert not is_well and "I do not have the toy model and the other model." in printed
    assert prepare_models(Settings(model=str(EXPORT)), Heard()) == setup_phrases.READY
    checksummed.clear()
    assert examine()[0] and len(checksummed) == len(set(checksummed)) > 2
    (file := OTHER.folder / "toy.bin").write_bytes(b"cut")
    assert f"The file {file} is damaged." in examine()[1]


def test_prepare_says_which_optional_model_it_could_not_get(examine, offline):
    with pytest.raises(SetupError) as raised:
        prepare_models(Settings(model=str(EXPORT)), Heard())
    assert str(raised.value) == setup_phrases.LACKING.format(names=OTHER.name, cause=setup_phrases.NO_NETWORK)


def test_a_faulty_file_of_an_export_is_named(tmp_path):
    shutil.copytree(EXPORT, copy := tmp_path / "export")
    make_unreadable(copy / "vision.weights")
    with pytest.raises(SetupError, match=r"I cannot read the file .*vision\.weights"):
        captioner_store.ready_bundle(str(copy), Heard())
