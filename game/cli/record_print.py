"""The part of `gliderworks record` that makes stills for paper."""

import argparse
import re
from pathlib import Path

from game.base.errors import GliderError, UsageError, quoted
from game.base.jobs import Progress
from game.base.numbers import read_generations
from game.formats.document import Document
from game.life.engine import new_board
from game.puzzles.level import Level
from game.studio.demo import MAX_NUMBER, MAX_POWER, Demo
from game.studio.pattern_demo import start_of, still_generation
from game.studio.player import Player
from game.studio.printing.figures import MAX_PANELS, moment, strip
from game.studio.printing.sheet import Sheet
from game.studio.printing.worksheet import answer_sheet, worksheet


def add_print_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("for print, black on white; a level gives its worksheet").add_argument
    add("--print", action="store_true", help="make a .png for print, as an .svg always is")
    add("-g", "--generations", type=_generations, metavar="LIST", help="a strip, such as 0-4 or 0,30,2^40")
    add("--answers", type=Path, metavar="OUT", help="also write a level's answer sheet, as .svg or .png")


def is_for_print(args: argparse.Namespace) -> bool:
    return bool(args.print or args.generations or args.answers) or args.output.suffix.lower() == ".svg"


def sheets(
    subject: Demo | Level | Document, args: argparse.Namespace, progress: Progress
) -> dict[Path, Sheet]:
    """What to write to each file."""
    if args.answers and not isinstance(subject, Level):
        raise UsageError("only a level has an answer sheet; drop --answers")
    if isinstance(subject, Document):
        board, first = (
            new_board(subject.world, start_of(subject)).snapshot(),
            args.to or still_generation(args.seconds or 0),
        )
        return {args.output: strip(board, [first + n for n in args.generations or [0]], 0, progress)}
    if isinstance(subject, Demo):
        seconds = subject.seconds if args.seconds is None else args.seconds
        if not args.generations:
            return {args.output: moment(subject, seconds, progress)}
        player = Player(subject)
        board = player.board(seconds, progress)
        return {args.output: strip(board, args.generations, player.generation(seconds), progress)}
    answers = {args.answers: answer_sheet(subject)} if args.answers else {}
    if not args.generations:
        return {args.output: worksheet(subject)} | answers
    board = new_board(subject.world, subject.start_cells | subject.united(subject.solution)).snapshot()
    return {args.output: strip(board, args.generations, 0, progress)} | answers


def generation_number(text: str) -> int:
    try:
        generation = read_generations(text.strip())
    except GliderError as error:
        raise argparse.ArgumentTypeError(error.message) from error
    if generation > MAX_NUMBER:
        raise argparse.ArgumentTypeError(f"a recording runs for at most 2^{MAX_POWER} generations")
    return generation


def _generations(text: str) -> list[int]:
    listed: list[int] = []
    for part in text.split(","):
        ends = re.split(r"[-–]|\.\.", part, maxsplit=1)
        is_number = all(re.match(r"\s*[0-9]", end) for end in ends)
        span = range(generation_number(ends[0]), generation_number(ends[-1]) + 1) if is_number else range(0)
        if not span:
            message = f"{quoted(text)} is not a list of generations; write it like 0-4 or 0,30,2^40"
            raise argparse.ArgumentTypeError(message)
        if span[MAX_PANELS - len(listed) :]:
            raise argparse.ArgumentTypeError(f"a strip has at most {MAX_PANELS} generations")
        listed += span
    return listed
