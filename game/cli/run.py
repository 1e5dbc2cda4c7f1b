"""`gliderworks run`: advance patterns with no window."""

import argparse
import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.base.errors import GliderError, UsageError
from game.base.files import cause
from game.base.jobs import Progress, unwatched
from game.cli import options
from game.cli.main import report
from game.formats.document import Document
from game.formats.limits import MAX_BYTES, check_cells
from game.formats.placing import Overrides
from game.formats.reading import load, parse_bytes
from game.formats.writing import WRITERS, save, writer_for
from game.life.board import OutOfRoom, Snapshot
from game.life.census import census
from game.life.engine import advance, new_board
from game.play.stamps import catalogue

Result = dict[str, Any]

_STANDARD_INPUT = "-"
_PROGRESS_SECONDS = 0.25
_EXAMPLES = """examples:
  gliderworks run gun.rle -g 300                     the population after 300 generations
  gliderworks run gun.rle -g 300 -o later.rle        and the pattern itself
  gliderworks run acorn.cells -g 6000 --census       what is left, by name
  gliderworks run *.rle -g 100 --size 64x64 --json   on a torus, one JSON object a file
  gliderworks glider 3 4 | gliderworks run - -g 4    from standard input"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.add_argument("files", nargs="+", metavar="FILE", help="a pattern file, or - for standard input")
    options.add_generations_flag(parser)
    formats = ", ".join(WRITERS)
    parser.add_argument("-o", "--output", type=Path, metavar="OUT", help=f"save the result as {formats}")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line, one line a file")
    parser.add_argument("--census", action="store_true", help="list the objects that are left")
    options.add_world_flags(parser)


def run(args: argparse.Namespace) -> int:
    overrides, status = options.overrides(args), 0
    _check_call(args)
    for file in args.files:
        try:
            result = {"file": file, **_run_file(file, overrides, args)}
        except GliderError as error:
            report(error.located(file))
            status = max(status, 2 if isinstance(error, UsageError) else 1)
            result = {"file": file, "error": str(error)}
        if args.json or "error" not in result:
            print(json.dumps(result) if args.json else _plain(result), flush=True)
    return status


def _check_call(args: argparse.Namespace) -> None:
    if args.files.count(_STANDARD_INPUT) > 1:
        raise UsageError("standard input can be read only once; give - once")
    if args.output is None:
        return
    if len(args.files) > 1:
        raise UsageError("-o saves one pattern; give one FILE with it")
    try:
        writer_for(args.output)
    except GliderError as error:
        raise UsageError(error.message, error.file) from error


def _run_file(file: str, overrides: Overrides, args: argparse.Namespace) -> Result:
    document = _read(file, overrides)
    for warning in document.warnings:
        print(f"{file}: warning: {warning}", file=sys.stderr)
    generation, world = document.generation + args.generations, document.world
    # With nothing to run there is no need to wait for the engine to load.
    board = _advanced(file, document, args.generations) if args.generations or args.census else None
    result: Result = {
        "rule": str(world.rule),
        "size": [world.width, world.height] if document.has_size else None,
        "edges": world.edges,
        "generation": generation,
        "population": board.population if board else len(document.pattern),
        "bbox": (board or document.pattern).bbox,
    }
    if args.output:
        check_cells(result["population"])
        pattern = board.cells() if board else document.pattern
        save(replace(document, pattern=pattern, generation=generation), args.output)
    if board and args.census:
        with _progress(file) as progress:
            rows = census(board, catalogue(world.rule), progress)
        result["census"] = [{"name": name, "count": count} for name, count in rows]
    return result


def _read(file: str, overrides: Overrides) -> Document:
    if file != _STANDARD_INPUT:
        return load(file, overrides)
    try:
        data = sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
    except OSError as error:
        raise GliderError(f"cannot read it: {cause(error)}") from error
    return parse_bytes(data, overrides)


def _advanced(file: str, document: Document, generations: int) -> Snapshot:
    board = new_board(document.world, document.pattern)
    try:
        with _progress(file) as progress:
            advance(board, generations, progress)
    except OutOfRoom as error:
        raise GliderError(
            f"stopped at generation {document.generation + error.done}: {error.message}"
        ) from error
    return board


@contextmanager
def _progress(file: str) -> Iterator[Progress]:
    """A percentage on the terminal, if there is one and the work is long; wiped at the end."""
    due, line = time.monotonic() + _PROGRESS_SECONDS, ""

    def show(share: float) -> None:
        nonlocal due, line
        if time.monotonic() >= due:
            due, line = (
                time.monotonic() + _PROGRESS_SECONDS,
                f"{Path(file).name[:40]}: {share:6.1%} (Ctrl+C stops)",
            )
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    try:
        yield show if sys.stderr.isatty() else unwatched
    finally:
        if line:
            print("\r" + " " * (len(line) + len("^C")) + "\r", end="", file=sys.stderr, flush=True)


def _plain(result: Result) -> str:
    line = "{file}: generation {generation}, population {population}".format(**result)
    if result["bbox"]:
        line += ", {2}x{3} at {0},{1}".format(*result["bbox"])
    line += ", rule {rule}".format(**result)
    if result["size"]:
        line += ", {edges} {}x{}".format(*result["size"], **result)
    return "\n".join([line, *(f"{row['count']:>8}  {row['name']}" for row in result.get("census", ()))])
