"""The past of a cube, kept as checkpoints from which any generation can be replayed."""

from __future__ import annotations

from copy import copy

from game.life3d.cube import Cube

MOST_BYTES = 48 << 20
_MOST_KEPT = 1000
_MOST_SAMPLES = 1024


class CubeHistory:
    """Every edited generation, the latest ones seen, and an ever thinner comb of the rest."""

    def __init__(self, start: Cube) -> None:
        self._edited = {start.generation: start}
        self._seen: dict[int, Cube] = {}
        self._room = min(_MOST_KEPT, MOST_BYTES // start.ages.nbytes)
        self._spacing = self._sampling = 1
        self.end = start.generation
        self.populations = [(start.generation, start.population)]

    @staticmethod
    def through(cube: Cube, edit: Cube) -> CubeHistory:
        """Of which only the last edit is known, and one generation before or after it."""
        if cube.generation < edit.generation:
            return CubeHistory(cube).with_edit(edit)
        history = CubeHistory(edit)
        history.record(cube)
        return history

    @property
    def first(self) -> int:
        return next(iter(self._edited))

    def cubes(self) -> list[Cube]:
        return [*self._edited.values(), *self._seen.values()]

    def latest_by(self, generation: int) -> Cube:
        """The checkpoint to replay from. No edit lies between it and this generation."""
        known = self._seen | self._edited
        return known.get(generation) or known[max(each for each in known if each <= generation)]

    def record(self, cube: Cube) -> None:
        self._seen[cube.generation] = cube
        if len(self._seen) > self._room:
            self._thin()
        if cube.generation > self.end:
            self.end = cube.generation
            if self.end % self._sampling == 0:
                self.populations.append((self.end, cube.population))
            if len(self.populations) > _MOST_SAMPLES:
                self.populations, self._sampling = self.populations[::2], self._sampling * 2

    def _thin(self) -> None:
        recent = set(list(self._seen)[-self._room // 4 :])
        while sum(each % self._spacing == 0 for each in self._seen) > self._room // 2:
            self._spacing *= 2
        self._seen = {n: cube for n, cube in self._seen.items() if n in recent or n % self._spacing == 0}

    def with_edit(self, cube: Cube) -> CubeHistory:
        """Another history: this one up to the edited generation, and nothing after it."""
        other, now = copy(self), cube.generation
        earlier = [(n, each) for n, each in self._edited.items() if n < now]
        other._edited = dict(earlier[-self._room :]) | {now: cube}
        other._seen = {n: each for n, each in self._seen.items() if other.first < n < now}
        other.populations = [sample for sample in self.populations if other.first <= sample[0] < now]
        other.populations.append((now, cube.population))
        other.end = now
        return other
