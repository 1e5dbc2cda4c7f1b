"""Choosing one of the patterns in a zip."""

from collections.abc import Callable, Sequence
from pathlib import Path

from pygame import Rect

from game.base.i18n import _
from game.render.theme import Colour
from game.ui.app import App
from game.ui.dialog import CHROME, Choice, Dialog
from game.ui.frame import Ui
from game.ui.layout import GAP
from game.ui.lists import Items, item_list

_ROW_HEIGHT, _MOST_ROWS = 24, 14


class ZipContents(Dialog):
    """Lists a zip's patterns, and gives `use` the path of the chosen one."""

    def __init__(self, app: App, path: Path, names: Sequence[str], use: Callable[[Path], object]) -> None:
        super().__init__(app)
        self.title, self._path, self._names, self._use = path.name, path, names, use
        self.size = 560, CHROME + _ROW_HEIGHT * min(len(names), _MOST_ROWS)
        self._index = 0
        self.memory.focus = "patterns"

    def body(self, ui: Ui, area: Rect) -> None:
        def draw(n: int, row: Rect, ink: Colour) -> None:
            ui.text(self._names[n], row.inflate(-GAP, 0), ink, may_cut=True)

        ui.fill(area, ui.theme.well)
        items = Items(len(self._names), draw, self._open, self._visit, current=self._index)
        item_list(ui, "patterns", area, items, _ROW_HEIGHT)

    def choices(self) -> Sequence[Choice]:
        return [(_("Open"), lambda: self._open(self._index)), (_("Cancel"), self.leave)]

    def _visit(self, n: int) -> None:
        self._index = n

    def _open(self, n: int) -> None:
        self.then(lambda: self._use(self._path / self._names[n]))()
