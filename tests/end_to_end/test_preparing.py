"""First use, and all that can go wrong with it, through the real command."""

import json
import os
import resource
import shutil
import subprocess
from threading import Thread

import pytest

from app.messages import setup_phrases
from app.settings.declared import Settings
from app.setup import declared
from app.setup.captioner_store import bundle_folder
from app.setup.installer import make_ready
from app.shells.cli.console import Console
from edge_models.runtimes.bundle import EDITION, MANIFEST, Bundle, Manifest
from export.replacing import write_bundle
from harness.rig import SAYSCENE
from tests.conftest import sayscene
from tests.support.hub import COMMIT, MODEL, Hub

PREPARE = ["prepare", "--silent", "--model", MODEL]
READY = setup_phrases.READY + "\n"


@pytest.fixture(scope="module")
def picture_models(private_folders):
    """A description loads these, so they have to be real."""
    quiet = Console(Settings(), silent=True)
    return {model: make_ready(model, quiet).folder for model in (declared.DETECTOR, declared.IMAGE_ENCODER)}


@pytest.fixture
def hub(picture_models, tiny_checkpoint, tmp_path, monkeypatch):
    server = Hub(tiny_checkpoint)
    Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    for model in (declared.WHISPER, *declared.OPTIONAL):  # This hub has only a captioner.
        if model in picture_models:
            shutil.copytree(picture_models[model], model.folder)
            continue
        manifest = Manifest(model.source, COMMIT, "cpu", "int8", edition=model.edition)
        write_bundle(model.folder, manifest, lambda folder: (folder / "weights").write_bytes(b"never loaded"))
    yield server
    server.go_on.set()
    unplug(server)


def unplug(hub):
    hub.shutdown()
    hub.server_close()


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))


def start():
    return subprocess.Popen([SAYSCENE, *PREPARE], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_first_use_prepares_by_itself_and_keeps_standard_output_clean(hub, cat):
    done = sayscene("describe", "--json", "--model", MODEL, cat)
    assert (done.returncode, json.loads(done.stdout)["file"]) == (0, str(cat))
    assert all(
        words in done.stderr for words in ("downloading the picture model, about", "100%", "preparing the picture")
    )
    manifest = Bundle.open(bundle_folder(MODEL)).manifest
    assert (manifest.source, manifest.revision, manifest.precision) == (MODEL, COMMIT, "int8")


def test_progress_is_spoken_each_quarter(monkeypatch):
    console, spoken = Console(Settings(), silent=True), []
    monkeypatch.setattr(console, "speak", spoken.append)
    for done in range(1, 101):
        console.downloaded(done, 100)
    assert spoken == [setup_phrases.DOWNLOADED.format(percent=n) for n in (25, 50, 75)]


def test_with_no_network_and_no_model_it_says_just_that(hub, cat):
    unplug(hub)
    done = sayscene("describe", "--silent", "--model", MODEL, cat, cat)
    assert (done.returncode, done.stdout, done.stderr) == (1, setup_phrases.NO_NETWORK + "\n", "")


@pytest.mark.parametrize("name", ["tests/absent", "./no/such/folder"])
def test_an_unknown_model_is_named(hub, name):
    assert (
        sayscene("prepare", "--silent", "--model", name).stdout == setup_phrases.UNKNOWN_MODEL.format(name=name) + "\n"
    )


def test_a_kill_while_downloading_leaves_nothing_stuck(hub, tmp_path):
    hub.go_on.clear()
    with start() as process:
        assert hub.halfway.wait(60)
        process.kill()
    hub.go_on.set()
    assert sayscene(*PREPARE).stdout == READY
    assert not list(tmp_path.rglob("*.incomplete"))


def test_what_a_killed_conversion_left_is_cleared(hub):
    partial = bundle_folder(MODEL).with_name(f".{bundle_folder(MODEL).name}.partial")
    partial.mkdir(parents=True)
    (partial / "vision.weights").write_bytes(b"half")
    assert (sayscene(*PREPARE).stdout, partial.exists()) == (READY, False)


def test_two_first_runs_share_one_download(hub):
    hub.go_on.clear()
    with start() as first:
        assert hub.halfway.wait(60)
        with start() as second:
            waiting = second.stderr.readline()
            hub.go_on.set()
            assert waiting == setup_phrases.WAITING + "\n"
            assert second.communicate() == (READY, "")
        assert (first.communicate()[0], hub.downloads) == (READY, 1)


@pytest.mark.parametrize("downloaded", [False, True])
def test_a_full_disk_is_named_and_leaves_no_bundle(hub, downloaded):
    if downloaded:
        sayscene(*PREPARE)
        shutil.rmtree(bundle_folder(MODEL))
    done = sayscene(*PREPARE, preexec_fn=fill_the_disk)
    assert (done.returncode, done.stdout) == (1, setup_phrases.DISK_FULL + "\n")
    assert not [path for path in bundle_folder(MODEL).parent.glob(f"*{bundle_folder(MODEL).name}*") if path.is_dir()]
    assert sayscene(*PREPARE).stdout == READY


@pytest.mark.parametrize(
    ("name", "harm"),
    [
        pytest.param("decoder.weights", lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:], id="one bit"),
        pytest.param("vision.onnx", lambda data: data[:-10], id="truncated"),
        pytest.param("manifest.json", lambda data: b"[]", id="manifest"),
        pytest.param("manifest.json", lambda data: data.replace(b'_version": ', b'_version": 9'), id="version"),
    ],
)
def test_an_unsound_bundle_is_rebuilt_without_a_network(hub, name, harm):
    sayscene(*PREPARE)
    unplug(hub)
    sound = (file := bundle_folder(MODEL) / name).read_bytes()
    file.write_bytes(harm(sound))
    done = sayscene(*PREPARE)
    assert (done.stdout, "trying to repair it" in done.stderr, file.read_bytes() == sound) == (READY, True, True)


@pytest.mark.parametrize("download_kept", [True, False])
def test_a_bundle_of_the_first_edition_is_renewed_if_it_can_be_and_otherwise_still_used(hub, tmp_path, download_kept):
    sayscene(*PREPARE)
    unplug(hub)
    manifest = json.loads((file := bundle_folder(MODEL) / MANIFEST).read_text())
    del manifest["edition"]
    file.write_text(json.dumps(manifest))
    if not download_kept:
        shutil.rmtree(tmp_path / "hub")
    assert sayscene(*PREPARE).stdout == READY
    assert Bundle.open(file.parent).manifest.edition == (EDITION if download_kept else 1)


def test_a_full_disk_during_a_renewal_is_announced_once_and_the_old_model_describes(hub, cat):
    sayscene(*PREPARE)
    manifest = json.loads((file := bundle_folder(MODEL) / MANIFEST).read_text())
    file.write_text(json.dumps(manifest | {"edition": 1}))
    starts = [sayscene("describe", "--silent", "--model", MODEL, cat, preexec_fn=fill_the_disk) for _ in range(2)]
    assert [(done.returncode, done.stderr.count("I am using the old one")) for done in starts] == [(0, 1), (0, 0)]
    assert "preparing" not in starts[1].stderr


def test_a_damaged_download_is_fetched_again(hub, tmp_path):
    sayscene(*PREPARE)
    shutil.rmtree(bundle_folder(MODEL))
    os.truncate(next(tmp_path.rglob("model.safetensors")), 1000)
    assert (sayscene(*PREPARE).stdout, hub.downloads) == (READY, 2)


def test_an_exported_bundle_works_anywhere(tiny_checkpoint, cat, tmp_path):
    for _ in range(2):
        assert (
            sayscene("export", "--target", "cpu", "--model", tiny_checkpoint, "--out", tmp_path / "a").returncode == 0
        )
    moved = (tmp_path / "a").rename(tmp_path / "b")
    done = sayscene("describe", "--silent", "--model", moved, cat)
    assert (done.returncode, done.stderr) == (0, "")


def test_export_never_replaces_other_files(tiny_checkpoint, tmp_path):
    (letter := tmp_path / "letter.txt").write_text("mine")
    done = sayscene("export", "--model", tiny_checkpoint, "--out", tmp_path)
    assert (done.stdout, letter.read_text()) == (setup_phrases.FOLDER_IN_USE.format(folder=tmp_path) + "\n", "mine")
