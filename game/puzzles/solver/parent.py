"""Running Life backwards: a generation that leads to some cells, or proof that there is none."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.process_job import ProcessJob, untold
from game.life.lattice import TRIANGLE
from game.life.numpy_stepper import evolved
from game.life.pattern import Cell, Grid, Pattern, Rect
from game.life.rule import Feature, Rule
from game.puzzles.solver.clauses import FALSE, Formula

MAX_AREA = 500
TIME_LIMIT = 60.0

_EFFORT_TO_CLEAN = 50
_EFFORT_TO_THIN = 10
"""In slices of work, so that the answer is the same on every machine. Whether a parent exists has no cap."""


@dataclass(frozen=True)
class Ancestry:
    """What is known of a selection's past. With no `parent` and not an `orphan`, time ran out."""

    parent: Pattern | None = None
    clean: bool = False
    """Whether the parent's next generation has nothing outside the selection."""
    orphan: bool = False
    """Proved to have no parent, whatever lies round it: a Garden of Eden."""

    def describe(self) -> str:
        if self.orphan:
            return _("No generation leads to these cells: they are a Garden of Eden.")
        if self.parent is None:
            return _("No parent was found in the time.")
        if self.clean:
            return _("This parent leads to the selection and nothing else.")
        return _("This parent leads to the selection, but leaves other cells round it.")


def start_parent_search(
    grid: Grid, rule: Rule, origin: Cell = (0, 0), seconds: float = TIME_LIMIT
) -> ProcessJob[Ancestry]:
    """`find_parent` in another process. Raises `GliderError` at once for a selection it cannot take."""
    _vet(grid, rule)
    return ProcessJob(find_parent, (grid, rule, origin), Ancestry(), seconds)


def find_parent(
    grid: Grid, rule: Rule, origin: Cell = (0, 0), tell: Callable[[Ancestry], None] = untold
) -> Ancestry:
    """A parent on the plane of a grid whose top-left cell is at `origin`, dead cells and all."""
    _vet(grid, rule)
    selection = Rect(*origin, grid.shape[1], grid.shape[0])
    child = Pattern.from_grid(grid, *origin)
    if not child:
        return Ancestry(child, clean=True)
    # Only the cells within reach of the selection bear on it, so this much decides the question.
    past = _Past(child, rule, selection.grown(rule.reach), selection)
    if not past.formula.solve():
        return Ancestry(orphan=True)
    tell(best := past.ancestry())
    for margin in (rule.reach, 2 * rule.reach):
        wider = _Past(child, rule, selection.grown(margin), selection.grown(margin + rule.reach))
        if wider.formula.solve(slices=_EFFORT_TO_CLEAN):
            past = wider
            tell(best := past.ancestry())
            break
    count = len(best.parent or ())
    over = past.formula.tally(list(past.cells.values()), count)
    while past.formula.solve(-over[count - 1], slices=_EFFORT_TO_THIN):
        thinner = past.ancestry()
        count = len(thinner.parent or ())
        if thinner.clean or not best.clean:
            tell(best := thinner)
    return best


def _vet(grid: Grid, rule: Rule) -> None:
    if rule.states > 2:
        raise GliderError(_("a parent can be found only under a rule with two states"))
    rule.check_suits(Feature.TABLE)
    if grid.size > MAX_AREA:
        message = _("the selection covers {area:,} cells; select at most {n} to find a parent")
        raise GliderError(message.format(area=grid.size, n=MAX_AREA))


class _Past:
    """A formula whose solutions are the parents within `room` that give the child all over `fixed`."""

    def __init__(self, child: Pattern, rule: Rule, room: Rect, fixed: Rect) -> None:
        self._child, self._rule = child, rule
        self.formula = Formula()
        self.cells = {cell: self.formula.variable() for cell in Pattern.filled(room)}
        live = set(child)
        for x, y in Pattern.filled(fixed):
            sign = -1 if rule.lattice is TRIANGLE and (x + y) % 2 else 1
            around = ((x + dx, y + dy * sign) for dx, dy in (*rule.neighbourhood.offsets, (0, 0)))
            later = self.formula.next_cell(rule, [self.cells.get(cell, FALSE) for cell in around])
            self.formula.add(later if (x, y) in live else -later)
        self.formula.prefer_false(self.cells.values())

    def ancestry(self) -> Ancestry:
        """The last solution."""
        model = self.formula.model()
        parent = Pattern.of(cell for cell, literal in self.cells.items() if literal in model)
        return Ancestry(parent, clean=evolved(parent, self._rule) == self._child)
