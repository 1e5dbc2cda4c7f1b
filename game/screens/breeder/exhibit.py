"""The breeder's card in the Laboratory."""

from itertools import count, cycle

from pygame import Rect

from game.base.i18n import N_
from game.breeder.aims import PictureAim
from game.breeder.breeding import Breeding, next_round
from game.breeder.pictures import SHAPES, shape_picture
from game.screens.breeder.portraits import draw_portrait
from game.screens.breeder.screen import BreederScreen
from game.screens.laboratory.exhibit import Exhibit
from game.ui.app import App
from game.ui.frame import Ui
from game.ui.layout import GAP, inset

_ROUNDS, _PACE, _REST = 220, 40, 60
_MOST_AT_ONCE, _STILL_ROUNDS = 3, 60


class BreederExhibit(Exhibit):
    """A real run, in which noise turns into one shape after another."""

    id = "breeder"
    title = N_("Breeder")
    blurb = N_(
        "Let evolution do the drawing. Breed a seed that grows into your picture or your name, "
        "or one that lives for ages, or just pick the prettiest."
    )

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._runs = (
            Breeding(PictureAim.of(shape_picture(name), 1), seed)
            for seed, name in zip(count(1), cycle(SHAPES))
        )
        self._breeding, self._due = next_round(next(self._runs)), 0.0
        for _round in range(_STILL_ROUNDS * app.settings.reduced_motion):
            self._breeding = next_round(self._breeding)

    def update(self, seconds: float) -> bool:
        """A round takes a few milliseconds, so a few of them fit in a frame."""
        self._due += seconds * _PACE
        if self._breeding.rounds >= _ROUNDS:
            if self._due < _REST:
                return False
            self._breeding, self._due = next(self._runs), 1
        due, self._due = divmod(self._due, 1)
        for _round in range(min(int(due), _MOST_AT_ONCE)):
            self._breeding = next_round(self._breeding)
        return due > 0

    def draw(self, ui: Ui, rect: Rect) -> None:
        aim, best = self._breeding.aim, self._breeding.living[0]
        ui.fill(rect, ui.theme.background)
        draw_portrait(ui, rect, aim, best)
        corner = Rect(inset(rect, GAP).topleft, (rect.w - 2 * GAP, 36))
        ui.text(aim.label(best.score), corner, ui.theme.target, "right", scale=2)

    def enter(self) -> None:
        self.app.open(BreederScreen(self.app))
