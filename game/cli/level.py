"""`gliderworks level`: start, check and solve level files."""

import argparse
import json
import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.base.errors import GliderError, quoted
from game.base.files import write_file
from game.cli.main import report
from game.puzzles.check import check, guess_rate
from game.puzzles.level import Level
from game.puzzles.piece_text import piece_values
from game.puzzles.reader import load_level
from game.puzzles.solver import TIME_LIMIT, Answer, start_solver
from game.puzzles.source import SourceError
from game.puzzles.starter import STARTER
from game.puzzles.toml_text import written
from game.puzzles.writer import save_level


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    starting = actions.add_parser("new", help="write a commented starter level")
    starting.add_argument("file", type=Path, metavar="FILE")
    starting.set_defaults(act=_new)
    checking = actions.add_parser("check", help="check level files, or folders of them")
    checking.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    checking.add_argument("--json", action="store_true", help="print one JSON object for each file")
    checking.set_defaults(act=_check)
    solving = actions.add_parser("solve", help="find a cheapest solution, or prove that there is none")
    solving.add_argument("file", type=Path, metavar="FILE")
    solving.add_argument(
        "--timeout", type=_seconds, default=TIME_LIMIT, metavar="S", help="seconds to try for (default 60)"
    )
    solving.add_argument("--json", action="store_true", help="print the result as one JSON object")
    solving.add_argument("--write", action="store_true", help="store the answer as the level's solution")
    solving.set_defaults(act=_solve)


def run(args: argparse.Namespace) -> int:
    status: int = args.act(args)
    return status


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number of seconds above 0")


def _new(args: argparse.Namespace) -> int:
    if os.path.lexists(args.file):
        raise GliderError("it exists already and is left as it is; choose another name", args.file)
    write_file(args.file, STARTER)
    print(f"{args.file}: written; edit it, then run `gliderworks level check` on it")
    return 0


def _check(args: argparse.Namespace) -> int:
    passed = [_check_file(path, args.json) for given in args.paths for path in _level_files(given)]
    return 0 if all(passed) else 1


def _level_files(path: Path) -> Iterator[Path]:
    """A file, or a folder's levels; a folder with none stands for itself, to be reported."""
    try:
        found = sorted(file for file in path.rglob("*") if _is_level(file)) if path.is_dir() else []
    except OSError:
        found = []
    yield from found or [path]


def _is_level(path: Path) -> bool:
    return path.suffix.lower() == ".toml" and not path.name.startswith(".") and not path.is_dir()


def _check_file(path: Path, as_json: bool) -> bool:
    result: dict[str, Any] = {"cost": None, "won_at": None, "guess_rate": None}
    try:
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
            raise SourceError([GliderError("there are no level files (*.toml) in this folder", path)])
        level = load_level(path)
    except SourceError as error:
        problems, result["error"] = list(error.problems), str(error)
    else:
        found = check(level)
        problems = [GliderError(finding.message, path, finding.line or 1) for finding in found.findings]
        result = {"cost": found.cost, "won_at": found.won_at, "guess_rate": guess_rate(level)}
    for problem in problems:
        report(problem)
    if as_json:
        print(
            json.dumps(
                {"file": str(path), "ok": not problems, "problems": list(map(str, problems)), **result}
            )
        )
    elif not problems:
        luck = "" if result["guess_rate"] is None else f", guess rate {result['guess_rate']:.1%}"
        print(f"{path}: ok, cost {result['cost']}, won at generation {result['won_at']}{luck}")
    return not problems


def _solve(args: argparse.Namespace) -> int:
    try:
        level = load_level(args.file)
        answer = _await_answer(level, args.timeout)
        if args.write and answer.solution and answer.solution != level.solution:
            _store(answer, level, args.file)
    except GliderError as error:
        for problem in error.problems if isinstance(error, SourceError) else [error.located(args.file)]:
            report(problem)
        if args.json:
            print(json.dumps({"file": str(args.file), "error": str(error)}))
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


def _await_answer(level: Level, seconds: float) -> Answer:
    """Solve, with a line of progress if someone is watching."""
    solver, watched = start_solver(level, seconds), sys.stderr.isatty()
    try:
        while not solver.done:
            solver.wait(0.25)
            if watched:
                best = solver.best
                line = f"{solver.progress * seconds:.0f} s: trying cost {best.floor} ({best.share:.0%})"
                print(f"\r{line}, best {best.cost or 'none'}".ljust(70), end="", file=sys.stderr, flush=True)
    finally:
        solver.cancel()
        solver.wait()
        if watched:
            print("\r".ljust(70), end="\r", file=sys.stderr)
    return solver.result()
