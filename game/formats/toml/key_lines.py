"""The line of every key in a TOML text, which neither tomllib nor tomlkit tells."""

import re
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

KeyPath = tuple[str | int, ...]
"""Keys and list positions from the top of a file. A last key of "" stands for a text's first line."""

_TOKEN = re.compile(
    r"""
    (?P<skip> \s+ | \#[^\n]* )
    | '''.*?'{3,5} | "{3} (?:[^"\\]++ | \\. | "(?!""))*+ "{3,5}
    | '[^']*' | "(?:[^"\\]++ | \\.)*+"
    | [^\s"'\#=,.\[\]{}]+ | .
    """,
    re.VERBOSE | re.DOTALL,
)


def key_lines(text: str) -> dict[KeyPath, int]:
    """Where each table, key and list item starts. The text must be valid TOML."""
    return _Scanner(text).lines


class Header(NamedTuple):
    """A `[table]` or `[[entry]]` line, and the line on which the value or header before it ended."""

    path: KeyPath
    line: int
    after: int


def headers(text: str) -> list[Header]:
    return _Scanner(text).headers


def comments(text: str) -> list[str]:
    return [token[0] for token in _TOKEN.finditer(text) if token[0].startswith("#")]


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for match in _TOKEN.finditer(text):
        if not match["skip"]:
            yield match[0], line
        line += match[0].count("\n")


class _Scanner:
    def __init__(self, text: str) -> None:
        self._tokens = _tokens(text)
        self.lines: dict[KeyPath, int] = {}
        self._entries: dict[KeyPath, int] = {}
        self._token, self._line = next(self._tokens, ("", 0))
        self.headers: list[Header] = []
        self._ended = 0
        table: KeyPath = ()
        while self._token:
            if self._token == "[":
                table = self._header()
            else:
                self._pair(table)

    def _take(self) -> str:
        token = self._token
        self._ended = self._line + token.count("\n")
        self._token, self._line = next(self._tokens, ("", 0))
        return token

    def _skip(self, token: str) -> bool:
        return self._token == token and bool(self._take())

    def _key(self, path: KeyPath) -> KeyPath:
        line = self._line
        while True:
            word = self._take()
            path += (next(iter(tomllib.loads(f"{word} = 0"))) if word[0] in "'\"" else word,)
            self.lines.setdefault(path, line)
            if not self._skip("."):
                return path
            if path in self._entries:
                path += (self._entries[path],)

    def _header(self) -> KeyPath:
        line, after = self._line, self._ended
        self._take()
        listed = self._skip("[")
        path = self._key(())
        self._take()
        if listed:
            self._take()
            self._entries[path] = self._entries.get(path, -1) + 1
            path += (self._entries[path],)
        self.lines[path] = line
        self.headers.append(Header(path, line, after))
        return path

    def _pair(self, table: KeyPath) -> None:
        path = self._key(table)
        self._take()
        self._value(path)

    def _value(self, path: KeyPath) -> None:
        line = self._line
        self.lines.setdefault(path, line)
        first = self._take()
        if first == "[":
            index = 0
            while not self._skip("]"):
                self._value((*path, index))
                self._skip(",")
                index += 1
        elif first == "{":
            while not self._skip("}"):
                self._pair(path)
                self._skip(",")
        elif first.startswith(("'''\n", '"""\n')):
            self.lines[*path, ""] = line + 1
        else:
            # A fraction or a date is several tokens.
            while self._line == line and self._token not in (",", "]", "}"):
                self._take()
