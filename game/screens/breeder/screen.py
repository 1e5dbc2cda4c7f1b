"""The breeder's screen: it joins a run to the panels that show it."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import Rect

from game.base.i18n import N_, _
from game.base.store import Store
from game.breeder.aims import Aim, FancyAim, GrowthAim, LifespanAim, PictureAim
from game.breeder.breeding import MUTATIONS, Breeding, Creature, Steering
from game.breeder.keeping import KeptRun, new_run_file, run_files, run_store
from game.breeder.pictures import shape_picture
from game.breeder.running import PACES, Nursery
from game.screens.breeder.aim_bar import AimBar
from game.screens.breeder.chart import draw_chart
from game.screens.breeder.dialogs import BestDialog, EarlierRunsDialog
from game.screens.breeder.family_tree import draw_family_tree
from game.screens.breeder.gallery import Gallery
from game.screens.breeder.outlets import OUTLETS, to_file
from game.screens.breeder.showcase import Showcase
from game.screens.breeder.toolbar import draw_outlets, draw_toolbar
from game.screens.page import page
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import Prompt, whole_number
from game.ui.frame import Ui
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, take_bottom, take_left, take_right, take_top
from game.ui.widgets import action_button, button, button_width

_TABS = {
    "picture": N_("Picture"),
    "growth": N_("Growth"),
    "lifespan": N_("Lifespan"),
    "fancy": N_("You pick"),
}
_FIRST_GENERATIONS = 2
_LOOK_SECONDS = 0.15
"""Rounds come faster than the eye can follow, so the panels take in a run this often."""
_HOLD_SECONDS = 1
"""Portraits stay as they are for this long after the mouse has moved among them, so that one can be hit."""
_FLEETING_SECONDS = 3
"""A run that is replaced as soon as this was a step on the way to another, and is not kept."""
_MOST_SEEDS = 99_999


def _first_aim(name: str) -> Aim:
    others = {aim.name: aim for aim in (GrowthAim(), LifespanAim(), FancyAim())}
    return others.get(name) or PictureAim.of(shape_picture("Heart"), _FIRST_GENERATIONS)


class BreederScreen(Layer):
    """One run at a time. With `run` given it is only on show, and nothing is saved."""

    arrows_move_focus = False

    def __init__(self, app: App, run: KeptRun | None = None) -> None:
        super().__init__(app)
        self._aim_bar, self._saves = AimBar(app, self._begin, self._save), run is None
        self._pace: float = PACES[-2]
        self._take_up(*(self._unsaved(run) if run else self._latest()))

    def _unsaved(self, run: KeptRun) -> tuple[Store[KeptRun | None], KeptRun]:
        return run_store(new_run_file(run.breeding.aim), self.app.warn), run

    def _latest(self, name: str = "*") -> tuple[Store[KeptRun | None], KeptRun]:
        """The last run, of one aim or of any; or else a first one."""
        for path in run_files(name):
            if (store := run_store(path, self.app.warn)).value:
                return store, store.value
        return self._unsaved(KeptRun(Breeding(_first_aim(name), 1)))

    def _take_up(self, store: Store[KeptRun | None], run: KeptRun) -> None:
        self._store, self._began = store, self.app.time
        self._saved: KeptRun | None = None
        self.nursery, self.breeding, self._looked = Nursery(run, self._pace), run.breeding, -math.inf
        self.gallery, self.showcase = Gallery(self.app, self._choose), Showcase(self.app)
        self.family: Creature | None = None
        """The one whose tree is shown."""
        self._aimed_at = ""
        self._watched: Creature | None = None
        """The one that plays, if that is not the best."""
        self._aim_bar.show(run.breeding.aim)
        self.memory.states.pop("gallery", None)
        self._look()

    def _switch(self, store: Store[KeptRun | None], run: KeptRun) -> None:
        self.nursery.rest()
        self.keep()
        self._take_up(store, run)
        self.nursery.attend()

    def _begin(self, aim: Aim, seed: int | None = None) -> None:
        breeding = Breeding(aim, self.breeding.seed if seed is None else seed)
        self._switch(*self._unsaved(KeptRun(breeding, Steering(self.nursery.steering.mutation))))

    def go_to_aim(self, name: str) -> None:
        if name != self.breeding.aim.name:
            self._rest()
            self._switch(*self._latest(name))

    def _go_to_run(self, path: Path) -> None:
        if (store := run_store(path, self.app.warn)).value:
            self._switch(store, store.value)

    def _save(self) -> None:
        run = self.nursery.kept
        if self._saves and run != self._saved:
            self._saved = run
            self._store.update(lambda _older: run)

    def _rest(self) -> None:
        self.nursery.rest()
        self._save()

    def keep(self) -> None:
        steered = self.nursery.steering.favourites or self.nursery.earlier
        if self._store.value or steered or self.app.time - self._began >= _FLEETING_SECONDS:
            self._save()

    def opened(self) -> None:
        self.nursery.attend()

    uncovered = opened
    covered = closed = _rest

    def settle(self) -> None:
        self.nursery.wait()
        self._look()

    @property
    def watched(self) -> Creature | None:
        """The one in the showcase, which the buttons there apply to."""
        return self.showcase.life.creature if self.showcase.life else None

    def update(self, seconds: float) -> bool:
        nursery = self.nursery
        nursery.check()
        is_due = not nursery.running or self.app.time >= self._looked + _LOOK_SECONDS
        if changed := is_due and nursery.breeding is not self.breeding:
            self._look()
        return any([changed, self.showcase.update(seconds), self.gallery.update(seconds)])

    def _look(self) -> None:
        before, self.breeding, self._looked = self.breeding, self.nursery.breeding, self.app.time
        held = self._aimed_at if self.nursery.running and before.living else ""
        if held != "gallery":
            self.gallery.show(self.breeding, self.nursery.steering)
        if held != "family" and not self._watched:
            self.family = self.breeding.best
        if self.breeding.best and not self._watched:
            self.showcase.follow(self.breeding.aim, self.breeding.best, self.nursery.running)
        if self.nursery.picks and before is not self.breeding and self.breeding.living:
            self._watch(self.breeding.best, chosen=True)
        if self.breeding.is_perfect and not before.is_perfect:
            self.app.sound("win")
            self.app.say(_("A perfect score: there is nothing left to breed for."))

    def _watch(self, creature: Creature | None, chosen: bool = False) -> None:
        """A chosen one brings its own tree. None is the best, whichever that comes to be."""
        self._watched = creature
        if shown := creature or self.breeding.best:
            self.family = shown if chosen else self.family
            self.showcase.play(self.breeding.aim, shown)

    def _choose(self, creature: Creature) -> None:
        self.app.sound("click")
        self._watch(creature, chosen=True)
        if self.nursery.picks:
            self._favour()

    def _favour(self) -> None:
        if creature := self.watched:
            self._watched = creature
            self.nursery.steering = self.nursery.steering.toggled(creature)
            if self.nursery.steering.favours(creature):
                self.app.sound("star")

    def _run(self) -> None:
        self.nursery.pause(self.nursery.running)
        self.app.sound("run" if self.nursery.running else "pause")
        self._look()

    def _step(self) -> None:
        self.nursery.pause()
        self.nursery.step()

    def _stop(self) -> None:
        self.nursery.pause()
        self._look()
        self._save()
        self._watch(None, chosen=True)
        if best := self.breeding.best:
            self.app.open(BestDialog(self.app, self.breeding, best))

    def _meteor(self) -> None:
        self.nursery.meteor()
        self.app.sound("miss")
        if not self.app.settings.reduced_motion:
            self.gallery.strike()

    def _set_pace(self, stop: int) -> None:
        self._pace = self.nursery.pace = PACES[max(0, min(len(PACES) - 1, stop))]

    def _set_mutation(self, stop: int) -> None:
        self.nursery.steering = self.nursery.steering._replace(mutation=MUTATIONS[stop])

    def _ask_for_seed(self) -> None:
        def use(text: str) -> None:
            self._begin(self.breeding.aim, whole_number(text, _("Its number"), 0, _MOST_SEEDS))

        self.app.open(Prompt(self.app, _("The same number gives the same run"), str(self.breeding.seed), use))

    def _send(self, outlet: Callable[[App, Aim, Creature], None]) -> None:
        if self.watched:
            outlet(self.app, self.breeding.aim, self.watched)

    def _show_earlier_runs(self) -> None:
        self.app.open(EarlierRunsDialog(self.app, self._store.path, self._go_to_run))

    def handlers(self) -> dict[str, Handler]:
        nursery, aim, watched, names = self.nursery, self.breeding.aim, self.watched, list(_TABS)
        has_one, next_seed = watched is not None, self.breeding.seed % _MOST_SEEDS + 1
        handlers = {
            "next_aim": Handler(partial(self.go_to_aim, names[(names.index(aim.name) + 1) % len(names)])),
            "favour": Handler(self._favour, has_one, bool(watched and nursery.steering.favours(watched))),
            "reset": Handler(partial(self._begin, aim), label=_("Repeat this run")),
            "soup": Handler(partial(self._begin, aim, next_seed), label=_("A new run")),
            "open": Handler(self._show_earlier_runs, label=_("Earlier runs...")),
            "save": Handler(partial(self._send, to_file), has_one),
        } | {
            name: Handler(partial(self._send, outlet), has_one, label=_(label))
            for name, (outlet, _word, label, _icon) in OUTLETS.items()
        }
        if isinstance(aim, PictureAim):
            handlers["draw"] = Handler(partial(self._aim_bar.draw_picture, aim), label=_("Draw a picture"))
        if nursery.picks:
            picked = bool(nursery.steering.favourites)
            return handlers | {
                "run": Handler(nursery.step, picked, picked, _("Breed the favourites")),
                "step_back": Handler(nursery.step_back, bool(nursery.earlier), label=_("The litter before")),
            }
        unfinished, pace = not self.breeding.is_perfect, PACES.index(self._pace)
        return handlers | {
            "run": Handler(self._run, unfinished, not nursery.running),
            "step": Handler(self._step, unfinished, label=_("One round")),
            "stop": Handler(self._stop, has_one),
            "meteor": Handler(self._meteor, has_one and unfinished),
            "slower": Handler(partial(self._set_pace, pace - 1)),
            "faster": Handler(partial(self._set_pace, pace + 1)),
        }

    def help_lines(self) -> list[str]:
        if self.nursery.picks:
            return [_("Click up to six that you like, then breed them. Their children are the next litter.")]
        return [
            _("In each round the better patterns have children: mixtures of two, with a few cells changed."),
            _("To steer, click one and give it a star: its family is then kept and bred, however it scores."),
        ]

    def draw(self, ui: Ui) -> None:
        bar, area = page(ui, self, _("Breeder"), (1600, 900))
        breeding, aim, nursery = self.breeding, self.breeding.aim, self.nursery
        for name, text in _TABS.items():
            place = take_left(bar, button_width(_(text)) + GAP, GAP // 2)
            button(ui, name, place, _(text), partial(self.go_to_aim, name), on=name == aim.name)
        action_button(ui, "open", take_right(bar, ROW), flat=True)
        row = take_top(area, ROW, GAP)
        if not nursery.picks:
            action_button(ui, "soup", take_right(row, ROW, GAP // 2))
        text = _("Run {n}").format(n=breeding.seed)
        tip = _("The same number gives the same run")
        button(ui, "seed", take_right(row, button_width(text)), text, self._ask_for_seed, tip=tip, flat=True)
        self._aim_bar.draw(ui, row, aim)
        draw_toolbar(ui, take_bottom(area, ROW, GAP), nursery, self._set_pace, self._set_mutation)

        left, low = take_left(area, max(304, area.w * 37 // 100), GAP), max(144, area.h * 37 // 100)
        if nursery.picks:
            family = take_bottom(left, 144, GAP)
        else:
            family = take_bottom(area, low, GAP)
            draw_chart(ui, take_bottom(left, max(100, low * 2 // 3), GAP), breeding)
        self._draw_showcase(ui, ui.panel(left))
        draw_family_tree(ui, family, aim, self.family, self.watched, self._watch)
        self.gallery.draw(ui, area, aim, nursery.steering, self._watched)
        moved = ui.mouse if ui.time < self.app.inputs.last_at + _HOLD_SECONDS else None
        panels = {"gallery": area, "family": family}
        self._aimed_at = next((id for id, rect in panels.items() if moved and rect.collidepoint(moved)), "")

    def _draw_showcase(self, ui: Ui, area: Rect) -> None:
        head, aim, life = take_top(area, ROW, GAP // 2), self.breeding.aim, self.showcase.life
        action_button(ui, "favour", take_right(head, ROW, GAP // 2))
        if self._watched and not self.nursery.picks:
            text = _("The best")
            button(ui, "best", take_right(head, button_width(text)), text, partial(self._watch, None, True))
        if life and self.nursery.picks:
            ui.text(_("No. {n}").format(n=life.creature.number), head, ui.theme.accent)
        elif life:
            score, best = life.creature.score, self.breeding.best
            if self._watched:
                text = _("This one: {score}").format(score=aim.label(score))
            elif best and score < best.score:
                text = _("Was best: {score}").format(score=aim.measure(score))
            else:
                text = _("The best: {score}").format(score=aim.measure(score))
            ui.text(text, head, ui.theme.accent, bold=True)
        draw_outlets(ui, take_bottom(area, ROW, GAP // 2))
        self.showcase.draw(ui, area)
