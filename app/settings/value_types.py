"""The kinds of value that a setting can have. Each can be parsed, said, and stepped through."""

import re
from dataclasses import dataclass
from typing import Any, Protocol

import click

from app.messages import phrases, settings_phrases
from app.messages.english import listed


class ValueType(Protocol):
    @property
    def valid(self) -> str:
        """The values, in words."""

    def parse(self, given: str) -> Any:
        """Raises click.BadParameter."""

    def spoken(self, value: Any) -> str: ...

    def stepped(self, value: Any, by: int) -> Any:
        """The next value, or with -1 the one before."""


def _step_and_wrap(values: list[Any], value: Any, by: int) -> Any:
    return values[(values.index(value) + by) % len(values)] if value in values else values[0]


@dataclass(frozen=True)
class Choice:
    names: dict[str, str]
    """Each value, and how it is said."""

    @property
    def valid(self) -> str:
        return listed(list(self.names), phrases.EITHER)

    def parse(self, given: str) -> str:
        return str(click.Choice(list(self.names), case_sensitive=False).convert(given, None, None))

    def spoken(self, value: str) -> str:
        return self.names[value]

    def stepped(self, value: str, by: int) -> str:
        return str(_step_and_wrap(list(self.names), value, by))


@dataclass(frozen=True)
class Text(Choice):
    """Anything of the right form. The names are what the settings screen offers."""

    form: str
    described: str
    other: str

    @property
    def valid(self) -> str:
        return self.described

    def parse(self, given: str) -> str:
        if not (given.isprintable() and re.fullmatch(self.form, given)):
            raise click.BadParameter(given)
        return given

    def spoken(self, value: str) -> str:
        return self.names.get(value, self.other.format(value=value))


@dataclass(frozen=True)
class Number:
    least: int
    most: int
    step: int
    unit: str

    @property
    def valid(self) -> str:
        return settings_phrases.FROM_TO.format(least=self.least, most=self.most)

    def parse(self, given: str) -> int:
        digits = re.sub(r"(\.0*)? *(%|wpm)?$", "", given, count=1)
        return int(click.IntRange(self.least, self.most)(digits))

    def spoken(self, value: int) -> str:
        return f"{value} {self.unit}"

    def stepped(self, value: int, by: int) -> int:
        return min(self.most, max(self.least, value + by * self.step))


class Switch:
    valid = "true or false"

    def parse(self, given: str) -> bool:
        return bool(click.BOOL.convert(given or "?", None, None))

    def spoken(self, value: bool) -> str:
        return settings_phrases.ON if value else settings_phrases.OFF

    def stepped(self, value: bool, by: int) -> bool:
        return not value
