"""Time the Yesterday generator at each difficulty, in processor time."""

import argparse
import statistics
import sys
import time

from game.puzzles.yesterday.generator import SIDES, generate

TARGET_SECONDS = 1.0


def main() -> int:
    """Fails if a median is over the target."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=41, help="puzzles of each difficulty")
    seeds = parser.parse_args().seeds
    print(f"{'difficulty':<12}{'board':>6}{'hidden':>8}{'median s':>10}{'worst s':>9}")
    medians = []
    for difficulty, side in SIDES.items():
        seconds, hidden = [], []
        for seed in range(seeds):
            began = time.process_time()
            level = generate(difficulty, seed)
            seconds.append(time.process_time() - began)
            hidden.append(len(level.zone) / side**2)
        medians.append(statistics.median(seconds))
        board = f"{side}x{side}"
        print(
            f"{difficulty:<12}{board:>6}{statistics.mean(hidden):>8.0%}{medians[-1]:>10.2f}{max(seconds):>9.2f}"
        )
    return 1 if max(medians) > TARGET_SECONDS else 0


if __name__ == "__main__":
    sys.exit(main())
