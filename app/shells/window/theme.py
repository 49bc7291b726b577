"""The window's colours. Every text has a contrast of at least 7 to 1 with what is behind it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Theme:
    background: str
    surface: str
    text: str
    """On the background and on a surface."""
    accent: str
    """The main control, icons, values and the ring round the focus."""
    on_accent: str


THEMES = {
    "dark": Theme(background="#0B1220", surface="#1B2740", text="#F4F7FC", accent="#FFC94D", on_accent="#14100A"),
    "light": Theme(background="#FFFFFF", surface="#E6ECF6", text="#0B1220", accent="#123A8F", on_accent="#FFFFFF"),
    "yellow": Theme(background="#000000", surface="#1F1F1F", text="#FFF200", accent="#FFF200", on_accent="#000000"),
}
