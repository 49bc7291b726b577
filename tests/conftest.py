import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings
from PIL import Image
from skimage import data

from app.assistant import Assistant
from app.cli.console import Console
from app.model_store import DEFAULT_MODEL, ready_bundle
from app.models import Models
from app.report import Report
from app.settings.declared import Settings
from edge_models.cancel import Cancel
from edge_models.captioner import Captioner
from edge_models.runtimes.onnx_cpu import OnnxRuntime
from edge_models.vocabulary import Vocabulary
from tests.checkpoints import SHAPES, save_checkpoint

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SAYSCENE = Path(sys.executable).with_name("sayscene")


def sayscene(*arguments, env=None, before=(), **options):
    command = [*before, SAYSCENE, *arguments]
    return subprocess.run(command, env=os.environ | (env or {}), capture_output=True, text=True, timeout=600, **options)


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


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
def captioner(real_bundle):
    return Captioner(OnnxRuntime(real_bundle.folder), Vocabulary.load(real_bundle.folder))


@pytest.fixture(scope="session")
def models(real_bundle, captioner):
    models = Models(Console(Settings(), silent=True))
    models.captioner = captioner
    return models


@pytest.fixture
def hear(models):
    """Put a frame through one of the assistant's requests, and return the report."""

    def hear(request, frame):
        report = Report()
        assistant = Assistant(models)
        report.speech += getattr(assistant, request)(assistant.look(np.ascontiguousarray(frame)), report, Cancel())
        return report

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
    """A real PulseAudio server. The value is the environment that sends a program's sound to it."""
    with tempfile.TemporaryDirectory() as folder:
        socket = Path(folder) / "socket"
        env = {"PULSE_SERVER": f"unix:{socket}", "XDG_RUNTIME_DIR": folder, "ALSA_CONFIG_PATH": f"{folder}/alsa"}
        Path(env["ALSA_CONFIG_PATH"]).write_text("pcm.default { type pulse }\nctl.default { type pulse }\n")
        modules = [
            f"module-native-protocol-unix socket={socket} auth-anonymous=1",
            "module-null-sink sink_name=speaker norewinds=1",
        ]
        command = ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]
        command += [f"--load={module}" for module in modules]
        with running(command, env=os.environ | env | {"HOME": folder}, stderr=subprocess.DEVNULL):
            wait_until(socket.exists)
            subprocess.run(["pactl", "info"], env=os.environ | env, capture_output=True, check=True)
            yield env
