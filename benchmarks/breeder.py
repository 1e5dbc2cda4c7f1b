"""Breeding against random search at equal evaluations: the median over seeds of each one's best score."""

import argparse
import statistics
import sys
import time

from game.breeder.aims import GrowthAim, LifespanAim, PictureAim
from game.breeder.breeding import Breeding, rounds
from game.breeder.pictures import shape_picture, word_picture

CASES = {
    "growth": (GrowthAim((16, 16), 20), 20_000, 1.4),
    "picture": (PictureAim.of(shape_picture("Heart"), 4), 20_000, 2.5),
    "small-picture": (PictureAim.of(shape_picture("Heart", 16), 4, 16), 20_000, 2.5),
    "word": (PictureAim.of(word_picture("LIFE"), 4), 20_000, 2.5),
    "lifespan": (LifespanAim((8, 8)), 2_000, 1.5),
}
"""The aim, the evaluations and the ratio to reach."""


def main() -> int:
    """Fails if a ratio is under its target."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=7, help="runs of each case, with seeds from 1")
    parser.add_argument("--only", nargs="+", choices=CASES, default=list(CASES))
    args, missed = parser.parse_args(), False
    print(
        f"{'case':<14}{'tries':>7}{'chance':>9}{'bred':>9}{'ratio':>7}{'target':>7}{'worst':>7}{'cpu s':>7}"
    )
    for name in args.only:
        aim, tries, target = CASES[name]
        began, scores = time.process_time(), []
        for seed in range(1, args.seeds + 1):
            for run in rounds(Breeding(aim, seed), tries):
                result = run.best.score, run.chance
            scores.append(result)
        seconds = (time.process_time() - began) / args.seeds
        bred, chance = map(statistics.median, zip(*scores, strict=True))
        worst = min(score / luck for score, luck in scores)
        ratios = f"{bred / chance:>7.2f}{target:>7.1f}{worst:>7.2f}"
        print(f"{name:<14}{tries:>7}{chance:>9.1f}{bred:>9.1f}{ratios}{seconds:>7.1f}", flush=True)
        missed |= bred < target * chance
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
