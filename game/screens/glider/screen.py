"""Glider mode: a glider at typed coordinates, on a numbered board and as text."""

from dataclasses import replace
from random import Random

from pygame import Rect

from game.base.errors import GliderError
from game.base.i18n import _, ngettext
from game.formats.document import Document
from game.life.pattern import Cell, Pattern
from game.life.pattern_view import PatternView
from game.life.world import Edges
from game.play.glider import GliderBoard, awaits_second_number, flown
from game.play.glider_game import GliderRound
from game.play.playback import Playback
from game.render.painter import Painter
from game.render.text import CHAR, LINE
from game.screens.board.transport import Span, speed_label, time_handlers
from game.screens.glider.board_panel import GliderScene, draw_board
from game.screens.page import page
from game.screens.sandbox.screen import SandboxScreen
from game.ui import clipboard
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.field import text_field
from game.ui.frame import Ui
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, centred, columns, take_bottom, take_left, take_right, take_top
from game.ui.widgets import action_button, button, button_width, checkbox, labelled

_LONGEST_FLIGHT = 10**9


class GliderScreen(Layer):
    """One glider to place by its coordinates and to fly, freely or at a mark."""

    def __init__(self, app: App, board: GliderBoard | None = None, generation: int = 0) -> None:
        super().__init__(app)
        self.board = self._free_board = board or GliderBoard()
        self.clock, self._painter = Playback(_LONGEST_FLIGHT, 8), Painter()
        self.round: GliderRound | None = None
        self.memory.focus = "place"
        self._put(self.board.nearest((1, 1)))
        self.clock.seek(generation)

    def _put(self, cell: Cell, typed: str | None = None) -> None:
        self.cell, self.problem = cell, ""
        self.typed = "{} {}".format(*self.board.spelt(cell)) if typed is None else typed
        self.clock.seek(0)
        self._scene = self._scene_of(self.board.glider_at(cell))

    def _scene_of(self, cells: Pattern) -> GliderScene:
        board, mark = self.board, self.round.mark if self.round else Pattern()
        return GliderScene(
            board, PatternView(board.world, cells), self.clock.generation, board.place_of(cells), mark
        )

    def _type(self, text: str) -> None:
        try:
            self._put(self.board.parse(text), text)
        except GliderError as error:
            self.typed, self.problem = text, error.message

    @property
    def scene(self) -> GliderScene:
        had, wanted = self._scene.generation, self.clock.generation
        if had != wanted:
            had, start = (
                (had, self._scene.cells.pattern) if had < wanted else (0, self.board.glider_at(self.cell))
            )
            self._scene = self._scene_of(flown(start, self.board.world, wanted - had))
        return self._scene

    @property
    def _landed(self) -> bool:
        return self.round is not None and self.clock.generation == self.round.generations

    @property
    def hit(self) -> bool:
        return self._landed and self.scene.cells.pattern == self.scene.mark

    def update(self, seconds: float) -> bool:
        changed = self.clock.update(seconds)
        if changed and self._landed:
            self.app.sound("win" if self.hit else "miss")
        return changed or self._painter.fading(self.app.time)

    def handlers(self) -> dict[str, Handler]:
        span = Span(0, self.clock.generation, self.clock.end, ())
        return time_handlers(self.app, self.clock, span, self.clock.end) | {
            "run": Handler(self._run, on=self.clock.running),
            "reset": Handler(lambda: self.clock.seek(0)),
            "copy": Handler(self._copy),
            "to_sandbox": Handler(self._to_sandbox),
        }

    def _run(self) -> None:
        self.memory.states.pop("place", None)  # The numbers are selected again, for the next to replace.
        if self.round and self.hit:
            self._deal(self.round.number + 1)
        else:
            self.clock.run(not self.clock.running)

    def _copy(self) -> None:
        clipboard.copy(self.board.text(self.scene.cells.pattern))
        self.app.say(_("Copied the board as text."))

    def _to_sandbox(self) -> None:
        self.app.open(SandboxScreen(self.app, Document(self.scene.cells.pattern, self.board.world)))

    def _use(self, board: GliderBoard) -> None:
        self.board = board
        self.clock.end = self.round.generations if self.round else _LONGEST_FLIGHT
        self._put(board.nearest(self.cell))

    def _deal(self, number: int) -> None:
        self.round = GliderRound.dealt(number, Random())
        self._use(replace(self.board, world=self.round.world))

    def _switch_game(self) -> None:
        if self.round:
            self.round = None
            self._use(self._free_board)
        else:
            self._free_board = self.board
            self._deal(1)

    def _pick(self, cell: Cell) -> None:
        if not self.round:
            self._put(self.board.nearest(cell))

    def draw(self, ui: Ui) -> None:
        if not self.app.inputs.by_keyboard:
            self.memory.focus = "place"  # Else Enter and Space would press whatever was last clicked.
        bar, area = page(ui, self, _("Glider mode"), (1120, 680))
        text = _("Free flight") if self.round else _("Game: hit the mark")
        button(ui, "game", take_right(bar, button_width(text)), text, self._switch_game)
        side = ui.panel(take_right(area, 400 if area.w > 900 else 320, GAP), GAP + GAP // 2)
        area = ui.panel(area)
        ui.text(self.whereabouts, take_bottom(area, LINE, GAP // 2), align="centre", may_cut=True)
        draw_board(ui, area, self.scene, self._painter, self.app.settings.afterglow, self._pick)
        self._draw_field(ui, side)
        if self.round:
            self._draw_transport(ui, side)
            self._draw_round(ui, side, self.round)
        else:
            action_button(ui, "to_sandbox", take_bottom(side, ROW, GAP // 2), None)
            action_button(ui, "copy", take_bottom(side, ROW, GAP // 2), _("Copy the text"))
            self._draw_transport(ui, side)
            self._draw_options(ui, take_top(side, ROW, GAP // 2))
            self._draw_text(ui, side)

    @property
    def whereabouts(self) -> str:
        scene = self.scene
        if scene.place is None:
            return _("Generation {n}: the glider has crashed").format(n=scene.generation)
        x, y = self.board.spelt(scene.place)
        return _("Generation {n}: the glider is at X {x}, Y {y}").format(n=scene.generation, x=x, y=y)

    def _draw_field(self, ui: Ui, area: Rect) -> None:
        row = labelled(ui, take_top(area, ROW, GAP // 2), _("Start at X Y"), 120)
        text_field(ui, "place", row, self.typed, self._type, "3 4", most=24)
        field, edit = ui.spots[-1], ui.spots[-1].key

        def key(chord: str) -> bool:
            """The field leaves the screen's keys alone, but for the space between two numbers."""
            if chord == "space" and awaits_second_number(self.typed):
                return True
            theirs = chord != "backspace" and ui.bindings.action(chord, ui.handlers)
            return not theirs and edit is not None and edit(chord)

        field.key = key
        hint = (
            _("Type two numbers, then press Enter.")
            if self.round
            else _("Type two numbers, or click the board.")
        )
        ink = ui.theme.bad if self.problem else ui.theme.dim
        ui.paragraph(self.problem or hint, take_top(area, 2 * LINE), ink, may_cut=True)

    def _draw_transport(self, ui: Ui, area: Rect) -> None:
        row = labelled(ui, take_bottom(area, ROW, GAP // 2), _("Speed"), 80)
        action_button(ui, "slower", take_left(row, ROW))
        action_button(ui, "faster", take_right(row, ROW))
        ui.text(speed_label(self.clock), row, align="centre")
        row = take_bottom(area, ROW, GAP)
        for name in ("reset", "step_back"):
            action_button(ui, name, take_left(row, ROW, GAP // 2))
        action_button(ui, "step", take_right(row, ROW, GAP // 2))
        text = _("Next round") if self.hit else _("Pause") if self.clock.running else _("Let it fly")
        action_button(ui, "run", row, text, "pause" if self.clock.running else "play")

    def _draw_options(self, ui: Ui, row: Rect) -> None:
        board, (left, right) = self.board, columns(row, 2)

        def count_from_one(on: bool) -> None:
            self._use(replace(board, one_based=on))

        def wrap(on: bool) -> None:
            self._use(replace(board, world=replace(board.world, edges=Edges.TORUS if on else Edges.BOUNDED)))

        checkbox(ui, "one_based", left, _("Count from 1"), board.one_based, count_from_one)
        checkbox(ui, "torus", right, _("Torus"), board.world.edges is Edges.TORUS, wrap)

    def _draw_round(self, ui: Ui, area: Rect, round: GliderRound) -> None:
        theme, n = ui.theme, round.generations
        ui.text(_("Round {n}").format(n=round.number), take_top(area, 3 * LINE), theme.accent, scale=2)
        task = ngettext(
            "Where must the glider start, to lie on the mark after {n} generation?",
            "Where must the glider start, to lie on the mark after {n} generations?",
            n,
        )
        ui.paragraph(task.format(n=n), area)
        take_top(area, LINE)
        if self.hit:
            ui.text(_("On the mark!"), take_top(area, 2 * LINE), theme.target, scale=2)
        elif self._landed:
            x, y = self.board.spelt(self.board.place_of(round.mark) or (0, 0))
            ui.paragraph(_("A miss: the mark is at X {x}, Y {y}.").format(x=x, y=y), area, theme.bad)
            ui.paragraph(
                _("Every 4 generations the glider moves one cell right and one down."), area, theme.dim
            )

    def _draw_text(self, ui: Ui, area: Rect) -> None:
        ui.fill(area, ui.theme.well)
        world = self.board.world
        if (2 * world.width + 1) * CHAR > area.w or world.height * LINE > area.h:
            ui.paragraph(
                _("The text is too large to show, but it can be copied."),
                area.inflate(-GAP, -GAP),
                ui.theme.dim,
            )
            return
        lines = self.board.text(self.scene.cells.pattern).splitlines()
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
