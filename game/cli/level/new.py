"""`gliderworks level new`: write the starter level."""

import argparse
import os
from pathlib import Path

from game.base.errors import GliderError
from game.base.files import write_file
from game.puzzles.files.starter import STARTER


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def run(args: argparse.Namespace) -> int:
    if os.path.lexists(args.file):
        raise GliderError("it exists already and is left as it is; choose another name", args.file)
    write_file(args.file, STARTER)
    print(f"{args.file}: written; edit it, then run `gliderworks level check` on it")
    return 0
