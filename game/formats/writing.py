"""Saving a pattern in the format that its file's suffix names."""

import gzip
from collections.abc import Callable
from pathlib import Path

from game.base.errors import GliderError
from game.base.files import write_file
from game.base.i18n import _
from game.formats import ascii_board, lif, picture, rle
from game.formats.document import Document
from game.formats.limits import check_cells, check_length

WRITERS: dict[str, Callable[[Document], str]] = {
    ".rle": rle.write,
    ".cells": picture.write,
    ".lif": lif.write,
    ".life": lif.write,
    ".txt": ascii_board.write,
}


def writer_for(path: Path) -> Callable[[Document], str]:
    """The writer for a file of this name, which may end in a further `.gz`."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix not in WRITERS:
        message = _("the name does not say which format to write; end it with one of {suffixes}")
        raise GliderError(message.format(suffixes=", ".join(WRITERS)), path)
    return WRITERS[suffix]


def save(document: Document, path: str | Path) -> None:
    """Write the file whole or not at all. What could not be opened again is refused."""
    path = Path(path)
    try:
        check_cells(len(document.pattern))
        data = writer_for(path)(document).encode("utf-8", "replace")
        check_length(len(data))
    except GliderError as error:
        error.located(path)
        raise
    write_file(path, gzip.compress(data, 6, mtime=0) if path.suffix.lower() == ".gz" else data)
