"""Label files, scores and `sayscene evaluate`."""

import json
import shutil
from dataclasses import replace

import pytest
from PIL import Image
from skimage import data

from app.messages import setup_phrases
from calibration.datasets.coco_objects import KINDS, kinds_named
from calibration.datasets.labelled import read_labelled
from calibration.datasets.likeness import is_among, likeness
from calibration.fitting.thresholds import Judged, fit_thresholds
from calibration.scoring.evaluation import Reply
from edge_models.imaging.photo import load_photo
from edge_models.imaging.resizing import resized
from harness.pages import page
from tests.conftest import sayscene

IMAGES = [{"id": 7, "file_name": "a.jpg"}, {"id": 8, "file_name": "not-downloaded.jpg"}]
CAPTIONS = [{"image_id": 7, "caption": "A cat. "}, {"image_id": 8, "caption": "A dog."}]
INSTANCES = {"categories": [{"id": 17, "name": "cat"}], "annotations": [{"image_id": 7, "category_id": 17}]}
REJECTED = [{"image_id": 7, "caption": "x", flag: True} for flag in ("is_rejected", "is_precanned")]
OFFICIAL = {
    "coco": {
        "annotations/captions_val2017.json": {"images": IMAGES, "annotations": CAPTIONS},
        "annotations/instances_val2017.json": INSTANCES,
    },
    "vizwiz": {"annotations/val.json": {"images": IMAGES, "annotations": CAPTIONS + REJECTED}},
    "textcaps": {"TextCaps_0.1_val.json": {"data": [{"image_id": "a", "caption_str": "A cat."}]}},
}


@pytest.mark.parametrize("name", OFFICIAL)
def test_official_files_are_read(name, tmp_path):
    for file, content in (OFFICIAL[name] | {"val/a.jpg": ""}).items():
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).write_text(json.dumps(content), encoding="utf-8-sig")
    for given in (tmp_path, tmp_path / next(iter(OFFICIAL[name]))):
        [photo] = read_labelled(given)
        assert (photo.path, photo.captions) == (tmp_path / "val/a.jpg", ["A cat."])
        assert photo.objects == (["cat"] if name == "coco" else None)


def test_chair_knows_the_kinds_by_their_other_names():
    assert len(KINDS) == 80
    text = "Two women eat hot dogs near an orange van, a baby elephant and the train tracks."
    assert kinds_named(text) == {"person", "hot dog", "car", "elephant"}


@pytest.mark.parametrize(
    ("answers", "said", "verdict"),
    [
        (["brides maids", "brides maids", "dvd"], 'It says "BRIDESMAIDS".', "right"),
        (["cat", "cat", "dog"], "A dog on a catwalk.", "wrong"),
        (["unanswerable", "unsuitable", "hat"], "I can't tell.", "rightly declined"),
        (["hat", "hat", "unanswerable"], "I can't tell.", "declined"),
        (["no"], "No, I don't see a dog.", "right"),
        (["yes"], "No, I don't see a dog.", "wrong"),
    ],
)
def test_answers_are_judged(answers, said, verdict):
    assert Reply("?", answers, said, said, unsure=False, declined="n't" in said).verdict == verdict


def test_doubt_is_fitted_to_the_frame_where_the_frame_matters():
    good = [Judged(0.4 + n / 100, poor_frame=False, wrong=n < 5) for n in range(40)]
    poor = [Judged(0.55, poor_frame=True, wrong=True)] * 5
    thresholds = fit_thresholds(range(-99, 1), good + poor, good)
    assert thresholds.caption_from < 0.55 < thresholds.caption_from * thresholds.poor_frame_factor
    assert -10 < thresholds.absent_below < thresholds.clear_from < 0


def test_a_photo_is_known_again_at_another_size():
    known = {likeness(data.chelsea())}
    assert is_among(resized(data.chelsea(), 1000, 665), known)
    assert not is_among(data.coffee(), known)


def test_evaluate_scores_only_unseen_photos_and_writes_a_page(models, real_bundle, cat, tmp_path, monkeypatch):
    shutil.copy(cat, tmp_path / "cat.jpg")
    Image.fromarray(data.coffee()).save(tmp_path / "tuned.jpg")
    Image.fromarray(page([(90, 300, "WAY OUT", 120)])).save(tmp_path / "sign.png")
    asked = [{"question": "Is there a dog?", "answers": ["no"]}]
    labels = [
        {"file": "cat.jpg", "captions": ["A close up of a <b>cat</b>."], "objects": ["cat"], "questions": asked},
        {"file": "sign.png", "captions": ["A sign."], "words": ["WAY", "OUT", "unseen", "words"]},
        {"file": "tuned.jpg", "captions": ["A cup."]},
        {"file": "absent.jpg"},
    ]
    (tmp_path / "labels.jsonl").write_text("\n".join(map(json.dumps, labels)))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    tuned_on = frozenset({likeness(load_photo(tmp_path / "tuned.jpg", 768))})
    replace(models.standard_prompt, photos=tuned_on).save(models.own_prompt_file)

    done = sayscene("evaluate", tmp_path, "--json", "--html", tmp_path / "page.html", "--model", real_bundle.folder)
    scores, html = json.loads(done.stdout), (tmp_path / "page.html").read_text()
    assert min(scores["bleu_4"], scores["rouge_l"], scores["cider"]) > 0
    expected = {"photos": 2, "chair_s": 0, "word_recall": 50, "sign_word_spoken": 100, "answers_right": 100}
    assert scores.items() >= (expected | {"unread_text": 0}).items()
    assert setup_phrases.LEFT_OUT.format(count=1) in done.stderr
    assert "I cannot find absent.jpg." in done.stderr
    assert (html.count("data:image/jpeg"), "<b>" in html) == (2, False)


def test_a_damaged_label_file_is_named(tmp_path):
    (file := tmp_path / "val.json").write_text('{"annotations": [')
    done = sayscene("evaluate", tmp_path)
    assert (done.returncode, done.stdout) == (1, setup_phrases.BAD_LABEL_FILE.format(file=file) + "\n")
