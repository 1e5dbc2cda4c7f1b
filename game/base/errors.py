"""The errors a user is meant to read."""

from __future__ import annotations

import operator
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from os import PathLike
from pathlib import PurePath
from typing import Any

from game.base.i18n import _


class GliderError(Exception):
    """Bad input or a failed operation, told in one line: `FILE:LINE: what is wrong`."""

    def __init__(
        self, message: str, file: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        super().__init__(message, file, line)
        self.message = message
        self.file = None if file is None else str(file)
        self.line = line

    def located(self, file: str | PathLike[str] | None = None, line: int | None = None) -> GliderError:
        """This error, with its file and line filled in where it did not know them."""
        self.file = self.file or (None if file is None else str(file))
        self.line = self.line or line
        return self

    def detached(self) -> GliderError:
        """A copy to store: the traceback of a raised error keeps its callers and their screens alive."""
        return GliderError(self.message, self.file, self.line)

    @property
    def brief(self) -> str:
        """The error with only the last part of its file's path, for the window."""
        return str(GliderError(self.message, self.file and PurePath(self.file).name, self.line))

    def __str__(self) -> str:
        if self.file and self.line:
            return f"{self.file}:{self.line}: {self.message}"
        if self.line:
            return _("line {line}: {message}").format(line=self.line, message=self.message)
        return f"{self.file}: {self.message}" if self.file else self.message


class UsageError(GliderError):
    """A wrong call on the command line: exit status 2."""


def require(value: Any, kind: Any, name: str) -> Any:
    """An argument from a user's program, if it is of this type."""
    if not isinstance(value, kind):
        raise GliderError(
            f"{name} cannot be {_shown(value)}: it must be of type {getattr(kind, '__name__', kind)}"
        )
    return value


def whole(value: Any, name: str, least: int | None = None) -> int:
    """An argument from a user's program, if it is a whole number. 3.0 is one."""
    try:
        number = int(value) if isinstance(value, float) and value.is_integer() else operator.index(value)
    except TypeError:
        raise GliderError(f"{name} must be a whole number, not {_shown(value)}") from None
    if least is not None and number < least:
        raise GliderError(f"{name} must be {least} or more, not {number}")
    return number


def _shown(value: object) -> str:
    return quoted(value) if isinstance(value, str) else quoted(repr(value))[1:-1]


def suggestion(word: str, known: Iterable[str]) -> str:
    """The tail of a message about an unknown word: its nearest known one, or nothing."""
    near = get_close_matches(word[:80].lower(), list(known), n=1)
    return _('; did you mean "{word}"?').format(word=near[0]) if near else ""


def sentence(message: str) -> str:
    """A message that stands alone in the window starts with a capital."""
    return message[:1].upper() + message[1:]


def quoted(text: str, limit: int = 40) -> str:
    """A user's text made safe for a one-line message."""
    shown = "".join(char if char.isprintable() else "?" for char in text[:limit])
    return f'"{shown}..."' if len(text) > limit else f'"{shown}"'


def alternatives(word: str, known: Collection[str]) -> str:
    """The tail of a message about an unknown word: its nearest known one, or else all of them."""
    return suggestion(word, known) or _("; use one of {known}").format(known=", ".join(known))
