"""How one square looks. Each state has a shape of its own, so that none rests on colour."""

import pygame
from pygame import Rect

from game.render.theme import Colour, mix
from game.ui.frame import Ui
from game.ui.layout import inset


def _inside(square: Rect) -> Rect:
    """A square less the grid lines at its top and left."""
    return Rect(square.x + 1, square.y + 1, square.w - 1, square.h - 1)


def ground(ui: Ui, square: Rect, colour: Colour) -> None:
    ui.fill(_inside(square), colour)


def cell(ui: Ui, square: Rect, colour: Colour) -> None:
    """A live cell."""
    ui.fill(inset(_inside(square), max(1, square.w // 14)), colour)


def tile(ui: Ui, square: Rect) -> None:
    """An open square: raised, like a lid still to be lifted."""
    theme, lid = ui.theme, _inside(square)
    edge = max(2, square.w // 14)
    light, face, shade = (mix(theme.background, theme.dim, share) for share in (0.66, 0.42, 0.24))
    ui.fill(lid, shade)
    ui.fill(Rect(lid.topleft, (lid.w - edge, lid.h - edge)), light)
    ui.fill(inset(lid, edge), face)


def cross(ui: Ui, square: Rect, colour: Colour) -> None:
    """Marked dead."""
    dot = max(2, square.w // 14)
    left, top = square.centerx - 5 * dot // 2 + 1, square.centery - 5 * dot // 2 + 1
    for n in range(5):
        ui.fill(Rect(left + n * dot, top + n * dot, dot, dot), colour)
        ui.fill(Rect(left + n * dot, top + (4 - n) * dot, dot, dot), colour)


def marked(ui: Ui, square: Rect, alive: bool) -> None:
    """The player's own mark. A live one has a rim, which a given cell lacks."""
    theme = ui.theme
    if alive:
        cell(ui, square, theme.survivor)
        ui.fill(inset(_inside(square), square.w // 4), mix(theme.survivor, theme.background, 0.45))
        ui.fill(inset(_inside(square), square.w // 4 + 2), theme.newborn)
    else:
        cross(ui, square, mix(theme.background, theme.text, 0.6))


def tried(ui: Ui, square: Rect, alive: bool) -> None:
    """A mark of a "what if": it lies on the lid, which stays shut."""
    if alive:
        pygame.draw.circle(ui.surface, ui.theme.target, _inside(square).center, square.w * 0.3)
    else:
        cross(ui, square, ui.theme.target)


def dot(ui: Ui, square: Rect, colour: Colour) -> None:
    size = max(4, square.w // 6)
    ui.fill(Rect(square.centerx - size // 2 + 1, square.centery - size // 2 + 1, size, size), colour)


def ring(ui: Ui, rect: Rect, colour: Colour, width: int = 2) -> None:
    """An outline with a dark lining, which shows on live cells and dead alike."""
    rect = Rect(rect.topleft, (rect.w + 1, rect.h + 1))
    ui.outline(rect, ui.theme.background, width + 1)
    ui.outline(rect, colour, width)


def sign(ui: Ui, square: Rect, text: str, colour: Colour) -> None:
    ui.text(
        text, _inside(square), colour, "centre", scale=2 if square.w >= 44 else 1, bold=True, may_cut=True
    )
