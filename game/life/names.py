"""Looking shapes up in a catalogue of named patterns."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from game.life.behaviour import MOST_CELLS, Study, without_ships
from game.life.pattern import Pattern
from game.life.pose import orientations
from game.life.rule import Rule

Catalogue = Iterable[tuple[str, Pattern]]
"""Names, each with its pattern in any one phase and orientation. The first name of a shape stands."""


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
