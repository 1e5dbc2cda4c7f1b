"""What `identify` makes of collections of patterns, held against the periods that the files state.

python benchmarks/identifying.py FOLDER...
"""

import re
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median

from game.base.errors import GliderError
from game.formats.reading import SUFFIXES, load
from game.life.analysis.investigation import investigate

STATED = re.compile(r"(?:period[- ]?|(?<![a-oq-z])p)([0-9]+)", re.IGNORECASE)


def survey(folder: Path) -> None:
    kinds: Counter[str] = Counter()
    seconds, agreed, differing = [], 0, []
    for path in sorted(path for path in folder.iterdir() if path.suffix in SUFFIXES):
        started = time.process_time()
        try:
            document = load(path)
            found = investigate(document.pattern, document.world, generation=document.generation)
        except GliderError as error:
            kinds["refused"] += 1
            print(f"  {path.name}: {error.message}", flush=True)
            continue
        seconds.append(time.process_time() - started)
        kinds[found.kind] += 1
        stated = set(map(int, STATED.findall(" ".join([path.stem, document.name, *document.comments]))))
        # What settles later, such as a reflector shown with its glider, is not what its file describes.
        is_comparable = found.behaviour and stated and not found.generation
        if found.behaviour and is_comparable and found.behaviour.period in stated:
            agreed += 1
        elif is_comparable or found.kind in ("unknown", "grows"):
            differing += [path] if is_comparable else []
            print(f"  {path.name}: {found.headline}; the file mentions {sorted(stated)}", flush=True)
    print(f"{folder}: {kinds.total()} files: " + ", ".join(f"{n} {kind}" for kind, n in kinds.most_common()))
    print(f"  the period is one that the file states in {agreed} of {agreed + len(differing)}")
    print(f"  processor time: median {median(seconds):.2f} s, longest {max(seconds):.0f} s", flush=True)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        survey(Path(name))
