"""Where everything goes in a window of any size. Sizes are in dp, with y upwards."""

import math
from dataclasses import dataclass
from typing import NamedTuple

GAP, MIN_TARGET = 8, 48


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def holds(self, x: float, y: float) -> bool:
        """The gaps belong to it too, so that an exploring finger finds no holes."""
        return -GAP / 2 <= x - self.x <= self.width + GAP / 2 and -GAP / 2 <= y - self.y <= self.height + GAP / 2

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)


@dataclass(frozen=True)
class Layout:
    picture: Box
    controls: dict[int, Box]
    """By their numbers. Those that do not fit are on another sheet, which comes when the focus goes there."""
    sheet: int
    sheets: int
    footer: Box


def lay_out(window: tuple[float, float], count: int, needed: tuple[float, float], focus: int) -> Layout:
    """`needed` is the size that the largest label takes."""
    (width, height), (least_width, least_height) = window, (max(MIN_TARGET, side) for side in needed)
    if width > height:
        share = min(max(0.42 * width, least_width + 2 * GAP), 0.62 * width)
        picture, area = Box(0, 0, width - share, height), Box(width - share, 0, share, height).inset(GAP)
    else:
        share = 0.52 * height
        picture, area = Box(0, share, width, height - share), Box(0, 0, width, share).inset(GAP)
    columns = max(1, min(3, int((area.width + GAP) // (least_width + GAP))))
    rows = math.ceil(count / columns)
    footer = Box(area.x, area.y, area.width, 0 if rows * (least_height + GAP) <= area.height + GAP else MIN_TARGET)
    room = area.height - (footer.height + GAP if footer.height else 0)
    rows = max(1, min(rows, int((room + GAP) // (least_height + GAP))))
    step_x, step_y, each = (area.width + GAP) / columns, (room + GAP) / rows, rows * columns
    first, controls = focus - focus % each, {}
    for n in range(first, min(count, first + each)):
        row, column = divmod(n - first, columns)
        top = area.y + area.height - row * step_y
        controls[n] = Box(area.x + column * step_x, top - step_y + GAP, step_x - GAP, step_y - GAP)
    return Layout(picture, controls, first // each, math.ceil(count / each), footer)
