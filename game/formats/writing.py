"""Saving a pattern in the format that its file's suffix names."""

import gzip
from collections.abc import Callable
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np

from game.base.errors import GliderError, quoted, require
from game.base.files import write_file
from game.base.i18n import _
from game.base.jobs import Progress, unwatched
from game.formats import ascii_board, lif, picture, rle
from game.formats.document import Document
from game.formats.limits import check_cells, check_length, check_lines
from game.formats.macrocell import writer as macrocell
from game.formats.placing import Overrides, simplified
from game.formats.reading import parse
from game.life.hashlife.snapshot import fits_a_tree, tree_in
from game.life.pattern import MAX_CELLS, MAX_COORDINATE, Pattern, is_listable

_READ_BACK = 100_000

WRITERS: dict[str, Callable[[Document], str]] = {
    ".rle": rle.write,
    ".cells": picture.write,
    ".lif": lif.write,
    ".life": lif.write,
    ".txt": ascii_board.write,
    ".mc": macrocell.write,
}
KEEPING_STATES = rle.write, macrocell.write


def writer_for(path: Path) -> Callable[[Document], str]:
    """The writer for a file of this name, which may end in a further `.gz`."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix not in WRITERS:
        message = _("the name does not say which format to write; end it with one of {suffixes}")
        raise GliderError(message.format(suffixes=", ".join(WRITERS)), path)
    return WRITERS[suffix]


def save(document: Document, path: str | Path, *, progress: Progress = unwatched) -> None:
    """Write the file whole or not at all. What could not be opened again is refused."""
    path = Path(require(path, str | PathLike, "path"))
    try:
        data = _encoded(require(document, Document, "document"), writer_for(path))
    except GliderError as error:
        error.located(path)
        raise
    write_file(path, gzip.compress(data, 6, mtime=0) if path.suffix.lower() == ".gz" else data, progress)


def _encoded(document: Document, write: Callable[[Document], str]) -> bytes:
    if write not in KEEPING_STATES:
        document = simplified(document)
    pattern, world = document.pattern, document.world
    if write is lif.write and document.generation % len(world.rule.stages):
        message = _(
            "under {rule} it matters that the generation is odd, which this format loses; save as .rle"
        )
        raise GliderError(message.format(rule=quoted(str(world.rule))))
    is_tree = tree_in(pattern) is not None and fits_a_tree(world)
    if not (is_tree and write is macrocell.write):
        _check_listed(document, is_tree)
    text = write(document)
    data = text.encode("utf-8", "replace")
    check_length(len(data))
    check_lines(int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n"))))
    # The cells have been checked, so in a long text one of them can stand for the rest.
    if len(text) > _READ_BACK and pattern.population > 1:
        one = Pattern([0], [0]) if is_tree else Pattern(pattern.xs[:1], pattern.ys[:1])
        text = rle.write(replace(document, pattern=one))
    try:
        parse(text, Overrides(keep_trees=is_tree))
    except GliderError as error:
        raise GliderError(_("it could not be opened again: {cause}").format(cause=error.message)) from error
    return data


def _check_listed(document: Document, is_tree: bool) -> None:
    """Refuse what cannot be written cell by cell."""
    pattern, world = document.pattern, document.world
    if is_tree and not is_listable(pattern):
        message = _("this format has a limit of {n:,} cells within {far:,} of the origin; save as .mc")
        raise GliderError(message.format(n=MAX_CELLS, far=MAX_COORDINATE))
    check_cells(pattern.population)
    if not world.contains(pattern):
        message = _("some cells lie off the {w}x{h} board, which runs from 0, 0")
        raise GliderError(message.format(w=world.width, h=world.height))
