"""`gliderworks screenshot`: one of the game's screens as a PNG, with no display."""

import argparse
from pathlib import Path

from game.base.errors import UsageError
from game.base.i18n import LANGUAGES
from game.cli import options
from game.render.theme import themes
from game.screens.samples import SAMPLES
from game.screens.start import start
from game.studio.encoding.clip import check_writable
from game.studio.encoding.encoders import save_png
from game.ui.app import App
from game.ui.layout import LEAST_SIZE

_MOST = 8192


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "example:\n  gliderworks screenshot sandbox -o sandbox.png --resolution 1920x1080 --theme amber"
    )
    parser.add_argument("screen", choices=SAMPLES, metavar="SCREEN", help=", ".join(SAMPLES))
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.png")
    parser.add_argument(
        "--resolution", type=options.resolution, default=(1280, 720), metavar="WxH", help="default 1280x720"
    )
    parser.add_argument("--theme", choices=themes(), help="default: the one in your settings")
    parser.add_argument("--language", choices=LANGUAGES, help="default: the one in your settings")


def run(args: argparse.Namespace) -> int:
    size = args.resolution
    if args.output.suffix.lower() != ".png":
        raise UsageError("a screenshot's name ends in .png", args.output)
    if not all(least <= side <= _MOST for least, side in zip(LEAST_SIZE, size, strict=True)):
        raise UsageError("--resolution is {}x{} to {most}x{most}".format(*LEAST_SIZE, most=_MOST))
    check_writable(args.output)
    app = App(size, {name: value for name in ("theme", "language") if (value := getattr(args, name))})
    start(app)
    SAMPLES[args.screen](app)
    app.settle()
    save_png(app.surface, args.output)
    return 0
