"""`gliderworks glider`: print a board with a glider on it, with neither pygame nor numba loaded."""

import argparse
import sys
from importlib import import_module

import numpy as np

from game.base.errors import GliderError, UsageError
from game.cli import options
from game.life.pattern import Pattern
from game.life.small import step_inside
from game.life.world import World
from game.play.glider import BOARD, GliderBoard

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
        sys.stdout.write(board.text(_flown(glider, board.world, args.generations)))
    except GliderError as error:
        raise UsageError(error.message) from error
    return 0


def glider_board(args: argparse.Namespace) -> GliderBoard:
    """The board that the flags choose: 10 by 10 and bounded, unless they say otherwise."""
    try:
        return GliderBoard(options.overrides(args).world(BOARD), args.one_based)
    except GliderError as error:
        raise UsageError(error.message) from error


def _flown(pattern: Pattern, world: World, generations: int) -> Pattern:
    """The pattern some generations later, skipping whole laps once it repeats."""
    seen: dict[Pattern, int] = {}
    while generations:
        if pattern in seen:
            generations %= seen[pattern] - generations
            seen.clear()
        else:
            seen[pattern] = generations
            pattern, generations = _next(pattern, world), generations - 1
    return pattern


def _next(pattern: Pattern, world: World) -> Pattern:
    """Step only the 3 by 3 squares about the cells near live ones, as the board may be huge."""
    dys, dxs = np.mgrid[-1:2, -1:2].reshape(2, 9, 1)
    xs, ys, inside = world.wrap(pattern.xs + dxs, pattern.ys + dys)
    near = Pattern(xs[inside], ys[inside])
    xs, ys, inside = world.wrap(near.xs + dxs, near.ys + dys)
    alive = inside & np.isin(ys * world.width + xs, pattern.ys * world.width + pattern.xs)
    squares = alive.T.reshape(-1, 3).astype(np.uint8)
    return near.where(step_inside(squares, world.rule)[::3, 0] == 1) if near else near
