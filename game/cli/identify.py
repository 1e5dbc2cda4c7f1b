"""`gliderworks identify`: say what patterns are."""

import argparse
from pathlib import Path

from game.cli import options
from game.cli.pattern_files import Result, add_file_arguments, answer_each, read_pattern
from game.cli.progress import progress_bar
from game.formats.placing import Overrides
from game.life.analysis.identity import Identity, Tally
from game.life.analysis.investigation import GENERATIONS, investigate
from game.play.stamps import catalogue

_EXAMPLES = """examples:
  gliderworks identify gun.rle                 its kind, period and speed, and what it fires
  gliderworks identify *.rle --json            one JSON object a file
  gliderworks identify slow.rle -g 2e6         look further than the default
  echo xq4_153 | gliderworks identify -        from standard input"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    add_file_arguments(parser)
    options.add_generations_flag(parser, GENERATIONS, "how far to look at most")
    options.add_world_flags(parser)


def run(args: argparse.Namespace) -> int:
    args.files = options.expanded(args.files)
    overrides = options.overrides(args)

    def answer(file: str) -> tuple[Result, str]:
        identity = _identified(file, overrides, args.generations)
        return _values(identity), _plain(identity)

    return answer_each(args, answer)


def _identified(file: str, overrides: Overrides, most_generations: int) -> Identity:
    document = read_pattern(file, overrides)
    with progress_bar(Path(file).name[:40]) as progress:
        return investigate(
            document.pattern,
            document.world,
            catalogue(document.world.rule),
            progress,
            generation=document.generation,
            most_generations=most_generations,
        )


def _values(identity: Identity) -> Result:
    behaviour, growth = identity.behaviour, identity.growth
    return {
        "kind": identity.kind,
        "name": identity.name,
        "period": behaviour and behaviour.period,
        "move": behaviour and [behaviour.dx, behaviour.dy],
        "speed": identity.speed,
        "generation": identity.generation,
        "populations": identity.populations,
        "size": identity.size,
        "objects": _rows(identity.objects),
        "growth": growth and {"every": growth.every, "cells": growth.cells, "objects": _rows(growth.objects)},
        "apgcode": identity.apgcode,
    }


def _rows(objects: Tally) -> list[Result]:
    return [{"name": name, "count": count} for name, count in objects]


def _plain(identity: Identity) -> str:
    facts = [*([("Name", identity.name)] if identity.name else []), *identity.facts()]
    return "\n".join([identity.headline, *(f"  {label:<9}{value}" for label, value in facts)])
