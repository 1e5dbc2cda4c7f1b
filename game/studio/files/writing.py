"""Worlds, edits and views as a demo file spells them."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from game.base.errors import GliderError
from game.formats.document import Document
from game.formats.grids import world_string
from game.formats.macrocell.writer import write as macrocell_text
from game.formats.runs import encode
from game.formats.toml.editing import value_text
from game.life.hashlife.snapshot import TreeSnapshot, tree_in
from game.life.pattern import Pattern
from game.life.snapshot_pattern import SnapshotPattern
from game.life.tree_pattern import TreePattern, listed_if_few
from game.life.world import World
from game.play.edits import Batch, Draw, Edit, Erase, Fill, Place, Wipe
from game.play.piece_text import MAX_AT, MAX_PHASE, piece_values
from game.play.pieces import Piece
from game.render.plane import is_near
from game.studio.demo import Framing, everywhere
from game.studio.files.large_numbers import spelt

CueValues = dict[str, Any]

_MOST_LISTED = 20_000
"""A tree of no more cells is written as RLE, which a person can edit."""


def world_values(world: World) -> CueValues:
    if not world.finite or any(world.shift) or world.twist_top:
        return {"rule": world_string(world)}
    return {"rule": str(world.rule), "size": [world.width, world.height], "edges": str(world.edges)}


def cells_values(cells: Pattern, world: World) -> CueValues:
    x, y = cells.box[:2]
    if isinstance(cells, SnapshotPattern) and isinstance(tree := cells.snapshot, TreeSnapshot):
        cells = listed_if_few(TreePattern(tree, (-x, -y)), _MOST_LISTED)
        if isinstance(cells, TreePattern):
            return {"macrocell": macrocell_text(Document(TreePattern(tree), world))}
    return {"rle": encode(cells, cells.box[:2], world.rule.states == 2), "at": [x, y]}


def view_values(framing: Framing, world: World) -> list[float]:
    x, y, *sides = framing.view(world.rule.lattice)
    corner = [round(float(n), 2) if is_near(n) else round(n) for n in (x, y)]
    return [*corner, *(max(1, math.floor(n * 100) / 100) if is_near(n) else n for n in sides)]


def edit_values(edit: Edit, world: World) -> Iterator[CueValues]:
    """A cue's keys for each step of an edit."""
    match edit:
        case Place() if piece := _stamp_piece(edit, world):
            yield {"place": piece_values(piece)}
        case Draw(cells) | Place(cells) | Erase(cells):
            if on_board := cells if tree_in(cells) else world.wrapped(cells):
                yield {"erase" if isinstance(edit, Erase) else "place": cells_values(on_board, world)}
        case Wipe(rect):
            yield {"clear": rect == everywhere(world) or [int(n) for n in rect]}
        case Fill(rect, density, seed):
            # TOML's integers have 64 bits and a sign; a soup depends on just those bits of its seed.
            signed = (seed + 2**63) % 2**64 - 2**63
            yield {"soup": {"rect": [int(n) for n in rect], "density": density, "seed": signed}}
        case Batch(edits):
            for each in edits:
                yield from edit_values(each, world)


def _stamp_piece(edit: Place, world: World) -> Piece | None:
    """The edit as a built-in stamp, if that gives the very same cells."""
    piece = Piece(edit.stamp, at=edit.at).posed(edit.pose)
    with suppress(GliderError):
        spellable = max(map(abs, edit.at)) <= MAX_AT and edit.pose.phase <= MAX_PHASE
        if spellable and piece.on(world, {}) == world.wrapped(edit.cells):
            return piece
    return None


def table_text(heading: str, values: CueValues) -> str:
    return heading + "\n" + "".join(f"{key} = {value_text(plain(value))}\n" for key, value in values.items())


def plain(value: Any) -> object:
    """With its numbers as a file holds them."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(plain, value))
    return spelt(value) if type(value) in (int, float, np.float64) else value
