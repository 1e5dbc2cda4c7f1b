"""The flags that commands share: `--rule`, `--size` and `--edges`, which override a pattern's file."""

import argparse
import re
from collections.abc import Callable
from typing import TypeVar

from game.base.errors import GliderError, UsageError, quoted
from game.formats.grids import parse_world
from game.formats.placing import Overrides
from game.life.world import MAX_SIDE, Edges, World

T = TypeVar("T")

NAMED_SIZES = {"720p": (1280, 720), "1080p": (1920, 1080), "square": (1080, 1080), "vertical": (1080, 1920)}


def add_world_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rule",
        type=_flag(parse_world),
        help="such as B36/S23, B2/S/C3, B2/S3H or, with a grid, B3/S23:T64,64",
    )
    add_surface_flags(parser)


def add_surface_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--size", type=_flag(_size), metavar="WxH", help="the board's size, such as 64x48")
    parser.add_argument("--edges", type=_flag(Edges.parse), help=", ".join(Edges))


def add_generations_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-g",
        "--generations",
        type=_flag(_count),
        default=0,
        metavar="N",
        help="how far to advance (default 0)",
    )


def overrides(args: argparse.Namespace) -> Overrides:
    """What the flags choose. Given to `load`, it also opens a file whose own world is no good."""
    named: World | None = getattr(args, "rule", None)
    grid = named if named and named.edges is not Edges.INFINITE else None
    chosen = Overrides(named.rule if named else None, grid, args.size, args.edges)
    if args.size and args.edges is Edges.INFINITE:
        raise UsageError("the infinite plane has no size; drop --size or choose other --edges")
    if args.size or grid:
        try:
            chosen.world(World())
        except GliderError as error:
            raise UsageError(error.message) from error
    return chosen


def resolution(text: str) -> tuple[int, int]:
    """The value of a `--resolution` flag."""
    if found := re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text):
        return int(found[1]), int(found[2])
    if text not in NAMED_SIZES:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a resolution; write it like 1280x720")
    return NAMED_SIZES[text]


def _flag(parse: Callable[[str], T]) -> Callable[[str], T]:
    """A parser whose errors argparse reports as those of its flag."""

    def checked(text: str) -> T:
        try:
            return parse(text)
        except GliderError as error:
            raise argparse.ArgumentTypeError(error.message) from error

    return checked


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if found is None or not all(1 <= int(side) <= MAX_SIDE for side in found.groups()):
        raise GliderError(f"{quoted(text)} is not a size; write it like 64x48, each side 1 to {MAX_SIDE}")
    return int(found[1]), int(found[2])


def _count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", text):
        raise GliderError(f"{quoted(text)} is not a number of generations; give a whole number, 0 or more")
    return int(text)
