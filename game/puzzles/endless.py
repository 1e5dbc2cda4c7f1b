"""Puzzles from a seed: run a small start forward, keep the outcome as the target, and hide a part."""

from __future__ import annotations

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random
from typing import Protocol, TypeVar

from game.base.errors import GliderError
from game.base.i18n import N_, _, ngettext
from game.life.pattern import Pattern, Rect
from game.life.pose import orientations
from game.life.rule import LIFE, Rule
from game.life.world import Edges, World
from game.puzzles.check import check, guess_rate
from game.puzzles.goals import PatternGoal
from game.puzzles.judge import trace, wins
from game.puzzles.level import Level, Tools
from game.puzzles.pieces import Piece
from game.puzzles.spots import Spots
from game.puzzles.surface import Run, places

DIFFICULTIES = (N_("Gentle"), N_("Tricky"), N_("Fiendish"))
"""The labels of difficulties 0, 1 and 2."""
MAX_GUESS_RATE = 0.02

_WEEK = (0, 0, 1, 1, 1, 2, 2)
"""The daily puzzle's difficulty, from Monday on."""
_HIGHLIFE, _HEX = Rule.parse("B36/S23"), Rule.parse("B2/S3H")
_RULE_CARDS = {LIFE: "parents", _HIGHLIFE: "highlife", _HEX: "hex"}
_STILL_LIFES = ("block", "beehive", "boat", "loaf", "tub", "pond", "ship")

_T = TypeVar("_T")


def generate(seed: int, difficulty: int) -> Level:
    """The endless mode's puzzle: the same on every machine, its texts in the current language."""
    if difficulty not in range(len(DIFFICULTIES)):
        raise GliderError(_("the difficulty is 0, 1 or 2, not {n}").format(n=difficulty))
    level = _puzzle(f"endless-{difficulty}-{seed}", difficulty)
    return replace(level, brief=f"{_(DIFFICULTIES[difficulty])} #{seed}. {level.brief}")


def daily(date: datetime.date) -> Level:
    """A day's puzzle. They grow harder from Monday to Sunday."""
    return _puzzle(f"daily-{date.year:04}-{date.month:02}-{date.day:02}", _WEEK[date.weekday()])


def _puzzle(name: str, difficulty: int) -> Level:
    dice = _Dice(name)
    recipe = dice.pick(_RECIPES[difficulty])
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


class _Recipe(Protocol):
    def attempt(self, dice: _Dice) -> Level | None:
        """One try at a puzzle; None if it came out dull or unfair."""


@dataclass(frozen=True)
class _Gaps:
    """A patch of cells with a few left out, to be put back so that it grows into the target."""

    missing: int
    generations: int
    side: int
    mirrored: bool = False
    rule: Rule = LIFE

    def attempt(self, dice: _Dice) -> Level | None:
        margin = self.generations + 1
        patch = Rect(margin, margin, self.side, self.side)
        cells = self._sown(dice, patch)
        if len(cells) < 3 * self.missing + 2:
            return None
        hidden = Pattern.of(dice.pick(list(cells)) for _cell in range(self.missing))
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
        if len(hidden) < self.missing or len(target) < 8 or not _yields_cell_by_cell(level, target):
            return None
        return None if _won_with_fewer(level) else self._worded(level)

    def _sown(self, dice: _Dice, patch: Rect) -> Pattern:
        density = 0.3 if self.rule == _HEX else 0.4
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
        title = {_HIGHLIFE: _("Gaps in HighLife"), _HEX: _("Gaps in the honeycomb")}.get(self.rule)
        return replace(
            level,
            title=title or (_("Broken mirror") if self.mirrored else _("Missing pieces")),
            brief=f"{lost.format(n=self.missing)} {task.format(n=self.generations)}",
            hints=(
                _("Set the forecast to the last generation. A missing cell lies near where it goes wrong."),
                _("The whole start is the same on the left as on the right.")
                if self.mirrored
                else _("Take one cell at a time: choose the square that brings the forecast closest."),
            ),
            cards=(_RULE_CARDS[self.rule],),
        )


@dataclass(frozen=True)
class _Upset:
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

    def _armed(self, level: Level, dice: _Dice, garden: Rect) -> tuple[Level, Spots]:
        """The level with its one tool, and every way to use it."""
        if not self.glider:
            level = replace(level, build=(Piece(rect=garden.grown(2)),), tools=Tools(1))
            return level, Spots.of_cells(level, [Pattern.from_rows("O")])
        corners = (1, garden.right + 1)
        pad = Rect(dice.pick(corners), dice.pick(corners), 6, 6)
        level = replace(level, build=(Piece(rect=pad),), tools=Tools(0, {"glider": 1}))
        return level, Spots.of_stamp(level, "glider")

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


_RECIPES: tuple[tuple[_Recipe, ...], ...] = (
    (_Gaps(2, 1, 5), _Gaps(2, 2, 5, mirrored=True), _Gaps(3, 1, 6, mirrored=True), _Gaps(2, 1, 5, rule=_HEX)),
    (_Gaps(3, 1, 6), _Gaps(2, 2, 6), _Gaps(2, 1, 6, rule=_HEX), _Upset(1, 45, glider=True)),
    (
        _Gaps(4, 1, 7),
        _Gaps(3, 2, 7),
        _Gaps(2, 4, 7),
        _Gaps(3, 2, 6, rule=_HIGHLIFE),
        _Gaps(3, 2, 6, rule=_HEX),
        _Upset(3, 60, glider=True),
    ),
)
"""By difficulty. Any change here, or in a recipe, changes the puzzles that players have shared by seed."""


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
