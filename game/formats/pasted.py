"""Undoing what forums, chats and editors do to a pattern's text. No line is added or removed."""

import re
from collections.abc import Iterator

_ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_COMMENT = re.compile(r"\n[ \t]*+(#[^\n]*)")
_QUOTE = re.compile(r"\n[ \t]*+>[> \t]*+")
_OPENER = re.compile(
    r"\n[ \t]*+(?:(?:```+|~~~+)[\w-]*+[ \t]*+(?=\n)|`++"
    r"|\[code[^\]\n]{0,20}\]|<pre>|<code>|code: ?select all)++",
    re.IGNORECASE,
)
_CLOSER = re.compile(r"(?:`|\[/code\]|</pre>|</code>){1,4}[ \t]{0,80}(?=\n)", re.IGNORECASE)


def tidied(text: str) -> str:
    """The text without fences and quote marks, and with a line end before and after each line.

    The first lets a search for a line's start look for a plain "\\n", which is far quicker than `^`.
    """
    if not text.isascii():
        text = _INVISIBLE.sub("", _ODD_SPACES.sub(" ", text))
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = "\n" + text.rstrip("\0\x1a") + "\n"
    if ">" in text:
        text = _QUOTE.sub("\n", text)
    # Looking for one character is many times quicker than any other search.
    if any(mark in text for mark in "`~[<:"):
        text = _OPENER.sub("\n", text)
        if "`" in text or "[/" in text or "</" in text:
            text = _CLOSER.sub(_unless_in_comment, text)
    return text


def _unless_in_comment(closer: re.Match[str]) -> str:
    text = closer.string
    start = text.rfind("\n", 0, closer.start()) + 1
    return closer[0] if text[start] in "#!" and not text.startswith("#L ", start) else ""


def line_at(text: str, offset: int) -> int:
    """The number of the line of tidied text that holds this offset; a line end counts with the next."""
    return text.count("\n", 0, offset + 1)


def comments_in(text: str) -> Iterator[tuple[int, str]]:
    """The lines of tidied text that start with `#`, with their numbers."""
    return numbered(_COMMENT, text)


def without_comments(text: str) -> str:
    return _COMMENT.sub("\n", text) if "#" in text else text


def filled_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines of tidied text that are not blank, stripped, with their numbers."""
    return numbered(re.compile(r"\n[ \t]*+([^\n]+)"), text)


def numbered(line: re.Pattern[str], text: str) -> Iterator[tuple[int, str]]:
    """The first group of each match that starts with a line end, stripped, with its line's number."""
    number = offset = 0
    for found in line.finditer(text):
        number += text.count("\n", offset, offset := found.start() + 1)
        if content := found[1].strip():
            yield number, content
