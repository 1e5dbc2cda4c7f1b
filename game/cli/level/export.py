"""`gliderworks level export`: one case of a circuit as a plain pattern."""

import argparse
import json
import sys
from pathlib import Path

from game.base.errors import GliderError, UsageError
from game.circuits.judging.export import exported
from game.circuits.judging.judge import judge_machine
from game.cli.level.reporting import report_all
from game.cli.options import as_usage
from game.formats.document import Document
from game.formats.writing import save, writer_for
from game.puzzles.circuit_levels import contract_of
from game.puzzles.files.reader import load_level


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--case", type=int, default=1, metavar="N", help="which case, from 1 (default 1)")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT", help="a .rle file")
    parser.add_argument("--json", action="store_true", help="print `generations` and `probes` as JSON")


def run(args: argparse.Namespace) -> int:
    with as_usage():
        writer_for(args.output)
    try:
        _export(args)
    except UsageError:
        raise
    except GliderError as error:
        report_all(error, args.file, args.json)
        return 1
    return 0


def _export(args: argparse.Namespace) -> None:
    level = load_level(args.file)
    contract = contract_of(level)
    if not 1 <= args.case <= len(contract.cases):
        raise UsageError(f"there is no case {args.case}; choose from 1 to {len(contract.cases)}", args.file)
    if not level.solution:
        raise GliderError("this level has no [[solution]] to export")
    verdict = judge_machine(contract, contract.machine(level.solution))
    if verdict.refusal:
        raise GliderError(f"the solution cannot be placed. {verdict.refusal}")
    case = verdict.cases[args.case - 1]
    cells, generations, probes = exported(contract.floor, case)
    tapes = ", ".join(f"{name} = {tape}" for name, tape in case.case.tapes.items())
    comments = (f"Case {args.case}: {tapes}", f"The outputs have left by generation {generations}.")
    save(Document(cells, name=level.title, comments=comments), args.output)
    if case.failure:
        print(f"{args.file}: warning: the solution fails this case. {case.failure.message}", file=sys.stderr)
    if args.json:
        result = {"case": args.case, "output": str(args.output), "generations": generations, "probes": probes}
        print(json.dumps({"file": str(args.file), **result}))
    else:
        print(f"{args.output}: case {args.case}; the outputs have left by generation {generations}")
