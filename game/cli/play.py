"""`gliderworks play`, and the other ways into the window."""

import argparse
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from game.base.errors import UsageError
from game.cli import options
from game.cli.glider import glider_board
from game.cli.life3d import CubeFlags
from game.formats.document import Document
from game.formats.placing import NO_OVERRIDES
from game.life3d.cube import Cube
from game.life3d.rle3 import DEFAULT_RULE, CubeFile
from game.life3d.space import Space
from game.puzzles.campaign.chapters import overridden, script_text
from game.puzzles.files.hand_in import is_hand_in, parse_hand_in
from game.puzzles.files.pack_files import is_pack
from game.puzzles.files.reader import load_level
from game.puzzles.packs.answers import levels_answered
from game.puzzles.packs.shelf import keep_pack, load_pack
from game.screens.glider.screen import GliderScreen
from game.screens.life3d.screen import show_cube
from game.screens.opening import open_file, read_pattern, show_pack, show_pattern
from game.screens.recovery import offer_recovery
from game.screens.sandbox.screen import DEFAULT_WORLD, SandboxScreen
from game.screens.start import start
from game.studio.files.reading import is_demo, load_demo, shipped_demos
from game.ui.app import App
from game.ui.window import run_window

_EMPTY_SIDE = 24
_EXAMPLES = """examples:
  gliderworks play                            an empty torus
  gliderworks play --rule B2/S3H --size 40x40
  gliderworks play gun.rle --size 64x64       a pattern, paused
  gliderworks play cube.rle3                  3D Life; --rule 3D4,5/5 alone gives an empty cube
  gliderworks play my.toml                    a level or a demo, reloaded whenever it is saved
  gliderworks play week-1.zip                 a pack, which stays on the map"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="a pattern, rule file, level, pack, hand-in or demo",
    )
    options.add_world_flags(parser)


def run(args: argparse.Namespace) -> int:
    """A bad file is refused before any window opens."""
    cube_flags = CubeFlags.taken_from(args)
    overrides, path = options.overrides(args), args.file
    if path is None and (cube_flags.rule or cube_flags.side):
        empty = cube_flags.applied(CubeFile(Cube.of(Space(DEFAULT_RULE, _EMPTY_SIDE))), args)
        return _window(lambda app: show_cube(app, empty))
    if path is None:
        world = overrides.world(
            replace(DEFAULT_WORLD, width=DEFAULT_WORLD.height) if args.edges == "sphere" else DEFAULT_WORLD
        )
        return _window(lambda app: app.open(SandboxScreen(app, Document(world=world))))
    path = path if path.exists() else shipped_demos().get(str(path), path)
    if is_pack(path):
        if overrides != NO_OVERRIDES:
            raise UsageError("a pack's levels keep their own worlds; drop --rule, --size and --edges")
        cube_flags.refuse()
        pack = keep_pack(load_pack(path))
        return _window(lambda app: show_pack(app, pack))
    text = script_text(path)
    if text is None:
        found = read_pattern(path, overrides)
        if isinstance(found, CubeFile):
            found = cube_flags.applied(found, args)
        else:
            cube_flags.refuse()
        return _window(lambda app: show_pattern(app, path, overrides, found))
    cube_flags.refuse()
    if is_hand_in(text):
        levels_answered(parse_hand_in(text, path))
    elif is_demo(text):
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
        offer_recovery(app)

    def restart(app: App) -> None:
        start(app)
        offer_recovery(app)

    return run_window(begin, restart)
