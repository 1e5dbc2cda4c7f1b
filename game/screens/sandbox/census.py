"""The census: what is on the board, counted by kind."""

from collections.abc import Sequence
from functools import cache, partial

from pygame import Rect

from game.base.errors import quoted
from game.base.i18n import _, number
from game.formats import coded
from game.life.analysis.apgcode import drawn_by
from game.life.analysis.census import CensusRow, coded_census
from game.life.board import Snapshot
from game.life.rule import Rule
from game.play.stamps import catalogue
from game.render.theme import Colour
from game.render.thumbnail import thumbnail
from game.ui import clipboard
from game.ui.app import App
from game.ui.dialog import CHROME, Choice, Dialog, Working
from game.ui.frame import Ui
from game.ui.layout import GAP, inset, take_left, take_right
from game.ui.lists import Items, item_list

_ROW, _CODE = 36, 200


def open_census(app: App, snapshot: Snapshot) -> None:
    rule = snapshot.world.rule
    work = partial(coded_census, snapshot, catalogue(rule))
    app.open(Working(app, _("Taking the census"), work, lambda rows: app.open(CensusDialog(app, rule, rows))))


class CensusDialog(Dialog):
    """The kinds of object on the board, with their counts. Picking one copies its apgcode."""

    def __init__(self, app: App, rule: Rule, rows: list[CensusRow]) -> None:
        super().__init__(app)
        self.title, self._rule, self._shapes = _("Census"), rule, dict(catalogue(rule))
        self._drawn_by = cache(drawn_by)
        kinds = sorted((kind for row in rows for kind in _kinds(row)), key=lambda kind: -kind[1])
        self.counts = [(name, count) for name, count, _code in kinds]
        self.codes = [code for _name, _count, code in kinds]
        self.memory.focus, self.size = "counts", (760, CHROME + _ROW * max(2, min(10, len(kinds))))

    def choices(self) -> Sequence[Choice]:
        text = "".join(
            f"{count}\t{_(name)}\t{code}\n"
            for (name, count), code in zip(self.counts, self.codes, strict=True)
        )
        return [*super().choices(), (_("Copy"), lambda: clipboard.copy(text))]

    def body(self, ui: Ui, area: Rect) -> None:
        def draw(n: int, row: Rect, ink: Colour) -> None:
            (name, count), code = self.counts[n], self.codes[n]
            ui.text(
                number(count), take_left(row, 72, 2 * GAP), ui.theme.accent, "right", bold=True, may_cut=True
            )
            picture = inset(take_left(row, row.h, GAP), 2)
            if shape := self._shapes.get(name) or self._drawn_by(code):
                ui.surface.blit(thumbnail(shape, self._rule, picture.size, ui.theme, 6), picture)
            if code:
                ui.text(code, take_right(row, _CODE, GAP), ui.theme.dim, may_cut=True)
            ui.text(_(name), row, ink, may_cut=True)

        if not self.counts:
            ui.paragraph(_("The board is empty."), area)
        item_list(ui, "counts", area, Items(len(self.counts), draw, self._copy_code, tip=self._tip), _ROW)

    def _tip(self, n: int) -> str:
        return _("Copy the apgcode") if self.codes[n] else ""

    def _copy_code(self, n: int) -> None:
        if code := self.codes[n]:
            clipboard.copy(coded.written(code, self._rule))
            self.app.say(_("Copied {code}").format(code=quoted(code)))


def _kinds(row: CensusRow) -> list[tuple[str, int, str]]:
    """A name, a count and a code for each of the row's codes, and for the objects that have none."""
    counts = row.apgcodes | {"": row.total - sum(row.apgcodes.values())}
    return [(row.name, count, code) for code, count in counts.items() if count]
