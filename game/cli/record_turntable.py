"""The part of `gliderworks record` that films 3D Life."""

import argparse
import re

from game.base.errors import UsageError, quoted
from game.base.jobs import Progress
from game.life3d.cube import Cube
from game.render.theme import DEFAULT_THEME, themes
from game.studio.encoding.clip import Clip
from game.studio.sound.soundtrack import Soundtrack
from game.studio.turntable import SECONDS, SPEED, Turntable

_MOST_SPEED = 1000


def add_turntable_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("for RLE3, which gives one turn of a turntable").add_argument
    add(
        "--speed", type=_speed, metavar="N", help=f"generations a second (default {SPEED}); 0 holds the cells"
    )
    add("--cubes", action="store_true", help="draw cubes instead of balls")


def refuse_turntable_flags(args: argparse.Namespace) -> None:
    if args.cubes or args.speed is not None:
        raise UsageError(f"{'--cubes' if args.cubes else '--speed'} is for 3D Life, and the file is not RLE3")


def record_turntable(
    cube: Cube, clip: Clip, args: argparse.Namespace, progress: Progress, sound: Soundtrack | None
) -> None:
    theme, speed = themes()[args.theme or DEFAULT_THEME], SPEED if args.speed is None else args.speed
    if args.to is not None and args.speed is not None:
        raise UsageError("give --to or --speed, not both")
    if args.to is not None and clip.kind == ".png":
        cube = cube.later(args.to, progress)
    elif args.to is not None:
        speed = _speed_to_reach(args.to, args.seconds or SECONDS, clip.fps)
    Turntable(cube, theme, speed, args.cubes).render(clip, args.seconds, progress, sound)


def _speed_to_reach(generations: int, seconds: float, fps: int) -> float:
    """The last frame is half a generation past the goal, so that no rounding leaves it short."""
    if generations > _MOST_SPEED * seconds:
        raise UsageError(f"that is over {_MOST_SPEED} generations a second; add --seconds, or record a .png")
    return (generations + 0.5) * fps / max(1, round(seconds * fps) - 1)


def _speed(text: str) -> float:
    if not re.fullmatch(r"[0-9]+\.?[0-9]*|\.[0-9]+", text) or float(text) > _MOST_SPEED:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a speed from 0 to {_MOST_SPEED}")
    return float(text)
