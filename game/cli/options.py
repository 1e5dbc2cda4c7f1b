"""The flags that commands share: `--rule`, `--size` and `--edges`, which override a pattern's file."""

import argparse
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from glob import glob
from pathlib import Path
from typing import TypeVar

from game.base.errors import GliderError, UsageError, quoted
from game.base.numbers import read_generations
from game.formats.document import Triangles
from game.formats.grids import parse_world
from game.formats.placing import Overrides
from game.life.tables.finding import looking_beside, use_folders
from game.life.world import MAX_SIDE, Edges, World

T = TypeVar("T")

NAMED_SIZES = {"720p": (1280, 720), "1080p": (1920, 1080), "square": (1080, 1080), "vertical": (1080, 1920)}


def add_world_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rule",
        help="such as B36/S23, B2/S/C3, B2/S3H, WireWorld or, with a grid, B3/S23:T64,64",
    )
    parser.add_argument(
        "--rules",
        type=_folder,
        action="append",
        default=[],
        metavar="FOLDER",
        help="where else to look for Golly's .rule files; may be repeated",
    )
    add_surface_flags(parser, cubes=True)
    parser.add_argument(
        "--triangles",
        choices=list(map(str, Triangles)),
        help="whose convention a pattern file of triangles follows, if it could be either",
    )


def add_surface_flags(parser: argparse.ArgumentParser, cubes: bool = False) -> None:
    about = "the board's size, such as 64x48" + ", or 30x30x30 for RLE3" * cubes
    parser.add_argument("--size", type=_flag(_size_or_cube if cubes else _size), metavar="WxH", help=about)
    parser.add_argument("--edges", type=_flag(Edges.parse), help=", ".join(Edges))


def add_generations_flag(
    parser: argparse.ArgumentParser, default: int = 0, meaning: str = "how far to advance"
) -> None:
    parser.add_argument(
        "-g",
        "--generations",
        type=_flag(read_generations),
        default=default,
        metavar="N",
        help=f"{meaning}, such as 300, 1e9 or 2^100 (default {default})",
    )


def overrides(args: argparse.Namespace) -> Overrides:
    """What the flags choose. Given to `load`, it also opens a file whose own world is no good.

    From here on, rules are also looked for in the folders of `--rules`.
    """
    use_folders(getattr(args, "rules", ()))
    named = _named_world(args)
    grid = named if named and named.edges is not Edges.INFINITE else None
    chosen = Overrides(named.rule if named else None, grid, args.size, args.edges)
    if reading := getattr(args, "triangles", None):
        chosen = replace(chosen, triangles=Triangles(reading))
    if args.size and args.edges is Edges.INFINITE:
        raise UsageError("the infinite plane has no size; drop --size or choose other --edges")
    if args.size or grid:
        try:
            chosen.world(World())
        except GliderError as error:
            raise UsageError(error.message) from error
    return chosen


def _named_world(args: argparse.Namespace) -> World | None:
    """The world of `--rule`, which may name a rule file beside the command's own files."""
    if getattr(args, "rule", None) is None:
        return None
    files = filter(None, getattr(args, "files", None) or [getattr(args, "file", None)])
    try:
        with looking_beside(*map(Path, files), Path("here")):
            return parse_world(args.rule)
    except GliderError as error:
        if error.file:
            raise
        raise UsageError(
            f"argument --rule: {error.message} (see `gliderworks {args.command} --help`)"
        ) from error


def expanded(names: Iterable[str]) -> list[str]:
    """File names with their wildcards filled in, which Windows' shells leave to the program."""
    return [
        found
        for name in names
        for found in (() if os.path.lexists(name) else sorted(glob(name))) or [name]  # noqa: PTH207
    ]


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


def _folder(text: str) -> Path:
    if not os.path.isdir(text):  # noqa: PTH112 (never raises)
        raise argparse.ArgumentTypeError(f"{quoted(text, 400)} is not a folder")
    return Path(text)


def _size_or_cube(text: str) -> tuple[int, ...]:
    """Three sides are for `CubeFlags`."""
    if re.fullmatch(r"(?:\s*[0-9]{1,9}\s*[xX×]){2}\s*[0-9]{1,9}\s*", text):
        return tuple(map(int, re.findall("[0-9]+", text)))
    return _size(text)


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if found is None or not all(1 <= int(side) <= MAX_SIDE for side in found.groups()):
        raise GliderError(f"{quoted(text)} is not a size; write it like 64x48, each side 1 to {MAX_SIDE}")
    return int(found[1]), int(found[2])


@contextmanager
def as_usage() -> Iterator[None]:
    """What is refused in here is a wrong call."""
    try:
        yield
    except GliderError as error:
        raise UsageError(error.message, error.file) from error


def seed_number(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,20}", text):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number of up to 20 digits")
    return int(text)
