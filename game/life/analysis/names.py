"""Looking shapes up in a catalogue of named patterns."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from game.base.jobs import Progress
from game.life.analysis.behaviour import GIANT, MOST_CELLS, Behaviour, Study, without_ships
from game.life.analysis.growth import Source, trend
from game.life.board import Snapshot
from game.life.engine import new_board
from game.life.pattern import Grid, Pattern
from game.life.pose import orientations
from game.life.rule import Rule
from game.life.world import World

Catalogue = Iterable[tuple[str, Pattern]]
"""Names, each with its pattern in any one phase and orientation. The first name of a shape stands."""

_LONGEST_TRIAL, _LONGEST_NAMED = 1 << 14, 1 << 9


class Names:
    """A catalogue, indexed. Entries are never run: it is the shape looked up that goes through its phases."""

    def __init__(self, catalogue: Catalogue, rule: Rule) -> None:
        self._rule = rule
        self._entries = [(name, pattern) for name, pattern in catalogue if 0 < len(pattern) <= MOST_CELLS]
        self._sized = lru_cache(maxsize=2)(self._by_population)
        self._forms = lru_cache(maxsize=None)(self._oriented)
        self.of_study = lru_cache(maxsize=4096)(self._of_study)

    def of_shape(self, shape: Pattern, gun: bool = False) -> str | None:
        """The name of exactly this phase."""
        forms = self._forms(len(shape), gun)
        return forms.get(self._rule.lattice.cropped(shape)) if forms else None

    def _of_study(self, study: Study) -> str | None:
        if study.is_giant:
            return None
        return next(
            filter(None, (self.of_shape(phase, study.fires) for phase in study.phases(self._rule))), None
        )

    def _by_population(self, gun: bool) -> dict[int, list[tuple[str, Pattern]]]:
        entries = defaultdict(list)
        for name, pattern in self._entries:
            shape = without_ships(pattern, self._rule) if gun else pattern
            entries[len(shape)].append((name, shape))
        return entries

    def _oriented(self, population: int, gun: bool) -> dict[Pattern, str]:
        lattice = self._rule.lattice
        return {
            lattice.cropped(pose.orient(shape, lattice)): name
            for name, shape in reversed(self._sized(gun).get(population, []))
            for pose in orientations(lattice)
        }


@lru_cache(maxsize=4)
def indexed(catalogue: tuple[tuple[str, Pattern], ...], rule: Rule) -> Names:
    return Names(catalogue, rule)


def engine_name(now: Snapshot, source: Source, catalogue: Catalogue, pause: Progress) -> str | None:
    """The name of a gun or a puffer that has been running: that of an entry to be seen among its output."""
    rule, (period, dx, dy), board = now.world.rule, source.behaviour, now.thaw()
    catalogue = catalogue if period <= _LONGEST_NAMED else ()
    alike = [
        (name, form)
        for name, entry in catalogue
        if (forms := _forms_like(entry, rule, source.behaviour)) and _puts_out(entry, rule, source, pause)
        for form in forms
    ]
    window = source.window.union(source.window.moved(dx, dy))
    for _phase in range(period if alike else 0):
        pause(0)
        grid = board.read(window)
        if name := next((name for name, form in alike if _shows(grid, form)), None):
            return name
        board.step()
    return None


def _forms_like(entry: Pattern, rule: Rule, behaviour: Behaviour) -> list[Pattern]:
    """The orientations in which an entry comes back as this engine does, with something added."""
    board = new_board(World(rule), entry)
    board.step(behaviour.period)
    if not len(entry) < board.population <= GIANT:
        return []
    later, lattice = board.cells(), rule.lattice
    forms = ((pose.orient(entry, lattice), pose.orient(later, lattice)) for pose in orientations(lattice))
    return [form for form, grown in forms if not form.moved(behaviour.dx, behaviour.dy) - grown]


def _puts_out(entry: Pattern, rule: Rule, source: Source, pause: Progress) -> bool:
    """Whether an entry grows as fast as an engine. If not, it is only one of that engine's parts."""
    board, populations = new_board(World(rule), entry), []
    for now in range(1, _LONGEST_TRIAL + 1):
        pause(0)
        populations.append(board.population)
        if now % 1024 == 0 and (rise := trend(populations)):
            return math.isclose(rise.gain / rise.period, source.lap.gain / source.lap.period)
        board.step()
    return False


def _shows(grid: Grid, shape: Pattern) -> bool:
    """Whether all of a shape's cells are alive somewhere in a grid."""
    shape = shape.cropped()
    ys, xs = np.nonzero(grid[: max(0, len(grid) - shape.box.h + 1)])
    xs = xs - shape.xs[0]
    fits = (xs >= 0) & (xs + shape.box.w <= grid.shape[1])
    xs, ys = xs[fits], ys[fits]
    for x, y in shape:
        alive = grid[ys + y, xs + x] != 0
        xs, ys = xs[alive], ys[alive]
    return len(xs) > 0
