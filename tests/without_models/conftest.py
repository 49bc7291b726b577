import multiprocessing

import pytest

from app.devices.camera import camera, sources
from app.session import controller
from app.settings import file
from app.worker import client
from tests.support.scripted import Session


@pytest.fixture
def session(tmp_path, monkeypatch):
    """The app, not yet started. Its workers are forked from one server, which saves importing the code each time."""
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name))
    if "forkserver" in multiprocessing.get_all_start_methods():
        multiprocessing.set_forkserver_preload(["tests.support.scripted", "pytest"])
        monkeypatch.setattr(client, "START_METHOD", "forkserver")
    monkeypatch.setattr(controller, "CHECK_EVERY_S", 0.02)
    monkeypatch.setattr(camera, "KEEP_EVERY_S", 0.02)
    monkeypatch.setattr(camera, "RETRY_S", 0.1)
    monkeypatch.setattr(sources, "PHOTO_INTERVAL_S", 0.02)
    file.change("instant_answers", False)
    return Session(tmp_path)


@pytest.fixture
def app(session):
    with session.running():
        yield session
