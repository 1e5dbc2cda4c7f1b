"""Glider mode: a glider at typed coordinates, on a numbered board and as text."""

from dataclasses import replace

import pygame

from game.base.errors import GliderError
from game.base.i18n import _
from game.formats.document import Document
from game.life.pattern import Cell, Pattern
from game.life.world import Edges
from game.play.glider import GliderBoard, flown
from game.play.playback import Playback
from game.play.still import Still
from game.render.camera import Camera, View
from game.render.overlay import Overlay
from game.render.painter import Painter
from game.render.strokes import Pixel
from game.render.text import CHAR, LINE
from game.screens.parts.menu_screen import page
from game.screens.sandbox import SandboxScreen
from game.ui import clipboard
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.field import text_field
from game.ui.frame import Spot, Ui
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, centred, columns, take_bottom, take_left, take_right, take_top
from game.ui.widgets import action_button, checkbox, labelled

_AXIS = 32
_LONGEST_FLIGHT = 10**9


class GliderScreen(Layer):
    def __init__(self, app: App, board: GliderBoard | None = None, generation: int = 0) -> None:
        super().__init__(app)
        self.board, self.clock, self._painter = (
            board or GliderBoard(),
            Playback(_LONGEST_FLIGHT, 8),
            Painter(),
        )
        self.memory.focus = "place"
        self._put(self.board.nearest((1, 1)))
        self.clock.seek(generation)

    def _put(self, cell: Cell, typed: str | None = None) -> None:
        first = int(self.board.one_based)
        self.cell, self.problem = cell, ""
        self.typed = f"{cell[0] + first} {cell[1] + first}" if typed is None else typed
        self.clock.seek(0)
        self._shown = 0, Still(self.board.world, self.board.glider_at(cell))

    def _type(self, text: str) -> None:
        try:
            self._put(self.board.parse(text), text)
        except GliderError as error:
            self.typed, self.problem = text, error.message

    @property
    def still(self) -> Still:
        (had, still), wanted = self._shown, self.clock.generation
        if had != wanted:
            had, start = (had, still.pattern) if had < wanted else (0, self.board.glider_at(self.cell))
            self._shown = wanted, Still(still.world, flown(start, still.world, wanted - had))
        return self._shown[1]

    def update(self, seconds: float) -> bool:
        return self.clock.update(seconds) or self._painter.fading(self.app.time)

    def handlers(self) -> dict[str, Handler]:
        return {
            "run": Handler(lambda: self.clock.run(not self.clock.running), on=self.clock.running),
            "step": Handler(lambda: self.clock.step(1)),
            "step_back": Handler(lambda: self.clock.step(-1)),
            "reset": Handler(lambda: self.clock.seek(0)),
            "copy": Handler(self._copy),
            "to_sandbox": Handler(
                lambda: self.app.open(SandboxScreen(self.app, Document(self.still.pattern, self.board.world)))
            ),
        }

    def _copy(self) -> None:
        clipboard.copy(self.board.text(self.still.pattern))
        self.app.say(_("Copied the board as text."))

    def _use(self, board: GliderBoard) -> None:
        self.board = board
        self._put(board.nearest(self.cell))

    def draw(self, ui: Ui) -> None:
        _bar, area = page(ui, self, _("Glider mode"), (1120, 680))
        side = ui.panel(take_right(area, 400 if area.w > 900 else 320, GAP), GAP + GAP // 2)
        self._draw_board(ui, ui.panel(area))
        row = labelled(ui, take_top(side, ROW, GAP // 2), _("Glider at X Y"), 120)
        text_field(ui, "place", row, self.typed, self._type, "3 4", most=24)
        hint = _("Type two numbers, or click the board.")
        ui.paragraph(
            self.problem or hint,
            take_top(side, 2 * LINE),
            ui.theme.bad if self.problem else ui.theme.dim,
            may_cut=True,
        )
        self._draw_buttons(ui, side)
        self._draw_text(ui, side)

    def _draw_buttons(self, ui: Ui, area: pygame.Rect) -> None:
        board = self.board
        action_button(ui, "to_sandbox", take_bottom(area, ROW, GAP // 2), None)
        action_button(ui, "copy", take_bottom(area, ROW, GAP // 2), _("Copy the text"))
        row = take_bottom(area, ROW, GAP)
        for name in ("reset", "step_back"):
            action_button(ui, name, take_left(row, ROW, GAP // 2))
        action_button(ui, "step", take_right(row, ROW, GAP // 2))
        action_button(
            ui, "run", row, *((_("Pause"), "pause") if self.clock.running else (_("Let it fly"), "play"))
        )
        left, right = columns(take_top(area, ROW, GAP // 2), 2)
        checkbox(
            ui,
            "one_based",
            left,
            _("Count from 1"),
            board.one_based,
            lambda on: self._use(replace(board, one_based=on)),
        )

        def wrap(on: bool) -> None:
            self._use(replace(board, world=replace(board.world, edges=Edges.TORUS if on else Edges.BOUNDED)))

        checkbox(ui, "torus", right, _("Torus"), board.world.edges is Edges.TORUS, wrap)

    def _draw_text(self, ui: Ui, area: pygame.Rect) -> None:
        ui.fill(area, ui.theme.well)
        world = self.board.world
        if (2 * world.width + 1) * CHAR > area.w or world.height * LINE > area.h:
            ui.paragraph(
                _("The text is too large to show, but it can be copied."),
                area.inflate(-GAP, -GAP),
                ui.theme.dim,
            )
            return
        lines = self.board.text(self.still.pattern).splitlines()
        scale = 2 if 2 * len(lines[0]) * CHAR <= area.w and 2 * len(lines) * LINE <= area.h else 1
        box = centred((len(lines[0]) * CHAR * scale, len(lines) * LINE * scale), area)
        for line in lines:
            row = take_top(box, LINE * scale)
            ui.text(line.replace("*", " "), row, ui.theme.dim, scale=scale)
            ui.text(
                "".join(char if char == "*" else " " for char in line),
                row,
                ui.theme.accent,
                scale=scale,
                bold=True,
            )

    def _draw_board(self, ui: Ui, area: pygame.Rect) -> None:
        world = self.board.world
        ui.text(
            _("Generation {n}").format(n=self.clock.generation),
            take_bottom(area, LINE),
            ui.theme.dim,
            "centre",
        )
        camera = Camera.fitting(world.rect, world.rule.lattice, (area.w - 2 * _AXIS, area.h - _AXIS - GAP))
        size = round(world.width * camera.zoom) + 4, round(world.height * camera.zoom) + 4
        box = centred(size, area).move(_AXIS // 4, _AXIS // 3)
        surface = ui.surface.subsurface(box)
        view = self._painter.paint(surface, self.still, camera, ui.theme, self.clock.generation, ui.time)
        if not self.clock.generation:
            overlay = Overlay(surface, view, world, ui.theme)
            overlay.mark(Pattern.of([self.cell]), ui.theme.target, "plus")
        self._draw_axes(ui, box, view)

        def click(at: Pixel) -> None:
            self._put(self.board.nearest(view.cell_at((at[0] - box.x, at[1] - box.y))))

        ui.add(Spot("board", box, press=lambda at, _button: click(at), drag=click))

    def _draw_axes(self, ui: Ui, box: pygame.Rect, view: View) -> None:
        world, first = self.board.world, int(self.board.one_based)
        room = (len(str(max(world.width, world.height))) + 1) * CHAR
        every = next(
            step
            for step in (n * 10**power for power in range(6) for n in (1, 2, 5))
            if step * view.zoom >= room
        )
        for axis, length in enumerate((world.width, world.height)):
            for n in range(0, length, every):
                x, y = view.centre((n, n))
                middle = (box.x - _AXIS // 2 - 2, box.y + y) if axis else (box.x + x, box.y - LINE + 4)
                chosen = n == self.cell[axis]
                place = pygame.Rect(0, 0, 6 * CHAR, LINE).move_to(center=middle)
                ui.text(
                    str(n + first), place, ui.theme.accent if chosen else ui.theme.dim, "centre", bold=chosen
                )
