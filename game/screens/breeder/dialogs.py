"""The best of a stopped run, and the list of earlier runs."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from pygame import Rect

from game.base.errors import GliderError
from game.base.files import cause
from game.base.i18n import _, ngettext, number
from game.breeder import results
from game.breeder.aims import FancyAim
from game.breeder.breeding import Breeding, Creature
from game.breeder.keeping import run_files, run_store
from game.render.text import LINE
from game.render.theme import Colour
from game.screens.breeder.outlets import OUTLETS, to_file
from game.screens.breeder.portraits import draw_portrait
from game.ui.app import App
from game.ui.dialog import CHROME, Ask, Choice, Dialog
from game.ui.frame import Ui
from game.ui.layout import GAP, inset, take_bottom, take_left, take_top
from game.ui.lists import Items, item_list


class BestDialog(Dialog):
    """What a run has come to, and the places that it can go."""

    size = 600, CHROME + 210 + 4 * LINE

    def __init__(self, app: App, breeding: Breeding, best: Creature) -> None:
        super().__init__(app)
        self.title, self._breeding, self._best = results.title(breeding.aim, best), breeding, best

    def body(self, ui: Ui, area: Rect) -> None:
        aim, picture = self._breeding.aim, take_top(area, 210, GAP)
        ui.fill(picture, ui.theme.background)
        draw_portrait(ui, picture, aim, self._best)
        ui.paragraph(results.claim(aim, self._best.score), area, ui.theme.accent)
        ui.paragraph(results.comparison(self._breeding), area)
        ui.paragraph(_("The run is kept, and you can go on with it at any time."), area, ui.theme.dim)

    def choices(self) -> Sequence[Choice]:
        ways = [(_(word), go) for go, word, _label, _icon in OUTLETS.values()] + [(_("Save..."), to_file)]
        sent = [(text, self.then(partial(go, self.app, self._breeding.aim, self._best))) for text, go in ways]
        return [*sent, (_("Close"), self.leave)]


class EarlierRunsDialog(Dialog):
    """Every run that was kept, to go on with or to delete."""

    size = 680, 480

    def __init__(self, app: App, present: Path, resume: Callable[[Path], object]) -> None:
        super().__init__(app)
        self.title, self._resume = _("Earlier runs"), resume
        self._files = [path for path in run_files() if path != present]
        self._run = cache(lambda path: run_store(path, app.warn).value)
        self._chosen = 0
        self.memory.focus = "runs"

    def choices(self) -> Sequence[Choice]:
        own: list[Choice] = [(_("Go on with it"), self._go_on), (_("Delete"), self._ask_to_delete)]
        return [*own * bool(self._files), (_("Close"), self.leave)]

    def _go_on(self) -> None:
        self.leave()
        self._resume(self._files[self._chosen])

    def _ask_to_delete(self) -> None:
        question = _("Delete this run, with all that it has bred?")
        self.app.open(Ask(self.app, self.title, question, (_("Delete"), self._delete)))

    def _delete(self) -> None:
        path = self._files[self._chosen]
        try:
            path.unlink(missing_ok=True)
            path.with_suffix(".lock").unlink(missing_ok=True)
        except OSError as error:
            raise GliderError(cause(error), path) from error
        self._files.remove(path)
        self._chosen = max(0, min(self._chosen, len(self._files) - 1))

    def body(self, ui: Ui, area: Rect) -> None:
        if not self._files:
            ui.paragraph(_("When you begin another run, the one before it is kept here."), area, ui.theme.dim)
            return
        items = Items(
            len(self._files),
            partial(self._draw_run, ui),
            lambda _n: self._go_on(),
            partial(setattr, self, "_chosen"),
            current=self._chosen,
        )
        item_list(ui, "runs", area, items, 76, gap=GAP // 2)

    def _draw_run(self, ui: Ui, n: int, row: Rect, ink: Colour) -> None:
        run, row = self._run(self._files[n]), inset(row, 4)
        picture = take_left(row, 136, GAP)
        ui.fill(picture, ui.theme.background)
        if not (run and (best := run.breeding.best)):
            ui.text(self._files[n].name, row, ink, may_cut=True)
            return
        breeding, aim = run.breeding, run.breeding.aim
        draw_portrait(ui, picture, aim, best)
        rounds = ngettext("{n} round", "{n} rounds", breeding.rounds).format(n=number(breeding.rounds))
        ui.text(results.title(aim, best), take_top(row, LINE + 4), ink, bold=True, may_cut=True)
        ui.text(
            f"{_('Run {n}').format(n=breeding.seed)}, {rounds}", take_bottom(row, LINE + 4), ink, may_cut=True
        )
        ui.text(
            _(aim.symmetry) if isinstance(aim, FancyAim) else results.claim(aim, best.score),
            row,
            ink,
            may_cut=True,
        )
