from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from app.messages import settings_phrases
from app.settings import file
from app.settings.declared import DECLARED, Settings
from tests.conftest import sayscene

CLEAN = 'format_version = 1\n# Für Oma\nverbosity = "brief"\nspeech_rate = 250\ntips = false\n'
MEANT = Settings(verbosity="brief", speech_rate=250, tips=False)
# Format 1, with every setting away from its default. It has to open whole in every later release.
FORMAT_1 = """format_version = 1
verbosity = "full"
speech_rate = 300
voice = "piper"
volume = 70
tips = false
sounds = false
instant_answers = false
text_size = 150
theme = "yellow"
camera = "http://192.0.2.1:8080/video"
model = "HuggingFaceTB/SmolVLM-256M-Instruct"
ocr_engine = "easyocr"
languages = "en,ru"
"""


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    file.settings_path().parent.mkdir()
    return file.settings_path()


def test_format_1_opens_whole(path):
    path.write_text(FORMAT_1)
    first = ("full", 300, "piper", 70, False, False, False, 150, "yellow", "http://192.0.2.1:8080/video")
    assert file.load() == (Settings(*first, "HuggingFaceTB/SmolVLM-256M-Instruct", "easyocr", "en,ru"), [])


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace('"brief"', "“Brief”").encode(),
        CLEAN.replace('"brief"', "brief  # short").replace("false", "No").encode(),
        CLEAN.replace("speech_rate = 250", 'Speech Rate = "250"').encode(),
        ('verbosity = "full"\n' + CLEAN).encode(),
    ],
)
def test_a_file_as_people_save_it_works_like_a_clean_one_and_can_be_changed(path, saved):
    path.write_bytes(saved)
    assert (file.load(), path.read_bytes()) == ((MEANT, []), saved)
    file.change("speech_rate", 300)
    assert file.load() == (replace(MEANT, speech_rate=300), [])


@pytest.mark.parametrize("typed", [r"C:\new\videos\walk.mp4", r"C:\new\table.mp4"])
def test_a_windows_path_keeps_its_backslashes(path, typed):
    path.write_text(f'camera = "{typed}"\n')
    assert file.load() == (Settings(camera=typed), [])


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ('theme = "pink"', "dark, light or yellow"),
        ("volume = 0", "from 10 to 100"),
        ("volume = loud", "from 10 to 100"),
        ("sounds = [1, 2]", "true or false"),
        ("colour = 1", "no setting called colour"),
    ],
)
def test_a_bad_value_names_the_valid_ones_and_costs_only_that_setting(path, line, told):
    path.write_text(CLEAN + line)
    loaded, [notice] = file.load()
    assert loaded == MEANT and told in notice


def test_a_change_keeps_comments_and_lines_that_it_does_not_know(path):
    path.write_text(CLEAN + "colour = 1\n")
    file.change("tips", True)
    assert path.read_text() == CLEAN.replace("false", "true") + "colour = 1\n"


def test_a_camera_that_was_typed_is_not_lost_to_one_key_press(path):
    path.write_text(FORMAT_1)
    file.change("camera", "0")
    assert path.with_name("settings-backup-1.toml").read_text() == FORMAT_1


def test_a_damaged_file_is_kept_announced_and_saved_as_far_as_it_goes(path):
    for n in (1, 2):
        path.write_bytes(damaged := CLEAN.encode() + b"\x00\xff\x01" * n)
        assert file.load() == (MEANT, [settings_phrases.SETTINGS_DAMAGED.format(name=f"settings-backup-{n}.toml")])
        assert (path.with_name(f"settings-backup-{n}.toml").read_bytes(), file.load()) == (damaged, (MEANT, []))


@pytest.mark.parametrize("more", ["", "[voice]\nname = 1\n", "???"])
def test_a_newer_file_is_used_and_never_written(path, more):
    path.write_text(newer := CLEAN.replace("= 1", "= 2") + more)
    assert file.load() == (MEANT, [settings_phrases.SETTINGS_NEWER])
    for command in (["set", "tips", "on"], ["reset"]):
        done = sayscene("settings", *command)
        assert (done.returncode, done.stdout, path.read_text()) == (1, settings_phrases.SETTINGS_NEWER + "\n", newer)


def test_a_write_that_dies_halfway_leaves_the_old_file(path, monkeypatch):
    path.write_text(CLEAN)
    monkeypatch.setattr("os.fsync", lambda _: (_ for _ in ()).throw(OSError()))
    with pytest.raises(file.SettingsError):
        file.change("tips", True)
    assert path.read_text() == CLEAN


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=60)
@given(st.binary(max_size=40) | st.text(max_size=40).map(str.encode), st.integers(0, len(CLEAN)))
def test_no_damage_keeps_the_app_from_starting_or_a_setting_from_being_saved(path, junk, at):
    path.write_bytes(CLEAN.encode()[:at] + junk + CLEAN.encode()[at:])
    if settings_phrases.SETTINGS_NEWER not in file.load()[1]:
        file.change("theme", "light")
        assert file.load()[0].theme == "light"


def test_the_command_lists_sets_and_resets(path):
    assert sayscene("settings", "set", "speech-rate", "300").stdout == "speech_rate: 300.\n"
    refused = sayscene("settings", "set", "speech_rate", "-5")
    assert (refused.returncode, "100 to 500" in refused.stdout) == (1, True)
    *listed, where = sayscene("settings").stdout.splitlines()
    assert [line.split(":")[0] for line in listed] == list(DECLARED) and str(path) in where
    assert listed[1].startswith("speech_rate: 300.")
    assert (sayscene("settings", "reset").returncode, file.load()) == (0, (Settings(), []))


def test_describe_follows_the_settings_unless_an_option_is_given(path, real_bundle, cat):
    file.change("verbosity", "full")
    lines = [sayscene("describe", "--silent", cat, *more).stdout.count("\n") for more in ([], ["--verbosity", "brief"])]
    assert lines[0] > lines[1] == 1


def test_the_table_in_the_docs_is_the_declared_one():
    defaults = {key: str(s.default).lower() if type(s.default) is bool else s.default for key, s in DECLARED.items()}
    rows = [
        f"| `{key}` | {s.label} | {s.kind.valid} | `{defaults[key]}` | {s.meaning} |" for key, s in DECLARED.items()
    ]
    assert "\n".join(rows) in (Path(__file__).parents[2] / "docs/caregivers.md").read_text(), "\n".join(rows)
