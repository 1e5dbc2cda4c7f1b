"""Where the labels of one picture go."""

from typing import NamedTuple

from pygame import Rect, Vector2

from game.studio.demo import SIDES
from game.studio.encoding.clip import Size

_BETWEEN = 4


class LabelPlace(NamedTuple):
    """A label's box, and both ends of its pointer."""

    box: Rect
    tail: Vector2
    tip: Vector2


class LabelPlaces:
    """Keeps each label `gap` from what it names, inside `within`, and off the labels before it."""

    def __init__(self, gap: int, within: Rect) -> None:
        self._gap, self._within = gap, within
        self._taken: list[Rect] = []

    def find(self, target: Rect, size: Size, side: str) -> LabelPlace:
        """With no room at the side a label goes above, not across, where it would hide what it names.

        With no room above it goes below, and the other way about.
        """
        box, tip, within = Rect((0, 0), size), Vector2(target.center), self._within
        reach = Vector2(target.size) / 2 + (self._gap, self._gap) + size

        def fits(axis: int, way: int) -> bool:
            return 0 <= tip[axis] + way * reach[axis] - within[axis] <= within.size[axis]

        across, down = SIDES[side]
        if not down and not fits(0, across):
            down = -1
        if not fits(1, down) and fits(1, -down):
            down = -down
        for axis, way in enumerate((across, down)):
            box[axis] = round(tip[axis] + way * (reach[axis] - size[axis] / 2) - size[axis] / 2)
            tip[axis] += way * target.size[axis] / 2
        box.clamp_ip(within)
        if free := self._free_place(box, target, down):
            box = free
            self._taken.append(box)
        nearest = max(box.left, min(box.right, tip.x)), max(box.top, min(box.bottom, tip.y))
        return LabelPlace(box, Vector2(nearest), tip)

    def _free_place(self, box: Rect, target: Rect, down: int) -> Rect | None:
        """The nearest in its column, away from the target if there is one that way."""
        if box.collidelist(self._taken) < 0:
            return box
        tops = [
            top for other in self._taken for top in (other.top - _BETWEEN - box.h, other.bottom + _BETWEEN)
        ]
        tops.sort(key=lambda top: ((top - box.top) * down < 0, abs(top - box.top)))
        places, used = (box.move_to(top=top) for top in tops), [target, *self._taken]
        return next((at for at in places if self._within.contains(at) and at.collidelist(used) < 0), None)
