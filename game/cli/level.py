"""`gliderworks level`: start, check and solve level files."""

import argparse
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from game.base.errors import GliderError
from game.cli.main import report
from game.puzzles.check import check, guess_rate
from game.puzzles.reader import load_level
from game.puzzles.source import SourceError


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    checking = actions.add_parser("check", help="check level files, or folders of them")
    checking.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    checking.add_argument("--json", action="store_true", help="print one JSON object for each file")
    checking.set_defaults(act=_check)


def run(args: argparse.Namespace) -> int:
    status: int = args.act(args)
    return status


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
