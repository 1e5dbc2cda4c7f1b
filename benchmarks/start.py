"""How long from launch until a board is drawn on and running, with nothing compiled and with a warm cache.

xvfb-run -s "-screen 0 1280x900x24" python benchmarks/start.py
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TARGET = 1.5
STAMPS = 2000

# The real window, with a player who draws a line and presses Enter as soon as there is a board.
PLAYER = """
import os, sys, time
from game.cli.main import main
from game.life import engine
from game.life.pattern import Pattern
from game.play.edits import Draw
from game.ui.app import App

update, slowest, last = App.update, 0, None

def watched(app, seconds):
    global slowest, last
    update(app, seconds)
    now, screen = time.perf_counter(), app.top
    slowest, last = max(slowest, now - (last or now)), now
    if screen.status and not screen.clock.running:
        screen.edit(Draw(Pattern.from_rows("O" * 10).moved(20, 20)))
        screen.clock.run(True)
    if screen.status and screen.status.generation >= 3 and not hasattr(app, "told"):
        app.told = print(time.time(), flush=True)
    if hasattr(app, "told") and engine.is_compiled() and not app._jobs:
        print(slowest, flush=True)
        os._exit(0)

App.update = watched
main(["play"])
"""


def launch(cache: Path, home: Path) -> tuple[float, float]:
    """The seconds until generation 3, and the longest frame until all background work is done."""
    environment = os.environ | {
        "NUMBA_CACHE_DIR": str(cache),
        "GLIDERWORKS_HOME": str(home),
        "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    }
    began = time.time()
    running, slowest = subprocess.check_output([sys.executable, "-c", PLAYER], env=environment).split()
    return float(running) - began, float(slowest)


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cold, warm = (launch(folder / "cache", folder / home) for home in ("a", "b"))
        stamps = folder / "c" / "stamps"
        stamps.mkdir(parents=True)
        for n in range(STAMPS):
            (stamps / f"{n}.rle").write_text(f"#N Stamp {n}\n{n % 40 + 1}o${n // 40 + 1}o!", encoding="utf-8")
        crowded = launch(folder / "cache", folder / "c")
    for label, (seconds, slowest) in (("cold", cold), ("warm", warm), (f"{STAMPS} stamps", crowded)):
        print(f"{label}: running after {seconds:.2f} s, {seconds / warm[0]:.2f} of warm", end="; ")
        print(f"longest frame {slowest:.2f} s")
    return int(cold[0] > TARGET * warm[0])


if __name__ == "__main__":
    sys.exit(main())
