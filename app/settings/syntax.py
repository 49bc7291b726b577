"""Find the entries in the text of a settings file, and where each value stands in it.

People seldom write strict TOML, so each entry is parsed alone and one mistake costs no other entry.
"""

import re
from dataclasses import dataclass, field
from itertools import accumulate
from typing import cast

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import Item

MAX_LINE_LENGTH = 5000
MAX_LINES_OF_A_VALUE = 30

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
# Files that were joined or pasted together can have a byte order mark at any line's start.
# Some Windows programs end a file with control-Z. Text copied from a web page or a chat may keep its code fence.
_COMMENT_OR_BLANK = re.compile(r"[\s\ufeff\u200b\x1a]*((#|;|//|```).*)?")
_HEADER = re.compile(r"\s*(\[[^=#]*\])\s*(#.*)?")
_KEY = re.compile(r"""[\s\ufeff\u200b]*["'“‘]?(\w[\w .-]*?)["'”’]?\s*[=:][^\S\r\n]*""")
_QUOTED_VALUE = re.compile(r"""(?P<written>["'“”„‘’«](?P<value>.*?)["'“”‘’»][,;]?)\s*((#|;|//).*)?""")
_BARE_VALUE = re.compile(r"""(?P<written>["'“”„‘’]?(?P<value>.*?)["'“”‘’]?[,;]?)((^|\s+)(#|;|//\s).*|\s*)""")
_WINDOWS_PATH = re.compile(r'"[A-Za-z]:\\[^\\]')


@dataclass(frozen=True)
class Entry:
    key: str
    value: str
    span: slice
    """Where the value is written, with its quotes."""
    line_number: int
    header: str
    """The section that it is under, such as "[settings]". Empty if there is none."""


@dataclass
class Layout:
    entries: list[Entry] = field(default_factory=list)
    unreadable_lines: list[slice] = field(default_factory=list)
    first_header_at: int | None = None


def scan(text: str) -> Layout:
    lines: list[str] = _LINE.findall(text)
    layout, header, value_ends_at = Layout(), "", 0
    for index, start in enumerate(accumulate(map(len, lines[:-1]), initial=0) if lines else []):
        line = lines[index].rstrip("\r\n")
        if start < value_ends_at or _COMMENT_OR_BLANK.fullmatch(line):
            continue
        is_text = len(line) <= MAX_LINE_LENGTH and not _CONTROL_CHARACTER.search(line)
        if is_text and (found := _HEADER.fullmatch(line)):
            layout.first_header_at = layout.first_header_at if header else start
            header = found[1]
        elif is_text and (found := _KEY.match(line)):
            value_lines = [lines[index][found.end() :], *lines[index + 1 : index + MAX_LINES_OF_A_VALUE]]
            value, length = _toml_value(value_lines) or _loose_value(line[found.end() :])
            value_ends_at = start + found.end() + length
            layout.entries.append(Entry(found[1], value, slice(start + found.end(), value_ends_at), index + 1, header))
        else:
            layout.unreadable_lines.append(slice(start, start + len(line)))
    return layout


def line_end_of(text: str) -> str:
    found = re.search(r"\r\n|\r|\n", text)
    return found[0] if found else "\n"


def with_unreadable_lines_as_comments(text: str) -> str:
    """Lines of binary data are dropped."""
    for span in reversed(scan(text).unreadable_lines):
        comment = "" if _CONTROL_CHARACTER.search(text[span]) else f"# {text[span]}"
        text = text[: span.start] + comment + text[span.stop :]
    return text


def _toml_value(lines: list[str]) -> tuple[str, int] | None:
    """The value with which these lines begin, and how many characters it takes up."""
    if _WINDOWS_PATH.match(lines[0]):  # TOML would take the \n of "C:\new" for a line's end.
        return None
    may_go_on = lines[0].startswith(("[", '"""', "'''"))
    for count in range(1, len(lines) + 1 if may_go_on else 2):
        source = re.sub(r"\r(?!\n)", "\n", "".join(lines[:count]))
        try:
            item = cast(Item, tomlkit.parse(f"value = {source}").item("value"))
        except (TOMLKitError, RecursionError):
            continue
        value = item.unwrap()
        text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
        has_bare_backslashes = not may_go_on and not text.strip().isprintable() and "\\" in source
        return None if has_bare_backslashes else (text, len(item.as_string()))
    return None


def _loose_value(rest_of_line: str) -> tuple[str, int]:
    found = _QUOTED_VALUE.fullmatch(rest_of_line) or _BARE_VALUE.fullmatch(rest_of_line)
    assert found, "The second pattern matches any line."
    return found["value"], len(found["written"])
