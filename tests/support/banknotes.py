"""Draw pictures that resemble money, and things that could be taken for it."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

TABLE = (122, 96, 70)
EURO_COLOURS = {5: (128, 140, 130), 10: (200, 95, 90), 20: (85, 130, 190), 50: (220, 140, 70), 100: (95, 165, 105)}
POUND_COLOURS = {5: (60, 150, 160), 10: (200, 120, 60), 20: (125, 85, 160)}


def _write(note, items, colour):
    for x, y, text, height in items:
        font = ImageFont.load_default(height)
        ImageDraw.Draw(note).text((x, y), text, colour, font, stroke_width=height // 40)
    return note


def _paper(colour):
    """Tinted from left to right, under fine waves."""
    tint = np.linspace(0.1, 0.5, 760)[None, :, None]
    rows, columns = np.mgrid[:400, :760]
    waves = 0.08 * (np.sin(rows / 1.5 + 3 * np.sin(columns / 25)) > 0.6)[..., None]
    return Image.fromarray((245 * (1 - tint - waves) + np.array(colour) * (tint + waves)).astype(np.uint8))


def _darker(colour):
    return tuple(int(0.55 * level) for level in colour)


def euro_note(value, figure=None):
    """`figure` is what is printed, if that is not its value."""
    colour, figure = EURO_COLOURS[value], str(value if figure is None else figure)
    draw = ImageDraw.Draw(note := _paper(colour))
    draw.rectangle((90, 20, 190, 90), (20, 60, 160))
    for angle in np.arange(12) * np.pi / 6:
        draw.circle((140 + 24 * np.cos(angle), 55 + 24 * np.sin(angle)), 3, (250, 215, 40))
        draw.regular_polygon((380 + 120 * np.cos(angle), 250 + 120 * np.sin(angle), 11), 5, fill=(240, 210, 70))
    for step in range(5):
        box = (420 + 14 * step, 160 + 14 * step, 660 - 14 * step, 520)
        draw.rounded_rectangle(box, 120 - 14 * step, outline=_darker(colour) if step % 2 else colour, width=9)
    draw.rectangle((700, 0, 740, 400), (200, 205, 210))
    items = [(205, 20, "BCE ECB EZB EKT EKP 2002", 17), (470, 5, figure, 135), (25, 305, figure, 75)]
    return _write(note, [*items, (165, 315, "EURO", 34), (165, 348, "EYPO", 34)], _darker(colour))


def framed_note(colour, bank, figure, words):
    draw = ImageDraw.Draw(note := _paper(colour))
    draw.rectangle((10, 10, 750, 390), outline=_darker(colour), width=6)
    for angle in np.arange(48) * np.pi / 24:
        draw.circle((600 + 55 * np.cos(angle), 220 + 55 * np.sin(angle)), 60, outline=_darker(colour))
    items = [(190, 25, bank, 36), (30, 20, figure, 70), (70, 190, words, 42), (30, 300, figure, 70)]
    return _write(note, [*items, (220, 340, "AK47 102938", 24)], _darker(colour))


def pound_note(value, word):
    return framed_note(POUND_COLOURS[value], "Bank of England", f"£{value}", f"{word} Pounds")


def dollar_note(value, word):
    return framed_note((110, 135, 110), "THE UNITED STATES OF AMERICA", str(value), f"{word} DOLLARS")


def slip(*lines):
    items = [(60, 40 + 110 * number, line, 70) for number, line in enumerate(lines)]
    return _write(_paper(EURO_COLOURS[20]), items, _darker(EURO_COLOURS[20]))


def on_table(*notes):
    table = Image.new("RGB", (960, 100 + 440 * len(notes)), TABLE)
    for number, note in enumerate(notes):
        table.paste(note, (100, 70 + 440 * number))
    return np.array(table)
