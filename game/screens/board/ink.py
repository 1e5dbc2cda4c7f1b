"""The state that the tools draw in, under a rule that has more than live and dead."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from game.base.errors import GliderError
from game.base.i18n import _
from game.life.pattern import Cell, Pattern, Rect
from game.life.rule import Rule
from game.life.tree_pattern import TreePattern
from game.play.unfolding import unfolded
from game.render.colours import state_colours
from game.render.overlay import Overlay
from game.render.theme import mix
from game.screens.board.canvas import Canvas
from game.screens.board.view import BoardView
from game.ui.actions import Handler


class Ink:
    """The chosen state, and the eyedropper. Each rule has its own choice: 3 in one is nothing in another."""

    def __init__(self, view: BoardView, canvas: Canvas, on_choice: Callable[[], object]) -> None:
        self._view, self._canvas, self._on_choice = view, canvas, on_choice
        self._chosen: dict[Rule, int] = {}
        self.picking = False
        """Whether the eyedropper is in hand."""

    @property
    def rule(self) -> Rule:
        return self._canvas.editable.world.rule

    @property
    def state(self) -> int:
        return self._chosen.get(self.rule) or _first_choice(self.rule)

    def choose(self, state: int) -> None:
        self._chosen[self.rule], self.picking = state, False
        self._on_choice()

    def state_at(self, cell: Cell) -> int:
        return int(unfolded(self._canvas.editable, Rect(*cell, 1, 1))[0, 0])

    def pick(self, cell: Cell) -> None:
        if (state := self.state_at(cell)) not in self.rule.drawable:
            raise GliderError(_("That cell is empty."))
        self.choose(state)

    def dyed(self, stamp: Pattern) -> Pattern:
        """A plain stamp in the chosen state, if that is only another colour of life. Others keep theirs."""
        rule, state = self.rule, self.state
        is_colour = state > 1 and rule.uncoloured.states == 2 and rule.alive(np.array([state], np.uint8))[0]
        is_colour = is_colour and not isinstance(stamp, TreePattern)
        return stamp.with_state(state) if is_colour and (stamp.states == 1).all() else stamp

    def handlers(self) -> dict[str, Handler]:
        if len(self.rule.drawable) < 2:
            return {}
        return {
            "colour": Handler(partial(self._step, 1)),
            "colour_back": Handler(partial(self._step, -1)),
            "eyedropper": Handler(self._use_eyedropper, on=self.picking),
        }

    def _step(self, steps: int) -> None:
        states = self.rule.drawable
        self.choose(states[(states.index(self.state) + steps) % len(states)])

    def _use_eyedropper(self) -> None:
        """Its key picks what is pointed at; its button waits for a click."""
        if cell := self._view.pointed:
            self.pick(cell)
            return
        self.picking = not self.picking
        if self.picking:
            self._view.app.say(_("Click a cell to draw in its state."))


def mark_pale(overlay: Overlay, cells: Pattern) -> None:
    """Show cells that are not yet on the board; under a rule of many states, each in its own colour."""
    rule, theme = overlay.world.rule, overlay.theme
    colours = state_colours(theme, rule) if rule.states > 2 else (theme.background, theme.newborn)
    if isinstance(cells, TreePattern):
        overlay.mark(cells, mix(theme.background, colours[1], 0.6))
        return
    seen = cells.within(overlay.view.cells)
    for state in np.unique(seen.states).tolist():
        overlay.mark(seen.where(seen.states == state), mix(theme.background, colours[state], 0.6))


@lru_cache(maxsize=32)
def _first_choice(rule: Rule) -> int:
    """The first state that lasts when alone, such as WireWorld's wire; failing that, state 1."""
    if rule.colours == 1:
        return 1
    states, side = np.array(rule.drawable, np.uint8), 2 * rule.reach + 1
    apart = np.zeros((side, side * len(states)), np.uint8)
    apart[rule.reach, rule.reach :: side] = states
    lasting = states[rule.step_inside(apart)[0, ::side] == states]
    return int(lasting[0]) if len(lasting) else 1
