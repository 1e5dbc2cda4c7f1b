"""`gliderworks run`: advance patterns with no window."""

import argparse
from dataclasses import replace
from pathlib import Path

from game.base.errors import GliderError, UsageError
from game.base.numbers import readable
from game.cli import options
from game.cli.life3d import CubeFlags, is_rle3_name, run_cube
from game.cli.options import as_usage
from game.cli.pattern_files import Result, add_file_arguments, answer_each, read_pattern, tell_warnings
from game.cli.progress import progress_bar
from game.formats.document import Document
from game.formats.placing import Overrides, simplified, unmarked
from game.formats.rle3_signature import IsRle3
from game.formats.writing import KEEPING_STATES, WRITERS, save, writer_for
from game.life.analysis.census import coded_census
from game.life.board import OutOfRoom, Snapshot
from game.life.engine import ENGINES, advance, new_board
from game.life.families.live_part import live_cells
from game.life.snapshot_pattern import SnapshotPattern
from game.play.stamps import catalogue

_EXAMPLES = """examples:
  gliderworks run gun.rle -g 300                     the population after 300 generations
  gliderworks run gun.rle -g 300 -o later.rle        and the pattern itself
  gliderworks run gun.rle -g 2^100 -o far.mc         any distance on, by HashLife
  gliderworks run acorn.cells -g 6000 --census       what is left, by name
  gliderworks run *.rle -g 100 --size 64x64 --json   on a torus, one JSON object a file
  gliderworks run cube.rle3 -g 40 -o later.rle3      3D Life
  gliderworks glider 3 4 | gliderworks run - -g 4    from standard input"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    add_file_arguments(parser)
    options.add_generations_flag(parser)
    formats = ", ".join(WRITERS)
    parser.add_argument(
        "-o", "--output", type=Path, metavar="OUT", help=f"save the result as {formats}; 3D Life as .rle3"
    )
    parser.add_argument("--census", action="store_true", help="list the objects that are left")
    parser.add_argument(
        "--engine",
        choices=["auto", "tiles", "hashlife"],
        default="auto",
        help="auto, the default, takes the quicker",
    )
    options.add_world_flags(parser)


def run(args: argparse.Namespace) -> int:
    args.files = options.expanded(args.files)
    cube_flags = CubeFlags.taken_from(args)
    overrides = replace(options.overrides(args), keep_trees=True, keep_marks=True)
    _check_output(args)

    def answer(file: str) -> tuple[Result, str]:
        result = _run_file(file, overrides, cube_flags, args)
        return result, _plain(result)

    return answer_each(args, answer)


def _check_output(args: argparse.Namespace) -> None:
    if args.output is None:
        return
    if len(args.files) > 1:
        raise UsageError("-o saves one pattern; give one FILE with it")
    with as_usage():
        if not is_rle3_name(args.output):
            writer_for(args.output)


def _run_file(file: str, overrides: Overrides, cube_flags: CubeFlags, args: argparse.Namespace) -> Result:
    try:
        document = read_pattern(file, overrides)
    except IsRle3 as found:
        return run_cube(cube_flags.read(found.text, file, args), file, args)
    cube_flags.refuse()
    if args.output and is_rle3_name(args.output):
        raise UsageError("only a pattern of 3D Life is saved as .rle3", args.output)
    rule = document.world.rule
    if not args.output:
        document = simplified(document)  # Nobody will see the marks, and without them HashLife can run it.
    generation, world = document.generation + args.generations, document.world
    if args.engine == "hashlife" and not ENGINES["hashlife"].runs(world):
        raise GliderError(
            "HashLife runs only rules of two states, for squares or hexagons, on the infinite plane; "
            "drop --engine"
        )
    # With nothing to run there is no need to wait for the engine to load.
    board = _advanced(file, document, args) if args.generations or args.census else None
    pattern = SnapshotPattern(board) if board else document.pattern
    alive = live_cells(pattern, world.rule)
    result: Result = {
        "rule": str(rule),
        "size": [world.width, world.height] if document.has_size else None,
        "edges": world.edges,
        "generation": generation,
        "population": alive.population,
        "bbox": alive.bbox,
    }
    if args.output:
        _save(replace(document, pattern=pattern, generation=generation, warnings=()), args.output)
    if board and args.census:
        with progress_bar(Path(file).name[:40]) as progress:
            rows = coded_census(board, catalogue(world.rule), progress)
        result["census"] = [
            {"name": row.name, "count": row.total, "apgcode": row.apgcode, "apgcodes": row.apgcodes}
            for row in rows
        ]
    return result


def _save(document: Document, path: Path) -> None:
    """A format with no room for boundary cells gets the live ones, with a warning."""
    if writer_for(path) not in KEEPING_STATES:
        tell_warnings(str(path), document := unmarked(document))
    save(document, path)


def _advanced(file: str, document: Document, args: argparse.Namespace) -> Snapshot:
    # Rule files and Larger than Life each have just one engine, with tiles of its own kind.
    engine = args.engine if ENGINES["tiles"].runs(document.world) else "auto"
    try:
        with progress_bar(Path(file).name[:40]) as progress:
            board = new_board(document.world, document.pattern, engine=engine, generation=document.generation)
            advance(board, args.generations, progress)
    except OutOfRoom as error:
        raise GliderError(
            f"stopped at generation {readable(document.generation + error.done)}: {error.message}"
        ) from error
    return board.snapshot()


def _plain(result: Result) -> str:
    generation, population = readable(result["generation"], to_the_unit=True), readable(result["population"])
    line = f"generation {generation}, population {population}"
    if result["bbox"]:
        numbers, axes = list(map(readable, result["bbox"])), len(result["bbox"]) // 2
        line += f", {'x'.join(numbers[axes:])} at {','.join(numbers[:axes])}"
    line += ", rule {rule}".format(**result)
    if result["size"]:
        line += f", {result['edges']} {'x'.join(map(str, result['size']))}"
    return "\n".join([line, *(f"{row['count']:>8}  {row['name']}" for row in result.get("census", ()))])
