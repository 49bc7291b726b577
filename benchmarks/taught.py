"""How often a taught thing is named, and how often something else gets its name."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from app.assistant.taught.learning import study, thing_from
from app.assistant.taught.recognition import Sighting, recognised
from app.assistant.view import View
from app.settings.declared import Settings
from app.setup.models import Models
from benchmarks.measure import QUIET, print_table
from calibration.datasets.labelled import read_labelled
from edge_models.arrays import Pixels
from edge_models.cancel import Cancel
from edge_models.imaging.photo import load_photo
from edge_models.imaging.resizing import CAPTION_PX, resized

HELD_BACK = ("can", "cat", "cat2", "fancy_boot", "rc_car", "vase")  # The thresholds were chosen on the other six.
LOOK_ALIKES = {"cat", "vase", "bottle", "car"}
MAX_SCENES = 15
INSET = 1 / 3  # Of the scene's width and height.


def taught(data: Path, model: str) -> None:
    """Things taught from two photos: named in their other photos, in clutter, and in photos of other things."""
    models, cancel = Models(QUIET, Settings(model=model)), Cancel()
    models.fetch_picture_models()
    views = defaultdict[str, list[View]](list)
    for path in sorted((data / "objects" / "images").iterdir()):
        views[path.stem.rpartition("_")[0]].append(View(models, load_photo(path, CAPTION_PX)))
    things = [thing_from(name, [study(view, cancel) for view in views[name][:2]]) for name in HELD_BACK]
    others = [(thing, view) for thing in things for view in views[thing.name][2:]]
    scenes = [View(models, frame) for frame in _held_back_scenes(data)]
    cluttered = [
        (thing, View(models, _inset(view.frame, scenes[number % len(scenes)].frame, number)))
        for number, (thing, view) in enumerate(others)
    ]
    # Each is taught alone, so that no look-alike is there to take the name from it.
    strangers = [(thing, view) for thing in things for name in views if name != thing.name for view in views[name]]
    without = [(thing, view) for thing in things for view in scenes]
    trials = [
        ("its other photos, described", others, False),
        ("photos of the other things, described", strangers, False),
        ("scenes without it, described", without, False),
        ("small in a scene, described", cluttered, False),
        ("small in a scene, looked for", cluttered, True),
        ("scenes without it, looked for", without, True),
    ]
    rows = (
        _row(label, (recognised(view, [thing], cancel, thorough) for thing, view in cases))
        for label, cases, thorough in trials
    )
    print_table("Taught things", ["pictures", "cases", "named plainly", "named with a hedge"], rows)


def _row(label: str, results: Iterable[Sequence[Sighting]]) -> list[object]:
    sureness = [seen[0].is_sure if seen else None for seen in results]
    return [label, len(sureness), sureness.count(True), sureness.count(False)]


def _held_back_scenes(data: Path) -> list[Pixels]:
    """Those with things of the same kinds come first."""
    photos = [photo for name in ("coco", "coco_more") for photo in read_labelled(data / name)]
    photos = [photo for photo in photos if zlib.crc32(photo.path.stem.encode()) % 2]
    photos.sort(key=lambda photo: ("cat" not in (photo.objects or ()), not LOOK_ALIKES & set(photo.objects or ())))
    return [load_photo(photo.path, CAPTION_PX) for photo in photos[:MAX_SCENES]]


def _inset(picture: Pixels, scene: Pixels, number: int) -> Pixels:
    """On the left, in the middle and on the right in turn. The picture keeps its own background."""
    frame = resized(scene, 1280, 960).copy()
    scale = INSET * min(frame.shape[0] / picture.shape[0], frame.shape[1] / picture.shape[1])
    height, width = (int(side * scale) for side in picture.shape[:2])
    top, left = frame.shape[0] // 2, (frame.shape[1] - width) * (1 + 4 * (number % 3)) // 10
    frame[top : top + height, left : left + width] = resized(picture, width, height)
    return frame
