from app.settings import file
from tests.conftest import sayscene


def test_describe_follows_the_settings_unless_an_option_is_given(real_bundle, cat, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    file.change("verbosity", "full")
    lines = [sayscene("describe", "--silent", cat, *more).stdout.count("\n") for more in ([], ["--verbosity", "brief"])]
    assert lines[0] > lines[1] == 1
