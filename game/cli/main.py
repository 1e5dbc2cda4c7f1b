"""The `gliderworks` command: finds the subcommand, and turns errors into one line and a status."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from game import __version__
from game.base.errors import GliderError, UsageError

COMMANDS = {
    "play": "open the sandbox, or a pattern, level or demo file",
    "glider": "show a glider at the coordinates you give",
    "run": "advance patterns with no window",
    "level": "start, check or solve level files",
    "record": "render a demo, pattern or solution to MP4, GIF or PNG",
    "screenshot": "draw one of the game's screens to a PNG",
}
"""Each is a module here with `configure(parser)` and `run(args) -> status`, imported only when called."""

_EXAMPLES = """examples:
  gliderworks                               open the title menu
  gliderworks play --size 64x64 --edges klein
  gliderworks glider 3 4
  gliderworks run my.rle -g 300 -o later.rle
  gliderworks level new my.toml
  gliderworks record gun-and-eater -o gun.gif

`gliderworks COMMAND --help` tells more."""


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: object) -> None:
        # An abbreviation that works today would break when a later release adds a flag.
        options |= {"formatter_class": argparse.RawDescriptionHelpFormatter, "allow_abbrev": False}
        super().__init__(**options)  # type: ignore[arg-type]

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see `{self.prog} --help`)")


def _parser(argv: Sequence[str]) -> _Parser:
    parser = _Parser(prog="gliderworks", description="Conway's Life as a game.", epilog=_EXAMPLES)
    parser.add_argument("--version", action="version", version=f"gliderworks {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if argv and argv[0] == name:
            import_module(f"game.cli.{name}").configure(command)
    return parser


def report(error: GliderError) -> None:
    """Tell the user of an error, on standard error."""
    print(error if error.file else f"gliderworks: {error}", file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    argv = sys.argv[1:] if argv is None else argv
    try:
        args = _parser(argv).parse_args(argv)
        if args.command is None:
            status: int = import_module("game.cli.play").title()
        else:
            status = import_module(f"game.cli.{args.command}").run(args)
        sys.stdout.flush()
        return status
    except GliderError as error:
        report(error)
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        print("gliderworks: interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:
        # The reader has gone, as after `| head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
