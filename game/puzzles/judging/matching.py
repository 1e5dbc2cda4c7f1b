"""Finding a shape on the board, in any of its forms, with clear space round it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from game.life.analysis.identify import classify
from game.life.lattice import SQUARE, TRIANGLE
from game.life.numpy_stepper import evolved, neighbour_counts
from game.life.pattern import Pattern, Rect
from game.life.pose import orientations
from game.life.rule import LIFE, Rule
from game.puzzles.judging.bitboard import Bitboard, places

MAX_PERIOD = 128
"""A shape that takes longer than this to come back counts as one that never does."""

_MAX_VOTES = 200_000
_CANDIDATES = 12


@lru_cache(maxsize=256)
def period_of(shape: Pattern, rule: Rule) -> int | None:
    """After how many generations alone on the plane a shape comes back, moved or not."""
    behaviour = classify(shape, rule, MAX_PERIOD)
    return behaviour.period if behaviour else None


@lru_cache(maxsize=64)
def forms(shape: Pattern, rule: Rule, phases: int) -> tuple[Pattern, ...]:
    """The shape's first phases in every orientation, cropped, each different one once."""
    found: list[Pattern] = []
    for _phase in range(phases):
        found += [pose.apply(shape, rule) for pose in orientations(rule.lattice)]
        shape = evolved(shape, rule)
    return tuple(dict.fromkeys(found))


def clearance(shape: Pattern, rule: Rule) -> Pattern:
    """The dead cells in a shape's bounding box or touching its live ones, if only at a corner."""
    rim = shape.box.grown(rule.reach)
    outer = rim.grown(rule.reach)
    near = neighbour_counts(shape.grid(outer), LIFE if rule.lattice is SQUARE else rule, outer.x + outer.y)
    near[shape.box.slices((rim.x, rim.y))] = 1
    return Pattern.from_grid(near > 0, rim.x, rim.y) - shape


class ShapeMatch(NamedTuple):
    """One copy of a shape: the cells that are to be alive, and those that are to be dead."""

    live: int
    dead: int

    def distance(self, board: int) -> int:
        return (self.live & ~board).bit_count() + (self.dead & board).bit_count()


class ShapeForm:
    """One form of a shape as offsets from an anchor, which lies up and left of all its cells."""

    def __init__(self, shape: Pattern, surface: Bitboard) -> None:
        self._surface = surface
        world, reach, box = surface.world, surface.world.rule.reach, shape.box
        corner = surface.place((box.x - reach, box.y - reach))
        self.live = [surface.place(cell) - corner for cell in shape]
        self.dead = [surface.place(cell) - corner for cell in clearance(shape, world.rule)]
        inside = Rect(0, 0, world.width - box.w + 1, world.height - box.h + 1)
        self.anchors = surface.rect(inside.moved(-reach, -reach))
        self.at_seams = 0
        """Anchors where a copy may meet itself round the world, and so needs a look of its own."""
        if any(world.joins):
            # Wherever a copy is, some image of it has its middle on the board.
            across = Rect(
                -(box.w // 2), -(box.h // 2), world.width + 1 - box.w % 2, world.height + 1 - box.h % 2
            )
            self.anchors = surface.rect(across.moved(-reach, -reach))
            self.at_seams = self.anchors & ~surface.rect(inside.grown(-reach).moved(-reach, -reach))
        if world.rule.lattice is TRIANGLE:
            self.anchors &= ~surface.even if (box.x + box.y) % 2 else surface.even

    def sighting(self, anchor: int) -> ShapeMatch | None:
        """The copy at an anchor; None if a wall cuts it or it lies on top of itself."""
        live = self._surface.at_home(anchor + offset for offset in self.live)
        if live.bit_count() < len(self.live):
            return None
        return ShapeMatch(live, self._surface.at_home(anchor + offset for offset in self.dead) & ~live)


class Finder:
    """Looks for some forms everywhere on a surface whose margin is at least half of the largest."""

    def __init__(self, shapes: Iterable[Pattern], surface: Bitboard) -> None:
        self.surface = surface
        self.forms = [ShapeForm(shape, surface) for shape in shapes]
        self.sizes = {len(form.live) for form in self.forms}

    def find(self, board: int, size: int | None = None) -> Iterator[int]:
        """The live cells of each copy on the board, or of each of one size. A copy may come twice."""
        plane = self.surface.unfolded(board)
        for form, found in self._covered(plane, size):
            yield from self._clear(form, found, plane, board)

    def within(self, cells: int) -> Iterator[ShapeMatch]:
        """Every place for a copy that has its live cells among these."""
        for form, found in self._covered(self.surface.unfolded(cells)):
            yield from filter(None, map(form.sighting, places(found)))

    def _covered(self, plane: int, size: int | None = None) -> Iterator[tuple[ShapeForm, int]]:
        """Each form with the anchors, if any, where all its live cells are set."""
        shifted: dict[int, int] = {}
        for form in self.forms:
            if size is not None and size != len(form.live):
                continue
            found = form.anchors
            for offset in form.live:
                if offset not in shifted:
                    shifted[offset] = plane >> offset
                found &= shifted[offset]
                if not found:
                    break
            else:
                yield form, found

    def _clear(self, form: ShapeForm, found: int, plane: int, board: int) -> Iterator[int]:
        doubtful = found & form.at_seams
        for offset in form.dead:
            found ^= found & (plane >> offset)
            if not found:
                break
        for anchor in places(found | doubtful):
            sighting = form.sighting(anchor)
            if sighting and not sighting.dead & board:
                yield sighting.live

    @cached_property
    def _ballot(self) -> tuple[np.ndarray, np.ndarray]:
        """For each live cell of each form, its offset and the form's number."""
        pairs = np.array([(offset, i) for i, form in enumerate(self.forms) for offset in form.live])
        return pairs[:, 0], pairs[:, 1]

    def likely(self, board: int, wanted: int) -> list[ShapeMatch]:
        """Places that come near to holding a copy: each live cell votes for all that would explain it."""
        offsets, numbers = self._ballot
        voters = np.flatnonzero(self.surface.flat(self.surface.unfolded(board)))
        anchors = voters[: _MAX_VOTES // len(offsets) + 1, None] - offsets
        keys, votes = np.unique((anchors * len(self.forms) + numbers)[anchors >= 0], return_counts=True)
        sizes = np.bincount(numbers)[keys % len(self.forms)]
        ranked = (
            divmod(int(key), len(self.forms)) for key in keys[np.argsort(sizes - 2 * votes, kind="stable")]
        )
        sightings = (
            self.forms[i].sighting(anchor) for anchor, i in ranked if self.forms[i].anchors >> anchor & 1
        )
        return list(islice(filter(None, sightings), _CANDIDATES * min(wanted, _CANDIDATES)))
