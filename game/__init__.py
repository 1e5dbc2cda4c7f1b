"""Gliderworks: Conway's Life as a game.

`__all__` is the Python interface, and keeps working from release to release:

    import game

    document = game.load("gun.rle")
    board = game.new_board(document.world, document.pattern)
    board.step(300)
    game.save(game.Document(board.cells(), board.world, generation=300), "later.rle")
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.base.errors import GliderError
    from game.formats.document import Document
    from game.formats.reading import load
    from game.formats.writing import save
    from game.life.board import Board
    from game.life.engine import new_board
    from game.life.pattern import Pattern
    from game.life.rule import Rule
    from game.life.world import Edges, World
    from game.play.pieces import Piece
    from game.puzzles.files.reader import load_level
    from game.puzzles.judging.judge import judge
    from game.puzzles.level import Level

__version__ = "1.1.0"

__all__ = [
    "Board",
    "Document",
    "Edges",
    "GliderError",
    "Level",
    "Pattern",
    "Piece",
    "Rule",
    "World",
    "judge",
    "load",
    "load_level",
    "new_board",
    "save",
]

_MODULES = {
    "base.errors": ("GliderError",),
    "formats.document": ("Document",),
    "formats.reading": ("load",),
    "formats.writing": ("save",),
    "life.board": ("Board",),
    "life.engine": ("new_board",),
    "life.pattern": ("Pattern",),
    "life.rule": ("Rule",),
    "life.world": ("Edges", "World"),
    "puzzles.judging.judge": ("judge",),
    "puzzles.level": ("Level",),
    "play.pieces": ("Piece",),
    "puzzles.files.reader": ("load_level",),
}


def __getattr__(name: str) -> object:
    """Import on first use, so that each command loads only what it needs."""
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"game.{module}"), name)
    raise AttributeError(f"module 'game' has no attribute {name!r}")
