"""`gliderworks level solve`: find a cheapest solution."""

import argparse
import json
import math
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from game.base.errors import GliderError, quoted
from game.cli.level.reporting import report_all
from game.cli.progress import progress_bar
from game.formats.toml.editing import written
from game.play.piece_text import piece_values
from game.puzzles.files.reader import load_level
from game.puzzles.files.writer import save_level
from game.puzzles.level import Level
from game.puzzles.solver.cheapest import TIME_LIMIT, Answer, start_solver


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument(
        "--timeout", type=_seconds, default=TIME_LIMIT, metavar="S", help="seconds to try for (default 60)"
    )
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    parser.add_argument("--write", action="store_true", help="store the answer as the level's solution")


def run(args: argparse.Namespace) -> int:
    try:
        level = load_level(args.file)
        if level.contract:
            raise GliderError("the solver does not do circuits; build the machine with `gliderworks play`")
        answer = _await_answer(level, args.timeout)
        if args.write and answer.solution and answer.solution != level.solution:
            _store(answer, level, args.file)
    except GliderError as error:
        report_all(error, args.file, args.json)
        return 1
    if answer.beats(level):
        print(f"{args.file}: warning: cost {answer.cost} beats the par of {level.par}", file=sys.stderr)
    pieces = [piece_values(piece) for piece in answer.solution]
    if args.json:
        result = {"status": answer.status, "cost": answer.cost, "solution": pieces, "won_at": answer.won_at}
        print(json.dumps({"file": str(args.file), **result, "lower_bound": answer.floor, "par": level.par}))
    else:
        print(f"{args.file}: {answer.status}. {answer.describe()}")
        print(written({"solution": pieces} if pieces else {}), end="")
    return 1 if answer.cost is None else 0


def _store(answer: Answer, level: Level, path: Path) -> None:
    if load_level(path) != level:
        raise GliderError("the file changed while it was being solved, so the answer was not stored", path)
    save_level(replace(level, solution=answer.solution), path)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number of seconds above 0")


def _await_answer(level: Level, seconds: float) -> Answer:
    solver = start_solver(level, seconds)
    try:
        with progress_bar("solving") as progress:
            while not solver.done:
                solver.wait(0.25)
                progress(solver.progress)
    finally:
        solver.cancel()
        solver.wait()
    return solver.result()
