"""Writing Golly's macrocell format. A pattern that is a tree is written without listing its cells."""

from collections.abc import Iterable

import numpy as np

from game.formats.document import Document
from game.formats.grids import golly_origin, world_string
from game.formats.heading import comment_lines, label_lines, remark_lines, whereabouts, world_note
from game.formats.placing import check_states
from game.formats.viewer import triangles
from game.life.hashlife.quadtree import TOP_ROW, Quadtree, Quarters, shared, stacked
from game.life.hashlife.snapshot import tree_in
from game.life.pattern import Cell, Pattern, Rect

_ROWS = [f"{row:08b}"[::-1].rstrip("0").replace("0", ".").replace("1", "*") + "$" for row in range(256)]


def write(document: Document) -> str:
    """The document as a macrocell file that Golly opens to the same cells in the same place."""
    document = triangles.as_written(document)
    pattern, world = document.pattern, document.world
    check_states(pattern, world.rule)
    x, y = golly_origin(world)
    generation = whereabouts(document, Rect(0, 0, 0, 0)).get("gen")
    squares = _two_states if world.rule.states == 2 else _many_states
    lines = [
        "[M2] (Gliderworks)",
        f"#R {world_string(world)}",
        *([f"#G {generation}"] if generation else []),
        *label_lines("#N ", document.name),
        *label_lines("#O ", document.author),
        *remark_lines("#C ", document.comments),
        *comment_lines("#C ", *world_note(world)),
        *(squares(pattern, (-x, -y)) if pattern else []),
    ]
    return "\n".join([*lines, ""])


def _two_states(pattern: Pattern, origin: Cell) -> list[str]:
    """Pictures of 8×8 cells, then the squares above them."""
    tree = tree_in(pattern) if origin == (0, 0) else None
    tree = tree or Quadtree.of(pattern, origin)
    eights = tree.leaves.view(np.uint8).reshape(-1, 2, 8, 2).swapaxes(2, 3).reshape(-1, 8)
    eights, levels = shared(eights, [np.arange(len(eights), dtype=np.int32).reshape(-1, 4), *tree.levels])
    pictures = ["".join(_ROWS[row] for row in bytes(rows).rstrip(b"\0")) for rows in eights[1:]]
    return _with_levels(pictures, levels, 4)


def _many_states(pattern: Pattern, origin: Cell) -> list[str]:
    """Squares of 2×2 states, then those above them."""
    lowest, *above = stacked(pattern.xs, pattern.ys, pattern.states, (origin[0], origin[1] - TOP_ROW))
    tree = Quadtree(np.zeros(0, np.uint16), (lowest, *above))
    lowest, *above = tree.padded(tree.level + 3).levels  # Golly wants a root of some size.
    lowest, levels = shared(lowest, above)
    return _with_levels(["1 {} {} {} {}".format(*states) for states in lowest[1:].tolist()], levels, 2)


def _with_levels(lines: list[str], levels: Iterable[Quarters], first_level: int) -> list[str]:
    """In a file, a square's number is that of its line."""
    before = 0
    for level, quarters in enumerate(levels, first_level):
        numbers, before = np.where(quarters, quarters + before, 0)[1:].tolist(), len(lines)
        lines += [f"{level} {nw} {ne} {sw} {se}" for nw, ne, sw, se in numbers]
    return lines
