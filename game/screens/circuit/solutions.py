"""The player's named solutions to one level."""

from collections.abc import Callable, Sequence

from pygame import Rect

from game.base.i18n import _, number
from game.circuits.parts import Machine
from game.circuits.scores import SCORE_NAMES
from game.puzzles.circuit_session import CircuitSession
from game.render.text import LINE
from game.render.theme import Colour
from game.ui.app import App
from game.ui.dialog import Ask, Choice, Dialog, Prompt
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, columns, take_right, take_top
from game.ui.lists import Items, item_list

_SCORES_WIDTH = 240


class SolutionsDialog(Dialog):
    """Picks the slot to work in; adds, renames and deletes slots."""

    size = 600, 360

    def __init__(self, app: App, session: CircuitSession) -> None:
        super().__init__(app)
        self.title, self._session = _("My machines"), session
        self.memory.focus = "slots"
        session.keep()

    def body(self, ui: Ui, area: Rect) -> None:
        page = self._session.page
        names = list(page.names)
        head = take_right(take_top(area, LINE), _SCORES_WIDTH + 2 * GAP).inflate(-2 * GAP, 0)
        for name, place in zip(SCORE_NAMES.values(), columns(head, 3), strict=True):
            ui.text(_(name), place, ui.theme.dim, "right")

        def draw(n: int, row: Rect, ink: Colour) -> None:
            row.inflate_ip(-2 * GAP, 0)
            scores = page.scores(names[n])
            for k, place in enumerate(columns(take_right(row, _SCORES_WIDTH, GAP), 3)):
                ui.text(number(scores[k]) if scores else "-", place, ink, "right", may_cut=True)
            ui.text(names[n], row, ink, may_cut=True)

        def visit(n: int) -> None:
            self._session.change_slots(lambda: page.switch(names[n]))

        items = Items(len(names), draw, lambda _n: self.leave(), visit, current=names.index(page.current))
        item_list(ui, "slots", area, items, ROW)

    def choices(self) -> Sequence[Choice]:
        page = self._session.page
        return [
            (_("Close"), self.leave),
            (_("Start afresh"), lambda: self._add(())),
            (_("Make a copy"), lambda: self._add(page.machine())),
            (_("Rename"), lambda: self._ask_name(page.current, page.rename)),
            (_("Delete"), self._delete),
        ]

    def _ask_name(self, suggested: str, use: Callable[[str], object]) -> None:
        def named(name: str) -> None:
            self._session.change_slots(lambda: use(name))

        self.app.open(Prompt(self.app, _("Name of the machine"), suggested, named))

    def _add(self, machine: Machine) -> None:
        page = self._session.page
        names = (_("Machine {n}").format(n=n) for n in range(2, len(page.names) + 3))
        self._ask_name(
            next(name for name in names if name not in page.names), lambda name: page.add(name, machine)
        )

    def _delete(self) -> None:
        page = self._session.page
        question = _('Delete "{name}"? Your best scores stay.').format(name=page.current)
        self.app.open(
            Ask(
                self.app,
                _("Delete"),
                question,
                (_("Delete"), lambda: self._session.change_slots(page.delete)),
            )
        )
