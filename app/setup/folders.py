"""Where SayScene keeps things on the device."""

from pathlib import Path

import platformdirs

import assets

ASSETS = Path(assets.__file__).parent


def data_folder() -> Path:
    """The user's data, not their cache: a cleaner must not take an offline device's only copy."""
    return platformdirs.user_data_path("sayscene", appauthor=False)


def models_folder() -> Path:
    return data_folder() / "models"


def statistics_file(fingerprint: str) -> Path:
    """Where `sayscene calibrate` keeps what it measured for a checkpoint."""
    return data_folder() / "statistics" / f"{fingerprint}.npz"
