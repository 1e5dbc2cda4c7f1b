"""The census: what is on the board, counted by kind."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.base.i18n import _, number
from game.life.board import Snapshot
from game.life.census import census
from game.life.rule import Rule
from game.play.stamps import catalogue
from game.render.theme import Colour
from game.render.thumbnail import thumbnail
from game.ui import clipboard
from game.ui.app import App
from game.ui.dialog import CHROME, Choice, Dialog, Working
from game.ui.frame import Ui
from game.ui.layout import GAP, inset, take_left
from game.ui.lists import Items, item_list

_ROW = 36


def open_census(app: App, snapshot: Snapshot) -> None:
    rule = snapshot.world.rule
    work = partial(census, snapshot, catalogue(rule))
    app.open(
        Working(app, _("Taking the census"), work, lambda counts: app.open(CensusDialog(app, rule, counts)))
    )


class CensusDialog(Dialog):
    def __init__(self, app: App, rule: Rule, counts: list[tuple[str, int]]) -> None:
        super().__init__(app)
        self.title, self.counts, self._rule, self._shapes = _("Census"), counts, rule, dict(catalogue(rule))
        self.memory.focus, self.size = "counts", (620, CHROME + _ROW * max(2, min(10, len(counts))))

    def choices(self) -> Sequence[Choice]:
        text = "".join(f"{count}\t{_(name)}\n" for name, count in self.counts)
        return [*super().choices(), (_("Copy"), lambda: clipboard.copy(text))]

    def body(self, ui: Ui, area: Rect) -> None:
        def draw(n: int, row: Rect, ink: Colour) -> None:
            name, count = self.counts[n]
            ui.text(
                number(count), take_left(row, 72, 2 * GAP), ui.theme.accent, "right", bold=True, may_cut=True
            )
            picture = inset(take_left(row, row.h, GAP), 2)
            if name in self._shapes:
                ui.surface.blit(thumbnail(self._shapes[name], self._rule, picture.size, ui.theme, 6), picture)
            ui.text(_(name), row, ink, may_cut=True)

        if not self.counts:
            ui.paragraph(_("The board is empty."), area)
        item_list(ui, "counts", area, Items(len(self.counts), draw), _ROW)
