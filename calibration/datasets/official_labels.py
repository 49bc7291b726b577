"""Read the label files of COCO, VizWiz-Captions and TextCaps, as their makers publish them."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

_NOT_CAPTIONS = ("instances_", "person_keypoints_", "stuff_", "panoptic_")


def label_files(folder: Path) -> list[Path]:
    files = [*folder.glob("*.json"), *folder.glob("annotations/*.json")]
    return sorted(file for file in files if not file.name.startswith((*_NOT_CAPTIONS, ".")))


def labels_by_name(file: Path) -> dict[str, dict[str, Any]]:
    """For each photo's file name, its labels under the keys of `labels.jsonl`."""
    content = json.loads(file.read_bytes())
    labels: defaultdict[str, dict[str, Any]] = defaultdict(lambda: {"captions": []})
    if "data" in content:  # TextCaps has an entry for each caption.
        for entry in content["data"]:
            if "caption_str" in entry:
                labels[f"{entry['image_id']}.jpg"]["captions"].append(entry["caption_str"])
    elif "annotations" in content:
        names = {image["id"]: Path(image["file_name"]).name for image in content["images"]}
        for note in content["annotations"]:
            # VizWiz marks spam, and its stock sentence for a photo that is too poor to describe.
            if "caption" in note and not note.get("is_rejected") and not note.get("is_precanned"):
                labels[names[note["image_id"]]]["captions"].append(note["caption"])
        instances = file.with_name(file.name.replace("captions_", "instances_"))
        if instances != file and instances.exists():
            objects = _objects(json.loads(instances.read_bytes()))
            for number, name in names.items():
                labels[name]["objects"] = sorted(objects[number])
    return labels


def _objects(instances: dict[str, Any]) -> defaultdict[int, set[str]]:
    kinds = {category["id"]: category["name"] for category in instances["categories"]}
    objects = defaultdict(set)
    for note in instances["annotations"]:
        objects[note["image_id"]].add(kinds[note["category_id"]])
    return objects
