"""`gliderworks level check`: say what is wrong with level files."""

import argparse
import json
import os
import sys
from pathlib import Path
from typing import Any

from game.base.errors import GliderError
from game.cli.main import report
from game.cli.options import expanded
from game.formats.toml.tables import problems_of
from game.puzzles.campaign.chapters import Entry
from game.puzzles.check import check, guess_rate
from game.puzzles.files.pack_files import PACK_FILE, is_pack
from game.puzzles.level import Level
from game.puzzles.packs.shelf import load_pack
from game.puzzles.sweeper.sweep import swept

_SWEPT = {True: "the sweeper wins", False: "the sweeper loses", None: "the sweeper ran out of time"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a level, a folder of them, or a pack's zip")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each file")
    parser.add_argument("--sweep", action="store_true", help="say whether sliding the mouse would win")


def run(args: argparse.Namespace) -> int:
    paths = [Path(name) for name in expanded(args.paths)]
    paths = [path for path in paths if not _heads_others(path, paths)]
    passed = [_check_file(entry, args.json, args.sweep) for given in paths for entry in _entries(given)]
    return 0 if all(passed) else 1


def _heads_others(path: Path, paths: list[Path]) -> bool:
    """A wildcard over a pack's folder brings its levels beside its heading, which would bring them again."""
    others = (other.absolute() for other in paths if other.name.lower() != PACK_FILE)
    return path.name.lower() == PACK_FILE and any(
        other.is_relative_to(path.absolute().parent) for other in others
    )


def _entries(path: Path) -> list[Entry]:
    """The levels at a path. Whatever else is wrong there comes as an entry with a fault."""
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        return _pack_entries(path) if is_pack(path) or path.suffix.lower() == ".zip" else [Entry(path)]
    try:
        files = sorted(file for file in path.rglob("[!.]*.[tT][oO][mM][lL]") if not file.is_dir())
    except OSError:
        files = []
    roots = [file.parent for file in files if file.name.lower() == PACK_FILE]
    found = [Entry(file) for file in files if not any(root in file.parents for root in roots)]
    found += [entry for root in roots for entry in _pack_entries(root)]
    nothing = GliderError("there are no level files (*.toml) in this folder", path)
    return sorted(dict.fromkeys(found), key=lambda entry: entry.path) or [Entry(path, fault=nothing)]


def _pack_entries(path: Path) -> list[Entry]:
    try:
        pack = load_pack(path)
    except GliderError as error:
        return [Entry(Path(error.file or path), fault=error)]
    return [*pack.every, *(Entry(Path(fault.file or path), fault=fault) for fault in pack.card_faults)]


def _check_file(entry: Entry, as_json: bool, sweep: bool) -> bool:
    result: dict[str, Any] = {"cost": None, "won_at": None, "guess_rate": None} | (
        {"swept": None} if sweep else {}
    )
    path, level = entry.path, entry.content
    if isinstance(level, GliderError):
        problems, result["error"] = list(problems_of(level)), str(level)
    else:
        _warn_of_glyphs(level, path)
        found = check(level)
        problems = [GliderError(finding.message, path, finding.line or 1) for finding in found.findings]
        result |= {"cost": found.cost, "won_at": found.won_at, "guess_rate": guess_rate(level)}
        if level.contract:
            result["scores"] = found.scores and found.scores._asdict()
        elif sweep:
            result["swept"] = swept(level)
    for problem in problems:
        report(problem)
    if as_json:
        print(
            json.dumps(
                {"file": str(path), "ok": not problems, "problems": list(map(str, problems)), **result}
            )
        )
    elif not problems:
        print(f"{path}: ok, {_summary(result)}")
    return not problems


def _warn_of_glyphs(level: Level, path: Path) -> None:
    texts = [level.title, level.brief, *level.hints]
    if not "".join(texts).isascii():
        from game.render.glyphs import glyph_warning  # pygame is slow to load.

        if warning := glyph_warning(texts):
            print(f"{path}: warning: {warning}", file=sys.stderr)


def _summary(result: dict[str, Any]) -> str:
    if result["won_at"] is None:
        facts = [f"par {result['cost']}", "no solution to replay"]
    else:
        scores = result.get("scores") or {"cost": result["cost"]}
        facts = [
            *(f"{name} {value}" for name, value in scores.items()),
            f"won at generation {result['won_at']}",
        ]
    if result["guess_rate"] is not None:
        facts.append(f"guess rate {result['guess_rate']:.1%}")
    if "swept" in result and "scores" not in result:
        facts.append(_SWEPT[result["swept"]])
    return ", ".join(facts)
