"""Puzzles from a seed: run a small start forward, keep the outcome as the target, and hide a part."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random
from typing import Protocol, TypeVar

from game.base.i18n import _, ngettext
from game.life.pattern import Pattern, Rect
from game.life.pose import orientations
from game.life.rule import LIFE, Rule
from game.life.world import Edges, World
from game.play.pieces import Piece
from game.puzzles.check import check, guess_rate
from game.puzzles.judging.bitboard import Run, places
from game.puzzles.judging.goals import PatternGoal
from game.puzzles.judging.judge import trace, wins
from game.puzzles.level import Level, Tools
from game.puzzles.solver.placements import Placements
from game.puzzles.sweeper.sweep import swept

MAX_GUESS_RATE = 0.02

HIGHLIFE, HEX = Rule.parse("B36/S23"), Rule.parse("B2/S3H")
_RULE_CARDS = {LIFE: "parents", HIGHLIFE: "highlife", HEX: "hex"}
_STILL_LIFES = ("block", "beehive", "boat", "loaf", "tub", "pond", "ship")
_MEETING_SIDE, _MEETING_TIME, _PAD = 22, 48, 5

_T = TypeVar("_T")


def grow(name: str, recipes: Sequence[Recipe]) -> Level:
    """The puzzle of this name: the same on every machine, its texts in the current language."""
    dice = _Dice(name)
    recipe = dice.pick(recipes)
    while True:
        level = recipe.attempt(dice)
        if level and check(level).ok and (guess_rate(level) or 0) <= MAX_GUESS_RATE:
            return replace(level, id=name)


class _Dice:
    """Chance drawn from `random()` alone, the one method that no version of Python will change."""

    def __init__(self, seed: str) -> None:
        self.share = Random(seed).random

    def pick(self, options: Sequence[_T]) -> _T:
        return options[int(self.share() * len(options))]

    def placed(self, stamp: str, level: Level, room: Rect) -> Piece:
        """A stamp turned any way, somewhere within `room`."""
        piece = Piece(stamp).posed(self.pick(list(orientations(level.world.rule.lattice))))
        box = piece.laid(level.world.rule, {}).box
        x = self.pick(range(room.x, room.right - box.w + 1))
        return replace(piece, at=(x, self.pick(range(room.y, room.bottom - box.h + 1))))


class Recipe(Protocol):
    """A way to make puzzles of one kind."""

    def attempt(self, dice: _Dice) -> Level | None:
        """One try at a puzzle; None if it came out dull or unfair."""


@dataclass(frozen=True)
class Gaps:
    """A patch of cells with a few left out, to be put back so that it grows into the target."""

    missing: int
    generations: int
    side: int
    mirrored: bool = False
    rule: Rule = LIFE
    knotted: bool = False
    """Whether the missing cells lie close and work together, so that the sweeper cannot find them."""
    counted: bool = False
    """Whether the hints send the player to the neighbour counts, and not to the forecast."""

    def attempt(self, dice: _Dice) -> Level | None:
        margin = self.generations + 1
        patch = Rect(margin, margin, self.side, self.side)
        cells = self._sown(dice, patch)
        if len(cells) < 3 * self.missing + 2:
            return None
        hidden = self._hidden(dice, cells)
        level = Level(
            World(self.rule, self.side + 2 * margin, self.side + 2 * margin, Edges.BOUNDED),
            self.generations,
            start=(Piece.of(cells - hidden),),
            build=(Piece(rect=patch),),
            tools=Tools(self.missing),
            solution=tuple(Piece.of(Pattern.of([cell])) for cell in hidden),
        )
        target = trace(level, level.solution)[self.generations].cells
        level = _aimed_at(level, target)
        if (
            len(hidden) < self.missing
            or len(target) < 8
            or _yields_cell_by_cell(level, target) == self.knotted
        ):
            return None
        return None if (self.knotted and _swept(level)) or _won_with_fewer(level) else self._worded(level)

    def _hidden(self, dice: _Dice, cells: Pattern) -> Pattern:
        if not self.knotted:
            return Pattern.of(dice.pick(list(cells)) for _cell in range(self.missing))
        near = cells.within(Rect(*dice.pick(list(cells)), 1, 1).grown(2))
        return Pattern.of(sorted(near, key=lambda _cell: dice.share())[: self.missing])

    def _sown(self, dice: _Dice, patch: Rect) -> Pattern:
        density = 0.3 if self.rule == HEX else 0.4
        cells = [cell for cell in Pattern.filled(patch) if dice.share() < density]
        if self.mirrored:
            across = patch.x + patch.right - 1
            cells = [(twin, y) for x, y in cells if 2 * x <= across for twin in (x, across - x)]
        return Pattern.of(cells)

    def _worded(self, level: Level) -> Level:
        lost = ngettext("{n} cell is missing.", "{n} cells are missing.", self.missing)
        task = ngettext(
            "Put them back, so that the target appears after {n} generation.",
            "Put them back, so that the target appears after {n} generations.",
            self.generations,
        )
        title = {HIGHLIFE: _("Gaps in HighLife"), HEX: _("Gaps in the honeycomb")}.get(self.rule)
        return replace(
            level,
            title=title or (_("Broken mirror") if self.mirrored else _("Missing pieces")),
            brief=f"{lost.format(n=self.missing)} {task.format(n=self.generations)}",
            hints=self._hints(),
            cards=(_RULE_CARDS[self.rule],),
        )

    def _hints(self) -> tuple[str, str]:
        if self.counted:
            first = _("Find a target cell that is not being born, and count the neighbours that it lacks.")
            second = _("Where a cell is wrongly being born, one more neighbour stops it.")
        else:
            first = _(
                "Set the forecast to the last generation. A missing cell lies near where it goes wrong."
            )
            second = _("Take one cell at a time: choose the square that brings the forecast closest.")
        if self.knotted:
            second = _(
                "The missing cells lie within one 5 by 5 square. One alone may make things look worse."
            )
        elif self.mirrored:
            second = _("The whole start is the same on the left as on the right.")
        return first, second


@dataclass(frozen=True)
class Upset:
    """Still lifes, and one cell or one glider that turns them into the target."""

    still_lifes: int
    generations: int
    glider: bool = False

    def attempt(self, dice: _Dice) -> Level | None:
        garden_side, margin = 4 + 2 * self.still_lifes, 8 if self.glider else 4
        garden, side = Rect(margin, margin, garden_side, garden_side), garden_side + 2 * margin
        level = Level(World(LIFE, side, side, Edges.BOUNDED), self.generations)
        start = tuple(dice.placed(dice.pick(_STILL_LIFES), level, garden) for _n in range(self.still_lifes))
        level = replace(level, start=start)
        if not _stands_apart(level):
            return None
        level, spots = self._armed(level, dice, garden)
        # Sorted by their cells, so that the choice does not rest on how spots are numbered.
        numbered = sorted(range(len(spots)), key=spots.bits)
        inside = level.surface.rect(level.world.rect.grown(-1))
        worthy = [spot for spot in numbered if _settles_anew(level, spots.bits(spot), inside)]
        if not worthy:
            return None
        level = replace(level, solution=(spots.piece(dice.pick(worthy)),))
        return self._worded(_aimed_at(level, trace(level, level.solution)[self.generations].cells))

    def _armed(self, level: Level, dice: _Dice, garden: Rect) -> tuple[Level, Placements]:
        """The level with its one tool, and every way to use it."""
        if not self.glider:
            level = replace(level, build=(Piece(rect=garden.grown(2)),), tools=Tools(1))
            return level, Placements.of_cells(level, [Pattern.from_rows("O")])
        corners = (1, garden.right + 1)
        pad = Rect(dice.pick(corners), dice.pick(corners), 6, 6)
        level = replace(level, build=(Piece(rect=pad),), tools=Tools(0, {"glider": 1}))
        return level, Placements.of_stamp(level, "glider")

    def _worded(self, level: Level) -> Level:
        clue = _("See which shapes are gone from the target. One of those is the first to be touched.")
        if self.glider:
            title, brief = _("One shot"), _("Send one glider, so that only the target is left.")
            method = _("Aim at it, set the forecast to the last generation, and slide across the lanes.")
        else:
            title, brief = _("One nudge"), _("Add one cell, so that only the target is left.")
            method = _("Set the forecast to the last generation and go round that shape, square by square.")
        cards = ("lanes" if self.glider else "ripples",)
        return replace(level, title=title, brief=brief, hints=(clue, method), cards=cards)


@dataclass(frozen=True)
class Rendezvous:
    """Two gliders, from two corners, that crash into the target. Neither is any use alone."""

    def attempt(self, dice: _Dice) -> Level | None:
        far = _MEETING_SIDE - _PAD - 1
        pads = Rect(1, 1, _PAD, _PAD), Rect(far, dice.pick((1, far)), _PAD, _PAD)
        level = Level(
            World(LIFE, _MEETING_SIDE, _MEETING_SIDE, Edges.BOUNDED),
            _MEETING_TIME,
            build=tuple(Piece(rect=pad) for pad in pads),
            tools=Tools(0, {"glider": 2}),
            earliest=_MEETING_TIME,
        )
        level = replace(level, solution=tuple(self._inbound(level, dice, pad) for pad in pads))
        run = Run(level.surface, level.surface.bits(level.united(level.solution)))
        inside, ash = level.surface.rect(level.world.rect.grown(-1)), run[level.generations]
        if (
            not ash
            or run[level.generations + 1] != ash
            or any(run[g] & ~inside for g in range(_MEETING_TIME))
        ):
            return None
        level = _aimed_at(level, level.surface.pattern(ash))
        if _swept(level):
            return None
        return replace(
            level,
            title=_("Rendezvous"),
            brief=_("Send a glider from each corner, so that their crash leaves only the target."),
            hints=(
                _("First find a crash that makes the right shape anywhere: keep one glider still."),
                _("Move both gliders by the same step, and what they make moves by that step too."),
            ),
            cards=("lanes",),
        )

    def _inbound(self, level: Level, dice: _Dice, pad: Rect) -> Piece:
        """A glider on the pad that flies toward the middle."""
        flip, rotate = (False, 0) if pad.x == 1 else (True, 0) if pad.y == 1 else (False, 180)
        at = dice.pick(range(pad.x, pad.right - 2)), dice.pick(range(pad.y, pad.bottom - 2))
        return Piece("glider", at=at, phase=dice.pick(range(4)), flip=flip, rotate=rotate)


def _swept(level: Level) -> bool:
    """With no limit of time, so that a slow machine grows the same puzzle as a quick one."""
    return bool(swept(level, seconds=math.inf))


def _aimed_at(level: Level, target: Pattern) -> Level:
    return replace(level, goals=(PatternGoal(piece=Piece.of(target), alone=True),))


def _stands_apart(level: Level) -> bool:
    """Whether the start is still, and none of its pieces touch."""
    boxes = [level.cells(piece).box for piece in level.start]
    touching = any(a.grown(1).overlap(b) for a, b in combinations(boxes, 2))
    return not touching and level.surface.step(level.start_bits) == level.start_bits


def _settles_anew(level: Level, placed: int, inside: int) -> bool:
    """Whether some of the start is gone by the deadline, and something new has come to rest."""
    start = level.start_bits
    run = Run(level.surface, start | placed)
    # A wall would bend the reaction into one that the player has seen nowhere else.
    if any(run[g] & ~inside for g in range(level.generations + 2)):
        return False
    ash = run[level.generations]
    at_rest = run[level.generations + 2] == ash and run.settles_at >= 3
    return at_rest and bool(start & ~ash) and (ash & ~start).bit_count() >= 3


def _free_cells(level: Level) -> Iterator[int]:
    return (1 << place for place in places(level.zone_bits & ~level.start_bits))


def _yields_cell_by_cell(level: Level, target: Pattern) -> bool:
    """Whether it wins to add, each time, the cell that brings the forecast closest to the target."""
    wanted, placed = level.surface.bits(target), 0

    def distance(cells: int) -> int:
        return (Run(level.surface, level.start_bits | cells)[level.generations] ^ wanted).bit_count()

    for _cell in range(level.tools.cells):
        placed = min((placed | cell for cell in _free_cells(level)), key=distance)
    return not distance(placed)


def _won_with_fewer(level: Level) -> bool:
    """Whether par could be beaten."""
    free = list(_free_cells(level))
    return any(wins(level, sum(cells)) for n in range(level.tools.cells) for cells in combinations(free, n))
