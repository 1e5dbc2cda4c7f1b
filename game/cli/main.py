"""The `gliderworks` command: finds the subcommand, and turns errors into one line and a status."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

from game import __version__
from game.base.errors import GliderError, UsageError

COMMANDS = {
    "play": "open the sandbox, or a pattern, rule file, level, pack, hand-in or demo",
    "glider": "show a glider at the coordinates you give",
    "run": "advance patterns with no window",
    "identify": "say what patterns are: their kind, period and speed",
    "level": "start, check or solve level files",
    "pack": "build a pack of levels, or mark its hand-ins",
    "record": "render a demo, pattern or level to MP4, GIF, PNG or SVG",
    "breed": "breed a pattern for an aim, with a genetic algorithm",
    "screenshot": "draw one of the game's screens to a PNG",
}
"""Each is a module here with `configure(parser)` and `run(args) -> status`, imported only when called."""

_EXAMPLES = """examples:
  gliderworks                               open the title menu
  gliderworks play --size 64x64 --edges klein
  gliderworks glider 3 4
  gliderworks run my.rle -g 300 -o later.rle
  gliderworks level new my.toml
  gliderworks pack build week-1 -o week-1.zip
  gliderworks record gun-and-eater -o gun.gif
  gliderworks breed picture --word hello -o hello.rle

`gliderworks COMMAND --help` tells more."""


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: object) -> None:
        # An abbreviation that works today would break when a later release adds a flag.
        options |= {"formatter_class": argparse.RawDescriptionHelpFormatter, "allow_abbrev": False}
        super().__init__(**options)  # type: ignore[arg-type]

    def _print_message(self, message: str, file: Any = None) -> None:
        file.write(message)  # argparse's own hides a failure.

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
        if sys.stdout is None:
            sys.stdout = _ClosedOutput()
        try:
            return _run(argv)
        finally:
            sys.stdout.flush()
    except GliderError as error:
        report(error)
        return 2 if isinstance(error, UsageError) else 1
    except KeyboardInterrupt:
        print("gliderworks: interrupted", file=sys.stderr)
        return 130
    except OSError as error:
        # Our files raise GliderError, so this is standard output. Python would fail on it again at exit.
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # A reader may go when it has had enough, as `head` does.
            report(GliderError(f"cannot write the output: {error.strerror or error}", error.filename))
        return 1


def _run(argv: Sequence[str]) -> int:
    args = _parser(argv).parse_args(argv)
    module = import_module(f"game.cli.{args.command or 'play'}")
    status: int = module.run(args) if args.command else module.title()
    return status


class _ClosedOutput(io.TextIOBase):
    """Python drops what is printed when standard output is closed. A result that is lost is an error."""

    def write(self, text: str) -> int:
        raise OSError(errno.EBADF, "standard output is closed")
