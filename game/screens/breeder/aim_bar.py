"""The row of controls that says exactly what is bred for."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from game.base.errors import GliderError, sentence
from game.base.i18n import _, ngettext
from game.breeder.aims import SYMMETRIES, Aim, FancyAim, GrowthAim, PictureAim
from game.breeder.pictures import MOST_LETTERS, SHAPES, shape_picture, word_picture
from game.life.pattern import Pattern
from game.screens.breeder.drawing import PicturePad
from game.ui.app import App
from game.ui.field import text_field
from game.ui.frame import Ui, text_width
from game.ui.layout import GAP, ROW, take_left
from game.ui.widgets import button, button_width, choice

_PICTURE_GENERATIONS = (1, 2, 3, 4, 6, 10)
_GROWTH_GENERATIONS = (5, 10, 20, 30, 50, 100)
_BOXES = (4, 6, 8, 12, 16, 24, 32)


class AimBar:
    """Any change begins a run with the changed aim."""

    def __init__(self, app: App, begin: Callable[[Aim], object], keep: Callable[[], object]) -> None:
        self.app, self._begin, self._keep = app, begin, keep
        self.word = ""

    def show(self, aim: Aim) -> None:
        word = aim.word if isinstance(aim, PictureAim) else ""
        if word != self.word.strip():  # A space that has just been typed stays.
            self.word = word

    def draw_picture(self, aim: PictureAim) -> None:
        def use(picture: Pattern) -> None:
            self._become(aim, picture)
            self._keep()

        self.app.open(PicturePad(self.app, aim.picture if _is_drawn(aim) else Pattern(), use))

    def draw(self, ui: Ui, row: Rect, aim: Aim) -> None:
        if isinstance(aim, PictureAim):
            self._draw_pictures(ui, row, aim)
            return
        if isinstance(aim, FancyAim):
            _label(ui, row, _("Breed for beauty:"))
            self._choice(ui, row, aim, "symmetry", [(name, _(name)) for name in SYMMETRIES])
            return
        if isinstance(aim, GrowthAim):
            _label(ui, row, _("Grow the most"))
            self._choice(ui, row, aim, "generations", _after(_GROWTH_GENERATIONS))
        else:
            _label(ui, row, _("Live longest, among 8 blocks,"))
        self._choice(ui, row, aim, "size", [((n, n), _("from {n}x{n} cells").format(n=n)) for n in _BOXES])

    def _draw_pictures(self, ui: Ui, row: Rect, aim: PictureAim) -> None:
        _label(ui, row, _("Become"))
        picture = aim.picture.cropped()
        for name in SHAPES:
            shape, id = shape_picture(name), name.lower()
            begin, on = partial(self._become, aim, shape), picture == shape
            button(ui, id, take_left(row, ROW, GAP // 2), "", begin, icon=id, tip=_(name), on=on)
        text = _("Draw")
        place = take_left(row, button_width(text, "pencil"), GAP // 2)
        button(ui, "draw", place, text, partial(self.draw_picture, aim), icon="pencil", on=_is_drawn(aim))
        place = take_left(row, text_width(" " * MOST_LETTERS) + 3 * GAP, GAP)
        text_field(ui, "word", place, self.word, partial(self._type, aim), _("type a word"), MOST_LETTERS)
        self._choice(ui, row, aim, "generations", _after(_PICTURE_GENERATIONS))

    def _become(self, aim: PictureAim, picture: Pattern, word: str = "") -> None:
        self._begin(PictureAim.of(picture, aim.generations, word=word))

    def _type(self, aim: PictureAim, text: str) -> None:
        self.word = text
        if text.strip():
            try:
                self._become(aim, word_picture(text), text.strip())
            except GliderError as error:
                self.app.warn(sentence(error.message))

    def _choice(self, ui: Ui, row: Rect, aim: Aim, term: str, options: Sequence[tuple[Any, str]]) -> None:
        place = take_left(row, max(text_width(text) for _value, text in options) + 44, GAP)
        choice(
            ui,
            term,
            place,
            options,
            getattr(aim, term),
            lambda value: self._begin(replace(aim, **{term: value})),
        )


def _is_drawn(aim: PictureAim) -> bool:
    return not aim.word and aim.picture.cropped() not in map(shape_picture, SHAPES)


def _label(ui: Ui, row: Rect, text: str) -> None:
    ui.text(text, take_left(row, text_width(text), GAP))


def _after(counts: Sequence[int]) -> list[tuple[int, str]]:
    return [(n, ngettext("in {n} generation", "in {n} generations", n).format(n=n)) for n in counts]
