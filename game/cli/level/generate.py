"""`gliderworks level generate`: write a new level, the same everywhere for the same arguments."""

import argparse
import json
from collections.abc import Callable
from pathlib import Path

from game.base.files import write_file
from game.cli.options import seed_number
from game.puzzles.files.writer import level_text
from game.puzzles.level import Level
from game.puzzles.yesterday import generator

KINDS: dict[str, Callable[[int, int], Level]] = {"yesterday": generator.generate}
"""Each makes a level from a difficulty and a seed."""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", choices=KINDS, metavar="KIND", help=", ".join(KINDS))
    parser.add_argument(
        "--difficulty", type=int, choices=(1, 2, 3), default=1, help="from 1, the easiest (default), to 3"
    )
    parser.add_argument("--seed", type=seed_number, default=1, metavar="N", help="which puzzle (default 1)")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help="the level file")
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")


def run(args: argparse.Namespace) -> int:
    level = KINDS[args.kind](args.difficulty, args.seed)
    write_file(args.output, level_text(level))
    if args.json:
        facts = {"kind": args.kind, "difficulty": args.difficulty, "seed": args.seed, "id": level.id}
        print(json.dumps({"file": str(args.output), **facts}))
    else:
        print(f"{args.output}: written; play it with `gliderworks play`")
    return 0
