"""Reading macrocell files, of two states or many."""

import re
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.base.errors import GliderError, quoted
from game.base.i18n import _
from game.formats.limits import check_cells, too_far
from game.formats.notes import read_count
from game.formats.parsed import ParsedPattern, at_line
from game.formats.pasted import filled_lines
from game.formats.runs import spread
from game.life.hashlife.quadtree import Quadtree, shared
from game.life.hashlife.snapshot import fits_a_tree
from game.life.pattern import MAX_CELLS, MAX_COORDINATE, Pattern
from game.life.rule import MAX_STATES
from game.life.tree_pattern import TreePattern

_SIGNATURE = re.compile(r"\n[ \t]*+\[[Mm]2\]")
_LEAF = re.compile(r"(?:[.*]{0,8}\$){0,7}[.*]{0,8}\$?")
_NODE = re.compile(r"[0-9]{1,5}(?:\s+[0-9]{1,9}){4}")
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
        if _NODE.fullmatch(line):
            self._add_node(line)
        elif _LEAF.fullmatch(line):
            rows = enumerate(line.split("$"))
            cells = [(x, y, 1) for y, row in rows for x, char in enumerate(row) if char == "*"]
            self._add_leaf(3, cells, line)
        else:
            raise _bad_node(line)

    def _add_node(self, line: str) -> None:
        (level, *parts), levels, population = map(int, line.split()), self.levels, 0
        if level == 1 and max(parts) < MAX_STATES:
            self._add_leaf(1, [(i % 2, i // 2, state) for i, state in enumerate(parts) if state], line)
            return
        if level <= 1 or max(parts) >= len(levels):
            raise _bad_node(line)
        for part in parts:
            if part and levels[part] != level - 1:
                raise _bad_node(line)
            population += self.populations[part]
        self._append(level, population, parts)

    def pattern(self) -> Pattern:
        """The root's cells, found a whole level at a time."""
        if not self.populations[-1]:
            return Pattern()
        check_cells(self.populations[-1])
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

    def quadtree(self) -> Quadtree:
        """The same squares, tidy. The leaves must be pictures, and the root above level 4."""
        levels, children = np.array(self.levels), np.array(self.children, np.int32)
        order = levels.argsort(kind="stable")
        by_level = np.split(order, levels[order].searchsorted(np.arange(3, self.levels[-1] + 1)))[1:]
        numbers = np.zeros(len(levels), np.int32)
        for nodes in by_level:
            numbers[nodes] = np.arange(1, len(nodes) + 1)
        sixteens, *above = (numbers[children[np.append(0, nodes)]] for nodes in by_level[1:])
        xs, ys, _states = np.array(self.cells, np.uint8).reshape(-1, 3).T
        owners = np.repeat(numbers[by_level[0]], np.array(self.populations)[by_level[0]])
        eights = np.zeros((len(by_level[0]) + 1, 8), np.uint8)
        np.add.at(eights, (owners, ys), 1 << xs)
        leaves = eights[sixteens].reshape(-1, 2, 2, 8).swapaxes(2, 3).reshape(-1, 32).view(np.uint16)
        return Quadtree(*shared(leaves, above))

    def _add_leaf(self, level: int, cells: list[tuple[int, int, int]], line: str) -> None:
        if self.leaf_level not in (0, level):
            raise _bad_node(line)
        self.leaf_level = level
        self._append(level, len(cells), [0] * 4)
        self.cells.extend(number for cell in cells for number in cell)

    def _append(self, level: int, population: int, children: list[int]) -> None:
        self.levels.append(level)
        self.populations.append(min(population, MAX_CELLS + 1))  # Enough to know that it is too many.
        self.children.append(children)
        self.first_cells.append(len(self.cells) // 3)


def read(text: str, parsed: ParsedPattern) -> None:
    """Read a macrocell pattern from a tidied text."""
    tree, started, prose = _Tree(), False, None
    for number, line in filled_lines(text):
        with at_line(number):
            if not started:
                started = line.upper().startswith("[M2]")
            elif line.startswith("#G "):
                parsed.generation = read_count(line[2:].strip())
            elif line.startswith("#"):
                parsed.add_tagged(line)
            elif _PROSE.match(line) and len(tree.levels) > 1:
                prose = prose or _bad_node(line).located(line=number)
            elif prose:
                raise prose
            else:
                tree.add(line)
                if not parsed.overrides.keep_trees:
                    check_cells(tree.populations[-1])
    if tree.levels[-1] < max(tree.levels) or tree.levels.count(tree.levels[-1]) > 1:
        raise GliderError(_("the last node is not the largest; is the file cut short?"), line=number)
    if tree.leaf_level == 3 and tree.levels[-1] > 4 and _may_stay_a_tree(parsed):
        parsed.pattern = TreePattern.from_tree(tree.quadtree(), parsed.overrides.world(parsed.world))
    else:
        parsed.pattern = tree.pattern()


def _may_stay_a_tree(parsed: ParsedPattern) -> bool:
    is_plain = fits_a_tree(parsed.world) and parsed.position is None
    return parsed.overrides.keep_trees and is_plain and fits_a_tree(parsed.overrides.world(parsed.world))


def _bad_node(line: str) -> GliderError:
    message = _("{text} is not a macrocell node: 8 rows of . and *, or a level and four earlier nodes")
    return GliderError(message.format(text=quoted(line)))
