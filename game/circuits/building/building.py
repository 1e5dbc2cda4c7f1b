"""A machine being built: its parts, which of them are selected, and what can be undone."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np

from game.base.errors import GliderError
from game.base.i18n import _
from game.circuits.building.tuning import tuned
from game.circuits.limits import MAX_PARTS
from game.circuits.parts import Machine, Part, Placed, bounds
from game.circuits.tracing import trace
from game.circuits.wiring import Floor, Wiring
from game.life.lattice import Point
from game.life.pattern import Pattern, Rect
from game.life.pose import Pose
from game.play.history import History

Selected = frozenset[int]
"""Indices into a machine."""


class Building:
    """The player's parts. The level's fixed ones are traced after them, so that indices agree."""

    def __init__(self, floor: Floor, fixed: Machine = (), machine: Machine = ()) -> None:
        self.floor, self.fixed, self.machine = floor, fixed, machine
        self.selected: Selected = frozenset()
        self.history: History[tuple[Machine, Selected]] = History()
        self._gesture: object = None

    @property
    def whole(self) -> Machine:
        return self.machine + self.fixed

    @property
    def wiring(self) -> Wiring:
        return trace(self.floor, self.whole)

    @property
    def chosen(self) -> Machine:
        return tuple(self.machine[index] for index in sorted(self.selected))

    def own(self, whole: Machine) -> Machine:
        """The player's share of a machine that ends with the fixed parts."""
        return whole[: len(whole) - len(self.fixed)]

    def on_beat(self, machine: Machine) -> Machine:
        """With every part that has a beat of its own put on that of its lane."""
        return self.own(tuned(self.floor, machine + self.fixed))

    def change(self, machine: Machine, selected: Iterable[int] | None = None, gesture: object = None) -> None:
        """Make an edit. Those of one `gesture` in a row, such as wheel notches, are undone together."""
        if sum(len(placed.basics) for placed in machine) > MAX_PARTS:
            raise GliderError(_("A machine has at most {n} parts.").format(n=MAX_PARTS))
        machine = self.on_beat(machine)
        if machine != self.machine:
            if gesture is None or gesture != self._gesture:
                self.history.record((self.machine, self.selected))
            self.machine, self._gesture = machine, gesture
        if selected is not None:
            self.selected = frozenset(selected)

    def lay_out(self, machine: Machine) -> None:
        """Put a whole machine in place of this one, exactly as it was made: nothing is put on the beat."""
        self.history.record((self.machine, self.selected))
        self.machine, self.selected, self._gesture = machine, frozenset(), None

    def undo(self) -> None:
        self.machine, self.selected = self.history.undo((self.machine, self.selected))
        self._gesture = None

    def redo(self) -> None:
        self.machine, self.selected = self.history.redo((self.machine, self.selected))
        self._gesture = None

    def part_at(self, point: Point, reach: float) -> int | None:
        """The part under a point or within reach of it; of several, the smallest or nearest."""

        def distance(placed: Placed) -> float:
            x, y = placed.middle
            return max(abs(point[0] - x) - placed.rect.w / 2, abs(point[1] - y) - placed.rect.h / 2, 0)

        ranked = [(distance(placed), placed.rect.area, n) for n, placed in enumerate(self.machine)]
        return min(ranked)[2] if ranked and min(ranked)[0] <= reach else None

    def within(self, rect: Rect) -> Selected:
        return frozenset(n for n, placed in enumerate(self.machine) if rect.overlap(placed.rect))

    def remove(self, indices: Selected) -> None:
        self.change(tuple(placed for n, placed in enumerate(self.machine) if n not in indices), ())

    def alter(self, how: Callable[[Placed], Placed], gesture: str = "") -> None:
        """Do the same to every selected part."""
        machine = replaced(self.machine, self.selected, tuple(map(how, self.chosen)))
        self.change(machine, gesture=(gesture, self.selected) if gesture else None)

    def turn(self, pose: Pose) -> None:
        """Turn or mirror the selection as one."""
        self.change(replaced(self.machine, self.selected, turned_in_place(self.chosen, pose)))


def machine_cells(machine: Machine, scenery: Pattern) -> Pattern:
    """All the cells at generation 0, quickly enough for every frame of a drag."""
    shapes = [(_shape(basic.part, basic.pose), basic.at) for placed in machine for basic in placed.basics]
    xs = np.concatenate([scenery.xs, *(shape.xs + at[0] for shape, at in shapes)])
    return Pattern(xs, np.concatenate([scenery.ys, *(shape.ys + at[1] for shape, at in shapes)]))


@lru_cache(maxsize=2048)
def _shape(part: Part, pose: Pose) -> Pattern:
    return Placed(part, (0, 0), pose).cells


def replaced(machine: Machine, indices: Selected, parts: Machine) -> Machine:
    """With these parts at these indices, in order."""
    new = dict(zip(sorted(indices), parts, strict=True))
    return tuple(new.get(index, placed) for index, placed in enumerate(machine))


def turned_in_place(parts: Machine, pose: Pose) -> Machine:
    """Some parts turned as one about their middle. Four quarter turns bring them back."""
    turned = tuple(placed.turned(pose) for placed in parts)
    old, new = bounds(parts), bounds(turned)
    dx, dy = old.x - new.x + old.w // 2 - new.w // 2, old.y - new.y + old.h // 2 - new.h // 2
    return tuple(placed.moved(dx, dy) for placed in turned)
