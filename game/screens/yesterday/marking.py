"""Pointing at squares and marking them, with the mouse or the keyboard."""

from game.life.lattice import SQUARE
from game.life.pattern import Cell, Rect
from game.play.shapes import line
from game.puzzles.yesterday.session import YesterdaySession
from game.render.strokes import Pixel
from game.screens.yesterday.layout import BoardPlace
from game.ui.app import App
from game.ui.frame import Spot
from game.ui.keys import ARROWS

_MARKING_KEYS = {"space": True, "delete": False, "backspace": False, "x": False}


class Marker:
    """The player's pencil. A mark made on a square that has it already rubs it out."""

    def __init__(self, app: App, session: YesterdaySession) -> None:
        self._app, self.session = app, session
        self.alive = True
        """What the left button marks; the right one marks the other."""
        self.cursor: Cell = session.puzzle.width // 2, session.puzzle.height // 2
        self._stroke: bool | None = None
        self._over = 0
        """The squares that this stroke may change: those that were as its first one was."""
        self._joined = False

    @property
    def square(self) -> int:
        return self.session.puzzle.square(self.cursor)

    @property
    def _board(self) -> Rect:
        return self.session.level.world.rect

    def point(self, place: BoardPlace, pixel: Pixel) -> bool:
        """Put the cursor under a pixel, if that is on the board."""
        if on_board := self._board.holds(cell := place.cell_at(pixel)):
            self.cursor = cell
        return on_board

    def spot(self, id: str, place: BoardPlace) -> Spot:
        """Either board takes the mouse; the marks always go on yesterday."""

        def press(pixel: Pixel, button: int) -> None:
            if self.point(place, pixel):
                self._begin(self.alive == (button == 1))

        def drag(pixel: Pixel) -> None:
            self._apply(
                self.session.puzzle.bits(line(self.cursor, place.cell_at(pixel), SQUARE).within(self._board))
            )
            self.point(place, pixel)

        return Spot(id, place.rect, press=press, drag=drag)

    def key(self, chord: str) -> bool:
        if chord in ARROWS:
            moved = self.cursor[0] + ARROWS[chord][0], self.cursor[1] + ARROWS[chord][1]
            self.cursor = moved if self._board.holds(moved) else self.cursor
        elif chord in _MARKING_KEYS:
            self._begin(_MARKING_KEYS[chord])
        return chord in ARROWS or chord in _MARKING_KEYS

    def _begin(self, alive: bool) -> None:
        own, marks = 1 << self.square, self.session.marks.all
        same = marks.alive if alive else marks.dead
        self._stroke, self._joined = None if same & own else alive, False
        self._over = same if same & own else own | ~marks.squares
        self._apply(own)

    def _apply(self, squares: int) -> None:
        if self.session.mark(squares & self._over, self._stroke, self._joined):
            self._joined = True
            self._app.sound("draw" if self._stroke else "erase")
