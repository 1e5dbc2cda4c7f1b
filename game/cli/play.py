"""`gliderworks play`, and the other ways into the window."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from game.cli import options
from game.cli.glider import glider_board
from game.formats.document import Document
from game.puzzles.campaign import overridden
from game.puzzles.reader import load_level
from game.screens.glider import GliderScreen
from game.screens.opening import open_file, read_pattern, script_text, show_pattern
from game.screens.sandbox import DEFAULT_WORLD, SandboxScreen
from game.screens.start import start
from game.studio.reading import is_demo, load_demo, shipped_demos
from game.ui.app import App
from game.ui.window import run_window

_EXAMPLES = """examples:
  gliderworks play                            an empty torus
  gliderworks play --rule B2/S3H --size 40x40
  gliderworks play gun.rle --size 64x64       a pattern, paused
  gliderworks play my.toml                    a level or a demo, reloaded whenever it is saved"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a pattern, a level or a demo")
    options.add_world_flags(parser)


def run(args: argparse.Namespace) -> int:
    """A bad file is refused before any window opens."""
    overrides, path = options.overrides(args), args.file
    if path is None:
        world = overrides.world(
            replace(DEFAULT_WORLD, width=DEFAULT_WORLD.height) if args.edges == "sphere" else DEFAULT_WORLD
        )
        return _window(lambda app: app.open(SandboxScreen(app, Document(world=world))))
    path = path if path.exists() else shipped_demos().get(str(path), path)
    text = script_text(path)
    if text is None:
        found = read_pattern(path, overrides)
        return _window(lambda app: show_pattern(app, path, overrides, found))
    if is_demo(text):
        load_demo(path, overrides)
    else:
        overridden(load_level(path), overrides)
    return _window(lambda app: open_file(app, path, overrides))


def title() -> int:
    return _window(lambda app: None)


def glider_window(args: argparse.Namespace) -> int:
    board = glider_board(args)
    return _window(lambda app: app.open(GliderScreen(app, board, args.generations)))


def _window(then: Callable[[App], object]) -> int:
    def begin(app: App) -> None:
        start(app)
        then(app)

    return run_window(begin, start)
