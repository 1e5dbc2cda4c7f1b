"""Numbered axes, along the top and the left of a board."""

from collections.abc import Iterator
from itertools import count

from pygame import Rect

from game.base.numbers import readable
from game.life.pattern import Cell
from game.render.overlay import Overlay
from game.render.painter import home_copy
from game.render.text import CHAR, LINE, lettering
from game.studio.encoding.clip import Size
from game.studio.marks.captions import small_scale


def ruler_room(size: Size) -> Size:
    """The width of the left ruler, for numbers of three digits, and the height of the top one."""
    scale = small_scale(size)
    return 4 * CHAR * scale, (LINE + 4) * scale


def numbering_step(pitch: float, room: float) -> int:
    """Every how many cells, `pitch` apart, there is `room` for a number."""
    steps: Iterator[int] = (n * 10**power for power in count() for n in (1, 2, 5))
    return next(step for step in steps if step * pitch >= room)


def draw_rulers(overlay: Overlay) -> None:
    """They lie along the board's edges, or along the picture's where the board goes on beyond those."""
    surface, view, theme = overlay.surface, overlay.view, overlay.theme
    cells = view.cells.overlap(home_copy(view, overlay.world).rect)
    if cells is None:
        return
    scale, (width, height) = small_scale(view.size), ruler_room(view.size)
    digits = max(
        len(readable(n, to_the_unit=True)) for n in (cells.x, cells.y, cells.right - 1, cells.bottom - 1)
    )
    width = max(width, (digits + 1) * CHAR * scale)
    board = overlay.pixel_box(cells).inflate(4, 4).clip(width, height, *view.size).clip(surface.get_rect())
    top, left = (
        Rect(board.x, board.y - height, board.w, height),
        Rect(board.x - width, board.y, width, board.h),
    )
    for strip in (top, left, Rect(left.x, top.y, width, height)):
        surface.fill(theme.panel, strip)
    x, y = view.cell_at((board.x + 2, board.y + 2))
    row = [
        (n, max(y, cells.y)) for n in _spaced(cells.x, cells.right, view.zoom, (digits + 1) * CHAR * scale)
    ]
    column = [(max(x, cells.x), n) for n in _spaced(cells.y, cells.bottom, view.zoom, LINE * scale)]
    for axis, strip, numbered in ((0, top, row), (1, left, column)):
        for cell, number in _numbers(overlay, numbered, axis):
            picture = lettering(readable(number, to_the_unit=True), theme.dim, scale)
            place = picture.get_rect(center=strip.center)
            place[axis] = view.centre(cell)[axis] - place.size[axis] // 2
            if strip.inflate(CHAR, CHAR).contains(place):
                surface.blit(picture, place)


def _spaced(start: int, stop: int, zoom: float, room: int) -> range:
    step = numbering_step(zoom, room)
    return range(-(-start // step) * step, stop, step)


def _numbers(overlay: Overlay, cells: list[Cell], axis: int) -> Iterator[tuple[Cell, int]]:
    """Beyond a seam, a cell has the number of the one that it is an image of."""
    return ((cell, home[axis]) for cell in cells if (home := overlay.world.wrap_cell(cell)))
