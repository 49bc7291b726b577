"""Which extras a command line needs."""

import pytest

from app.settings import file
from app.shells.cli.extras import needed_extras


@pytest.fixture(autouse=True)
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    file.settings_path().parent.mkdir()
    return file.settings_path()


@pytest.mark.parametrize(
    ("arguments", "extras"),
    [
        ([], set()),
        (["describe", "piper"], set()),
        (["ask", "a.jpg", "is that a piper ?", "easyocr"], set()),
        (["--camera", "piper"], set()),
        (["read", "--", "--ocr-engine=easyocr"], set()),
        (["read", "a.jpg", "--ocr-engine=easyocr"], {"easyocr"}),
        (["read", "--ocr-engine", "easyocr", "--speech-engine", "piper", "a.jpg"], {"easyocr", "piper"}),
        (["tune", "photos"], {"tune"}),
        (["calibrate", "photos"], {"tune"}),
        (["evaluate", "photos"], {"evaluate"}),
        (["tune", "--help"], set()),
        (["tune"], set()),
        (["piper"], set()),
    ],
)
def test_only_commands_and_options_ask_for_extras(arguments, extras, capsys):
    assert (needed_extras(arguments), capsys.readouterr().out) == (extras, "")


@pytest.mark.parametrize(
    ("saved", "arguments", "extras"),
    [
        (b'ocr_engine = "rapidocr"  # easyocr was too slow\n', ["prepare"], set()),
        (b'tips = false\r# It takes espeak, pyttsx3 or piper.\rvoice = "espeak"\r', ["prepare"], set()),
        (b'camera = "/home/piper/a.jpg"\n', [], set()),
        (b'voice = "Piper"\n', ["prepare"], {"piper"}),
        ("OCR engine: EasyOCR\r\n".encode("utf-16"), [], {"easyocr"}),
        (b'voice = "piper"\n???\n', ["settings", "preview"], {"piper"}),
        (b'ocr_engine = "easyocr"\n', ["read", "--ocr-engine", "rapidocr", "a.jpg"], set()),
        (b'ocr_engine = "easyocr"\n', ["settings", "set", "ocr_engine", "rapidocr"], set()),
    ],
)
def test_the_settings_ask_for_extras_by_their_values(path, saved, arguments, extras):
    path.write_bytes(saved)
    assert (needed_extras(arguments), path.read_bytes()) == (extras, saved)
