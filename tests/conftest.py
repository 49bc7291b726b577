import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings
from PIL import Image
from skimage import data

from app.assistant.assistant import Assistant
from app.assistant.report import Report
from app.settings.declared import DEFAULT_MODEL, Settings
from app.setup.captioner_store import ready_bundle
from app.setup.declared import OPTIONAL, WHISPER
from app.setup.installer import make_ready
from app.setup.models import Models
from app.shells.cli.console import Console
from edge_models.cancel import Cancel
from edge_models.describing.captioner import Captioner
from edge_models.describing.vocabulary import Vocabulary
from edge_models.runtimes.onnx_cpu import OnnxRuntime
from harness.rig import SAYSCENE, sound_server
from tests.support.checkpoints import SHAPES, save_checkpoint

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def sayscene(*arguments, env=None, before=(), **options):
    command = [*before, SAYSCENE, *arguments]
    return subprocess.run(command, env=os.environ | (env or {}), capture_output=True, text=True, timeout=600, **options)


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """The tests leave the user's own models and loudspeaker alone. Only the hub's download cache is shared."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        patch.delenv("DISPLAY", raising=False)
        patch.setenv("PULSE_SERVER", "unix:/nonexistent")
        yield


@pytest.fixture(scope="session")
def real_bundle(private_folders):
    return ready_bundle(DEFAULT_MODEL, Console(Settings(), silent=True))


@pytest.fixture(scope="session")
def whisper(private_folders):
    return make_ready(WHISPER, Console(Settings(), silent=True)).folder


@pytest.fixture(scope="session")
def optional_models(private_folders):
    for model in OPTIONAL:
        make_ready(model, Console(Settings(), silent=True))


@pytest.fixture(scope="session")
def captioner(real_bundle):
    return Captioner(OnnxRuntime(real_bundle.folder), Vocabulary.load(real_bundle.folder))


@pytest.fixture(scope="session")
def models(real_bundle, captioner, optional_models):
    models = Models(Console(Settings(), silent=True))
    models.captioner = captioner
    return models


@pytest.fixture
def hear(models):
    """Put a frame through one of the assistant's requests, and return the report."""

    def hear(request, frame):
        assistant = Assistant(models)
        view = assistant.look(np.ascontiguousarray(frame))
        return Report.of(getattr(assistant, request)(view, Cancel()), view)

    return hear


@pytest.fixture(scope="session")
def tiny_checkpoint(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny")
    save_checkpoint(folder, SHAPES["like-500M"])
    return folder


@pytest.fixture(scope="session")
def cat(tmp_path_factory):
    path = tmp_path_factory.mktemp("photos") / "chelsea.jpg"
    Image.fromarray(data.chelsea()).save(path, quality=95)
    return path


@pytest.fixture(scope="session")
def null_sink():
    with tempfile.TemporaryDirectory() as folder, sound_server(Path(folder)) as env:
        yield env
