"""Apgcodes, the names under which Catagolue files objects: `xs4_33`, `xp2_7`, `xq4_153`.

The prefix gives a still life's population, or an oscillator's or a ship's period. The rest draws the
cells in strips of five rows, a character a column, in whichever phase and orientation is shortest.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.jobs import Progress, unwatched
from game.life.analysis.behaviour import Behaviour, Study, period_of
from game.life.engine import new_board
from game.life.lattice import SQUARE
from game.life.pattern import Grid, Pattern
from game.life.rule import Feature, Rule
from game.life.world import World

MAX_SIDE = 1000
MAX_PERIOD = 4096
_QUICK = 20_000_000
"""Squares times phases that are drawn in about a second."""

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_ROWS = 5
_GAPS = {"w": "00", "x": "000", **{f"y{digit}": "0" * (4 + n) for n, digit in enumerate(_DIGITS)}}
_SHORT = {zeros: gap for gap, zeros in _GAPS.items()}


def has_codes(rule: Rule) -> bool:
    """Whether we can name this rule's objects as Catagolue does."""
    return rule.uncoloured.states == 2 and rule.lattice is SQUARE and rule.suits(Feature.OBJECTS)


def drawn_by(code: str) -> Pattern:
    """The cells that a code draws."""
    strips = re.sub(r"[wx]|y.", lambda gap: _GAPS[gap[0]], code.partition("_")[2]).split("z")
    return Pattern.of(
        (x, _ROWS * n + row)
        for n, strip in enumerate(strips)
        for x, digit in enumerate(strip)
        if digit != "0"
        for row in range(_ROWS)
        if _DIGITS.index(digit) >> row & 1
    )


def prefix(behaviour: Behaviour, population: int) -> str:
    if behaviour.moves:
        return f"xq{behaviour.period}"
    return f"xs{population}" if behaviour.period == 1 else f"xp{behaviour.period}"


@lru_cache(maxsize=4096)
def code_of_study(study: Study, rule: Rule) -> str | None:
    """None for a gun, which has no such code, and for a giant, whose code takes seconds."""
    if study.fires or study.is_giant or not has_codes(rule):
        return None
    grids = (phase.grid() for phase in study.phases(rule.uncoloured))
    return f"{prefix(study.behaviour, len(study.whole))}_{_shortest(grids)}"


def code_of(cells: Pattern, rule: Rule, progress: Progress = unwatched) -> str:
    """The code of a still life, an oscillator or a ship. Anything else is an error that says why."""
    if not has_codes(rule):
        rule.check_suits(Feature.OBJECTS)
        raise GliderError(_("An apgcode needs a rule with two states and square cells."))
    if not cells:
        raise GliderError(_("There are no live cells to copy."))
    if max(cells.box.w, cells.box.h) > MAX_SIDE:
        raise GliderError(_("Select less: an apgcode draws at most {n} cells a side.").format(n=MAX_SIDE))
    cells, rule = rule.living(cells).cropped(), rule.uncoloured
    behaviour = period_of(cells, rule, MAX_PERIOD, lambda share: progress(share / 2))
    if behaviour is None:
        message = _("This is no still life, oscillator or ship of period up to {n}, so it has no apgcode.")
        raise GliderError(message.format(n=MAX_PERIOD))
    return _code(cells, rule, behaviour, progress)


def code_if_any(cells: Pattern, rule: Rule, behaviour: Behaviour, progress: Progress) -> str | None:
    """The code of cells that are known to repeat; None under other rules, and if it would take long."""
    fits = max(cells.box.w, cells.box.h) <= MAX_SIDE and behaviour.period <= MAX_PERIOD
    is_quick = cells.box.area * behaviour.period <= _QUICK
    return _code(cells, rule, behaviour, progress) if fits and is_quick and has_codes(rule) else None


def _code(cells: Pattern, rule: Rule, behaviour: Behaviour, progress: Progress) -> str:
    return f"{prefix(behaviour, len(cells))}_{_shortest(_phases(cells, rule, behaviour.period, progress))}"


def _phases(cells: Pattern, rule: Rule, period: int, progress: Progress) -> Iterator[Grid]:
    board = new_board(World(rule), cells)
    for phase in range(period):
        progress((1 + phase / period) / 2)
        yield board.cells().grid()
        board.step()


def _shortest(phases: Iterable[Grid]) -> str:
    drawings = (
        _drawing(np.rot90(side, turns)) for grid in phases for side in (grid, grid.T) for turns in range(4)
    )
    return min(drawings, key=lambda drawing: (len(drawing), drawing))


def _drawing(grid: Grid) -> str:
    height, width = grid.shape
    strips = np.zeros((-(-height // _ROWS), width), np.uint8)
    for row in range(_ROWS):
        rows = grid[row::_ROWS]
        strips[: len(rows)] |= rows << row
    characters = np.frombuffer(_DIGITS.encode(), np.uint8)[strips]
    text = "z".join(strip.tobytes().decode().rstrip("0") for strip in characters)
    return re.sub(r"0{2,39}", lambda zeros: _SHORT[zeros[0]], text)
