"""The puzzle screen."""

from collections.abc import Callable
from dataclasses import dataclass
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
from game.play.still import Still
from game.puzzles.attempt import Pieces
from game.puzzles.campaign import overridden
from game.puzzles.level import Level
from game.puzzles.progress import Progress
from game.puzzles.reader import load_level
from game.puzzles.session import Session
from game.render.level_marks import draw_level, draw_targets
from game.render.overlay import Overlay
from game.render.theme import mix
from game.screens.dialogs.guide import GuideDialog, show_new_cards
from game.screens.dialogs.hints import HintsDialog
from game.screens.dialogs.level_files import ask_to_save_level, export_solution
from game.screens.dialogs.side import SIDE_WIDTH
from game.screens.dialogs.win import WinDialog
from game.screens.parts import puzzle_panel
from game.screens.parts.board_screen import POSING, WINDOW_MENU, BoardScreen, banner
from game.screens.parts.foresight import Foresight
from game.screens.parts.legend import draw_legend
from game.screens.parts.palette import stamp_keys
from game.screens.parts.transport import Span
from game.screens.sandbox import SandboxScreen
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import Choice, menu_button
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, take_bottom, take_left, take_right
from game.ui.widgets import action_button, button_width

_COUNTED_AREA = 500
"""Neighbour counts start switched on for boards up to this area, unless ships fly on them."""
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
    side_width = SIDE_WIDTH
    clock: Playback

    def __init__(self, app: App, level: Level, setting: Setting) -> None:
        super().__init__(app, level.world, ("draw", "erase", "hand"))
        self.setting, self.session = setting, Session(level, setting.progress, setting.path)
        self.clock = self.session.clock
        self.file_error = ""
        self._watch = Watch(setting.path) if setting.path else None
        self.bench.on_click = self._pick_up
        self._equip(level)
        ships = any(any(stamp.move) for stamp in self.stamps)
        self.view.counts = (
            level.world.rect.area <= _COUNTED_AREA
            and not ships
            and (level.tools.cells > 0 or level.generations <= 8)
        )
        if not self.session.attempt.placements and not level.tools.cells:
            self.bench.take(next(iter(self.stamps), None))

    def _equip(self, level: Level) -> None:
        self.stamps, self.foresight = puzzle_panel.level_stamps(level), Foresight(level)
        self.bench.transforms, self.latest_generation = level.tools.transforms, level.horizon
        self.bench.take(None)

    @property
    def level(self) -> Level:
        return self.session.level

    @property
    def shown(self) -> Still:
        return self.session.shown

    @property
    def editable(self) -> Still:
        return Still(self.level.world, self.level.united(self.session.attempt.placements))

    @property
    def span(self) -> Span:
        now = self.clock.generation
        return Span(0, now, max(now, self.level.horizon), self.session.populations)

    def edit(self, edit: Edit, joined: bool = False) -> None:
        self.session.edit(edit, joined)
        if (
            isinstance(edit, Place)
            and not self.level.left(self.session.attempt.placements).stamps[edit.stamp]
        ):
            self.bench.take(None)

    def accepts(self, place: Place) -> bool:
        return self.session.trying(place) is not None

    def _pick_up(self, cell: Cell) -> bool:
        """A click on a placed stamp takes it back into the hand."""
        piece = self.session.attempt.piece_at(cell)
        stamp = next((stamp for stamp in self.stamps if piece and stamp.id == piece.stamp), None)
        if piece is None or stamp is None or self.bench.tool != "draw":
            return False
        self.edit(Erase(Pattern.of([cell])))
        self.bench.held = Held(stamp, piece.pose)
        return True

    def _hovering(self) -> Pieces:
        """The placements as they would be after a click."""
        bench, cell = self.bench, self.view.pointed
        edit: Edit | None = bench.ghost
        if cell and not bench.held and bench.tool == "draw":
            edit = Draw(Pattern.of([cell]))
        return (edit and self.session.trying(edit)) or self.session.attempt.placements

    def handlers(self) -> dict[str, Handler]:
        app, session, attempt = self.app, self.session, self.session.attempt
        found = super().handlers() | self.foresight.handlers() | stamp_keys(self.bench, self.stamps)
        return found | {
            "reset": Handler(session.retry),
            "undo": Handler(session.undo, attempt.history.can_undo),
            "redo": Handler(session.redo, attempt.history.can_redo),
            "clear": Handler(lambda: session.place(()), bool(attempt.placements)),
            "hint": Handler(lambda: app.open(HintsDialog(app, session))),
            "guide": Handler(lambda: app.open(GuideDialog(app, first=self.level.cards))),
            "replay_best": Handler(session.replay_best, session.record.won),
            "export_clip": Handler(
                lambda: export_solution(app, self.level, session.best()), session.record.won
            ),
            "to_sandbox": Handler(self._to_sandbox),
            "save_level": Handler(lambda: ask_to_save_level(app, self.level)),
        }

    def _to_sandbox(self) -> None:
        document = Document(self.session.verdict.trace[0].cells, self.level.world, name=self.level.title)
        self.app.open(SandboxScreen(self.app, document))

    def opened(self) -> None:
        if self.setting.progress:
            show_new_cards(self.app, self.level, self.setting.progress)

    def closed(self) -> None:
        self.session.keep_attempt()

    def update(self, seconds: float) -> bool:
        session, changed = self.session, super().update(seconds)
        before = session.outcome, session.miss
        if self.app.top is self or session.outcome == "won":
            changed |= session.update(seconds)
        if session.outcome == "won" != before[0]:
            self.app.hidden = False
            self.app.open(WinDialog(self.app, session, self.setting.onward(self) or (_("Back"), self.leave)))
        elif session.miss and not before[1]:
            self.app.sound("miss")
        if self._watch and self._watch.saved(seconds):
            self._reload(self._watch.path)
            changed = True
        return changed

    def _reload(self, path: Path) -> None:
        try:
            level = overridden(load_level(path), self.setting.overrides)
        except GliderError as error:
            self.file_error = error.brief
        else:
            self.file_error = ""
            self.session.switch_to(level)
            self._equip(level)
            self.view.show_world(level.world)
            self.app.say(_("Reloaded {file}").format(file=path.name))

    def draw_toolbar(self, ui: Ui, area: pygame.Rect) -> None:
        menu_button(self.app, ui, "menu", take_right(area, ROW, 2), "", _MENU, icon="menu")
        action_button(ui, "guide", take_right(area, ROW, 2), flat=True)
        action_button(ui, "hint", take_right(area, button_width(_("Hint"), "bulb"), GAP), None, flat=True)
        self.tool_buttons(ui, area, ("draw", "erase", "hand", "cursor"), ("undo", "redo"), ("fit", "counts"))
        self.foresight.draw_controls(ui, area)

    def draw_side(self, ui: Ui, area: pygame.Rect) -> None:
        session = self.session
        puzzle_panel.draw_score(ui, area, session)
        puzzle_panel.draw_tools(ui, area, session.attempt, self.bench, self.stamps)
        if session.miss:
            retry = f"{_('Try again')}  [{ui.bindings.shown('reset')}]"
            action_button(ui, "reset", take_bottom(area, ROW, GAP // 2), retry, "", id="retry")
        elif self.stamps:
            self._draw_posing(ui, take_bottom(area, ROW, GAP // 2))
        puzzle_panel.draw_brief(ui, area, session)
        draw_legend(ui, area, session, self.view.counts, self.foresight.legend() if self._forecasting else [])

    def _draw_posing(self, ui: Ui, row: pygame.Rect) -> None:
        for name in POSING:
            action_button(ui, name, take_left(row, ROW, 2))
        if (held := self.bench.held) and ui.handlers["phase"].enabled:
            ui.text(f"{held.pose.phase + 1}/{held.phases}", row, align="centre", may_cut=True)

    def draw_context_bar(self, ui: Ui, board: pygame.Rect) -> None:
        """The posing buttons are in the side panel, where they hide no part of the puzzle."""

    @property
    def _forecasting(self) -> bool:
        """One generation ahead, the neighbour counts say it all."""
        said = self.view.counts and self.foresight.ahead == 1
        return self.foresight.on and not (said or self.clock.generation)

    def draw_marks(self, overlay: Overlay) -> None:
        session, level, theme = self.session, self.level, overlay.theme
        building = not self.clock.generation
        draw_level(overlay, level)
        if self.view.counts and building:
            hovering = level.united(self._hovering())
            overlay.mark(
                overlay.shown(hovering - self.shown.pattern), mix(theme.background, theme.newborn, 0.6)
            )
            overlay.fates(Still(level.world, level.start_cells | hovering))
        elif self.view.counts and not (session.miss or session.outcome == "won"):
            overlay.fates(self.shown)
        if self.view.counts:
            draw_targets(overlay, level)
        if miss := session.miss:
            overlay.mark(overlay.shown(miss.missing), theme.target, "plus")
            overlay.mark(overlay.shown(miss.extra), theme.danger)
            overlay.mark(overlay.shown(miss.extra), theme.background, "cross")
        if building:
            overlay.border(overlay.shown(session.given_away), theme.newborn, 4)
            self.bench.draw(overlay)
        if self._forecasting:
            self.foresight.draw(overlay, self._hovering(), beside_counts=self.view.counts)

    def draw_notes(self, ui: Ui, area: pygame.Rect) -> None:
        if self.file_error:
            banner(ui, area, self.file_error, bad=True)
