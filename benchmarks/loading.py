"""Load and save a 10 MB RLE with us and with bgolly, and compare processor times."""

import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from game.formats.document import Document
from game.formats.reading import load
from game.formats.writing import save
from game.life.pattern import Pattern, Rect
from game.life.rule import LIFE
from game.life.soup import soup

SIDE = 4096
TARGET = 3
"""How many times bgolly's time a load may take."""


def least_time(work: Callable[[], object], repeats: int = 5) -> float:
    """The fewest processor seconds that the work takes, with those of any program it starts."""

    def now() -> float:
        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    times = []
    for _repeat in range(repeats):
        started = now()
        work()
        times.append(now() - started)
    return min(times)


def bgolly(*arguments: object) -> float:
    command = ["bgolly", "-q", "-q", "-m", "0", *map(str, arguments)]
    return least_time(lambda: subprocess.run(command, capture_output=True, check=True))


def main() -> int:
    if shutil.which("bgolly") is None:
        sys.exit("bgolly is not installed; it comes with Golly")
    document = Document(Pattern.from_grid(soup(Rect(0, 0, SIDE, SIDE), 0.3, 1, LIFE)))
    with tempfile.TemporaryDirectory() as folder:
        big, tiny, copy = (Path(folder) / name for name in ("big.rle", "tiny.rle", "copy.rle"))
        save(Document(Pattern.from_rows("O")), tiny)
        our_save, our_load = least_time(lambda: save(document, big)), least_time(lambda: load(big))
        their_start, their_whole = bgolly(tiny), bgolly(big)
        their_load, their_save = their_whole - their_start, bgolly("-o", copy, big) - their_whole
        agree = load(copy).pattern == load(big).pattern == document.pattern
        print(f"{big.stat().st_size / 1e6:.1f} MB, {len(document.pattern):,} cells; same cells: {agree}")
    for name, ours, theirs in ("load", our_load, their_load), ("save", our_save, their_save):
        print(f"{name}: {ours:.3f} s, bgolly {theirs:.3f} s, {ours / theirs:.2f} times its time")
    return 0 if agree and our_load <= TARGET * their_load else 1


if __name__ == "__main__":
    sys.exit(main())
