"""The circuit screen."""

from collections.abc import Sequence
from pathlib import Path

import pygame

from game.base.errors import GliderError
from game.base.file_watcher import FileWatcher
from game.base.i18n import _
from game.base.jobs import Progress
from game.circuits.building.building import machine_cells
from game.circuits.building.clashes import with_clashes
from game.circuits.contract import flattened
from game.circuits.parts import Machine
from game.circuits.tracing import trace
from game.circuits.wiring import Wiring
from game.formats.document import Document
from game.life.pattern_view import PatternView
from game.puzzles.attempt import Pieces
from game.puzzles.circuit_levels import contract_of
from game.puzzles.circuit_session import CircuitSession
from game.puzzles.files.hand_in import is_hand_in
from game.puzzles.files.reader import load_level
from game.puzzles.level import Level
from game.render.circuit_marks import pixel_of
from game.render.text import LINE
from game.screens.board.screen import BAR, STATUS, banner
from game.screens.board.transport import Span, draw_transport, time_handlers
from game.screens.circuit.coach import Remark, remark
from game.screens.circuit.commands import PartCommands
from game.screens.circuit.hand import PartHand
from game.screens.circuit.labels import Labels
from game.screens.circuit.marks import draw_building, draw_running
from game.screens.circuit.panel import draw_panel
from game.screens.circuit.solutions import SolutionsDialog
from game.screens.circuit.toolbar import draw_toolbar
from game.screens.circuit.tray import draw_tray, tray_width
from game.screens.circuit.view import CircuitView
from game.screens.circuit.win import ScoresDialog
from game.screens.packs.handing_in import solution_handlers
from game.screens.puzzle.exporting import export_clip
from game.screens.puzzle.hints import HintsDialog
from game.screens.puzzle.screen import PlayedFrom
from game.screens.puzzle.side_dialog import SIDE_WIDTH
from game.screens.sandbox.screen import SandboxScreen
from game.studio.machine_clip import render_machine
from game.ui import clipboard
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.frame import Spot, Ui, text_height
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, centred, take_bottom, take_left, take_right, take_top

_CLIP_SIZE = 960, 720
_NOT_AT_FIRST = "step", "step_back", "speed", "timeline"
_ONE_LINE = 1100
"""The width of window from which any remark fits on one line."""


class CircuitScreen(Layer):
    """A tray, the board and the contract. The machine is built at generation 0, and watched from there on."""

    arrows_move_focus = False

    def __init__(self, app: App, level: Level, played_from: PlayedFrom) -> None:
        super().__init__(app)
        self.setting = played_from
        self.session = session = CircuitSession(level, played_from.progress, played_from.path, app.warn)
        self.view = CircuitView(app, level.world, lambda: self.level.world.rect)
        self.hand = PartHand(self.view, session)
        self.labels = Labels(self.hand)
        self.file_error = ""
        self._watch = FileWatcher(played_from.path) if played_from.path else None
        self._still: tuple[Machine, Level, PatternView] | None = None
        self._failed = False
        if len(session.parts) == 1 and not self.machine:
            self.hand.take(session.parts[0])

    @property
    def level(self) -> Level:
        return self.session.level

    @property
    def machine(self) -> Machine:
        return self.session.building.machine

    @property
    def wiring(self) -> Wiring:
        """Of the machine as it is shown, with what is in the hand."""
        building = self.session.building
        whole = self.hand.machine + building.fixed
        return with_clashes(trace(building.floor, whole), whole, self.session.contract)

    @property
    def _scored(self) -> bool:
        """With one kind of part there is nothing to weigh up, so scores, slots and fine controls wait."""
        return len(self.session.parts) > 1 or self.session.page.bests is not None

    @property
    def _span(self) -> Span:
        session = self.session
        return Span(
            0, session.clock.generation, session.clock.watched.generations if session.clock.watched else 0
        )

    def _at_rest(self) -> PatternView:
        machine, level = self.hand.machine, self.level
        if not self._still or self._still[0] is not machine or self._still[1] is not level:
            cells = machine_cells(machine, self.session.contract.start_cells)
            self._still = machine, level, PatternView(level.world, cells)
        return self._still[2]

    def handlers(self) -> dict[str, Handler]:
        app, session = self.app, self.session
        found = self.view.handlers() | time_handlers(app, session.clock, self._span, self._span.end)
        del found["counts"]
        found |= PartCommands(self.hand).handlers() | {
            "run": Handler(self._run, on=session.clock.running),
            "reset": Handler(lambda: session.clock.seek(0), label=_("Back to building")),
            "advice": Handler(self.labels.take_advice, label=_("Make a crossing vanish, or pass")),
            "next_case": Handler(lambda: session.clock.choose_case(session.clock.case + 1)),
            "hint": Handler(self._open_hints),
            "hide": Handler(lambda: setattr(app, "hidden", not app.hidden), on=app.hidden),
            "to_sandbox": Handler(self._to_sandbox, session.clock.watched is not None),
        }
        mine = flattened(self.machine) or session.record.best
        whole, parts = (
            solution_handlers(app, self.level, self.setting.path, mine, self.show_solution),
            found["paste"],
        )
        found["copy_solution"] = whole["copy_solution"]
        found["paste"] = Handler(lambda: (whole["paste"] if is_hand_in(clipboard.paste()) else parts).run())
        if self._scored:
            works = session.clock.passed
            found["open"] = Handler(
                lambda: app.open(SolutionsDialog(app, session)), label=_("My machines...")
            )
            found["export_clip"] = Handler(
                lambda: self._export(app.settings.gif), works, label=_("Make a looping clip")
            )
        return found

    def show_solution(self, pieces: Pieces, run: bool = False) -> None:
        if self.hand.carry:
            self.hand.escape()
        self.session.building.lay_out(self.session.contract.machine(pieces))
        self.session.clock.run(run)

    def help_lines(self) -> Sequence[str]:
        return (
            _("Drag a part to slide it, or the empty board to select. Shift+click adds to the selection."),
            _("A right click deletes. A right drag, or Shift+scroll, pans. The wheel zooms, or retimes."),
            _("Keyboard: the arrows move the cursor or the selection. Space picks up and puts down."),
        )

    def _run(self) -> None:
        if self.hand.carry:
            self.hand.escape()
        self.app.sound("pause" if self.session.clock.running else "run")
        self.session.clock.run(not self.session.clock.running)

    def _open_hints(self) -> None:
        session, level = self.session, self.level
        last = [_("Part of a solution is now outlined on the board.")] if level.solution else []
        hints, label = [*map(_, level.hints), *last], _("Show some parts") if last else ""
        self.app.open(HintsDialog(self.app, hints, lambda: session.record.hints, session.take_hint, label))

    def _to_sandbox(self) -> None:
        if watched := self.session.clock.watched:
            self.app.open(SandboxScreen(self.app, Document(watched.start, name=self.level.title)))

    def _export(self, gif: bool) -> None:
        level, machine, theme = self.level, self.machine, self.app.theme

        def write(path: Path, fps: int, progress: Progress) -> None:
            render_machine(level, machine, path, _CLIP_SIZE, fps, theme, progress)

        export_clip(self.app, gif, write)

    def key(self, chord: str) -> bool:
        return not self.session.clock.shown and self.hand.key(chord)

    def escape(self) -> None:
        if self.session.clock.shown or self.session.clock.running:
            self.session.clock.seek(0)
        elif self.app.hidden:
            self.app.hidden = False
        elif not self.hand.escape():
            self.leave()

    def covered(self) -> None:
        self.session.clock.run(False)

    def keep(self) -> None:
        self.session.keep()

    def closed(self) -> None:
        self.session.close()

    def settle(self) -> None:
        self.session.settle()

    def update(self, seconds: float) -> bool:
        app, session = self.app, self.session
        self.hand.update()
        changed = self.view.update(seconds) | session.update(seconds, busy=self.hand.landing is not None)
        if app.top is self and (victory := session.take_victory()):
            app.hidden = False
            onward = self.setting.onward(self) or (_("Back"), self.leave)
            app.open(ScoresDialog(app, session, victory, onward, self._export, self.setting.stars))
        failed, self._failed = self._failed, session.clock.failure is not None
        if session.clock.failure and not failed:
            app.sound("miss")
            if not self.view.rect.move_to(topleft=(0, 0)).collidepoint(
                pixel_of(self.view.view, session.clock.failure.point)
            ):
                self.view.look_at(session.clock.failure.point)
        if self._watch and self._watch.saved(seconds):
            self._reload(self._watch.path)
            changed = True
        return changed

    def _reload(self, path: Path) -> None:
        try:
            level = load_level(path)
            contract_of(level)
        except GliderError as error:
            self.file_error = error.brief
        else:
            self.file_error = ""
            self.session.switch_to(level)
            self.view.show_world(level.world)
            self.app.say(_("Reloaded {file}").format(file=path.name))

    def draw(self, ui: Ui) -> None:
        board, session, wiring = ui.area, self.session, self.wiring
        if not self.app.hidden:
            toolbar, line = take_top(board, BAR), take_bottom(board, STATUS + LINE * (board.w < _ONE_LINE))
            side, transport = take_right(board, SIDE_WIDTH), take_bottom(board, BAR)
            tray = take_left(board, tray_width(ui.area))
        overlay = self.view.paint(ui, board, session.clock.shown or self._at_rest(), session.clock.generation)
        ui.add(self.hand.spot())
        if session.clock.shown:
            draw_running(overlay, session)
        else:
            draw_building(overlay, session, self.hand, wiring)
        if self.app.hidden:
            return
        draw_tray(ui, ui.panel(tray, GAP // 2), session, self.hand)
        draw_toolbar(self, ui, ui.panel(toolbar, GAP // 2), self.hand)
        draw_panel(ui, ui.panel(side), session, self.hand.machine, self._scored)
        draw_transport(ui, transport, session.clock, self._span, () if self._scored else _NOT_AT_FIRST)
        if self._scored:
            ui.spots[-1].tip = _("Drag to go through the case.")
        _draw_remark(ui, line, remark(session, self.hand, wiring))
        if not session.clock.shown:
            self.labels.draw(ui, wiring)
        if self.file_error:
            banner(ui, board.inflate(-2 * GAP, -2 * GAP), self.file_error, bad=True)


def _draw_remark(ui: Ui, line: pygame.Rect, said: Remark) -> None:
    colour = {"warning": ui.theme.bad, "tick": ui.theme.accent}.get(said.icon)
    ui.fill(line, ui.theme.well)
    ui.add(Spot("status", line))
    room = line.inflate(-2 * GAP, 0)
    if said.icon:
        ui.icon(said.icon, take_left(room, ROW - GAP, GAP // 2), colour)
    ui.paragraph(said.text, centred((room.w, text_height(said.text, room.w)), room), colour)
