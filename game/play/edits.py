"""Edits are values: undo, rewind, puzzle attempts, the level editor and demos all replay these."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from game.life.board import Board
from game.life.hashlife.snapshot import fits_a_tree
from game.life.pattern import Cell, Pattern, Rect
from game.life.pose import Pose
from game.life.soup import soup
from game.life.tree_pattern import TreePattern, cells_within
from game.life.world import World

_BAND = 512
"""Large rectangles are written this many rows at a time, to keep memory small."""


@dataclass(frozen=True)
class Draw:
    """Give these cells their states."""

    cells: Pattern


@dataclass(frozen=True)
class Erase:
    """Kill these cells."""

    cells: Pattern


@dataclass(frozen=True)
class Place:
    """A stamp put down: `cells` is `shape` in `pose` with its corner `at`."""

    cells: Pattern
    stamp: str
    shape: Pattern
    pose: Pose
    at: Cell


@dataclass(frozen=True)
class Wipe:
    """Kill every cell in a rectangle, which may lie across seams."""

    rect: Rect


@dataclass(frozen=True)
class Fill:
    """A random soup, the same for the same seed."""

    rect: Rect
    density: float
    seed: int


@dataclass(frozen=True)
class Batch:
    """Several edits, made and undone as one."""

    edits: tuple[Edit, ...]


Edit = Draw | Erase | Place | Wipe | Fill | Batch


def apply(edit: Edit, board: Board) -> None:
    match edit:
        case Draw(cells) | Place(cells):
            board.write(cells)
        case Erase(cells):
            board.erase(cells)
        case Wipe(rect) if fits_a_tree(board.world):
            board.erase(cells_within(board.snapshot(), rect))
        case Wipe(rect):
            for copy, part in board.world.parts(rect):
                home = copy.home(part)
                if not board.world.finite:
                    board.erase(board.cells(home))
                for band in _bands(home) if board.world.finite else ():
                    board.paste(np.zeros((band.h, band.w), np.uint8), band.x, band.y)
        case Fill(rect, density, seed):
            homes = [copy.home(part) for copy, part in board.world.parts(rect)]
            for home in [rect] if fits_a_tree(board.world) else homes:
                for band in _bands(home):
                    board.paste(soup(_in_reach(band), density, seed, board.world.rule), band.x, band.y)
        case Batch(edits):
            for each in edits:
                apply(each, board)


def _bands(rect: Rect) -> list[Rect]:
    return [Rect(rect.x, y, rect.w, min(_BAND, rect.bottom - y)) for y in range(rect.y, rect.bottom, _BAND)]


def _in_reach(rect: Rect) -> Rect:
    """Soups repeat every 2^62 cells, so that numpy can count their places."""
    x, y = ((at + (1 << 61)) % (1 << 62) - (1 << 61) for at in rect[:2])
    return Rect(x, y, rect.w, rect.h)


def is_listed(edit: Edit) -> bool:
    """False if the edit holds a tree, or reaches further than a list of cells can."""
    match edit:
        case Batch(edits):
            return all(map(is_listed, edits))
        case Wipe(rect) | Fill(rect):
            return World().rect.overlap(rect) == rect
        case _:
            return not isinstance(edit.cells, TreePattern)
