"""The best score so far, beside that of a random search with as many tries."""

from itertools import pairwise

import pygame
from pygame import Rect

from game.base.i18n import _, ngettext, number
from game.breeder.breeding import Breeding
from game.render.strokes import Pixel
from game.render.text import LINE
from game.render.theme import mix
from game.ui.frame import Spot, Ui, text_width
from game.ui.layout import GAP, take_bottom, take_left, take_right, take_top

_DASH = 4


def draw_chart(ui: Ui, rect: Rect, breeding: Breeding) -> None:
    area, theme, aim, history = ui.panel(rect), ui.theme, breeding.aim, breeding.history
    tip = _("For each pattern that is bred, a random one is tried too. The dashes are the best of those.")
    ui.add(Spot("chart", area.copy(), tip=tip))
    head, foot = take_top(area, LINE, GAP // 2), take_bottom(area, LINE, 2)
    ui.fill(area, theme.background)
    if not history:
        return
    _tries, bred, chance = history[-1]
    for text, colour, take in (
        (_("Bred: {score}").format(score=aim.label(bred)), theme.accent, take_left),
        (_("Chance: {score}").format(score=aim.label(chance)), theme.target, take_right),
    ):
        ui.text(text, take(head, text_width(text)), colour)
    tries = ngettext("{n} try each", "{n} tries each", breeding.tries).format(n=number(breeding.tries))
    ui.text(tries, take_right(foot, text_width(tries)), theme.dim)
    if chance:
        ui.text(f"×{bred / chance:.1f}", foot, theme.text, bold=True, may_cut=True)

    top = 1.08 * max(1, chance, *(standing.bred for standing in history))
    last = max(1, breeding.tries, *(standing.tries for standing in history))

    def line(scores: list[float]) -> list[Pixel]:
        """Level until each score was reached."""
        ys = [area.bottom - 1 - round((area.h - 2) * min(1, score / top)) for score in scores]
        xs = [area.x + (area.w - 1) * max(0, standing.tries) // last for standing in history[1:]]
        spans = pairwise([area.x, *xs, area.right - 1])
        return [(x, y) for y, span in zip(ys, spans, strict=True) for x in span]

    ours, theirs = line([each.bred for each in history]), line([each.chance for each in history])
    pygame.draw.polygon(ui.surface, mix(theme.background, theme.accent, 0.16), ours + theirs[::-1])
    for (start, y), (end, _y) in zip(theirs[::2], theirs[1::2], strict=True):
        for x in range(start - start % (2 * _DASH), end, 2 * _DASH):
            dash = Rect(x, y - 1, _DASH, 2).clip(start, area.y, end - start, area.h)
            pygame.draw.rect(ui.surface, theme.target, dash)
    pygame.draw.lines(ui.surface, theme.accent, False, ours, 2)
