import random

import pytest

from game.base.errors import GliderError
from game.base.files import decode, decoded
from game.formats.reading import parse_bytes
from game.puzzles.files.reader import parse_level

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_is_certain_with_or_without_a_mark(encoding):
    assert decoded("#C Möbius\r\nbo!\r".encode(encoding)) == ("#C Möbius\nbo!\n", False)


@pytest.mark.parametrize(
    "text", ["", "O", "é", "Ёж", "#C 2+AGE-x ~{ab~}\no!", "# coding: cp500\n3o!", "BM\n3o!"]
)
def test_short_utf8_is_not_taken_for_anything_else(text):
    assert decoded(text.encode()) == (text, False)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("#O Simon Ekström\nx = 3, y = 1\n3o!", "latin-1"),
        ('title = "Останови глайдер"\nbrief = "Поставь один блок."\n', "cp1251"),
        ("#C It\u2019s a \u201cgun\u201d\nx = 3, y = 1\n3o!", "cp1252"),
    ],
)
def test_a_legacy_encoding_is_read_and_called_a_guess(text, encoding):
    assert decoded(text.encode(encoding)) == (text, True)


def test_one_comment_late_in_a_large_ascii_file_is_read():
    text = "2bo$" * 500_000 + "!\n#C Möbius\n"
    assert decode(text.encode()) == text


def test_bytes_that_were_lost_make_the_text_a_guess():
    assert decoded("Möbius café".encode()[:-1]).guessed


def test_padding_after_a_pattern_is_ignored():
    assert parse_bytes(b"3o!" + b"\0" * 125) == parse_bytes(b"3o!")


@pytest.mark.parametrize("start", [b"", b"\x89PNG\r\n\x1a\n"])
def test_a_binary_file_is_refused_in_words(start):
    data = start + random.Random(1).randbytes(4000)
    with pytest.raises(GliderError, match="plain text"):
        parse_bytes(data)
    with pytest.raises(GliderError, match="not text"):
        parse_level(decode(data))
