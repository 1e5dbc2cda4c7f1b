"""The living population, to look through and to click on."""

import math
from collections.abc import Callable

import pygame
from pygame import Rect

from game.base.i18n import _
from game.breeder.aims import Aim, FancyAim
from game.breeder.breeding import Breeding, Creature, Steering
from game.render.text import LINE
from game.render.theme import Colour, mix
from game.screens.breeder.portraits import draw_portrait
from game.screens.breeder.showcase import Showcase
from game.ui.app import App
from game.ui.frame import Ui, text_width
from game.ui.layout import GAP, inset, take_bottom
from game.ui.lists import Items, item_list

_GAP, _RIM = 4, 3
_FALL_SECONDS, _BLAST_SECONDS = 0.3, 0.45


class Gallery:
    """Portraits, best first. Where the player picks, each one runs instead."""

    def __init__(self, app: App, choose: Callable[[Creature], object]) -> None:
        self.app, self._choose = app, choose
        self._shown: tuple[Creature, ...] = ()
        self._running: list[Showcase] = []
        self._meteor = math.inf
        """Seconds since one began to fall."""

    def show(self, breeding: Breeding, steering: Steering) -> None:
        if not isinstance(breeding.aim, FancyAim):
            self._shown = tuple(sorted(breeding.living, key=lambda each: not steering.favours(each)))
        elif self._shown != breeding.living:
            self._shown = breeding.living
            self._running = [Showcase(self.app) for _creature in self._shown]
            for showcase, creature in zip(self._running, self._shown, strict=True):
                showcase.play(breeding.aim, creature)

    def strike(self) -> None:
        self._meteor = 0

    def update(self, seconds: float) -> bool:
        falling, self._meteor = self._meteor < _FALL_SECONDS + _BLAST_SECONDS, self._meteor + seconds
        return any([falling, *(showcase.update(seconds) for showcase in self._running)])

    def draw(self, ui: Ui, rect: Rect, aim: Aim, steering: Steering, watched: Creature | None) -> None:
        area, shown, picks = ui.panel(rect), self._shown, isinstance(aim, FancyAim)
        ui.heading(
            _("Click the ones that you like") if picks else _("The living, best first: click to watch"), area
        )
        if not shown:
            ui.text(_("Hatching the founders..."), area, ui.theme.dim, "centre")
            return

        def draw(n: int, tile: Rect, ink: Colour) -> None:
            creature, inside = shown[n], inset(tile, _RIM)
            if picks:
                self._running[n].paint(ui, inside, ruled=False)
                if creature.born < shown[-1].born:
                    ui.text(_("parent"), take_bottom(inset(inside, 2), LINE), ui.theme.dim)
            else:
                score = take_bottom(inside, LINE - 2).inflate(4, 0)
                ui.text(aim.label(creature.score), score, ink, "centre", may_cut=True)
                ui.fill(inside, ui.theme.background)
                draw_portrait(ui, inside, aim, creature)
            if steering.favours(creature):
                ui.outline(tile, ui.theme.target, _RIM)
                badge = Rect(tile.right - 24, tile.y, 24, 24)
                ui.fill(badge, ui.theme.target)
                ui.icon("star", badge, ui.theme.background)

        lit = next((n for n, each in enumerate(shown) if watched and each.number == watched.number), None)
        across, height = _grid(aim, area, picks)
        items = Items(len(shown), draw, lambda n: self._choose(shown[n]), current=None if picks else lit)
        item_list(ui, "gallery", area, items, height, across, _GAP)
        self._draw_meteor(ui, area)

    def _draw_meteor(self, ui: Ui, area: Rect) -> None:
        fallen, blast = self._meteor / _FALL_SECONDS, (self._meteor - _FALL_SECONDS) / _BLAST_SECONDS
        if blast >= 1:
            return
        ui.surface.set_clip(area)
        sky, ground = pygame.Vector2(area.topright), pygame.Vector2(area.center)
        if fallen < 1:
            for n in range(12, -1, -1):
                colour = mix(ui.theme.target, ui.theme.danger, n / 12)
                pygame.draw.circle(ui.surface, colour, sky + (ground - sky) * (fallen - n / 40), 26 - 2 * n)
        else:
            for colour, share in ((ui.theme.danger, 0.6), (ui.theme.target, 0.45)):
                pygame.draw.circle(
                    ui.surface, colour, ground, 26 + blast * share * area.w, 2 + int(40 * (1 - blast))
                )
        ui.surface.set_clip(None)


def _grid(aim: Aim, area: Rect, whole: bool) -> tuple[int, int]:
    """How many tiles go in a row, and their height: the largest of which a fair number, or all, are seen."""
    if whole:
        return 4, (area.h + _GAP) // math.ceil(aim.population / 4) - _GAP
    (rows, columns), wanted = aim.portrait_shape, min(aim.population, area.w // 44)
    for zoom in range(6, 0, -1):
        width = max(columns * zoom, text_width(aim.label(99_999 if aim.blocks else 9999))) + 2 * _RIM + _GAP
        across = max(1, (area.w - GAP - GAP // 2 + _GAP) // width)
        down = max(1, (area.h + _GAP) // (rows * zoom + LINE - 2 + 2 * _RIM + _GAP))
        if across * down >= wanted:
            break
    return across, (area.h + _GAP) // down - _GAP
