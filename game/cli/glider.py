"""`gliderworks glider`: print a board with a glider on it, with neither pygame nor numba loaded."""

import argparse
import sys
from importlib import import_module

from game.base.errors import GliderError, UsageError
from game.cli import options
from game.play.glider import BOARD, GliderBoard, flown

_EXAMPLES = """examples:
  gliderworks glider 3 4                      the 10x10 board, with the glider's corner at 3, 4
  gliderworks glider 1 1 --one-based          in the top-left corner
  gliderworks glider 7 7 --edges torus -g 8   eight generations on, across the seams
  gliderworks glider                          the glider mode in the window"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.add_argument("place", nargs="*", metavar="X Y", help="the top-left cell of the glider's 3x3 box")
    parser.add_argument("--one-based", action="store_true", help="count X and Y from 1, not from 0")
    options.add_surface_flags(parser)
    options.add_generations_flag(parser)


def run(args: argparse.Namespace) -> int:
    board = glider_board(args)
    if not args.place:
        status: int = import_module("game.cli.play").glider_window(args)
        return status
    try:
        glider = board.glider_at(board.parse(" ".join(args.place)))
        sys.stdout.write(board.text(flown(glider, board.world, args.generations)))
    except GliderError as error:
        raise UsageError(error.message) from error
    return 0


def glider_board(args: argparse.Namespace) -> GliderBoard:
    """The board that the flags choose: 10 by 10 and bounded, unless they say otherwise."""
    try:
        return GliderBoard(options.overrides(args).world(BOARD), args.one_based)
    except GliderError as error:
        raise UsageError(error.message) from error
