"""Layout by cutting strips off a rectangle. Each `take` shrinks the rectangle it is given."""

from pygame import Rect

GAP = 8
"""The one unit of spacing."""
ROW = 28
"""The height of a button, a field or a row of a list."""
LEAST_SIZE = 800, 540
"""Every screen fits this many interface pixels."""


def take_top(area: Rect, height: int, gap: int = 0) -> Rect:
    strip = Rect(area.x, area.y, area.w, height)
    area.update(area.x, area.y + height + gap, area.w, area.h - height - gap)
    return strip


def take_bottom(area: Rect, height: int, gap: int = 0) -> Rect:
    strip = Rect(area.x, area.bottom - height, area.w, height)
    area.h -= height + gap
    return strip


def take_left(area: Rect, width: int, gap: int = 0) -> Rect:
    strip = Rect(area.x, area.y, width, area.h)
    area.update(area.x + width + gap, area.y, area.w - width - gap, area.h)
    return strip


def take_right(area: Rect, width: int, gap: int = 0) -> Rect:
    strip = Rect(area.right - width, area.y, width, area.h)
    area.w -= width + gap
    return strip


def columns(area: Rect, count: int, gap: int = GAP) -> list[Rect]:
    width = (area.w - gap * (count - 1)) // count
    return [Rect(area.x + n * (width + gap), area.y, width, area.h) for n in range(count)]


def inset(area: Rect, margin: int = GAP) -> Rect:
    return area.inflate(-2 * margin, -2 * margin)


def centred(size: tuple[int, int], area: Rect) -> Rect:
    rect = Rect(0, 0, min(size[0], area.w), min(size[1], area.h))
    rect.center = area.center
    return rect
