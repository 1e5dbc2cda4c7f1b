"""Edits are values: undo, rewind, puzzle attempts, the level editor and demos all replay these."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from game.life.board import Board
from game.life.pattern import Cell, Pattern, Rect
from game.life.pose import Pose
from game.life.soup import soup

_BAND = 512
"""Large rectangles are written this many rows at a time, to keep memory small."""


@dataclass(frozen=True)
class Draw:
    cells: Pattern


@dataclass(frozen=True)
class Erase:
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
    rect: Rect


@dataclass(frozen=True)
class Fill:
    """A random soup, the same for the same seed."""

    rect: Rect
    density: float
    seed: int


@dataclass(frozen=True)
class Batch:
    edits: tuple[Edit, ...]


Edit = Draw | Erase | Place | Wipe | Fill | Batch


def apply(edit: Edit, board: Board) -> None:
    match edit:
        case Draw(cells) | Place(cells):
            board.write(cells)
        case Erase(cells):
            board.erase(cells)
        case Wipe(rect):
            for copy, part in board.world.parts(rect):
                home = copy.home(part)
                if not board.world.finite:
                    board.erase(board.cells(home))
                for band in _bands(home) if board.world.finite else ():
                    board.paste(np.zeros((band.h, band.w), np.uint8), band.x, band.y)
        case Fill(rect, density, seed):
            for copy, part in board.world.parts(rect):
                for band in _bands(copy.home(part)):
                    board.paste(soup(band, density, seed, board.world.rule), band.x, band.y)
        case Batch(edits):
            for each in edits:
                apply(each, board)


def _bands(rect: Rect) -> list[Rect]:
    return [Rect(rect.x, y, rect.w, min(_BAND, rect.bottom - y)) for y in range(rect.y, rect.bottom, _BAND)]
