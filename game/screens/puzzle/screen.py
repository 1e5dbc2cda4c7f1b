"""The puzzle screen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pygame

from game.base.errors import GliderError
from game.base.file_watcher import FileWatcher
from game.base.i18n import _
from game.formats.document import Document
from game.formats.placing import NO_OVERRIDES, Overrides
from game.life.pattern_view import PatternView
from game.play.edits import Edit, Place
from game.play.playback import Playback
from game.puzzles import controls
from game.puzzles.attempt import Pieces
from game.puzzles.campaign.chapters import overridden
from game.puzzles.campaign.field_guide import Card, cards
from game.puzzles.campaign.progress import PlayerProgress
from game.puzzles.files.reader import load_level
from game.puzzles.forecast.outlook import Forecast, forecast
from game.puzzles.level import Level
from game.puzzles.session import Session
from game.render.overlay import Overlay
from game.render.text import LINE
from game.screens.board.palette import stamp_keys
from game.screens.board.screen import BAR, POSING, STATUS, BoardScreen, banner
from game.screens.board.transport import Span
from game.screens.packs.handing_in import solution_handlers
from game.screens.puzzle import panel
from game.screens.puzzle.card_column import COLUMN_WIDTH, CardColumn
from game.screens.puzzle.exporting import ask_to_save_level, export_solution
from game.screens.puzzle.field_guide import GuideDialog
from game.screens.puzzle.forecast_view import WORDS_HEIGHT, ForecastView
from game.screens.puzzle.hints import level_hints
from game.screens.puzzle.legend import draw_legend
from game.screens.puzzle.marks import draw_marks
from game.screens.puzzle.pieces_bench import PiecesBench
from game.screens.puzzle.side_dialog import SIDE_WIDTH
from game.screens.puzzle.win import WinDialog
from game.screens.sandbox.screen import SandboxScreen
from game.ui.actions import Handler, menu
from game.ui.app import App
from game.ui.dialog import Choice, menu_button
from game.ui.frame import Ui, text_height
from game.ui.layout import GAP, ROW, centred, take_bottom, take_left, take_right
from game.ui.widgets import action_button, button_width

_SMALL_CELLS = 12
"""Pixels. With smaller cells the player may want to zoom and pan."""
_MENU = *menu("file"), "paste", *menu("capture", "window")
_SENTENCE = 640, 4 * LINE


@dataclass(frozen=True)
class PlayedFrom:
    """Where a level is played from."""

    progress: PlayerProgress | None
    """None for a test play, which leaves no trace."""
    path: Path | None = None
    onward: Callable[[Any], Choice | None] = lambda screen: None
    """The first button after a win, given the screen that was won on."""
    overrides: Overrides = NO_OVERRIDES
    cards: Mapping[str, Card] = field(default_factory=dict)
    """Those that the level's pack brings."""
    replay: bool = False
    """Whether it shows someone's solution, which does not say if they took hints."""

    @property
    def stars(self) -> int:
        """How many can be told."""
        return 2 if self.replay else 3


class PuzzleScreen(BoardScreen):
    """A level's board, with its brief and tools beside it."""

    clock: Playback
    bench: PiecesBench

    def __init__(self, app: App, level: Level, setting: PlayedFrom) -> None:
        super().__init__(app, level.world, ())
        self.setting, self.session = setting, Session(level, setting.progress, setting.path)
        self.clock, self.bench = self.session.clock, PiecesBench(self.view, self, self.session)
        self.file_error = ""
        self._watch = FileWatcher(setting.path) if setting.path else None
        self.view.counts = controls.counts_at_first(self.session)
        self._equip(level)
        if not self.session.attempt.placements and not level.tools.cells:
            self.bench.take(next(iter(self.stamps), None))

    def _equip(self, level: Level) -> None:
        self.stamps = self.bench.stamps = panel.level_stamps(level)
        self.forecast_view = ForecastView(level, self.view)
        known = {**cards(), **self.setting.cards}
        earned = self._pack_cards(level.rewards if self.session.record.won else ())
        self.card_column = CardColumn(self.app, [known[id] for id in level.cards if id in known] + earned)
        self.bench.transforms, self.latest_generation = level.tools.transforms, level.horizon
        self.bench.take(None)
        eventful = self.stamps or any(goal.can_lose for goal in level.goals) or forecast(level, ()).legs
        self._has_words = level.horizon > 1 and bool(eventful)

    def _pack_cards(self, ids: Sequence[str]) -> list[Card]:
        return [self.setting.cards[id] for id in ids if id in self.setting.cards]

    def show_solution(self, pieces: Pieces, run: bool = False) -> None:
        self.bench.take(None)
        self.session.place(pieces)
        self.clock.run(run)

    @property
    def level(self) -> Level:
        return self.session.level

    @property
    def shown(self) -> PatternView:
        return self.session.shown

    @property
    def editable(self) -> PatternView:
        return PatternView(self.level.world, self.level.united(self.session.attempt.placements))

    @property
    def span(self) -> Span:
        now = self.clock.generation
        return Span(0, now, max(now, self.level.horizon), self.session.populations)

    def edit(self, edit: Edit, joined: bool = False) -> None:
        self.session.edit(edit, joined)
        if isinstance(edit, Place):
            self.bench.choose_last()
            if not self.level.left(self.session.attempt.placements).stamps[edit.stamp]:
                self.bench.take(None)

    def accepts(self, place: Place) -> bool:
        return self.session.trying(place) is not None

    def help_lines(self) -> Sequence[str]:
        return (
            _("Click to place a piece, drag to move it, and right-click to take it back."),
            _("The arrows nudge the piece in brackets; with Shift, a ship slides along its lane."),
            _("The next phase of a ship is one generation sooner, on the same lane."),
            _("Point at a lane to see when its ship passes."),
            _("The wheel zooms, and the middle button pans."),
        )

    def handlers(self) -> dict[str, Handler]:
        app, session, attempt = self.app, self.session, self.session.attempt
        found = super().handlers() | self.forecast_view.handlers() | stamp_keys(self.bench, self.stamps)
        mine = attempt.placements or session.record.best
        return (
            found
            | solution_handlers(app, self.level, self.setting.path, mine, self.show_solution)
            | self.card_column.handlers()
            | {
                "reset": Handler(session.retry),
                "undo": Handler(session.undo, attempt.history.can_undo),
                "redo": Handler(session.redo, attempt.history.can_redo),
                "clear": Handler(lambda: session.place(()), bool(attempt.placements)),
                "hint": Handler(lambda: app.open(level_hints(app, session))),
                "guide": Handler(lambda: app.open(GuideDialog(app, first=self.card_column.cards))),
                "replay_best": Handler(session.replay_best, session.record.won),
                "export_clip": Handler(
                    lambda: export_solution(app, self.level, session.best(), app.settings.gif),
                    session.record.won,
                ),
                "to_sandbox": Handler(self._to_sandbox),
                "save_level": Handler(lambda: ask_to_save_level(app, self.level)),
            }
        )

    def _to_sandbox(self) -> None:
        document = Document(self.session.verdict.trace[0].cells, self.level.world, name=self.level.title)
        self.app.open(SandboxScreen(self.app, document))

    def opened(self) -> None:
        """A card that the player has not met is on show from the start."""
        brought = self._pack_cards(() if self.session.record.won else self.level.cards)
        if new := brought + self.session.earn(self.level.cards):
            self.card_column.show(new[0])

    def keep(self) -> None:
        self.session.keep_attempt(unfinished=True)

    def closed(self) -> None:
        self.session.keep_attempt()

    def update(self, seconds: float) -> bool:
        session, changed = self.session, super().update(seconds) | self.card_column.update(seconds)
        before = session.outcome, session.miss
        if self.app.top is self or session.outcome == "won":
            changed |= session.update(seconds)
        if session.outcome == "won" != before[0]:
            rewards = self._pack_cards(self.level.rewards)
            session.new_cards += [card for card in rewards if card not in self.card_column.cards]
            self.app.hidden = False
            onward = self.setting.onward(self) or (_("Back"), self.leave)
            self.app.open(WinDialog(self.app, session, onward, self.setting.stars))
        elif session.outcome != "won" and isinstance(self.app.top, WinDialog):  # Rewound to the start.
            self.app.close(self.app.top)
        elif session.miss and not before[1]:
            self.app.sound("miss")
        if session.new_cards:
            self.card_column.present(session.new_cards)
            session.new_cards = []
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

    def draw(self, ui: Ui) -> None:
        bare = self._bare
        needs_camera = not self.view.fitted or self.view.camera.zoom < _SMALL_CELLS
        self.withheld = controls.withheld(self.session, needs_camera)
        self.side_width, self.status_height = (0, 0) if bare else (SIDE_WIDTH, STATUS)
        self.footer_height = _SENTENCE[1] if bare else WORDS_HEIGHT if self._has_words else 0
        self.left_width = COLUMN_WIDTH if self.card_column.open and not bare else 0
        super().draw(ui)

    def draw_toolbar(self, ui: Ui, area: pygame.Rect) -> None:
        if self._bare:
            ui.text(_(self.level.title), ui.area.move_to(height=BAR), ui.theme.accent, "centre", bold=True)
            return
        menu_button(self.app, ui, "menu", take_right(area, ROW, 2), "", _MENU, icon="menu")
        action_button(ui, "guide", take_right(area, ROW, 2), flat=True)
        action_button(ui, "hint", take_right(area, button_width(_("Hint"), "bulb"), GAP), None, flat=True)
        # What comes and goes in mid-level stands at this end, where it moves nothing else about.
        for name in ("redo", "undo", "fit", "hand"):
            place = take_right(area, ROW, 1)
            if name not in self.withheld:
                action_button(ui, name, place, flat=True)
        if self.card_column.cards:
            action_button(ui, "card", take_left(area, ROW, GAP // 2), icon="card", flat=True)
        self.tool_buttons(ui, area, ("draw", "erase", "cursor"), ("counts",))
        if "forecast" not in self.withheld:
            self.forecast_view.draw_controls(ui, area)

    def draw_left(self, ui: Ui, area: pygame.Rect) -> None:
        self.card_column.draw(ui, area)

    def draw_footer(self, ui: Ui, area: pygame.Rect) -> None:
        if self._bare:
            brief, inside = _(self.level.brief), ui.panel(area, 0)
            ui.paragraph(
                brief, centred((_SENTENCE[0], text_height(brief, _SENTENCE[0])), inside), align="centre"
            )
        elif area:
            cell = None if self.clock.generation else self.view.pointed
            cell = cell and self.level.world.wrap_cell(cell)
            self.forecast_view.draw_words(
                ui, area, self._foreseen, cell and self.level.world.rule.lattice.centre(cell)
            )

    def draw_side(self, ui: Ui, area: pygame.Rect) -> None:
        session = self.session
        panel.draw_score(ui, area, session, self.setting.stars)
        panel.draw_tools(ui, area, session.attempt, self.bench, self.stamps)
        if session.miss:
            retry = f"{_('Try again')}  [{ui.bindings.shown('reset')}]"
            action_button(ui, "reset", take_bottom(area, ROW, GAP // 2), retry, "", id="retry")
        elif self.stamps and self.level.tools.transforms:
            self._draw_posing(ui, take_bottom(area, ROW, GAP // 2))
        panel.draw_brief(ui, area, session)
        foreseen = self.forecast_view.legend(self._foreseen) if self._forecasting else []
        draw_legend(ui, area, session, self._counting, foreseen)

    def _draw_posing(self, ui: Ui, row: pygame.Rect) -> None:
        for name in POSING:
            action_button(ui, name, take_left(row, ROW, 2))
        if (held := self.bench.posable) and ui.handlers["phase"].enabled:
            ui.text(f"{held.pose.phase + 1}/{held.phases}", row, align="centre", may_cut=True)

    def draw_context_bar(self, ui: Ui, board: pygame.Rect) -> None:
        """The posing buttons are in the side panel, where they hide no part of the puzzle."""

    @property
    def _bare(self) -> bool:
        return controls.is_bare(self.session)

    @property
    def _foreseen(self) -> Forecast:
        return self.session.forecast if self.clock.generation else forecast(self.level, self.bench.hovering)

    @property
    def _forecasting(self) -> bool:
        return self.forecast_view.on and not self.clock.generation

    @property
    def _counting(self) -> bool:
        over = self.clock.generation and (self.session.miss or self.session.outcome == "won")
        return self.view.counts and not (self._bare or over)

    def draw_marks(self, overlay: Overlay) -> None:
        draw_marks(
            overlay,
            self.session,
            self.bench,
            self._counting,
            self.forecast_view if self._forecasting else None,
        )

    def draw_notes(self, ui: Ui, area: pygame.Rect) -> None:
        if self.file_error:
            banner(ui, area, self.file_error, bad=True)
