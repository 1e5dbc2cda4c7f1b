"""Run the solver over the campaign, and tell which pars it proves cheapest."""

import argparse
import sys
import time
from pathlib import Path

from game.base.paths import shipped
from game.puzzles.check import guess_rate
from game.puzzles.files.pack_files import PACK_FILE
from game.puzzles.files.reader import load_level
from game.puzzles.solver.cheapest import Proof, start_solver


def main() -> int:
    """Fails if a par can be beaten."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, default=[shipped("levels")])
    parser.add_argument("--timeout", type=float, default=60, help="seconds for each level")
    args = parser.parse_args()
    paths = [path for folder in args.folders for path in sorted(folder.rglob("*.toml"))]
    paths = [path for path in paths if path.name != PACK_FILE and not load_level(path).contract]
    proved = beaten = 0
    print(f"{'level':<42}{'par':>4}{'best':>5}  {'status':<11}{'guess':>6}{'seconds':>9}")
    for path in paths:
        level, began = load_level(path), time.perf_counter()
        solver = start_solver(level, args.timeout)
        solver.wait()
        answer, seconds = solver.result(), time.perf_counter() - began
        proved += answer.status is Proof.OPTIMAL and answer.cost == level.par
        beaten += answer.beats(level)
        row = f"{path.parent.name + '/' + path.stem:<42}{level.par!s:>4}{answer.cost!s:>5}"
        print(f"{row}  {answer.status:<11}{guess_rate(level) or 0:>6.1%}{seconds:>9.1f}", flush=True)
    print(f"{proved} of {len(paths)} pars are proved cheapest; {beaten} can be beaten.")
    return 1 if beaten else 0


if __name__ == "__main__":
    sys.exit(main())
