"""Draw pages to read."""

import textwrap

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

FIRST = (
    "The library will close early on Friday while the roof is being mended, and readers who have books to "
    "return may leave them in the green box beside the main door."
)
SECOND = (
    "Our garden club meets every other week in the old school hall, where new members are always welcome to "
    "bring cuttings and share a pot of tea with us."
)


def page(items, size=(1100, 800), tilt=0):
    """Each item is (x, y, text) or (x, y, text, height)."""
    image = Image.new("RGB", size, "white")
    for x, y, text, *height in items:
        ImageDraw.Draw(image).text((x, y), text, "black", ImageFont.load_default(*height or [28]))
    return np.array(image.rotate(tilt, Image.Resampling.BICUBIC, fillcolor="white"))


def medicine_label(name, dose):
    return page([(120, 120, name, 64), (120, 240, dose, 36), (120, 300, "Keep away from children", 28)], (800, 480))


def column(x, y, lines):
    return [(x, y + 42 * n, line) for n, line in enumerate(lines)]


def wrapped(text, letters=32):
    return textwrap.wrap(text, letters)


def table(xs, y, rows):
    return [(x, y + 46 * n, cell) for n, row in enumerate(rows) for x, cell in zip(xs, row, strict=True)]


def save_video(path, frames, per_second):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), per_second, frames[0].shape[1::-1])
    for frame in frames:
        writer.write(np.ascontiguousarray(frame[..., ::-1]))
    writer.release()
    return path
