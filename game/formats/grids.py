"""Worlds as Golly spells them: a rule, then a suffix such as `:T30,20`."""

import re

from game.base.errors import GliderError, quoted
from game.base.i18n import _
from game.life.pattern import Cell
from game.life.rule import Rule
from game.life.world import Edges, World

_EDGES = {"T": Edges.TORUS, "P": Edges.BOUNDED, "K": Edges.KLEIN, "C": Edges.CROSS, "S": Edges.SPHERE}
_STAND_INS = {Edges.CYLINDER: Edges.TORUS, Edges.MOBIUS: Edges.KLEIN}
"""Golly has no cylinder or Möbius strip; these surfaces join their sides in the same way."""
_LETTERS = {edges: letter for letter, edges in _EDGES.items()}
_SIDE = r"([0-9]{1,10})(\*?)([-+][0-9]{1,10})?"
_SUFFIX = re.compile(rf"([TPKCS]){_SIDE}(?:,{_SIDE})?")


def parse_world(text: str) -> World:
    """Read `B3/S23`, `B3/S23:T30,20`, `B3/S23:K30*+1,20`, `B3/S23:T0,68`, ..."""
    rule, _colon, suffix = text.partition(":")
    return parse_grid(Rule.parse(rule), suffix)


def parse_grid(rule: Rule, suffix: str) -> World:
    """The world that a suffix, without its colon, gives a rule."""
    spelling = "".join(suffix.split()).upper()
    if not spelling:
        return World(rule)
    found = _SUFFIX.fullmatch(spelling)
    if found is None:
        raise _unknown(suffix)
    letter, width, twist_top, dx, height, twist_sides, dy = found.groups("")
    edges, w, h = _EDGES[letter], int(width), int(height or width)
    if len(twist_top + twist_sides) > (edges is Edges.KLEIN):
        raise _unknown(suffix)
    w, h = max(w, rule.least_side), max(h, rule.least_side)
    if not (w or h):
        return World(rule)
    shift = int(dx or 0), int(dy or 0)
    if edges is Edges.KLEIN:
        # To Golly any shift of a twisted seam is 1 if its length is even, and none if it is odd.
        shift = int(w % 2 == 0 and shift[0] % (w or 1) != 0), int(h % 2 == 0 and shift[1] % (h or 1) != 0)
    return World(rule, w, h, edges, shift, bool(twist_top))


def world_string(world: World) -> str:
    """Golly's spelling of the world, or of the nearest that it has to a cylinder or a Möbius strip."""
    if world.edges is Edges.INFINITE:
        return str(world.rule)
    if world.edges is Edges.SPHERE:
        return f"{world.rule}:S{world.width}"
    edges = _STAND_INS.get(world.edges, world.edges)
    twisted = edges is Edges.KLEIN
    width = _side(world.width, twisted and world.twist_top, world.shift[0])
    height = _side(world.height, twisted and not world.twist_top, world.shift[1])
    return f"{world.rule}:{_LETTERS[edges]}{width},{height}"


def as_golly_has_it(world: World) -> World:
    """The world that its spelling gives back."""
    return parse_grid(world.rule, world_string(world).partition(":")[2])


def golly_origin(world: World) -> Cell:
    """The board's cell that Golly calls 0, 0."""
    return world.width // 2, world.height // 2


def _side(length: int, twisted: bool, shift: int) -> str:
    return f"{length}{'*' if twisted else ''}{f'{shift:+}' if shift else ''}"


def _unknown(suffix: str) -> GliderError:
    message = _("the grid {grid} is not supported; write it like :T30,20, :P30,20, :K30,20*, :C30,20 or :S30")
    return GliderError(message.format(grid=quoted(":" + suffix)))
