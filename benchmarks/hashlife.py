"""Race our HashLife against bgolly's and python-lifelib's, and `auto` against our quicker engine."""

import argparse
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from importlib import import_module
from importlib.util import find_spec
from math import inf
from pathlib import Path

from engine import COLLECTION, golly, races

from game.base.errors import GliderError
from game.base.jobs import Cancelled
from game.formats.document import Document
from game.formats.placing import Overrides
from game.formats.reading import load
from game.formats.writing import save
from game.life.board import MEMORY_LIMIT
from game.life.engine import advance, new_board
from game.life.hashlife.snapshot import fits_a_tree

MEMORY = "-M", str(MEMORY_LIMIT >> 20)
"""bgolly gets as much as we do."""
WORKLOADS = {
    "HashLife/metapixel-galaxy.mc.gz": 18,
    "Life/Signal-Circuitry/Turing-Machine-3-state.rle": 22,
    "Life/Miscellaneous/twinprimes.rle": 19,
    "HashLife/metacatacryst.mc": 31,
    "HashLife/unlimited-novelty.mc": 16,
}
"""Each pattern runs for this power of two, at which bgolly is at its quickest."""


def ours(
    document: Document, generations: int, engine: str, clock: Callable[[], float], patience: float = inf
) -> tuple[float, int]:
    """Seconds, and the final population. Infinite if it takes too long or too much room."""
    started = clock()

    def in_time(_done: float) -> None:
        if clock() - started > patience:
            raise Cancelled

    try:
        board = new_board(document.world, document.pattern, engine=engine)
        advance(board, generations, in_time)
    except (Cancelled, GliderError):
        return inf, 0
    population = board.population
    return clock() - started, population


def lifelib(document: Document, generations: int, scratch: Path) -> tuple[float, int]:
    with redirect_stdout(sys.stderr):  # The first time, it compiles itself and says so.
        session = import_module("lifelib").load_rules("b3s23")
    save(document, scratch / "lifelib.mc")
    pattern = session.lifetree(n_layers=1, memory=MEMORY_LIMIT >> 20).load(str(scratch / "lifelib.mc"))
    started = time.process_time()
    population = pattern[generations].population
    return time.process_time() - started, population


def against_peers(file: Path, power: int, repeats: int, scratch: Path) -> float:
    """Our time as a share of bgolly's, in processor seconds; infinite if the populations differ."""
    document, tries = load(file, Overrides(keep_trees=True)), range(repeats)
    seconds, population = min(ours(document, 1 << power, "hashlife", time.process_time) for _ in tries)
    theirs, their_population = min(golly(file, "HashLife", 1 << power, *MEMORY) for _ in tries)
    theirs -= golly(file, "HashLife", 0, *MEMORY)[0]
    populations, third = {population, their_population}, "not installed"
    if find_spec("lifelib"):
        third_seconds, third_population = min(lifelib(document, 1 << power, scratch) for _ in tries)
        populations, third = populations | {third_population}, f"{third_seconds:.2f}"
    agreed = " ≠ ".join(f"{each:,}" for each in populations)
    row = f"{seconds:.2f} | {theirs:.2f} | {third} | {seconds / theirs:.2f} | {agreed}"
    print(f"| {file.name} | 2^{power} | {row} |", flush=True)
    return seconds / theirs if len(populations) == 1 else inf


def auto_keeps_up(name: str, file: Path, generations: int, repeats: int) -> bool:
    """In wall time, since the tiles use several cores. A far slower engine is not waited for."""
    document, tries = load(file, Overrides(keep_trees=True)), range(repeats)
    if not fits_a_tree(document.world):
        return True  # There is nothing to choose.
    auto, population = min(ours(document, generations, "auto", time.perf_counter) for _ in tries)
    runs = [
        min(ours(document, generations, each, time.perf_counter, 2 * auto) for _ in tries)
        for each in ("tiles", "hashlife")
    ]
    allowed, agreed = 1.5 * min(runs)[0] + 0.1, all(found == population for took, found in runs if took < inf)
    times = " | ".join(f"{took:.2f}" if took < inf else "slower" for took, _population in runs)
    verdict = "populations differ" if not agreed else "met" if auto <= allowed else "missed"
    print(f"| {name} | {generations:,} | {times} | {auto:.2f} | {allowed:.2f} | {verdict} |", flush=True)
    return verdict == "met"


def peers_table(args: argparse.Namespace, scratch: Path) -> bool:
    print("| Pattern | Generations | Ours, s | bgolly, s | lifelib, s | Ours over bgolly | Population |")
    print("|---|" + "---:|" * 6)
    shares = [against_peers(args.patterns / name, n, args.repeats, scratch) for name, n in WORKLOADS.items()]
    mean = statistics.geometric_mean(shares)
    print(f"\nGeometric mean of the shares: {mean:.2f}. The target is 0.5, with none above 1.\n")
    return mean <= 0.5 and max(shares) <= 1


def auto_table(args: argparse.Namespace, scratch: Path) -> bool:
    print("| Pattern | Generations | Tiles, s | HashLife, s | Auto, s | Allowed, s | Target |")
    print("|---|" + "---:|" * 6)
    met = [
        auto_keeps_up(Path(name).name, args.patterns / name, 1 << power, args.repeats)
        for name, power in WORKLOADS.items()
    ]
    for race in races(scratch, args.collection):
        met.append(auto_keeps_up(race.name, race.file, race.generations, args.repeats))
    return all(met)


def main() -> int:
    tables = {"peers": peers_table, "auto": auto_table}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--patterns", type=Path, default=Path("/usr/share/golly/Patterns"), help="Golly's")
    parser.add_argument("--collection", type=Path, default=COLLECTION, help="LifeWiki's pattern folder")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each; the quickest counts")
    parser.add_argument("--only", choices=tables, help="one of the two tables")
    args = parser.parse_args()
    if not (shutil.which("bgolly") and args.patterns.is_dir() and args.collection.is_dir()):
        parser.error("this needs bgolly and its patterns (Debian's golly package), and --collection")
    ours(
        load(args.patterns / "Life/Breeders/breeder.lif"), 1 << 20, "auto", time.perf_counter
    )  # Loads both engines.
    with tempfile.TemporaryDirectory() as scratch:
        met = [table(args, Path(scratch)) for name, table in tables.items() if args.only in (None, name)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
