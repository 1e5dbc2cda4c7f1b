"""What the commands that answer for each of several pattern files share."""

import argparse
import json
import sys
from collections.abc import Callable
from typing import Any

from game.base.errors import GliderError, UsageError
from game.base.files import cause, read_at_most
from game.cli.main import report
from game.formats.document import Document
from game.formats.limits import MAX_BYTES
from game.formats.placing import Overrides
from game.formats.reading import load, parse_bytes

Result = dict[str, Any]

_STANDARD_INPUT = "-"


def add_file_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a pattern file, or - for standard input")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line, one line a file")


def answer_each(args: argparse.Namespace, answer: Callable[[str], tuple[Result, str]]) -> int:
    """Print each file's answer, as JSON or in words, going on past errors. Gives the exit status."""
    if args.files.count(_STANDARD_INPUT) > 1:
        raise UsageError("standard input can be read only once; give - once")
    status = 0
    for file in args.files:
        try:
            result, words = answer(file)
        except GliderError as error:
            report(error.located(file))
            status = max(status, 2 if isinstance(error, UsageError) else 1)
            result, words = {"error": str(error)}, ""
        if args.json or words:
            print(json_line({"file": file, **result}) if args.json else f"{file}: {words}", flush=True)
    return status


def read_pattern(file: str, overrides: Overrides) -> Document:
    """A file's pattern, with its warnings told on standard error."""
    document = parse_bytes(_standard_input(), overrides) if file == _STANDARD_INPUT else load(file, overrides)
    tell_warnings(file, document)
    return document


def tell_warnings(file: str, document: Document) -> None:
    for warning in document.warnings:
        print(f"{file}: warning: {warning}", file=sys.stderr)


def _standard_input() -> bytes:
    try:
        return read_at_most(sys.stdin.buffer, MAX_BYTES + 1) if sys.stdin else b""
    except OSError as error:
        raise GliderError(f"cannot read it: {cause(error)}") from error


def json_line(result: Result) -> str:
    """With every digit, which by default Python will not write past 4,300."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        return json.dumps(result)
    finally:
        sys.set_int_max_str_digits(limit)
