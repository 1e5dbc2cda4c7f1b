"""Dialogs: the base of them all, and the few general ones."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

import pygame
from pygame import Rect

from game.base.errors import GliderError, sentence
from game.base.i18n import _
from game.base.jobs import Job, Progress
from game.base.store import Json
from game.base.unsaved import UnsavedWork
from game.render.text import LINE
from game.render.theme import mix
from game.ui import actions
from game.ui.app import App
from game.ui.field import text_field
from game.ui.frame import Spot, Ui, text_height, text_width
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, centred, inset, take_bottom, take_left, take_right, take_top
from game.ui.lists import scrolling_text
from game.ui.widgets import button, button_width, face, faded, progress_bar

T = TypeVar("T")
Choice = tuple[str, Callable[[], object]]

CHROME = 2 * ROW + 7 * GAP
"""The height that a dialog's title, buttons and margins take."""


class Dialog(Layer):
    """A titled panel with a row of buttons. The first button is what Enter does."""

    floats = True
    title = ""
    size = 520, 240

    def body(self, ui: Ui, area: Rect) -> None:
        raise NotImplementedError

    def choices(self) -> Sequence[Choice]:
        return [(_("Close"), self.leave)]

    def then(self, run: Callable[[], object]) -> Callable[[], None]:
        """A button's work: close this dialog, then do something."""

        def close_and_run() -> None:
            self.app.close(self)
            run()

        return close_and_run

    def key(self, chord: str) -> bool:
        if chord == "enter":
            self.choices()[0][1]()
        return chord == "enter"

    def place(self, ui: Ui) -> Rect:
        choices_width = sum(button_width(text) + GAP for text, _run in self.choices()) + 3 * GAP
        return centred((max(self.size[0], choices_width), self.size[1]), inset(ui.area))

    def draw(self, ui: Ui) -> None:
        ui.surface.blit(_shade(ui.area.size), (0, 0))
        box = self.place(ui)
        ui.fill(box.move(6, 6), mix(ui.theme.outside, (0, 0, 0), 0.6))
        area = ui.panel(box, 2 * GAP)
        head = Rect(box.x + 4, box.y + 4, box.w - 8, ROW)
        ui.keep_clear.append(head)
        ui.fill(head, ui.theme.accent)
        ui.text(self.title, head.inflate(-3 * GAP, 0), ui.theme.panel, bold=True, may_cut=True)
        take_top(area, ROW)
        row = take_bottom(area, ROW, GAP + GAP // 2)
        self.body(ui, area)
        choices = list(enumerate(self.choices()))
        row = take_right(row, sum(button_width(text) + GAP for _n, (text, _run) in choices) - GAP)
        for n, (text, run) in choices:
            button(ui, f"choice.{n}", take_left(row, button_width(text), GAP), text, run, on=n == 0)


@lru_cache(maxsize=1)
def _shade(size: tuple[int, int]) -> pygame.Surface:
    shade = pygame.Surface(size, pygame.SRCALPHA)
    shade.fill((0, 0, 0, 120))
    return shade


class Ask(Dialog):
    """A message, or a question with some answers and Cancel."""

    def __init__(self, app: App, title: str, text: str, *answers: Choice) -> None:
        super().__init__(app)
        self.title, self.text, self.answers = title, text, answers
        self.last_choice = _("Cancel") if answers else _("Close")
        self.size = 560, CHROME + text_height(text, 560 - 4 * GAP)

    def body(self, ui: Ui, area: Rect) -> None:
        scrolling_text(ui, "text", area, self.text)

    def choices(self) -> Sequence[Choice]:
        return [*((text, self.then(run)) for text, run in self.answers), (self.last_choice, self.leave)]


class Form(Dialog):
    """A dialog whose `submit` may refuse with a `GliderError`, which it shows in place."""

    problem = ""
    action = ""
    """For a form whose entries are work worth keeping, the action that opens it."""
    subject: object = None
    """What it will change, if its entries are to be kept together with that."""
    _at_first: Json | None = None

    def entries(self) -> Json:
        """A copy of all that the form holds, for `restore`."""
        return {}

    def restore(self, entries: Json) -> None:
        """Go on from what another run's form held."""

    @property
    def changed(self) -> bool:
        return self._at_first is not None and self.entries() != self._at_first

    def as_work(self, kind: str, title: str, **more: object) -> UnsavedWork | None:
        """The entries, for a form that keeps them by itself. None until they are changed."""
        values = self.entries() | more
        return UnsavedWork(kind, title, values, lambda: values) if self.changed else None

    def opened(self) -> None:
        self._at_first = self.entries()

    def leave(self) -> None:
        self.app.close(self)

    def before_losing(self, proceed: Callable[[], object]) -> None:
        """Quitting asks about what was entered. Cancel and Esc are the player's own word that it can go."""

        def apply() -> None:
            self.accept()
            if self not in self.app.stack:
                proceed()

        if self.changed:
            question = _("What you have typed here has not been applied.")
            self.app.open(Ask(self.app, self.title, question, (_("Apply"), apply), (_("Discard"), proceed)))
        else:
            proceed()

    def fields(self, ui: Ui, area: Rect) -> None:
        raise NotImplementedError

    def submit(self) -> object:
        raise NotImplementedError

    def body(self, ui: Ui, area: Rect) -> None:
        ui.paragraph(self.problem, take_bottom(area, 2 * LINE), ui.theme.bad, may_cut=True)
        self.fields(ui, area)

    def choices(self) -> Sequence[Choice]:
        return [(_("OK"), self.accept), (_("Cancel"), self.leave)]

    def accept(self) -> None:
        try:
            self.submit()
        except GliderError as error:
            self.problem = sentence(error.message)
            self.app.sound("refuse")
        else:
            self.app.close(self)


class Prompt(Form):
    """Asks for one line of text."""

    size = 460, CHROME + ROW + 2 * LINE + GAP

    def __init__(self, app: App, title: str, value: str, use: Callable[[str], object]) -> None:
        super().__init__(app)
        self.title, self.value, self.use = title, value, use
        self.memory.focus = "value"

    def fields(self, ui: Ui, area: Rect) -> None:
        text_field(
            ui, "value", take_top(area, ROW), self.value, lambda text: setattr(self, "value", text), most=60
        )

    def submit(self) -> None:
        self.use(self.value.strip())


def whole_number(text: str, name: str, least: int, most: int) -> int:
    """A number typed into a form."""
    digits = text.strip().replace(",", "").replace(" ", "")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 20 and least <= int(digits) <= most):
        message = _("{name}: type a whole number from {least:,} to {most:,}.")
        raise GliderError(message.format(name=name, least=least, most=most))
    return int(digits)


class Working(Dialog, Generic[T]):
    """Long work with a progress bar and Cancel. It shows itself only if the work takes a while."""

    size = 420, CHROME + ROW

    def __init__(
        self, app: App, title: str, work: Callable[[Progress], T], then: Callable[[T], object]
    ) -> None:
        super().__init__(app)
        self.title, self._began, self._tick = title, app.time, 0
        self._job, self._use = Job(work), then

    def update(self, seconds: float) -> bool:
        if self._job.done:
            self.app.close(self)
            self._use(self._job.result())
            return True
        # Drawing takes time from the work, so the bar moves on only a few times a second.
        before, self._tick = self._tick, int((self.app.time - self._began) * 10)
        return self._tick != before

    def settle(self) -> None:
        self._job.wait()

    def draw(self, ui: Ui) -> None:
        if ui.time - self._began > 0.2:
            super().draw(ui)

    def body(self, ui: Ui, area: Rect) -> None:
        progress_bar(ui, take_top(area, ROW), self._job.progress)

    def choices(self) -> Sequence[Choice]:
        return [(_("Cancel"), self.leave)]

    def closed(self) -> None:
        self._job.cancel()
        self._job.wait(0.5)  # Long enough for an export to remove its half-written file.


class Menu(Layer):
    """A drop-down list of the screen's actions, with their keys."""

    floats = True

    def __init__(self, app: App, names: Sequence[str], under: Rect) -> None:
        super().__init__(app)
        self._handlers, self._under = app.handlers(), under
        self._names = [name for name in names if name in self._handlers]
        self.memory.focus = next((name for name in self._names if self._handlers[name].enabled), None)

    def draw(self, ui: Ui) -> None:
        ui.add(Spot("outside", ui.area, press=lambda _at, _button: self.leave()))
        width = (
            max(
                text_width(actions.label(name, self._handlers[name]) + ui.bindings.shown(name))
                for name in self._names
            )
            + ROW
            + 5 * GAP
        )
        box = Rect(self._under.bottomleft, (width, len(self._names) * ROW + GAP)).clamp(ui.area)
        area = ui.panel(box, GAP // 2)
        for name in self._names:
            self._item(ui, name, take_top(area, ROW))

    def _item(self, ui: Ui, name: str, row: Rect) -> None:
        handler = self._handlers[name]

        def run() -> None:
            self.leave()
            handler.run()

        ui.add(Spot(name, row.copy(), activate=run if handler.enabled else None))
        focus = ui.focused(name) and self.app.inputs.by_keyboard
        ink = face(ui, row, hover=handler.enabled and ui.hover == name, focus=focus, flat=True)
        mark = take_left(row, ROW)
        if handler.on:
            ui.icon("tick", mark, ui.theme.accent)
        ui.text(actions.label(name, handler), row, ink if handler.enabled else faded(ui))
        ui.text(ui.bindings.shown(name), row.move(-GAP, 0), ui.theme.dim, "right")


def menu_button(
    app: App, ui: Ui, id: str, rect: Rect, text: str, names: Sequence[str], icon: str = ""
) -> None:
    button(ui, id, rect, text, lambda: app.open(Menu(app, names, rect)), icon=icon, flat=True)
