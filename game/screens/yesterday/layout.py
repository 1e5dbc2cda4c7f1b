"""Where the two boards, and each of their squares, lie in the window."""

from dataclasses import dataclass

from pygame import Rect

from game.life.pattern import Cell
from game.puzzles.yesterday.puzzle import YesterdayPuzzle
from game.render.strokes import Pixel
from game.render.text import LINE
from game.ui.layout import GAP, centred

LABELS = 22
"""The room for a row's number, left of a board."""
HEADING = 2 * LINE + GAP
"""The room for a board's name and its columns' letters."""
_BETWEEN = 2 * GAP
_LARGEST = 64


@dataclass(frozen=True)
class BoardPlace:
    """One board's rectangle, and the side of its squares."""

    rect: Rect
    side: int

    def of(self, cell: Cell) -> Rect:
        return Rect(
            self.rect.x + cell[0] * self.side, self.rect.y + cell[1] * self.side, self.side, self.side
        )

    def cell_at(self, pixel: Pixel) -> Cell:
        """The cell under a pixel, which may be off the board."""
        return (pixel[0] - self.rect.x) // self.side, (pixel[1] - self.rect.y) // self.side


def side_by_side(puzzle: YesterdayPuzzle, area: Rect) -> tuple[BoardPlace, BoardPlace]:
    """Yesterday's place and today's, as large as fits."""
    across = (area.w - 2 * LABELS - _BETWEEN) // 2 // puzzle.width
    side = min(_LARGEST, across, (area.h - HEADING) // puzzle.height)
    width, height = side * puzzle.width, side * puzzle.height
    between = min(8 * GAP, area.w - 2 * (LABELS + width))
    both = centred((2 * (LABELS + width) + between, HEADING + height), area)
    left = Rect(both.x + LABELS, both.y + HEADING, width, height)
    return BoardPlace(left, side), BoardPlace(left.move(width + between + LABELS, 0), side)
