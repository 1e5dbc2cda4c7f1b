"""What `run`, `play` and `record` do with a pattern of 3D Life."""

import argparse
import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from game.base.errors import GliderError, UsageError
from game.cli.progress import progress_bar
from game.life.world import Edges
from game.life3d import rle3
from game.life3d.cube import Cube
from game.life3d.rule import Rule3D
from game.life3d.space import Space, check_side


@dataclass(frozen=True)
class CubeFlags:
    """The values of `--rule` and `--size` that are meant for a cube."""

    rule: Rule3D | None
    side: int | None

    @staticmethod
    def taken_from(args: argparse.Namespace) -> "CubeFlags":
        """They are taken out of `args`, which leaves the flags of flat worlds."""
        rule = side = None
        try:
            if args.rule and re.match(r"\s*3D[0-9,. ]*(/|$)", args.rule, re.IGNORECASE):
                rule, args.rule = Rule3D.parse(args.rule), None
            if args.size and len(args.size) == 3:
                if len(set(args.size)) > 1:
                    raise GliderError("a cube's three sides are equal, like 30x30x30")
                check_side(side := args.size[0])
                args.size = None
        except GliderError as error:
            raise UsageError(error.message) from error
        return CubeFlags(rule, side)

    def refuse(self) -> None:
        """For a file that has proved flat."""
        if self.rule or self.side:
            raise UsageError(
                f"this {'--rule' if self.rule else '--size'} is for 3D Life, and the file is not RLE3"
            )

    def applied(self, file: rle3.CubeFile, args: argparse.Namespace) -> rle3.CubeFile:
        """Another size keeps the cells about the middle. None is ever cut."""
        if args.rule:
            raise UsageError("a pattern of 3D Life takes a --rule like 3D4,5/5")
        if args.size:
            raise UsageError("a pattern of 3D Life takes a --size like 30x30x30")
        if args.edges not in (None, Edges.TORUS, Edges.BOUNDED):
            raise UsageError("a pattern of 3D Life takes --edges torus or bounded")
        own = file.cube.space
        wraps = own.wraps if args.edges is None else args.edges is Edges.TORUS
        cube = file.cube.moved_to(Space(self.rule or own.rule, self.side or own.side, wraps))
        if cube.population < file.cube.population:
            raise GliderError(f"the pattern needs a cube of at least {max(file.cube.extent)} a side")
        return replace(file, cube=cube, has_rule=file.has_rule or self.rule is not None)

    def read(self, text: str, name: str | Path, args: argparse.Namespace) -> rle3.CubeFile:
        file = self.applied(rle3.parse(text), args)
        for warning in file.warnings:
            print(f"{name}: warning: {warning}", file=sys.stderr)
        return file


def is_rle3_name(path: Path) -> bool:
    return path.suffix.lower() == rle3.SUFFIX


def run_cube(file: rle3.CubeFile, name: str, args: argparse.Namespace) -> dict[str, Any]:
    if args.census or args.engine != "auto":
        raise UsageError(f"{'--census' if args.census else '--engine'} is not for 3D Life; drop it")
    if args.output and not is_rle3_name(args.output):
        raise UsageError(f"a pattern of 3D Life is saved as {rle3.SUFFIX}", args.output)
    space = file.cube.space
    with progress_bar(Path(name).name[:40]) as progress:
        cells = space.advanced(file.cube.cells, args.generations, progress)
    cube = Cube.of(space, cells, file.cube.generation + args.generations)
    if args.output:
        rle3.save(replace(file, cube=cube), args.output)
    return {
        "rule": str(space.rule),
        "size": [space.side] * 3,
        "edges": Edges.TORUS if space.wraps else Edges.BOUNDED,
        "generation": cube.generation,
        "population": cube.population,
        "bbox": cube.bbox,
    }
