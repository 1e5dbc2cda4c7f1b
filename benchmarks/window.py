"""What the real window costs: processor time when paused and untouched, and memory on the largest board.

Run `xvfb-run -s "-screen 0 1280x720x24" python benchmarks/window.py`. It needs xdotool.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

import psutil

from game.life.engine import warm_up
from game.life.world import World

SECONDS = 20


@contextmanager
def soup_window(size: str) -> Iterator[psutil.Process]:
    """A sandbox that holds a new soup, paused."""
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "game", "play", "--size", size]
        game = psutil.Popen(command, env=os.environ | {"GLIDERWORKS_HOME": home})
        try:
            xdotool("search", "--sync", "--onlyvisible", "--class", "gliderworks", "windowfocus", "--sync")
            time.sleep(3)
            xdotool("key", "shift+n")
            time.sleep(10)
            yield game
        finally:
            game.terminate()
            game.wait()


def xdotool(*words: str) -> None:
    subprocess.run(["xdotool", *words], check=True, timeout=60)


def watch(game: psutil.Process) -> tuple[float, float]:
    """Its percentage of one core, and the most megabytes that it holds."""
    game.cpu_percent()
    end, peak = time.monotonic() + SECONDS, 0
    while time.monotonic() < end:
        peak = max(peak, game.memory_info().rss)
        time.sleep(0.01)
    return game.cpu_percent(), peak / 1e6


def main() -> None:
    warm_up(World())
    with soup_window("1024x1024") as game:
        print("1024² soup, paused: {:.1f}% of a core, {:.0f} MB".format(*watch(game)))
    with soup_window("16384x16384") as game:
        xdotool("key", "Return")
        print("16384² soup, running: {:.1f}% of a core, {:.0f} MB".format(*watch(game)))


if __name__ == "__main__":
    main()
