"""The lens: what an object is, found by running it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.life.analysis.behaviour import MOST_CELLS, Behaviour, Study, classify, describe, study
from game.life.analysis.grouping import Indices, interactions, members, part
from game.life.analysis.large_ships import large_ships, span
from game.life.analysis.names import Catalogue, indexed
from game.life.board import Snapshot
from game.life.lattice import Lattice
from game.life.pattern import MAX_COORDINATE, Cell, Pattern, Rect

__all__ = ["SIGHT", "Behaviour", "Catalogue", "Scene", "Sighting", "classify", "object_at", "ships_holding"]

SIGHT = 56
"""How far from a cell the rest of its object is looked for."""
_AIM = 2
"""By how many cells the pointer may miss."""
_SPARK = 10
"""How far a spark may lie from the rest of its object."""
_ASH = Behaviour(1), Behaviour(2)
"""What can have no gun for a part."""


@dataclass(frozen=True)
class Sighting:
    """One object. Its cells are in one piece, so some may lie beyond a seam."""

    cells: Pattern
    name: str | None
    study: Study | None
    lattice: Lattice

    @property
    def behaviour(self) -> Behaviour | None:
        """None if it is still changing."""
        return self.study.behaviour if self.study else None

    @property
    def description(self) -> str:
        return describe(self.study, self.lattice)

    @property
    def known(self) -> bool:
        return bool(self.name or self.study)


def object_at(snapshot: Snapshot, cell: Cell, catalogue: Catalogue = ()) -> Sighting | None:
    """The object at a place or within two cells of it; None in empty space."""
    spot = Rect(*cell, 1, 1)
    close = _unfolded(snapshot, spot.grown(_AIM))
    if not close:
        return None
    nearest = np.argmin((close.xs - cell[0]) ** 2 + (close.ys - cell[1]) ** 2)
    target = int(close.xs[nearest]), int(close.ys[nearest])
    catalogue = tuple(catalogue)
    sightings = Scene(snapshot, spot.grown(SIGHT), catalogue).objects(Rect(*target, 1, 1))
    found = next(sighting for sighting in sightings if target in sighting.cells)
    # What looks like a block may be a passing part of a large ship. A ship in a fleet is still itself.
    for ship in ships_holding(snapshot, Pattern.of([target]), catalogue):
        if not (found.behaviour and ship.behaviour and found.behaviour.keeps_pace(ship.behaviour)):
            return ship
    return found


def ships_holding(snapshot: Snapshot, suspects: Pattern, catalogue: Catalogue) -> list[Sighting]:
    """The ships, too large or too loose for a `Scene`, that any of these cells are part of."""
    if not suspects:
        return []
    rule = snapshot.world.rule.uncoloured
    names = indexed(tuple(catalogue), rule)
    cells = _colourless(snapshot, suspects.box.grown(span(snapshot)))
    return [
        Sighting(aboard, names.of_study(ship), ship, rule.lattice)
        for ship, aboard in large_ships(cells, suspects, rule)
    ]


class Scene:
    """A view of a board, to be told apart into objects."""

    def __init__(self, snapshot: Snapshot, view: Rect, catalogue: Catalogue) -> None:
        self._rule, self._cells = snapshot.world.rule.uncoloured, _colourless(snapshot, view)
        self._names = indexed(tuple(catalogue), self._rule)
        self._stages = interactions(self._cells, self._rule)
        self._plain: dict[bytes, Sighting] = {}

    def objects(self, focus: Rect) -> list[Sighting]:
        """Every object with a cell in `focus`, and some of those near it."""
        wanted = focus.grown(_SPARK).holds_each(self._cells.xs, self._cells.ys)
        sightings = self._split(np.arange(len(wanted)), len(self._stages), wanted)
        known = [sighting for sighting in sightings if sighting.known]
        # A spark meets nothing before it dies, so it comes up once more as a group of its own.
        claimed = Pattern.united(sighting.cells for sighting in known)
        return known + [s for s in sightings if not s.known and s.cells - claimed]

    def _split(self, cells: Indices, stage: int, wanted: NDArray[np.bool_]) -> list[Sighting]:
        groups = members(cells, self._stages[stage - 1])
        return [
            found
            for group in groups
            if wanted[group].any()
            for found in self._resolve(group, stage - 1, wanted)
        ]

    def _resolve(self, cells: Indices, stage: int, wanted: NDArray[np.bool_]) -> list[Sighting]:
        """Cells that will interact are one object, unless they are known objects on a collision course."""
        whole = self._examine(part(self._cells, cells))
        if whole.name or whole.behaviour in _ASH:
            return [whole]
        while stage and np.ptp(self._stages[stage - 1][cells]) == 0:
            stage -= 1
        if not stage:
            return [whole]
        if whole.study is None:
            parts = self._split(cells, stage, wanted)
            return parts if any(found.known for found in parts) else [whole]
        # A gun and the eater that catches its stream repeat together, but are better seen apart.
        parts = self._split(cells, stage, np.ones_like(wanted))
        return parts if any(found.study and found.study.fires for found in parts) else [whole]

    def _examine(self, cells: Pattern) -> Sighting:
        lattice = self._rule.lattice
        if len(cells) > MOST_CELLS:
            return Sighting(cells, None, None, lattice)
        dx, dy = lattice.snapped(-cells.box.x, -cells.box.y)
        key = (cells.xs + dx).tobytes() + (cells.ys + dy).tobytes() + cells.states.tobytes()
        if like := self._plain.get(key):  # Ash is the same few shapes, thousands of times.
            return Sighting(cells, like.name, like.study, lattice)
        shape = cells.moved(dx, dy)
        found = study(shape, self._rule)
        plain = found is None or found.whole == shape
        if found and not plain:
            whole = found.whole.moved(-dx, -dy)
            present = self._cells.within(whole.box) & whole
            cells, found = (cells | present, found) if found.fires or present == whole else (cells, None)
        name = self._names.of_study(found) if found else self._names.of_shape(shape)
        sighting = Sighting(cells, name, found, lattice)
        if plain:
            self._plain[key] = sighting
        return sighting


def _colourless(snapshot: Snapshot, view: Rect) -> Pattern:
    """Colours make no difference to what an object is."""
    rule, cells = snapshot.world.rule, _unfolded(snapshot, view)
    return rule.living(cells) if rule.uncoloured.states < rule.states else cells


def _unfolded(snapshot: Snapshot, view: Rect) -> Pattern:
    """The cells in view on the plane that the board's seams unfold to."""
    limit = Rect(0, 0, 1, 1).grown(MAX_COORDINATE)
    parts = snapshot.world.parts(view.overlap(limit) or Rect(0, 0, 0, 0), most=2)
    return Pattern.united(copy.image(snapshot.cells(copy.home(rect))) for copy, rect in parts)
