"""`gliderworks record`: a demo, a pattern or a level's solution to MP4, GIF or PNG, with no display."""

import argparse
import os
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from game.base.errors import GliderError, UsageError, quoted, suggestion
from game.base.files import decode, read_bytes
from game.base.jobs import Progress, unwatched
from game.cli.options import NAMED_SIZES, add_world_flags, overrides, resolution
from game.formats.limits import MAX_BYTES
from game.formats.placing import Overrides
from game.formats.reading import parse_bytes
from game.puzzles.campaign import is_toml, overridden
from game.puzzles.reader import parse_level
from game.render.theme import themes
from game.studio.clip import Clip, check_writable
from game.studio.demo import MAX_SECONDS, Demo
from game.studio.reading import is_demo, parse_demo, shipped_demos
from game.studio.rendering import render
from game.studio.showcase import pattern_demo, pattern_still
from game.studio.solutions import solution_demo

_BAR = 30


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"the shipped demos: {', '.join(shipped_demos())}"
    add = parser.add_argument
    add("file", metavar="FILE", help="a demo, level or pattern file, or the name of a shipped demo")
    add("-o", "--output", type=Path, required=True, metavar="OUT", help="a .mp4, .gif or .png file")
    add(
        "--resolution",
        type=resolution,
        metavar="WxH",
        help=f"or {', '.join(NAMED_SIZES)} (default 1280x720; GIF 640x360)",
    )
    add("--fps", type=int, metavar="N", help="frames a second (default 30; GIF 25, and at most 50)")
    add("--seconds", type=_seconds, metavar="S", help="the clip's length, or the moment that a PNG shows")
    add("--theme", choices=list(themes()), help="instead of the demo's own")
    add_world_flags(parser)


def run(args: argparse.Namespace) -> int:
    clip, chosen = _clip(args), overrides(args)
    check_writable(clip.path)
    source = _source(args.file)
    if clip.path.exists() and source.exists() and clip.path.samefile(source):
        raise UsageError("the output would replace the input; choose another name")
    with _stopping_cleanly(), _progress_bar() as progress:
        try:
            demo, seconds = _staged(source, clip, args.seconds, chosen)
            render(
                replace(demo, theme=args.theme or demo.theme),
                clip.path,
                clip.size,
                clip.fps,
                seconds,
                progress,
            )
        except UsageError:
            raise
        except GliderError as error:
            error.located(source)
            raise
    return 0


def _clip(args: argparse.Namespace) -> Clip:
    size, fps = ((640, 360), 25) if args.output.suffix.lower() == ".gif" else ((1280, 720), 30)
    try:
        clip = Clip(args.output, args.resolution or size, fps if args.fps is None else args.fps)
    except GliderError as error:
        raise UsageError(error.message, error.file) from error
    if args.seconds == 0 and clip.kind != ".png":
        raise UsageError("a clip lasts more than 0 seconds; for one picture, record a .png")
    return clip


def _source(name: str) -> Path:
    """The file of this name or, if there is none, the shipped demo."""
    demos = shipped_demos()
    if os.path.lexists(name):
        return Path(name)
    if name not in demos and re.fullmatch(r"[\w-]+", name):
        tail = suggestion(name, demos) or f"; the demos are {', '.join(demos)}"
        raise GliderError(f"there is no such file or shipped demo{tail}", name)
    return demos.get(name, Path(name))


def _staged(path: Path, clip: Clip, seconds: float | None, chosen: Overrides) -> tuple[Demo, float | None]:
    """The demo for a file of any kind, and how much of it to render."""
    data = read_bytes(path, MAX_BYTES)
    text = decode(data)
    if is_demo(text):
        return parse_demo(text, path, chosen), seconds
    if is_toml(text):
        level = parse_level(text, path)
        if not level.solution:
            raise GliderError("this level has no [[solution]] to show; `level solve --write` adds one")
        return solution_demo(overridden(level, chosen), level.solution), seconds
    document = parse_bytes(data, chosen)
    if clip.kind == ".png":
        return pattern_still(document.world, document.pattern, seconds or 0), seconds or 0
    return pattern_demo(document.world, document.pattern, clip.fps, seconds, clip.kind == ".gif"), seconds


def _seconds(text: str) -> float:
    if not re.fullmatch(r"[0-9]+\.?[0-9]*|\.[0-9]+", text) or float(text) > MAX_SECONDS:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a number of seconds from 0 to {MAX_SECONDS}")
    return float(text)


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """Being told to end, or losing the terminal, acts as Ctrl+C does: the draft is removed."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    heeded = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in heeded:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in heeded:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    """A bar on standard error if that is a terminal, wiped at the end."""
    if not sys.stderr.isatty():
        yield unwatched
        return
    shown = ""

    def draw(done: float) -> None:
        nonlocal shown
        if (bar := f"[{'#' * int(done * _BAR):<{_BAR}}] {done:4.0%}") != shown:
            print("\r" + (shown := bar), end="", file=sys.stderr, flush=True)

    try:
        draw(0)
        yield draw
    finally:
        print("\r" + " " * len(shown) + "\r", end="", file=sys.stderr, flush=True)
