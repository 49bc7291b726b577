"""Small and large inputs that nothing was tuned on."""

import random
import textwrap
from pathlib import Path

from PIL import Image

from calibration.datasets.labelled import read_labelled
from harness.pages import FIRST, SECOND, page

PAGE_LINES, LINE_LETTERS = 56, 90


def small_and_large(data: Path, folder: Path) -> dict[str, Path]:
    """Write them into the folder, as JPEG files. The two photos differ only in size."""
    photo = Image.open([photo for photo in read_labelled(data / "coco") if photo.held_out][-1].path)
    prose = " ".join(random.Random(0).choices(f"{FIRST} {SECOND}".split(), k=PAGE_LINES * LINE_LETTERS))
    lines = textwrap.wrap(prose, LINE_LETTERS)[:PAGE_LINES]
    pictures = {
        "VGA photo": photo.resize((640, 480)),
        "48-megapixel photo": photo.resize((8000, 6000)),
        "one-word sign": Image.fromarray(page([(170, 170, "EXIT", 140)], (640, 480))),
        "dense page": Image.fromarray(page([(160, 160 + 57 * n, s, 46) for n, s in enumerate(lines)], (2480, 3508))),
    }
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.jpg", quality=90)
    return {name: folder / f"{name}.jpg" for name in pictures}
