"""TOML files as authors write them: every value knows its line, and every problem is collected."""

from __future__ import annotations

import copy
import os
import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import Any

from game.base.errors import GliderError, alternatives, quoted
from game.base.files import decode, decoded, read_bytes, unused, write_file
from game.base.files import tidied as tidied
from game.base.i18n import _
from game.formats.toml.key_lines import KeyPath, key_lines
from game.formats.toml.slips import syntax_error

MAX_BYTES = 1_000_000
MAX_PROBLEMS = 100

_DEEP_KEY = re.compile(r"""(?m)(?:^|[{,])[ \t\[]*+(?:[\w"'-]++ *+\. *+){50}[^={,\]\n]*+[=\]]""")

File = str | PathLike[str] | None


class TomlError(GliderError):
    """All of a file's problems, in order of line. As an error it reads as the first of them."""

    def __init__(self, problems: Sequence[GliderError]) -> None:
        super().__init__(problems[0].message, problems[0].file, problems[0].line)
        self.problems = tuple(problems)
        self.args = (self.problems,)

    def detached(self) -> GliderError:
        return TomlError([problem.detached() for problem in self.problems]).located(self.file, self.line)


def problems_of(error: GliderError) -> Sequence[GliderError]:
    return error.problems if isinstance(error, TomlError) else [error]


def read_source(path: Path) -> str:
    """A TOML file's text, whatever its encoding and line ends."""
    return decode(read_bytes(path, MAX_BYTES))


def write_source(path: Path, text: str) -> Path | None:
    """Write a TOML file as UTF-8, with the line ends of the one it replaces. One over the limit is refused.

    If the old file's encoding had to be guessed, it is first copied, and the copy's path is given.
    """
    old = read_bytes(path, MAX_BYTES) if os.path.isfile(path) else b""  # noqa: PTH113 (never raises)
    data = (text.replace("\n", "\r\n") if b"\r\n" in old else text).encode("utf-8", "replace")
    if len(data) > MAX_BYTES:
        message = _("not saved: it would be {size:,} bytes, and the limit is {n:,}")
        raise GliderError(message.format(size=len(data), n=MAX_BYTES), path)
    original = unused(path.with_name(f"{path.name}.original")) if decoded(old).guessed else None
    if original:
        write_file(original, old)
    write_file(path, data)
    return original


class TomlFile:
    """One file being read. Take values from `root`, then call `finish`."""

    def __init__(self, text: str, file: File, version: int) -> None:
        """Raises `TomlError` for what stops all reading: broken TOML or a `format` above `version`."""
        self.file = file
        self._problems: list[GliderError] = []
        text = tidied(text)
        try:
            values = _parse(text)
        except GliderError as error:
            raise TomlError([error.located(file)]) from None
        self._lines = key_lines(text)
        self.root = TomlTable(self, (), values)
        written = values.get("format")
        if type(written) is int and written > version:
            message = _("this file is from a newer Gliderworks: this one reads up to format {n}")
            self.root.report(message.format(n=version), "format")
            self.finish()
        if written is None:
            self.root.report(_('"format" is missing; start the file with format = {n}').format(n=version))
        self.root.integer("format", 1, version)

    def afresh(self) -> TomlFile:
        """The same file with no problems, for reading a part that stands or falls alone."""
        twin = copy.copy(self)
        twin._problems = []
        return twin

    def line(self, path: KeyPath) -> int:
        """The line of a key, or of the nearest table round it that the file has."""
        return next((self._lines[path[:n]] for n in range(len(path), 0, -1) if path[:n] in self._lines), 1)

    def report(self, message: str, line: int | None) -> None:
        self._problems.append(GliderError(message, self.file, line))
        if len(self._problems) == MAX_PROBLEMS:
            self.finish()

    def finish(self) -> None:
        """Raise `TomlError` if anything was reported."""
        if self._problems:
            raise TomlError(sorted(self._problems, key=lambda problem: problem.line or 0))

    @property
    def count(self) -> int:
        """How many problems there are so far."""
        return len(self._problems)


def _parse(text: str) -> dict[str, Any]:
    if len(text) > MAX_BYTES:
        raise GliderError(_("the file is larger than the limit of {n:,} bytes").format(n=MAX_BYTES))
    if "\0" in text:
        message = _("a NUL character; this file is not text")
        raise GliderError(message, line=text.count("\n", 0, text.index("\0")) + 1)
    # tomllib takes time and memory quadratic in the parts of a dotted key.
    if deep := _DEEP_KEY.search(text):
        raise GliderError(_("this key has too many parts"), line=text.count("\n", 0, deep.start()) + 1)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise syntax_error(str(error), text) from None
    except (RecursionError, ValueError):
        raise GliderError(_("a value is nested too deeply or has too many digits")) from None


class TomlTable:
    """A table's values, taken by type. A getter reports a bad value and gives None or its default."""

    def __init__(self, source: TomlFile, path: KeyPath, values: dict[str, Any]) -> None:
        self.source, self.path, self.values = source, path, values
        self._misspelt: set[str] = set()

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def line(self, *keys: str | int) -> int:
        return self.source.line((*self.path, *keys))

    def report(self, message: str, *keys: str | int) -> None:
        self.source.report(message, self.line(*keys))

    @contextmanager
    def reporting(self, key: str) -> Iterator[None]:
        """Report a `GliderError` from the block at a key; an error's line counts within the key's text."""
        try:
            yield
        except TomlError:
            raise
        except GliderError as error:
            line = self.line(key, "") + error.line - 1 if error.line else self.line(key)
            self.source.report(error.message, line)

    def allow(self, known: Iterable[str], outer: Iterable[str] = ()) -> None:
        """Report every other key. `outer` keys belong at the top of the file."""
        known, outer = list(known), set(outer)
        for key in self.values:
            if key in known:
                continue
            message = _("unknown key {key}").format(key=quoted(key))
            self._misspelt.update(get_close_matches(key[:80].lower(), known, n=1))
            if key in outer:
                message += _("; move it to the top of the file, above the first [table]")
            else:
                message += alternatives(key, known)
            self.report(message, key)

    def meant(self, *keys: str) -> bool:
        """Whether one of the keys is here, or a misspelling of it has been reported."""
        return any(key in self.values or key in self._misspelt for key in keys)

    def require(self, key: str, example: str) -> None:
        if not self.meant(key):
            self.report(_('"{key}" is missing; add a line like {example}').format(key=key, example=example))

    def text(self, key: str, limit: int = MAX_BYTES) -> str | None:
        value = self.values.get(key)
        if value is None or (isinstance(value, str) and len(value) <= limit):
            return value
        if isinstance(value, str):
            self._wrong(key, _("{key} is longer than the limit of {n:,} characters"), n=limit)
        else:
            self._wrong(key, _('{key} must be text in quotes, like "this"'))
        return None

    def choice(self, key: str, known: Iterable[str]) -> str | None:
        """A text that is one of `known`."""
        value, known = self.text(key), list(known)
        if value is None or value in known:
            return value
        message = _("unknown {key} {name}").format(key=key, name=quoted(value))
        message += alternatives(value, known)
        self.report(message, key)
        return None

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.values.get(key, default)
        if isinstance(value, bool):
            return value
        self._wrong(key, _("{key} must be true or false, without quotes"))
        return default

    def integer(self, key: str, low: int, high: int) -> int | None:
        value = self.values.get(key)
        if value is None or (type(value) is int and low <= value <= high):
            return value
        self._wrong(
            key,
            _("{key} must be a whole number from {low:,} to {high:,}, without quotes"),
            low=low,
            high=high,
        )
        return None

    def number(self, key: str, low: float, high: float) -> float | None:
        value = self.values.get(key)
        if value is None or (type(value) in (int, float) and low <= value <= high):
            return None if value is None else float(value)
        self._wrong(key, _("{key} must be a number from {low:,} to {high:,}"), low=low, high=high)
        return None

    def integers(self, key: str, names: Sequence[str], low: int, high: int) -> tuple[int, ...] | None:
        """A list with one whole number for each of `names`, such as `("x", "y")`."""
        value = self.values.get(key)
        if value is None:
            return None
        fits = isinstance(value, list) and len(value) == len(names)
        if fits and all(type(item) is int and low <= item <= high for item in value):
            return tuple(value)
        message = _("{key} must be [{form}], whole numbers from {low:,} to {high:,}")
        self._wrong(key, message, form=", ".join(names), low=low, high=high)
        return None

    def texts(self, key: str, most: int, limit: int) -> tuple[str, ...] | None:
        """A list of up to `most` texts, each of up to `limit` characters."""
        value = self.values.get(key)
        if value is None:
            return None
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            self._wrong(key, _('{key} must be a list of texts, like ["one", "two"]'))
        elif len(value) > most or any(len(item) > limit for item in value):
            self._wrong(key, _("{key} holds at most {n} texts of {limit:,} characters"), n=most, limit=limit)
        else:
            return tuple(value)
        return None

    def table(self, key: str) -> TomlTable:
        """A table within this one; an empty one if there is none."""
        value = self.values.get(key, {})
        if not isinstance(value, dict):
            self._wrong(key, _("{key} must be a table, like [{name}] or {{ key = value }}"), name=key)
            value = {}
        return TomlTable(self.source, (*self.path, key), value)

    def tables(self, key: str, most: int) -> list[TomlTable]:
        """The entries of a `[[key]]` list."""
        value = self.values.get(key, [])
        if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
            self._wrong(
                key, _("{key} is a list: start each entry with [[{name}]], in double brackets"), name=key
            )
        elif len(value) > most:
            self.report(
                _("there are more [[{name}]] than the limit of {n:,}").format(name=key, n=most), key, most
            )
        else:
            return [TomlTable(self.source, (*self.path, key, i), item) for i, item in enumerate(value)]
        return []

    def _wrong(self, key: str, message: str, **details: object) -> None:
        self.report(message.format(key=quoted(key), **details), key)
