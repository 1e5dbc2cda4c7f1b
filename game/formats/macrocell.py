"""Golly's macrocell format: a quadtree in which equal squares are written once."""

import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.base.errors import GliderError, quoted
from game.base.i18n import _
from game.formats.draft import Draft, at_line
from game.formats.limits import check_cells, too_far
from game.formats.notes import read_count
from game.formats.pasted import filled_lines
from game.formats.runs import spread
from game.life.pattern import MAX_COORDINATE, Pattern
from game.life.rule import MAX_STATES

_SIGNATURE = re.compile(r"\n[ \t]*+\[[Mm]2\]")
_LEAF = re.compile(r"(?:[.*]{0,8}\$){0,7}[.*]{0,8}\$?")
_NODE = re.compile(r"[0-9]{1,3}(?:\s+[0-9]{1,9}){4}")
_PROSE = re.compile(r"[^0-9.*$]")
_NATIVE_LEVELS = 40
"""Squares above this level have corners too far out for numpy's integers."""


def has_signature(text: str) -> bool:
    return "[" in text and _SIGNATURE.search(text) is not None


@dataclass
class _Tree:
    """Node 0 is the empty square. A leaf's cells are a stretch of `cells`, each x, y and state."""

    levels: list[int] = field(default_factory=lambda: [0])
    populations: list[int] = field(default_factory=lambda: [0])
    children: list[list[int]] = field(default_factory=lambda: [[0] * 4])
    first_cells: list[int] = field(default_factory=lambda: [0])
    cells: list[int] = field(default_factory=list)
    leaf_level: int = 0

    def add(self, line: str) -> None:
        if _LEAF.fullmatch(line):
            rows = enumerate(line.split("$"))
            self._add_leaf(
                3, [(x, y, 1) for y, row in rows for x, char in enumerate(row) if char == "*"], line
            )
            return
        if not _NODE.fullmatch(line):
            raise _bad_node(line)
        level, *parts = map(int, line.split())
        if level == 1 and max(parts) < MAX_STATES:
            self._add_leaf(1, [(i % 2, i // 2, state) for i, state in enumerate(parts) if state], line)
        elif level > 1 and all(
            not n or (n < len(self.levels) and self.levels[n] == level - 1) for n in parts
        ):
            self._append(level, sum(self.populations[part] for part in parts), parts)
        else:
            raise _bad_node(line)

    def pattern(self) -> Pattern:
        """The root's cells, found a whole level at a time."""
        if not self.populations[-1]:
            return Pattern()
        children, populations = np.array(self.children, np.int32), np.array(self.populations, np.int32)
        nodes, half = np.array([len(self.levels) - 1]), 1 << self.levels[-1] - 1
        xs: NDArray[Any] = np.array([-half], object)
        ys: NDArray[Any] = np.array([1 - half], object)
        for level in range(self.levels[-1], self.leaf_level, -1):
            if level <= _NATIVE_LEVELS:
                xs, ys = xs.astype(np.int64, copy=False), ys.astype(np.int64, copy=False)
            side = 1 << level - 1
            parents, quarters = np.nonzero(populations[children[nodes]])
            nodes, steps = children[nodes[parents], quarters], np.array([0, side], xs.dtype)
            xs, ys = xs[parents] + steps[quarters % 2], ys[parents] + steps[quarters // 2]
            if max(xs.max(), ys.max(), -side - xs.min(), -side - ys.min()) > MAX_COORDINATE:
                raise too_far()
        counts = populations[nodes]
        cells = np.array(self.cells, np.uint8).reshape(-1, 3)[
            spread(np.array(self.first_cells)[nodes], counts)
        ]
        xs, ys = np.repeat(xs.astype(np.int32), counts), np.repeat(ys.astype(np.int32), counts)
        return Pattern(xs + cells[:, 0], ys + cells[:, 1], cells[:, 2].copy())

    def _add_leaf(self, level: int, cells: list[tuple[int, int, int]], line: str) -> None:
        if self.leaf_level not in (0, level):
            raise _bad_node(line)
        self.leaf_level = level
        self._append(level, len(cells), [0] * 4)
        self.cells.extend(number for cell in cells for number in cell)

    def _append(self, level: int, population: int, children: list[int]) -> None:
        check_cells(population)
        self.levels.append(level)
        self.populations.append(population)
        self.children.append(children)
        self.first_cells.append(len(self.cells) // 3)


def read(text: str, draft: Draft) -> None:
    """Read a macrocell pattern from a tidied text."""
    tree, started, prose = _Tree(), False, None
    for number, line in filled_lines(text):
        with at_line(number):
            if not started:
                started = line.upper().startswith("[M2]")
            elif line.startswith("#G "):
                draft.generation = read_count(line[2:].strip())
            elif line.startswith("#"):
                draft.add_tagged(line)
            elif _PROSE.match(line) and len(tree.levels) > 1:
                prose = prose or _bad_node(line).located(line=number)
            elif prose:
                raise prose
            else:
                tree.add(line)
    if tree.levels[-1] < max(tree.levels) or tree.levels.count(tree.levels[-1]) > 1:
        raise GliderError(_("the last node is not the largest; is the file cut short?"), line=number)
    draft.pattern = tree.pattern()


def _bad_node(line: str) -> GliderError:
    message = _("{text} is not a macrocell node: 8 rows of . and *, or a level and four earlier nodes")
    return GliderError(message.format(text=quoted(line)))
