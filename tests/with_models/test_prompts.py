"""The tuned prompt."""

import json
import shutil
from pathlib import Path

import numpy as np
from PIL import Image
from skimage import data

import assets
from app.messages import setup_phrases
from app.settings.declared import Settings
from app.setup.models import Models
from app.shells.cli.console import Console
from calibration.datasets.house_style import in_house_style
from edge_models.describing.drafts import Drafts
from edge_models.describing.prompts import Prompt
from tests.conftest import sayscene


def test_both_checkpoints_have_a_prompt_and_the_default_uses_its_own(models):
    widths = [Prompt.load(file).vectors.shape[1] for file in Path(assets.__file__).parent.glob("prompts/*.npz")]
    assert sorted(widths) == [576, 960]
    assert models.caption_prompt.drafts.guess([])[:1] == models.captioner.vocabulary.ids(" A")


def test_a_prompt_is_loaded_as_it_was_saved(tmp_path):
    prompt = Prompt(np.eye(3, dtype=np.float32), Drafts.learn([[0, 1, 2, 3]] * 3), frozenset({1, 2**64 - 1}))
    prompt.save(tmp_path / "prompt.npz")
    loaded = Prompt.load(tmp_path / "prompt.npz")
    assert loaded.photos == prompt.photos
    assert (loaded.drafts, loaded.vectors.tolist()) == (prompt.drafts, prompt.vectors.tolist())


def test_tuning_is_put_to_use_and_a_damaged_file_is_announced(tiny_checkpoint, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    Image.fromarray(data.coffee()).save(tmp_path / "a.jpg")
    lines = [json.dumps({"file": name, "captions": ["a cup"]}) for name in ["a.jpg"] * 12 + ["absent.jpg"]]
    (tmp_path / "labels.jsonl").write_text("\r\n".join(lines) + "\r\n\r\n", encoding="utf-8-sig")
    done = sayscene("tune", "--silent", "--model", tiny_checkpoint, tmp_path)
    models = Models(Console(Settings(), silent=True), Settings(model=str(tiny_checkpoint)))
    assert done.stdout == setup_phrases.TUNED.format(file=models.own_prompt_file) + "\n"
    assert "I cannot find absent.jpg." in done.stderr
    assert not np.allclose(models.caption_prompt.vectors, models.standard_prompt.vectors)

    shutil.copy(tmp_path / "a.jpg", models.own_prompt_file)
    del models.caption_prompt
    assert models.caption_prompt is models.standard_prompt
    assert capsys.readouterr().err == setup_phrases.BAD_PROMPT + "\n"


def test_a_bad_line_of_labels_is_named(tmp_path):
    (file := tmp_path / "labels.jsonl").write_text('{"file": "a.jpg"}\n{"captions": []}\n')
    assert sayscene("tune", "--silent", tmp_path).stdout == setup_phrases.BAD_LABELS.format(line=2, file=file) + "\n"


def test_captions_are_put_in_house_style_or_left_out():
    given = [
        "this is a picture of  a red mug",
        "A DOG ON A MAT!",
        'A tin that says "Soup".',
        "Quality issues are severe.",
    ]
    assert in_house_style(given) == ["A red mug.", "A dog on a mat."]
