"""The `follow` key, with which the camera or a callout flies along with a ship."""

from functools import lru_cache

from game.base.i18n import _
from game.formats.toml.tables import TomlTable
from game.life.analysis.identify import classify
from game.life.pattern import Pattern
from game.life.rule import Rule
from game.render.plane import ExactPoint, Real, moved, velocity
from game.studio.demo import Framing
from game.studio.files.piece_reader import SETTINGS

_SHIP_SIDE, _SHIP_PERIOD = 128, 200
"""The largest ship that `follow = true` can measure."""
_LONGEST_PERIOD = 1_000_000_000

_classify = lru_cache(maxsize=32)(classify)


class FollowReader:
    """Keeps track of the piece placed last, which is what `follow = true` means."""

    def __init__(self, rule: Rule, ship: Pattern) -> None:
        self._rule, self._ship, self._placed = rule, ship, 0

    def place(self, ship: Pattern, generation: int) -> None:
        self._ship, self._placed = ship, generation

    def drift(self, table: TomlTable) -> ExactPoint | None:
        """How far on the plane to move in a generation; None if the key is missing or wrong."""
        follow = table.values.get("follow")
        if isinstance(follow, dict):
            return self._given(table.table("follow"))
        if follow is True and (drift := self._measured()):
            return drift
        if follow is True:
            message = _(
                "the piece placed last is not a small spaceship;"
                " give its speed, like follow = { move = [1, 1], period = 4 }"
            )
            table.report(message, "follow")
        elif follow is not None and follow is not False:
            table.report(_('"follow" must be true, false or like { move = [1, 1], period = 4 }'), "follow")
        return (0, 0) if follow is False else None

    def ship(self, drift: ExactPoint, generation: Real) -> Framing:
        """Where the piece placed last has flown to."""
        return Framing.around(self._ship.box, self._rule.lattice).drifted(
            drift, moved(generation, -self._placed)
        )

    def _given(self, table: TomlTable) -> ExactPoint:
        table.allow(("move", "period"), SETTINGS)
        table.require("move", "move = [1, 1]")
        table.require("period", "period = 4")
        dx, dy = table.integers("move", ("x", "y"), -100_000, 100_000) or (0, 0)
        return velocity((dx, dy), table.integer("period", 1, _LONGEST_PERIOD) or 1, self._rule.lattice)

    def _measured(self) -> ExactPoint | None:
        ship, lattice = self._ship, self._rule.lattice
        small = max(ship.box[2:]) <= _SHIP_SIDE
        found = _classify(lattice.cropped(ship), self._rule, _SHIP_PERIOD) if small else None
        return velocity(found[1:], found.period, lattice) if found and any(found[1:]) else None
