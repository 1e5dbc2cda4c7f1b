"""The puzzle screen."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import pygame

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.watch import Watch
from game.formats.document import Document
from game.formats.placing import NO_OVERRIDES, Overrides
from game.life.pattern import Cell, Pattern
from game.play.edits import Draw, Edit, Erase, Place
from game.play.hand import Held
from game.play.playback import Playback
from game.play.runner import SPEEDS
from game.play.still import Still
from game.puzzles.attempt import Attempt, Pieces
from game.puzzles.campaign import overridden
from game.puzzles.goal import Status
from game.puzzles.judge import judge
from game.puzzles.level import Level
from game.puzzles.progress import Progress, Record
from game.puzzles.reader import load_level
from game.render.level_marks import draw_level
from game.render.overlay import Overlay
from game.render.theme import mix
from game.screens.dialogs.guide import GuideDialog, show_new_cards
from game.screens.dialogs.hints import HintsDialog, given_away
from game.screens.dialogs.level_files import ask_to_save_level, export_solution
from game.screens.dialogs.win import WinDialog
from game.screens.parts import puzzle_panel
from game.screens.parts.board_screen import POSING, WINDOW_MENU, BoardScreen, banner
from game.screens.parts.foresight import Foresight
from game.screens.parts.palette import stamp_keys
from game.screens.parts.transport import Span
from game.screens.sandbox import SandboxScreen
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import Choice, menu_button
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, take_bottom, take_left, take_right, take_top
from game.ui.lists import scrolling_text
from game.ui.widgets import action_button, button_width

_RUN_SECONDS = 6
"""The first speed is the slowest that reaches the deadline in so long."""
_MENU = ("clear", "replay_best", "export_clip", "to_sandbox", "save_level", "record", *WINDOW_MENU)


@dataclass(frozen=True)
class Setting:
    """Where a level is played from."""

    progress: Progress | None
    """None for a test play, which leaves no trace."""
    path: Path | None = None
    onward: Callable[["PuzzleScreen"], Choice | None] = lambda screen: None
    """The first button after a win."""
    overrides: Overrides = NO_OVERRIDES


class PuzzleScreen(BoardScreen):
    side_width = 248
    clock: Playback

    def __init__(self, app: App, level: Level, setting: Setting) -> None:
        super().__init__(app, level.world, ("draw", "erase", "hand"))
        self.setting = setting
        self.record = setting.progress.record(level, setting.path) if setting.progress else Record()
        self.clock = Playback(
            0, next((s for s in SPEEDS[1:] if s * _RUN_SECONDS >= level.horizon), SPEEDS[-1])
        )
        self.bench.on_click = self._pick_up
        self._watch = setting.path and Watch(setting.path)
        self.file_error = ""
        self._greeted = False
        self._take_up(level, self.record.attempts)
        self.view.counts = not self.stamps and level.world.rect.area <= 500
        if not self.attempt.placements and not level.tools.cells:
            self.bench.take(next(iter(self.stamps), None))

    def _take_up(self, level: Level, attempts: tuple[Pieces, ...]) -> None:
        self.level, self.attempt = level, Attempt(level, attempts)
        self.stamps, self.foresight = puzzle_panel.level_stamps(level), Foresight(level)
        self.bench.transforms, self.latest_generation = level.tools.transforms, level.horizon
        self.bench.take(None)
        self._rejudge()

    def _rejudge(self) -> None:
        self.verdict = verdict = judge(self.level, self.attempt.placements)
        run, end = verdict.trace.run, self.level.horizon
        if verdict.won_at is not None:
            end = verdict.won_at + self.level.hold
        elif verdict.lost_at is not None:
            end = verdict.lost_at
        elif run.period:  # Nothing new will happen: do not keep the player waiting.
            end = min(end, max(self.level.earliest, run.settles_at + 2 * run.period + 4))
        self.clock.end = end
        self.clock.seek(0)
        self._explaining = self._concluded = False
        self._frame: tuple[int, Still] | None = None
        self._populations: list[tuple[int, int]] = []

    @property
    def shown(self) -> Still:
        generation = self.clock.generation
        if self._frame is None or self._frame[0] != generation:
            self._frame = generation, Still(self.level.world, self.verdict.trace[generation].cells)
        return self._frame[1]

    @property
    def editable(self) -> Still:
        return Still(self.level.world, self.level.united(self.attempt.placements))

    @property
    def span(self) -> Span:
        for generation in range(len(self._populations), self.clock.generation + 1):
            self._populations.append((generation, self.verdict.trace[generation].population))
        return Span(0, self.clock.generation, self.level.horizon, self._populations)

    def edit(self, edit: Edit, joined: bool = False) -> None:
        if isinstance(edit, Draw) and not self.level.tools.cells:
            raise GliderError(_("Take a stamp from the tools, or click one that you have placed to move it."))
        try:
            self.attempt.set(self.attempt.after(edit), joined)
        except GliderError:
            if not joined:  # A stroke may stray out of the zone without a fuss.
                raise
        if isinstance(edit, Place) and not self.level.left(self.attempt.placements).stamps[edit.stamp]:
            self.bench.take(None)
        self._rejudge()

    def accepts(self, place: Place) -> bool:
        return self._trying(place) is not None

    def _trying(self, edit: Edit) -> Pieces | None:
        try:
            return self.attempt.after(edit)
        except GliderError:
            return None

    def _pick_up(self, cell: Cell) -> bool:
        """A click on a placed stamp takes it back into the hand."""
        piece = self.attempt.piece_at(cell)
        stamp = next((stamp for stamp in self.stamps if piece and stamp.id == piece.stamp), None)
        if piece is None or stamp is None or self.bench.tool != "draw":
            return False
        self.edit(Erase(Pattern.of([cell])))
        self.bench.held = Held(stamp, piece.pose)
        return True

    def _hovering(self) -> Pieces:
        """The placements as they would be after a click."""
        cell, edit = self.view.pointed, self.bench.ghost
        drawing = cell and not self.bench.held and self.bench.tool == "draw" and self.level.tools.cells
        tried = (
            self._trying(edit)
            if edit
            else self._trying(Draw(Pattern.of([cell])))
            if cell and drawing
            else None
        )
        return tried or self.attempt.placements

    def handlers(self) -> dict[str, Handler]:
        attempt, won = self.attempt, self.record.won
        found = super().handlers() | self.foresight.handlers() | stamp_keys(self.bench, self.stamps)
        return found | {
            "reset": Handler(self._rejudge),
            "undo": Handler(self._changing(attempt.undo), attempt.history.can_undo),
            "redo": Handler(self._changing(attempt.redo), attempt.history.can_redo),
            "clear": Handler(self._changing(lambda: attempt.set(())), bool(attempt.placements)),
            "hint": Handler(
                lambda: self.app.open(HintsDialog(self.app, self.level, self.record.hints, self._see_hints))
            ),
            "guide": Handler(lambda: self.app.open(GuideDialog(self.app, first=self.level.cards))),
            "replay_best": Handler(self._replay_best, won),
            "export_clip": Handler(lambda: export_solution(self.app, self.level, self._best()), won),
            "to_sandbox": Handler(self._to_sandbox),
            "save_level": Handler(lambda: ask_to_save_level(self.app, self.level)),
        }

    def _changing(self, change: Callable[[], object]) -> Callable[[], None]:
        def run() -> None:
            change()
            self._rejudge()

        return run

    def _best(self) -> Pieces:
        if not self.record.best_wins(self.level):
            raise GliderError(_("The level has changed, and your best solution no longer wins."))
        return self.record.best

    def _replay_best(self) -> None:
        self._changing(lambda: self.attempt.set(self._best()))()
        self.clock.run(True)

    def _to_sandbox(self) -> None:
        document = Document(self.verdict.trace[0].cells, self.level.world, name=self.level.title)
        self.app.open(SandboxScreen(self.app, document))

    def _see_hints(self, count: int) -> None:
        self._note(lambda record: replace(record, hints=max(record.hints, count)))

    def _note(self, change: Callable[[Record], Record]) -> None:
        self.record = change(self.record)
        if self.setting.progress:
            self.setting.progress.change(self.level, self.setting.path, change)

    def _keep_attempt(self) -> None:
        placements = self.attempt.placements
        if placements != (self.record.attempts or ((),))[-1]:
            self._note(lambda record: record.tried(placements))

    def closed(self) -> None:
        self._keep_attempt()

    def update(self, seconds: float) -> bool:
        if not self._greeted and self.setting.progress:
            self._greeted = True
            show_new_cards(self.app, self.level, self.setting.progress)
        was_running = self.clock.running
        changed = self.clock.update(seconds) | super().update(seconds)
        at_end = self.clock.generation == self.clock.end
        if at_end and not self._concluded and self.app.top is self and (was_running or not self._explaining):
            self._conclude()
            changed = True
        self._concluded = at_end and self._concluded
        if self._watch and self._watch.saved(seconds):
            self._reload(self._watch.path)
            changed = True
        return changed

    def _conclude(self) -> None:
        self._concluded, placements = True, self.attempt.placements
        self._keep_attempt()
        if self.verdict.won:
            self._note(lambda record: record.after_winning(self.level, placements))
            export = self.handlers()["export_clip"].run
            self.app.open(
                WinDialog(
                    self.app,
                    self.level,
                    self.verdict,
                    self.record,
                    self.setting.onward(self) or (_("Back"), self.leave),
                    export,
                    self._rejudge,
                )
            )
        elif miss := self.verdict.miss:
            self.app.sound("miss")
            self._explaining, self.clock.end = True, max(self.clock.end, miss.generation)
            self.clock.seek(miss.generation)

    def _reload(self, path: Path) -> None:
        try:
            level = overridden(load_level(path), self.setting.overrides)
        except GliderError as error:
            self.file_error = error.brief
        else:
            self.file_error = ""
            self._take_up(level, (self.attempt.placements,))
            self.view.world = level.world
            self.view.fit(at_once=True)
            self.app.say(_("Reloaded {file}").format(file=path.name))

    def draw_toolbar(self, ui: Ui, area: pygame.Rect) -> None:
        menu_button(self.app, ui, "menu", take_right(area, ROW, 2), "", _MENU, icon="menu")
        action_button(ui, "guide", take_right(area, ROW, 2), flat=True)
        action_button(ui, "hint", take_right(area, button_width(_("Hint"), "bulb"), GAP), None, flat=True)
        self.tool_buttons(ui, area, ("draw", "erase", "hand", "cursor"), ("undo", "redo"), ("fit", "counts"))
        self.foresight.draw_controls(ui, area)

    def draw_side(self, ui: Ui, area: pygame.Rect) -> None:
        puzzle_panel.draw_score(ui, area, self.attempt, self.record)
        puzzle_panel.draw_tools(ui, area, self.attempt, self.bench, self.stamps)
        if self.stamps:
            self._draw_posing(ui, take_bottom(area, ROW, GAP // 2))
        if self._miss_shown:
            self._draw_miss(ui, area)
            return
        statuses = self.verdict.trace[self.clock.generation].statuses
        if self.clock.generation < self.level.earliest:
            statuses = tuple(min(status, Status.UNMET) for status in statuses)
        puzzle_panel.draw_brief(ui, area, self.level, statuses)
        ahead = self.foresight.ahead if self._forecasting else None
        puzzle_panel.draw_legend(ui, area, self.level, self.view.counts, ahead)

    def _draw_posing(self, ui: Ui, row: pygame.Rect) -> None:
        for name in POSING:
            action_button(ui, name, take_left(row, ROW, 2))
        if (held := self.bench.held) and ui.handlers["phase"].enabled:
            ui.text(f"{held.pose.phase + 1}/{held.phases}", row, align="centre", may_cut=True)

    def draw_context_bar(self, ui: Ui, board: pygame.Rect) -> None:
        """The posing buttons are in the side panel, where they hide no part of the puzzle."""

    def _draw_miss(self, ui: Ui, area: pygame.Rect) -> None:
        ui.text(_("Not yet"), take_top(area, ROW), ui.theme.bad, bold=True)
        retry = f"{_('Try again')}  [{ui.bindings.shown('reset')}]"
        action_button(ui, "reset", take_bottom(area, ROW, GAP), retry, "", id="retry")
        key = _("On the board, + marks a missing cell and × an extra one.")
        scrolling_text(ui, "miss", area, f"{self.verdict.explanation}\n\n{key}")

    @property
    def _forecasting(self) -> bool:
        """One generation ahead, the neighbour counts say it all."""
        return self.foresight.on and not (self.view.counts and self.foresight.ahead == 1)

    @property
    def foreseen(self) -> Still | None:
        if self.clock.generation:
            return None if self._miss_shown else self.shown
        return Still(self.level.world, self.level.start_cells | self.level.united(self._hovering()))

    @property
    def _miss_shown(self) -> bool:
        miss = self._explaining and self.verdict.miss
        return bool(miss and miss.generation == self.clock.generation and not self.clock.running)

    def draw_under(self, overlay: Overlay) -> None:
        if self.view.counts and not self.clock.generation:
            hovering = self.level.united(self._hovering()) - self.shown.pattern
            overlay.mark(overlay.shown(hovering), mix(overlay.theme.background, overlay.theme.newborn, 0.6))

    def draw_marks(self, overlay: Overlay) -> None:
        draw_level(overlay, self.level)
        if self._miss_shown and (miss := self.verdict.miss):
            overlay.mark(overlay.shown(miss.missing), overlay.theme.target, "plus")
            overlay.mark(overlay.shown(miss.extra), overlay.theme.danger)
            overlay.mark(overlay.shown(miss.extra), overlay.theme.background, "cross")
        if self.clock.generation == 0:
            if self.record.hints > len(self.level.hints):
                overlay.border(overlay.shown(given_away(self.level)), overlay.theme.accent, 3)
            if self._forecasting:
                self.foresight.draw(overlay, self._hovering())

    def draw_notes(self, ui: Ui, area: pygame.Rect) -> None:
        if self.file_error:
            banner(ui, area, self.file_error, bad=True)
