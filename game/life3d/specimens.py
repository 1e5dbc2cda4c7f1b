"""Small objects to place, and the ways to turn one in the hand. The tests prove each period and move."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from game.base.errors import GliderError
from game.base.i18n import N_, _
from game.life.pattern import Pattern
from game.life3d.cube import Cube
from game.life3d.rule import Node, Rule3D
from game.life3d.slices import Slice
from game.life3d.space import Space

BAYS_4555, BAYS_5766, SHIPYARD = map(Rule3D.parse, ("3D4,5/5", "3D5..7/6", "3D4,7/5,8"))


@dataclass(frozen=True)
class Specimen:
    """Cells about 0, 0, 0, with the rule that they are meant for."""

    name: str
    rule: Rule3D
    nodes: tuple[Node, ...]
    period: int = 0
    """0 if it is not known to have one."""
    move: Node = (0, 0, 0)
    """How far it goes in a period."""
    discoverer: str = ""

    def turned(self) -> Specimen:
        """Clockwise, seen from above."""
        return self._mapped([[0, 1, 0], [-1, 0, 0], [0, 0, 1]])

    def tipped(self) -> Specimen:
        return self._mapped([[1, 0, 0], [0, 0, -1], [0, 1, 0]])

    def flipped(self, axis: int) -> Specimen:
        return self._mapped(np.diag([-1 if each == axis else 1 for each in range(3)]).tolist())

    def _mapped(self, matrix: list[list[int]]) -> Specimen:
        *nodes, (x, y, z) = (np.array([*self.nodes, self.move]) @ np.transpose(matrix)).tolist()
        return replace(self, nodes=centred(nodes), move=(x, y, z))

    def next_phase(self) -> Specimen:
        return replace(self, nodes=centred(self._alone(margin=2).step().nodes()))

    @cached_property
    def cube(self) -> Cube:
        return self._alone(margin=0)

    def _alone(self, margin: int) -> Cube:
        """In the middle of a cube of its own."""
        side = max(3, int(np.ptp(self.nodes, axis=0).max()) + 1 + 2 * margin)
        middle = (side - 1) // 2
        return Cube.of(Space(self.rule, side)).painted(self.at((middle, middle, middle)))

    def at(self, node: Node, axis: int = 2) -> tuple[Node, ...]:
        """Its cells about a node, with its own x and y laid in a slice across this axis."""
        moved = (Slice(axis, w).node(u, v) for u, v, w in self.nodes)
        return tuple((x + node[0], y + node[1], z + node[2]) for x, y, z in moved)


def centred(nodes: Iterable[Iterable[int]]) -> tuple[Node, ...]:
    places = np.array([list(node) for node in nodes])
    places -= (places.min(axis=0) + places.max(axis=0)) // 2
    return tuple(sorted((x, y, z) for x, y, z in places.tolist()))


def from_flat(name: str, pattern: Pattern, space: Space) -> Specimen:
    """A flat pattern, lying in the slice. For 5766 it is two cells thick, and then often runs as in Life."""
    if not pattern:
        raise GliderError(_("The pasted pattern has no live cells."))
    if max((box := pattern.box).w, box.h) > space.side:
        raise GliderError(_("The pattern is {w}×{h}, too large for this board.").format(w=box.w, h=box.h))
    layers = range(2 if space.rule == BAYS_5766 else 1)
    return Specimen(name, space.rule, centred((x, -y, z) for x, y in pattern for z in layers))


def _solid(
    name: str, rule: Rule3D, cells: str, period: int = 1, move: Node = (0, 0, 0), by: str = ""
) -> Specimen:
    """Each cell is three digits: x, y and z."""
    return Specimen(name, rule, centred(map(int, cell) for cell in cells.split()), period, move, by)


def _doubled(name: str, picture: str, period: int = 1, move: Node = (0, 0, 0)) -> Specimen:
    """In 5766, two layers of a sparse enough pattern of Conway's Life run just as it does."""
    rows = enumerate(picture.split())
    cells = [(x, y, z) for y, row in rows for x, mark in enumerate(row) if mark == "O" for z in (0, 1)]
    return Specimen(name, BAYS_5766, centred(cells), period, move)


SPECIMENS = {
    "glider-5766": _doubled(N_("Glider"), ".O. ..O OOO", 4, (1, 1, 0)),
    "glider-4555": _solid(
        N_("Glider"), BAYS_4555, "010 013 021 022 101 102 110 113 121 122", 4, (1, 1, 0), "Carter Bays"
    ),
    "dart": _solid(
        N_("Dart"),
        SHIPYARD,
        "110 120 101 111 121 031 131 002 102 112 122 132 113 123",
        10,
        (10, 0, 0),
        "Andrew Trevorrow",
    ),
    "crawler": _solid(
        N_("Crawler"), SHIPYARD, "000 001 011 020 021 101 112 121 200 201 211 220 221", 3, (0, 0, 1)
    ),
    "blinker": _doubled(N_("Blinker"), "OOO", 2),
    "toad": _doubled(N_("Toad"), ".OOO OOO.", 2),
    "beacon": _doubled(N_("Beacon"), "OO.. OO.. ..OO ..OO", 2),
    "clock": _doubled(N_("Clock"), "..O. O.O. .O.O .O..", 2),
    "rocker": _solid(N_("Rocker"), BAYS_4555, "011 012 101 102 110 113 211 212", 4),
    "bobbin": _solid(N_("Bobbin"), BAYS_4555, "001 002 011 012 110 113 121 122 211 212", 4),
    "lantern": _solid(
        N_("Lantern"),
        BAYS_4555,
        "001 002 010 013 020 023 031 032 100 103 130 133 200 203 230 233 301 302 310 313 320 323 331 332",
        2,
    ),
    "block": _doubled(N_("Block"), "OO OO"),
    "pond": _doubled(N_("Pond"), ".OO. O..O O..O .OO."),
    "tub": _doubled(N_("Tub"), ".O. O.O .O."),
    "wedge": _solid(N_("Wedge"), BAYS_4555, "000 001 010 011 100 101"),
}


@lru_cache(maxsize=1)
def specimens_for(rule: Rule3D) -> list[Specimen]:
    """All of them, those that work under this rule first."""
    return sorted(SPECIMENS.values(), key=lambda specimen: specimen.rule != rule)
