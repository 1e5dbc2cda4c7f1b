"""The catalogue of rules, behind the World dialog's More rules."""

from collections.abc import Callable

from pygame import Rect

from game.base.errors import GliderError
from game.base.i18n import _
from game.life.presets.catalogue import SHELVES, blurb_of
from game.render.text import LINE
from game.render.theme import Colour
from game.ui.app import App
from game.ui.dialog import Form
from game.ui.frame import Ui, text_width
from game.ui.layout import GAP, take_bottom, take_left
from game.ui.lists import Items, item_list


class RulesDialog(Form):
    """Chooses a family, and then one of its rules."""

    size = 768, 560

    def __init__(self, app: App, use: Callable[[str], object]) -> None:
        """`use` gets the rule's spelling."""
        super().__init__(app)
        self.title, self._use = _("More rules"), use
        self.memory.focus = "families"
        self._open_shelf(0)

    def _open_shelf(self, n: int) -> None:
        self._shelf, self._rules = n, list(SHELVES[n].rules().items())
        self._point_at(0)

    def _point_at(self, n: int) -> None:
        self._rule, self.problem = n, ""

    def submit(self) -> None:
        if not self._rules:
            raise GliderError(_("there is no rule here to choose"))
        self._use(self._rules[self._rule][1])

    def fields(self, ui: Ui, area: Rect) -> None:
        def family(n: int, row: Rect, ink: Colour) -> None:
            ui.text(_(SHELVES[n].name), row.inflate(-GAP, 0), ink)

        def rule(n: int, row: Rect, ink: Colour) -> None:
            (name, spelling), row = self._rules[n], row.inflate(-GAP, 0)
            ui.text(name, take_left(row, min(row.w, max(200, text_width(name))), GAP), ink, may_cut=True)
            if spelling != name:
                ui.text(spelling, row, ink if n == self._rule else ui.theme.dim, may_cut=True)

        def enter(_n: int) -> None:
            self._open_shelf(self._shelf)  # The player may have just put a file in the folder.
            self.memory.focus = "rules"

        blurb = take_bottom(area, 2 * LINE, GAP)
        ui.paragraph(blurb_of(SHELVES[self._shelf]), blurb, ui.theme.dim, may_cut=True)
        left = take_left(area, 192, 2 * GAP)
        ui.heading(_("Families"), left)
        families = Items(len(SHELVES), family, enter, self._open_shelf, current=self._shelf)
        item_list(ui, "families", left, families, 24)
        ui.heading(_("Rules"), area)
        if not self._rules:
            ui.paragraph(_("None yet."), area.copy(), ui.theme.dim)
        rules = Items(len(self._rules), rule, lambda _n: self.accept(), self._point_at, current=self._rule)
        item_list(ui, "rules", area, rules, 24)
