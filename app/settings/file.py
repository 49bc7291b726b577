"""Read and change `settings.toml`, as people really edit it."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any

import click
import platformdirs
import tomlkit
from tomlkit.exceptions import TOMLKitError

from app.messages import settings_phrases, setup_phrases
from app.messages.english import listed
from app.settings.declared import DECLARED, Settings
from app.settings.value_types import Text

FORMAT_VERSION = 1
VERSION_KEY = "format_version"
MAX_BYTES = 100_000

_LOOSE_LINE = re.compile(r"""\s*([\w -]+?)\s*[=:]\s*["'“”‘’]?(.*?)["'“”‘’]?\s*(\s#.*)?""")
_PATH = re.compile(
    r'"([A-Za-z]:\\[^\\"\n][^"\n]*)"'
)  # In double quotes, TOML would take the \n of C:\new for a line's end.


class SettingsError(Exception):
    """The message is a sentence for the user."""


@dataclass
class ParsedFile:
    settings: Settings = field(default_factory=Settings)
    notices: list[str] = field(default_factory=list)
    document: tomlkit.TOMLDocument | None = None
    """None if the file is missing, or is not strictly TOML."""
    damaged: bool = False
    newer: bool = False


def settings_path() -> Path:
    return platformdirs.user_config_path("sayscene", appauthor=False) / "settings.toml"


def parsed(key: str, given: str) -> tuple[str, Any]:
    """The key as it is declared, and its value."""
    if not (setting := DECLARED.get(_plain(key))):
        raise SettingsError(settings_phrases.UNKNOWN_SETTING.format(key=key[:40], keys=listed(list(DECLARED))))
    try:
        return setting.key, setting.kind.parse(given.strip())
    except click.BadParameter as error:
        raise SettingsError(settings_phrases.BAD_VALUE.format(key=setting.key, valid=setting.kind.valid)) from error


def load() -> tuple[Settings, list[str]]:
    """The settings, and what the user should be told about their file."""
    try:
        if (reading := _read()).damaged and not reading.newer:
            with _locked():
                if (reading := _read()).damaged:
                    reading.notices = [settings_phrases.SETTINGS_DAMAGED.format(name=_back_up().name)]
                    _write(_fresh(reading.settings))
    except OSError:
        return Settings(), [settings_phrases.SETTINGS_UNREADABLE]
    return reading.settings, reading.notices


def change(key: str, value: Any) -> None:
    """Only this line changes, so comments stay, and so does whatever another program has just set."""
    with _editing() as reading:
        kind, old = DECLARED[key].kind, getattr(reading.settings, key)
        was_typed = isinstance(kind, Text) and old not in (*kind.names, value)  # One key press would lose it.
        if was_typed or reading.document is None:
            _back_up()
        document = _fresh(reading.settings) if reading.document is None else reading.document
        document[next((written for written in reversed(list(document)) if _plain(written) == key), key)] = value
        document.setdefault(VERSION_KEY, FORMAT_VERSION)
        _write(document)


def reset() -> None:
    with _editing() as reading:
        if reading.settings != Settings() or reading.notices or reading.damaged:
            _back_up()
        _write(_fresh(Settings()))


def _read() -> ParsedFile:
    if not settings_path().exists():
        return ParsedFile()
    with settings_path().open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    text, reading = data.decode(json.detect_encoding(data), "replace"), ParsedFile()
    text = _PATH.sub(r"'\1'", text)
    try:
        reading.document = tomlkit.parse(text)
        entries = list(reading.document.unwrap().items())
    except TOMLKitError:  # One value without its quotes must not cost the others.
        lines = [_entry(line) for line in text.splitlines() if line.strip() and not line.lstrip().startswith("#")]
        entries, reading.damaged = [entry for entry in lines if entry], None in lines
    reading.damaged |= len(data) > MAX_BYTES
    for key, value in entries:
        given = ",".join(map(str, value)) if isinstance(value, list) else str(value)
        if _plain(key) == VERSION_KEY:
            reading.newer = not re.fullmatch(r"\d{1,9}", given) or int(given) > FORMAT_VERSION
            continue
        try:
            reading.settings = replace(reading.settings, **dict([parsed(key, given)]))
        except SettingsError as error:
            reading.notices.append(settings_phrases.IN_THE_FILE.format(problem=error))
    if reading.newer:
        reading.notices = [settings_phrases.SETTINGS_NEWER]
    return reading


def _entry(line: str) -> tuple[str, Any] | None:
    try:
        return next(iter(tomlkit.parse(line).unwrap().items()), None)
    except TOMLKitError:
        found = _LOOSE_LINE.fullmatch(line)
        return (found[1], found[2]) if found else None


def _plain(key: str) -> str:
    return re.sub(r"[ -]", "_", key.strip().lower())


def _fresh(settings: Settings) -> tomlkit.TOMLDocument:
    document = tomlkit.document()
    document.add(VERSION_KEY, tomlkit.item(FORMAT_VERSION))
    for key, setting in DECLARED.items():
        document.add(tomlkit.nl()).add(tomlkit.comment(setting.meaning))
        document.add(tomlkit.comment(settings_phrases.VALUES.format(valid=setting.kind.valid)))
        document.add(key, getattr(settings, key))
    return document


@contextmanager
def _locked() -> Iterator[None]:
    from filelock import FileLock

    settings_path().parent.mkdir(parents=True, exist_ok=True)
    with FileLock(settings_path().with_name(".settings.lock"), timeout=5):
        yield


@contextmanager
def _editing() -> Iterator[ParsedFile]:
    try:
        with _locked():
            if (reading := _read()).newer:
                raise SettingsError(settings_phrases.SETTINGS_NEWER)
            yield reading
    except OSError as error:
        raise SettingsError(setup_phrases.CANNOT_SAVE.format(file=settings_path())) from error


def _back_up() -> Path:
    path = settings_path()
    backup = next(name for n in count(1) if not (name := path.with_name(f"settings-backup-{n}.toml")).exists())
    if path.exists():
        _replace(backup, path.read_bytes())
    return backup


def _write(document: tomlkit.TOMLDocument) -> None:
    _replace(settings_path().resolve(), tomlkit.dumps(document).encode())


def _replace(path: Path, data: bytes) -> None:
    """Whole or not at all, even if the battery gives out. Private, since a camera's address may hold a password."""
    (partial := path.with_name(".settings.partial")).touch(0o600)
    with partial.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
