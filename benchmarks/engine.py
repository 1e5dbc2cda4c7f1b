"""Run the same files through the tiled engine and bgolly, and compare speeds and populations."""

import argparse
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.formats.document import Document
from game.formats.grids import parse_world
from game.formats.reading import load
from game.formats.writing import save
from game.life.analysis.census import census
from game.life.analysis.identify import object_at
from game.life.engine import advance, new_board, warm_up
from game.life.pattern import Pattern, Rect
from game.life.soup import soup
from game.life.tiles.board import TiledBoard
from game.life.world import World

COLLECTION = Path(__file__).resolve().parents[2] / "shared" / "lifewiki"
RULES = {"B3/S23": None, "B36/S23": 2, "B2-a3/S23-q4i": None, "LifeHistory": None, "LifeSuper": None}
"""Each with the most time that it may take, over Life's."""


class Race(NamedTuple):
    name: str
    file: Path
    generations: int
    target: int


def races(scratch: Path, collection: Path) -> Iterator[Race]:
    def soup_file(spelling: str, side: int) -> Path:
        world, path = parse_world(spelling), scratch / "soup.rle"
        save(Document(Pattern.from_grid(soup(Rect(0, 0, side, side), 0.35, 1, world.rule)), world), path)
        return path

    for side, generations, target in (256, 2000, 20), (1024, 1000, 20), (4096, 200, 40):
        yield Race(f"35% soup, {side}² torus", soup_file(f"B3/S23:T{side},{side}", side), generations, target)
    yield Race("35% HighLife soup, 4096² torus", soup_file("B36/S23:T4096,4096", 4096), 200, 20)
    yield Race("35% soup, 1024², plane", soup_file("B3/S23", 1024), 20_000, 3)
    yield Race("Lidka, plane", collection / "lidka.rle", 30_000, 1)
    yield Race("Breeder 1, plane", collection / "breeder1.rle", 5_000, 1)
    yield Race("Gosper gun, plane", collection / "gosperglidergun.rle", 100_000, 1)
    yield Race("Brian's Brain soup, 512² torus", soup_file("/2/3:T512,512", 512), 500, 10)


class Timing(NamedTuple):
    """One run. Several cores can make its processor time the greater."""

    wall: float
    processor: float
    population: int


def ours(document: Document, generations: int) -> Timing:
    board = new_board(document.world, document.pattern, engine="tiles")
    wall, processor = time.perf_counter(), time.process_time()
    advance(board, generations)
    population = board.population
    return Timing(time.perf_counter() - wall, time.process_time() - processor, population)


def golly(file: Path, algorithm: str, generations: int, *flags: str) -> tuple[float, int]:
    """The same for bgolly, start-up included. It takes one stride, so it counts cells only at the ends."""
    command = ["bgolly", "-a", algorithm, "-m", str(generations), "-i", str(max(generations, 1))]
    command += [*flags, str(file)]
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    output = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return seconds, int(output.split()[-1].replace(",", ""))


def compare(race: Race, repeats: int) -> bool:
    """Our wall time against bgolly's processor time, which on one core is never more than its wall time."""
    document = load(race.file)
    algorithm = "QuickLife" if document.world.rule.states == 2 else "Generations"
    our = min(ours(document, race.generations) for _ in range(repeats))
    their_time, their_population = min(golly(race.file, algorithm, race.generations) for _ in range(repeats))
    their_time -= min(golly(race.file, algorithm, 0)[0] for _ in range(repeats))
    agreed = f"{our.population:,}" + (
        f" ≠ {their_population:,}" if our.population != their_population else ""
    )
    print(
        f"| {race.name} | {race.generations:,} | {agreed} | {our.wall * 1000:,.1f} "
        f"| {our.processor * 1000:,.1f} | {their_time * 1000:,.0f} "
        f"| {their_time / our.wall:.1f}× | {race.target}× |",
        flush=True,
    )
    return our.population == their_population and their_time >= race.target * our.wall


def compare_rules(repeats: int) -> bool:
    """Other rules against Life, from the same soup on the same torus."""
    cells, met = Pattern.from_grid(soup(Rect(0, 0, 4096, 4096), 0.35, 1, World().rule)), True
    print("\n| Rule, 4096² torus, 200 generations | ms | Over Life's time | Target |\n|---|---:|---:|---:|")
    times = {}
    for rule, target in RULES.items():
        document = Document(cells, parse_world(f"{rule}:T4096,4096"))
        times[rule] = min(ours(document, 200) for _ in range(repeats)).wall
        ratio = times[rule] / times["B3/S23"]
        print(f"| {rule} | {times[rule] * 1000:,.1f} | {ratio:.2f} | {target or ''} |", flush=True)
        met &= target is None or ratio <= target
    return met


def quickest(work: Callable[[], object], repeats: int = 9) -> str:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return f"{min(times) * 1000:.3f}"


def soup_board(spelling: str) -> TiledBoard:
    board = TiledBoard(parse_world(spelling))
    for top in range(0, board.world.height, 256):
        board.paste(soup(Rect(0, top, board.world.width, 256), 0.35, 1, board.world.rule), 0, top)
    return board


def costs() -> None:
    """What the window and the puzzles pay for single calls."""
    print("| Call | ms |\n|---|---:|")
    small, large = soup_board("B3/S23:T40,40"), soup_board("B3/S23:T16384,16384")
    print("| 40² soup: step and read |", quickest(lambda: (small.step(), small.read(small.world.rect))), "|")
    print("| 16384² soup: step |", quickest(large.step), "|")
    print("| 16384² soup: step and snapshot |", quickest(lambda: (large.step(), large.snapshot())), "|")
    for scale in 1, 2, 4, 8, 16, 32:
        read = partial(large.snapshot().density, Rect(scale, scale, 1920 * scale, 1080 * scale), scale)
        print(f"| 16384² soup: density of 1920×1080 at scale {scale} |", quickest(read), "|")
    ash = soup_board("B3/S23:T1024,1024")
    ash.step(20_000)
    print("| 1024² ash: 1,000 generations |", quickest(partial(ash.step, 1000)), "|")
    cell = next(iter(ash.cells(Rect(500, 500, 100, 100))))
    print("| 1024² ash: the lens |", quickest(partial(object_at, ash, cell)), "|")
    print("| 1024² ash: the census |", quickest(partial(census, ash), 2), "|")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"\nPeak memory of this process so far: {peak / 1e6:.0f} MB\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--collection", type=Path, default=COLLECTION, help="LifeWiki's pattern folder")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each; the quickest counts")
    args = parser.parse_args()
    if not shutil.which("bgolly") or not args.collection.is_dir():
        parser.error("this needs bgolly (Debian's golly package) and --collection")
    warm_up(World())
    costs()
    print("| Work | Generations | Population | Wall, ms | Processor, ms | bgolly, ms | Speed | Target |")
    print("|---|" + "---:|" * 7)
    with tempfile.TemporaryDirectory() as scratch:
        met = [compare(race, args.repeats) for race in races(Path(scratch), args.collection)]
    met.append(compare_rules(args.repeats))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
