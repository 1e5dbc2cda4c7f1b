"""The errors a user is meant to read."""

from __future__ import annotations

from collections.abc import Iterable
from difflib import get_close_matches
from os import PathLike
from pathlib import PurePath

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
