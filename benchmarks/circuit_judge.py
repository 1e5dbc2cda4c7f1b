"""Judge the largest shipped machine, and compare with bgolly's processor time over its exported cases."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from loading import least_time

from game.circuits.judging.export import exported
from game.circuits.judging.judge import judge_machine
from game.formats.document import Document
from game.formats.writing import save
from game.puzzles.campaign.chapters import chapters
from game.puzzles.circuit_levels import contract_of

TARGET = 2
"""How many times bgolly's time judging may take."""


def main() -> int:
    if shutil.which("bgolly") is None:
        sys.exit("bgolly is not installed; it comes with Golly")
    levels = (entry.level for chapter in chapters() for entry in chapter.every)
    level = max((each for each in levels if each and each.contract), key=lambda each: each.par or 0)
    contract = contract_of(level)
    machine = contract.machine(level.solution)
    verdict = judge_machine(contract, machine)
    ours, theirs = least_time(lambda: judge_machine(contract, machine)), 0.0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "case.rle"
        for case in verdict.cases:
            cells, generations, _probes = exported(contract.floor, case)
            save(Document(cells), path)
            command = ["bgolly", "-q", "-q", "-m", str(generations), "-i", str(generations), str(path)]
            theirs += least_time(lambda run=command: subprocess.run(run, capture_output=True, check=True))
    print(f"{level.title}: cost {level.par}, {len(verdict.cases)} cases; passes: {verdict.passed}")
    print(f"judging: {ours:.3f} s, bgolly {theirs:.3f} s, {ours / theirs:.2f} times its time")
    return 0 if verdict.passed and ours <= TARGET * theirs else 1


if __name__ == "__main__":
    sys.exit(main())
