"""Identify the selection: what it is, in words, beside a moving picture of it."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame

from game.base.i18n import _
from game.base.jobs import Progress
from game.formats import coded
from game.life.analysis.behaviour import Behaviour
from game.life.analysis.identity import Identity
from game.life.analysis.investigation import investigate
from game.life.engine import advance
from game.life.pattern_view import PatternView
from game.play.sandbox import SandboxStatus
from game.play.stamps import builtin_stamps_for, catalogue
from game.render import plane
from game.render.camera import Camera
from game.render.painter import Painter
from game.render.text import LINE
from game.screens.board.selection import Selection
from game.ui import clipboard
from game.ui.app import App
from game.ui.dialog import CHROME, Choice, Dialog, Working
from game.ui.frame import Ui, text_height, text_width
from game.ui.layout import GAP, inset, take_left, take_top

_WIDTH, _PICTURE = 760, 240
_MOST_FRAMES, _MOST_FILMED_CELLS = 600, 1_000_000
_MOST_LINES = 4
"""Of one fact."""


class Still(NamedTuple):
    """One frame of an object's period."""

    generation: int
    cells: PatternView


def identify(app: App, selection: Selection, status: SandboxStatus) -> None:
    """Identify the selection or, with none, the whole board."""
    world = status.snapshot.world
    if selection.rect is None:
        selection.select_all()
    cells = selection.listed(selection.lift())

    def work(progress: Progress) -> tuple[Identity, list[Still]]:
        identity = investigate(cells, world, catalogue(world.rule), progress, generation=status.generation)
        return identity, _film(identity, progress)

    app.open(Working(app, _("Identifying"), work, lambda found: app.open(IdentityDialog(app, *found))))


def _film(identity: Identity, progress: Progress) -> list[Still]:
    """One period, with generations skipped if it is long. What has no period is only photographed."""
    (start, window), (period, dx, dy) = identity.portrait, identity.behaviour or Behaviour(1)
    board = start.thaw()
    # The picture is square, and shows more than the window.
    seen = window.grown(max(window.w, window.h) // 2 + 8)
    frames = max(1, min(_MOST_FRAMES, _MOST_FILMED_CELLS // max(1, len(start.cells(seen)))))
    stride, stills = -(-period // frames), []
    for generation in range(0, period, stride):
        cells = board.cells(seen.moved(dx * generation // period, dy * generation // period))
        stills.append(Still(generation, PatternView(start.world, cells)))
        advance(board, stride, lambda _share: progress(1))
    return stills


def _unbroken(text: str) -> str:
    """With no line break between a count and what is counted."""
    return text.replace(" × ", "\u00a0×\u00a0")


class IdentityDialog(Dialog):
    """What a selection is."""

    def __init__(self, app: App, identity: Identity, film: list[Still]) -> None:
        super().__init__(app)
        self.identity, self._film, self._painter = identity, film, Painter()
        self._began, self._shown = app.time, 0
        self.title = _(identity.name) if identity.name else _("The selection")
        stamps = builtin_stamps_for(identity.portrait.board.world.rule)
        known = next((stamp for stamp in stamps if stamp.name == identity.name), None)
        self.story = _(known.description) if known else ""
        self.facts = identity.facts()
        if known and known.discoverer:
            self.facts.append((_("Found by"), known.discoverer))
        self._label_width = max((text_width(label) for label, _value in self.facts), default=0)
        words = _WIDTH - _PICTURE - 6 * GAP
        height = text_height(identity.headline, words) + 2 * GAP
        height += text_height(self.story, words) + GAP
        height += sum(self._height(value, words) + GAP for _label, value in self.facts)
        self.size = _WIDTH, CHROME + max(_PICTURE, height)

    def _height(self, value: str, width: int) -> int:
        return min(_MOST_LINES * LINE, text_height(_unbroken(value), width - self._label_width - 2 * GAP))

    def update(self, seconds: float) -> bool:
        frames_a_second = min(20, 2 + len(self._film))
        before, self._shown = self._shown, int((self.app.time - self._began) * frames_a_second)
        if self.app.settings.reduced_motion or len(self._film) == 1:
            self._shown = 0
        return self._shown != before

    def body(self, ui: Ui, area: pygame.Rect) -> None:
        self._draw_picture(ui, take_left(area, _PICTURE, 2 * GAP).move_to(height=_PICTURE))
        ui.paragraph(self.identity.headline, area, ui.theme.accent)
        take_top(area, GAP - 1)
        ui.fill(take_top(area, 1, GAP), ui.theme.frame)
        if self.story:
            ui.paragraph(self.story, area)
            take_top(area, GAP)
        for label, value in self.facts:
            row = take_top(area, self._height(value, area.w), GAP)
            ui.text(label, take_left(row, self._label_width, 2 * GAP).move_to(height=LINE), ui.theme.dim)
            ui.paragraph(_unbroken(value), row, may_cut=True)

    def _draw_picture(self, ui: Ui, frame: pygame.Rect) -> None:
        """The camera flies along with a ship, so that the grid slides by behind it."""
        identity, picture = self.identity, pygame.Surface(inset(frame, 1).size)
        generation, cells = self._film[self._shown % len(self._film)]
        period, dx, dy = identity.behaviour or Behaviour(1)
        camera = Camera.fitting(identity.portrait.window.grown(2), identity.lattice, picture.size, 16)
        velocity = plane.velocity((dx, dy), period, identity.lattice)
        camera = Camera(*plane.drifted((camera.u, camera.v), velocity, generation), camera.zoom)
        self._painter.paint(picture, cells, camera, ui.theme, self._shown, afterglow=False)
        ui.surface.blit(picture, inset(frame, 1))
        ui.outline(frame, ui.theme.frame)

    def choices(self) -> Sequence[Choice]:
        identity = self.identity
        lines = [_(identity.name or ""), identity.headline, *(": ".join(fact) for fact in self.facts)]
        choices = [*super().choices(), (_("Copy"), lambda: self._copy("\n".join(filter(None, lines))))]
        if code := identity.apgcode:
            written = coded.written(code, identity.portrait.board.world.rule)
            choices.append((_("Copy the apgcode"), lambda: self._copy(written)))
        return choices

    def _copy(self, text: str) -> None:
        clipboard.copy(text)
        self.app.say(_("Copied."))
