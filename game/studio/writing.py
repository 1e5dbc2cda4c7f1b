"""Worlds, edits and views as a demo file spells them."""

import json
import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from game.base.errors import GliderError
from game.formats.grids import world_string
from game.formats.runs import encode
from game.life.pattern import Pattern
from game.life.world import World
from game.play.edits import Batch, Draw, Edit, Erase, Fill, Place, Wipe
from game.puzzles.piece_text import MAX_AT, MAX_PHASE, piece_values
from game.puzzles.pieces import Piece
from game.studio.demo import Framing

Values = dict[str, Any]


def world_values(world: World) -> Values:
    if not world.finite or any(world.shift) or world.twist_top:
        return {"rule": world_string(world)}
    return {"rule": str(world.rule), "size": [world.width, world.height], "edges": str(world.edges)}


def cells_values(cells: Pattern, world: World) -> Values:
    x, y = cells.box[:2]
    return {"rle": encode(cells, (x, y), world.rule.states == 2), "at": [x, y]}


def view_values(framing: Framing, world: World) -> list[float]:
    return [
        round(n, 2) if n_th < 2 else max(1, math.floor(n * 100) / 100)
        for n_th, n in enumerate(framing.view(world.rule.lattice))
    ]


def edit_values(edit: Edit, world: World) -> Iterator[Values]:
    """A cue's keys for each step of an edit."""
    match edit:
        case Place() if piece := _stamp_piece(edit, world):
            yield {"place": piece_values(piece)}
        case Draw(cells) | Place(cells) | Erase(cells):
            if on_board := world.wrapped(cells):
                yield {"erase" if isinstance(edit, Erase) else "place": cells_values(on_board, world)}
        case Wipe(rect):
            yield {"clear": rect == world.rect or [int(n) for n in rect]}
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


def table_text(heading: str, values: Values) -> str:
    return heading + "\n" + "".join(f"{key} = {_spelled(value)}\n" for key, value in values.items())


def _spelled(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_spelled(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_spelled, value)) + "]"
    if isinstance(value, str) and "\n" in value:
        return f"'''\n{value}'''"
    return json.dumps(int(value) if isinstance(value, float) and value.is_integer() else value)
