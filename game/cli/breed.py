"""`gliderworks breed`: the breeder with no window."""

import argparse
import json
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.base.errors import GliderError, UsageError, quoted
from game.base.files import write_file
from game.base.numbers import read_generations
from game.breeder import results
from game.breeder.aims import MAX_BOX, Aim, GrowthAim, LifespanAim, PictureAim
from game.breeder.breeding import Breeding, Creature, rounds
from game.breeder.levels import level_of_creature
from game.breeder.pictures import SHAPE_SIDE, SHAPES, shape_picture, word_picture
from game.cli.options import as_usage, seed_number
from game.cli.progress import progress_bar
from game.formats.reading import load
from game.formats.writing import save, writer_for
from game.puzzles.files.writer import level_text
from game.studio.encoding.clip import check_writable

MAX_EVALUATIONS = 10**9
_MAX_THREADS = 64
_PICTURE_GENERATIONS = 4
_EXAMPLES = """aims:
  growth     the largest population at generation -g, on the plane (default: --box 16 -g 20)
  picture    the most overlap with a picture at generation -g, in percent (default: a heart, -g 4)
  lifespan   the longest life among 8 blocks on a walled 256x256 board, followed
             for at most -g generations (default: --box 8 -g 100000)

examples:
  gliderworks breed growth --box 16 -g 20 --evaluations 20000 --seed 1 -o big.rle
  gliderworks breed picture --word hello -g 1 --evaluations 1e5 -o hello.rle
  gliderworks breed picture --picture cat.cells -o cat.rle --level cat.toml
  gliderworks breed lifespan -o old.rle --json"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    add = parser.add_argument
    add("aim", choices=("growth", "picture", "lifespan"), metavar="AIM", help="growth, picture or lifespan")
    add("--box", type=_number(1, MAX_BOX), metavar="N", help=f"the side of the seed's square, 1 to {MAX_BOX}")
    generations = _number(0, LifespanAim.most_generations)
    add("-g", "--generations", type=generations, metavar="N", help="the generation that is scored")
    tries = "how many patterns to try (default 20000; for lifespan, 2000)"
    add("--evaluations", type=_number(1, MAX_EVALUATIONS), metavar="N", help=tries)
    add(
        "--seed",
        type=seed_number,
        default=1,
        metavar="N",
        help="the same number gives the same run (default 1)",
    )
    add("-o", "--output", type=Path, metavar="OUT", help="save the best pattern, at generation 0")
    add("--level", type=Path, metavar="FILE", help="also save it as a level")
    add("--json", action="store_true", help="print the result as one JSON object")
    threads = "for lifespan (default: one a core)"
    add("--threads", type=_number(1, _MAX_THREADS), default=LifespanAim.threads, metavar="N", help=threads)
    add = parser.add_argument_group("the picture").add_mutually_exclusive_group().add_argument
    add("--picture", type=Path, metavar="FILE", help="any pattern file")
    add("--word", metavar="TEXT", help="Latin or Cyrillic letters, and digits")
    add("--shape", choices=[name.lower() for name in SHAPES], help="drawn to fit the box")


def run(args: argparse.Namespace) -> int:
    try:
        aim = _aim(args)
        _check_outputs(args)
    except GliderError as error:
        if args.json and not isinstance(error, UsageError):
            print(json.dumps({"file": error.file, "error": str(error)}))
        raise
    breeding = Breeding(aim, args.seed)
    tries = args.evaluations or (2000 if isinstance(aim, LifespanAim) else 20_000)
    try:
        with progress_bar("breeding") as progress:
            for later in rounds(breeding, tries, progress):
                breeding = later
    finally:  # Ctrl+C keeps the best so far.
        if breeding.best:
            _hand_over(args, breeding, breeding.best)
    return 0


def _hand_over(args: argparse.Namespace, breeding: Breeding, best: Creature) -> None:
    aim, document = breeding.aim, results.document(breeding.aim, best)
    if args.output:
        save(document, args.output)
    if args.json:
        print(json.dumps(_facts(breeding, best) | {"file": args.output and str(args.output)}))
    else:
        luck = results.comparison(breeding)
        print(f"{args.output}: " * bool(args.output) + f"{results.claim(aim, best.score)} {luck}")
    if not (args.output or args.level or args.json):
        print(
            "gliderworks: nothing was saved; add -o OUT.rle for the same pattern in a file", file=sys.stderr
        )
    if args.level:
        write_file(args.level, level_text(level_of_creature(aim, best)))


def _facts(breeding: Breeding, best: Creature) -> dict[str, Any]:
    aim = breeding.aim
    facts = {
        "aim": aim.name,
        "score": aim.reported(best.score),
        "chance": aim.reported(breeding.chance),
        "evaluations": breeding.tries,
        "rounds": breeding.rounds,
        "seed": breeding.seed,
        "generations": aim.generations,
        "box": list(aim.box),
    }
    return facts | ({"picture": list(aim.picture)} if isinstance(aim, PictureAim) else {})


def _aim(args: argparse.Namespace) -> Aim:
    if args.aim != "picture" and (args.picture, args.word, args.shape) != (None, None, None):
        raise UsageError(f"--picture, --word and --shape are for the aim picture, not {args.aim}")
    if args.aim != "lifespan" and (args.generations or 0) > Aim.most_generations:
        raise UsageError(f"-g is at most {Aim.most_generations} for the aim {args.aim}")
    drawn = load(args.picture) if args.picture else None
    for warning in drawn.warnings if drawn else ():
        print(f"{args.picture}: {warning}", file=sys.stderr)
    try:
        if args.aim == "picture":
            if drawn:
                picture = drawn.pattern
            elif args.word is not None:
                picture = word_picture(args.word, args.box or MAX_BOX)
            else:
                picture = shape_picture((args.shape or "heart").title(), args.box or SHAPE_SIDE)
            aim: Aim = PictureAim.of(picture, _PICTURE_GENERATIONS, args.box, args.word or "")
        else:
            aim = GrowthAim() if args.aim == "growth" else LifespanAim(threads=args.threads)
            aim = replace(aim, size=(args.box, args.box)) if args.box else aim
        return aim if args.generations is None else replace(aim, generations=args.generations)
    except GliderError as error:
        raise (error.located(args.picture) if drawn else UsageError(error.message)) from None


def _check_outputs(args: argparse.Namespace) -> None:
    """Before the work, not after it."""
    for path in filter(None, (args.output, args.level)):
        check_writable(path)
    if args.output:
        with as_usage():
            writer = writer_for(args.output)
        if args.aim == "lifespan" and writer is not writer_for(Path("any.rle")):
            raise UsageError(
                "a lifespan holds only on its walled board, which takes an .rle file", args.output
            )
    if args.level and args.level.suffix.lower() != ".toml":
        raise UsageError("a level's name ends with .toml", args.level)


def _number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        with suppress(GliderError):
            if least <= (number := read_generations(text)) <= most:
                return number
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number from {least} to {most}")

    return read
