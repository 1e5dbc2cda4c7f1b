"""Pieces and shapes to and from TOML."""

import re
from typing import Any

from game.base.errors import GliderError
from game.base.i18n import _
from game.formats import picture
from game.formats.reading import parse
from game.formats.toml.tables import TomlTable
from game.life.lattice import Lattice
from game.life.pattern import Pattern, Rect
from game.play.pieces import Piece, Shapes, frame, framed, stamp_shape

SHAPE_KEYS = ("stamp", "cells", "rect")
POSE_KEYS = ("at", "phase", "flip", "rotate")
PIECE_KEYS = SHAPE_KEYS + POSE_KEYS

MAX_SHAPE_SIDE = 512
MAX_SHAPES = 100
MAX_PHASE = 256
MAX_AT = 100_000

_CYRILLIC = str.maketrans("Оо", "Oo")
"""A Russian keyboard types these, and nobody can tell them from the Latin ones."""
_RLE_HEADER = re.compile(r"(?m)^[ \t]*+(#|x[ \t]*+=).*")
_REMARK = re.compile(r"(?m)^[ \t]*+!.*")
_LEADING_REMARKS = re.compile(r"(?:\s*+![^\n]*+)*+")


def read_cells(text: str) -> Pattern:
    """A picture or RLE. An error's line counts from the text's first."""
    text = text.translate(_CYRILLIC)
    data = _LEADING_REMARKS.sub("", _RLE_HEADER.sub("", text), count=1)
    body = data.partition("!")[0]
    is_closed = "!" in _REMARK.sub("", data)
    is_rle = set(body).isdisjoint("O*") and (is_closed or not set(body).isdisjoint("$b23456789"))
    cells = _read_rle(body) if is_rle else _read_picture(text)
    if not cells:
        raise GliderError(_("this shape has no live cells; draw them as O"))
    return cells


def _read_picture(text: str) -> Pattern:
    cells, rect = picture.read_shape(text)
    _check_size(rect.w, rect.h)
    return framed(cells, (rect.w, rect.h))


def _read_rle(body: str) -> Pattern:
    runs = [int(run[:9]) for run in re.findall("[0-9]+", re.sub(r"\s", "", body))]
    _check_size(max(runs, default=0), sum(runs) // (MAX_SHAPE_SIDE + 1))
    # The body alone is read, so that no header can move the cells or ask for another format.
    try:
        cells = parse("x = 0, y = 0\n" + "".join(body.split()) + "!").pattern
    except GliderError as error:
        raise GliderError(error.message) from error  # Its line is not one of the author's.
    _check_size(cells.box.right, cells.box.bottom)
    if (cells.states > 1).any():
        raise GliderError(_("a shape has two states: b for dead cells and o for live ones"))
    return cells


def _check_size(w: int, h: int) -> None:
    if max(w, h) > MAX_SHAPE_SIDE:
        raise GliderError(
            _("this shape is larger than the limit of {n} cells a side").format(n=MAX_SHAPE_SIDE)
        )


def read_shapes(root: TomlTable) -> dict[str, Pattern]:
    """The `[shapes]` table. A broken entry is reported and left empty, so that its name stays known."""
    table = root.table("shapes")
    if len(table.values) > MAX_SHAPES:
        table.report(_("there are more shapes than the limit of {n}").format(n=MAX_SHAPES))
        table.source.finish()
    return {name: _cells_at(table, name) or Pattern() for name in table.values}


def _cells_at(table: TomlTable, key: str) -> Pattern | None:
    text = table.text(key)
    with table.reporting(key):
        return None if text is None else read_cells(text)
    return None


def read_piece(table: TomlTable, lattice: Lattice, shapes: Shapes) -> Piece | None:
    """The piece in a table, or None with its problems reported. Call `table.allow` first."""
    before = table.source.count
    given = [key for key in SHAPE_KEYS if key in table]
    if len(given) > 1:
        table.report(_("a piece has only one of stamp, cells and rect"), given[1])
    elif not table.meant(*SHAPE_KEYS):
        table.report(_("this piece has no shape; give it a stamp, cells or a rect"))
    at = table.integers("at", ("x", "y"), -MAX_AT, MAX_AT)
    piece = Piece(
        stamp=_read_stamp(table, shapes),
        cells=_cells_at(table, "cells"),
        rect=_read_rect(table),
        at=None if at is None else (at[0], at[1]),
        phase=table.integer("phase", 0, MAX_PHASE),
        flip=table.flag("flip"),
        rotate=(table.integer("rotate", -3600, 3600) or 0) % 360,
    )
    if piece.rotate % lattice.turn:
        table.report(_('"rotate" must be a multiple of {n} degrees').format(n=lattice.turn), "rotate")
    return piece if given and table.source.count == before and piece.shape(shapes) else None


def _read_stamp(table: TomlTable, shapes: Shapes) -> str | None:
    name = table.text("stamp")
    if name is not None:
        with table.reporting("stamp"):
            stamp_shape(name, shapes)
    return name


def _read_rect(table: TomlTable) -> Rect | None:
    numbers = table.integers("rect", ("x", "y", "width", "height"), -MAX_AT, MAX_AT)
    if numbers is None:
        return None
    rect = Rect(*numbers)
    if not (1 <= rect.w <= MAX_SHAPE_SIDE and 1 <= rect.h <= MAX_SHAPE_SIDE):
        table.report(_("a rect is 1 to {n} cells wide and high").format(n=MAX_SHAPE_SIDE), "rect")
    for key in POSE_KEYS:
        if key in table:
            table.report(_('a rect has its own place and takes no "{key}"').format(key=key), key)
    return rect


def picture_text(shape: Pattern) -> str:
    """A shape in `.` and `O`, margins kept. Several rows end with a line break."""
    rows = ["".join(".O"[cell] for cell in row) for row in (shape.grid(frame(shape)) > 0).tolist()]
    return "".join(rows) if len(rows) < 2 else "\n".join(rows) + "\n"


def piece_values(piece: Piece) -> dict[str, Any]:
    """A piece's keys as a file or JSON holds them, defaults left out."""
    values = {
        "stamp": piece.stamp,
        "cells": None if piece.cells is None else picture_text(piece.cells),
        "rect": None if piece.rect is None else [int(n) for n in piece.rect],
        "phase": piece.phase,
        "flip": piece.flip or None,
        "rotate": piece.rotate or None,
        "at": None if piece.at is None else [int(n) for n in piece.at],
    }
    return {key: value for key, value in values.items() if value is not None}
