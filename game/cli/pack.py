"""`gliderworks pack`: build a pack for players, and mark their hand-ins."""

import argparse
import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from game.base.errors import GliderError, UsageError
from game.base.files import write_file
from game.base.zips import is_hidden
from game.cli.level.reporting import report_all
from game.cli.main import report
from game.cli.options import expanded
from game.cli.progress import progress_bar
from game.formats.toml.tables import read_source
from game.puzzles.campaign.chapters import Chapter
from game.puzzles.files.hand_in import HandIn, is_hand_in, load_hand_in
from game.puzzles.files.pack_files import PACK_FILE
from game.puzzles.packs.building import build_pack
from game.puzzles.packs.marking import COLUMNS, MarkRow, marks, marks_csv, strays, unmarked
from game.puzzles.packs.shelf import load_pack

_EXAMPLES = """examples:
  gliderworks pack build week-1 -o week-1.zip
  gliderworks pack mark week-1.zip hand-ins/*.toml -o marks.csv"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    build = actions.add_parser("build", help="check a folder's levels and zip them without their solutions")
    build.add_argument("pack", type=Path, metavar="FOLDER", help="level files and a pack.toml")
    build.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.zip")
    build.add_argument("--keep-solutions", action="store_true", help="leave the answers in")
    build.add_argument("--json", action="store_true", help="print the result as one JSON object")
    mark = actions.add_parser("mark", help="judge hand-ins afresh")
    mark.add_argument("pack", type=Path, metavar="PACK", help="a zip or a folder")
    mark.add_argument("hand_ins", nargs="+", metavar="HANDIN", help="a hand-in, or a folder of them")
    mark.add_argument("--json", action="store_true", help="print one JSON object for each row")
    mark.add_argument("-o", "--output", type=Path, metavar="OUT.csv", help="also write the rows as CSV")


def run(args: argparse.Namespace) -> int:
    action, suffix = (_build, ".zip") if args.action == "build" else (_mark, ".csv")
    if args.output and args.output.suffix.lower() != suffix:
        raise UsageError(f"the output's name must end in {suffix}", args.output)
    if args.output and os.path.realpath(args.output) == os.path.realpath(args.pack):
        raise UsageError("the output would replace the pack; choose another name", args.output)
    try:
        return action(load_pack(args.pack), args)
    except GliderError as error:
        report_all(error, args.pack, args.json)
        return 1


def _build(pack: Chapter, args: argparse.Namespace) -> int:
    with progress_bar("checking") as progress:
        data, warnings = build_pack(pack, args.keep_solutions, progress)
    write_file(args.output, data)
    for warning in warnings:
        _warn(warning)
    names = list(pack.by_name)
    if args.json:
        print(json.dumps({"file": str(args.pack), "output": str(args.output), "levels": names}))
    else:
        kept = "with" if args.keep_solutions else "without"
        print(f"{args.output}: {len(names)} level{'s' * (len(names) > 1)}, {kept} solutions")
    return 0


def _mark(pack: Chapter, args: argparse.Namespace) -> int:
    faults = [entry.content for entry in pack.every if isinstance(entry.content, GliderError)]
    for fault in faults:
        report(fault)
    rows: list[MarkRow] = []
    for path in _hand_in_files(args.hand_ins):
        try:
            hand_in = _load(path)
        except GliderError as error:
            faults.append(error)
            report_all(error, path, args.json)
            rows += unmarked(pack, path) if os.path.isfile(path) else ()  # noqa: PTH113 (never raises)
            continue
        for stray in strays(pack, hand_in):
            _warn(stray)
        for row in marks(pack, hand_in, str(path)):
            rows.append(row)
            if args.json:
                print(json.dumps(row._asdict()))
    if rows and not args.json:
        print(*_table(rows), sep="\n")
    if rows and args.output:  # A mistyped name must not empty an earlier table.
        write_file(args.output, marks_csv(rows))
        if not args.json:
            print(f"{args.output}: written", file=sys.stderr)
    return 1 if faults else 0


def _hand_in_files(names: Sequence[str]) -> Iterator[Path]:
    """A folder with none stands for itself, to be reported. Its other files may be a pupil's work too."""
    for path in map(Path, expanded(names)):
        inside = sorted(path.rglob("*")) if os.path.isdir(path) else []  # noqa: PTH112
        handed_in = []
        for file in inside:
            if is_hidden(file.relative_to(path).as_posix()):
                continue
            if _is_handed_in(file):
                handed_in.append(file)
            elif os.path.isfile(file):  # noqa: PTH113 (never raises)
                _warn(GliderError("not marked: it is not a hand-in (*.toml)", file))
        yield from handed_in or [path]


def _load(path: Path) -> HandIn:
    if os.path.isdir(path):  # noqa: PTH112 (never raises)
        raise GliderError("there are no hand-ins (*.toml) in this folder", path)
    return load_hand_in(path)


def _is_handed_in(file: Path) -> bool:
    """Notepad adds `.txt` to a name, and some mail services take no `.toml`. Notes may lie there too."""
    if file.suffix.lower() == ".txt":
        with suppress(GliderError):
            return is_hand_in(read_source(file))
    return file.suffix.lower() == ".toml" and file.name.lower() != PACK_FILE


def _warn(warning: GliderError) -> None:
    print(GliderError(f"warning: {warning.message}", warning.file, warning.line), file=sys.stderr)


def _table(rows: Sequence[MarkRow]) -> list[str]:
    lines = [(*COLUMNS, ""), *(tuple(map(_cell, row)) for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]


def _cell(value: object) -> str:
    """A player's name must not break the line, or give the terminal orders."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "-" if value is None else "".join(char if char.isprintable() else "?" for char in str(value))
