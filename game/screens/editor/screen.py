"""The level editor."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame

from game.base.errors import GliderError
from game.base.i18n import N_, _
from game.base.unsaved import UnsavedWork
from game.formats.document import Document
from game.formats.toml.tables import read_source, tidied
from game.life.pattern import Pattern
from game.life.pattern_view import PatternView
from game.life.world import World
from game.play.edits import Edit
from game.play.playback import Playback
from game.puzzles.attempt import Pieces
from game.puzzles.campaign.chapters import is_toml
from game.puzzles.editing import (
    LAYERS,
    EditedLevel,
    LayerName,
    blank_level,
    explained,
    in_world,
    with_solution,
)
from game.puzzles.faults import faults
from game.puzzles.files.reader import parse_level
from game.puzzles.judging.judge import Trace, trace
from game.puzzles.level import Level
from game.puzzles.limits import MAX_GENERATIONS, MAX_WORK
from game.puzzles.yesterday.drawing import puzzle_from_drawing
from game.render.level_marks import draw_goal, draw_level
from game.render.overlay import Overlay
from game.screens.board.palette import Palette
from game.screens.board.pasting import hold, paste
from game.screens.board.screen import BoardScreen
from game.screens.board.transport import Span
from game.screens.board.workbench import ALL_TOOLS
from game.screens.dialogs.searches import SolveDialog
from game.screens.dialogs.world import WorldDialog
from game.screens.editor.checking import LiveCheck
from game.screens.editor.circuit_screen import CircuitEditorScreen
from game.screens.editor.documents import LevelDocument
from game.screens.editor.forms import GoalForm, ToolsForm
from game.screens.level_screens import level_screen
from game.screens.puzzle.screen import PlayedFrom, PuzzleScreen
from game.ui import clipboard
from game.ui.actions import Handler, menu
from game.ui.app import App
from game.ui.dialog import Ask, Choice, Working
from game.ui.frame import Ui
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, columns, take_right, take_top
from game.ui.lists import Items, item_list
from game.ui.widgets import action_button, button, button_width

_ADVICE: dict[LayerName, str] = {
    "start": N_("What is on the board when the level begins."),
    "build": N_("Where the player may place. With nothing drawn, that is everywhere."),
    "goals": N_("Draw the chosen goal's cells. Or run the board, and make that generation the target."),
    "solution": N_("Your answer. Its cost is par, and the player's tools grow to allow it."),
}


class EditorScreen(BoardScreen):
    """The level editor: a board with layers, and the level's goals beside it."""

    side_width = 200
    footer_height = 24
    latest_generation = MAX_GENERATIONS
    clock: Playback

    def __init__(
        self, app: App, level: Level | None = None, path: Path | None = None, text: str | None = None
    ) -> None:
        self.draft = EditedLevel(level or blank_level())
        super().__init__(app, self.draft.level.world, ALL_TOOLS)
        self.document, self.check = LevelDocument(self, self.draft, path, text, editor_for), LiveCheck(app)
        self.clock, self.palette = Playback(MAX_GENERATIONS, 15), Palette(self.bench)
        self._traced: tuple[Level, Trace] | None = None
        self._frame: tuple[Trace, int, PatternView] | None = None

    @staticmethod
    def of_file(app: App, path: Path) -> Layer:
        text = read_source(path)
        return editor_for(app, parse_level(text, path, draft=True), path, text)

    @property
    def level(self) -> Level:
        return self.draft.level

    def _keep_up(self) -> Trace:
        """The start with the solution, running. A change to the level restarts it, and the check."""
        level = self.level
        if self._traced is None or self._traced[0] is not level:
            if level.world != self.view.world:
                self.bench.take(None)
                self.view.show_world(level.world)
            self._traced = level, trace(replace(level, goals=()), level.solution)
            self.clock.end = min(MAX_GENERATIONS, MAX_WORK // level.world.rect.area)
            self.clock.seek(0)
            self.check.follow(level)
        return self._traced[1]

    @property
    def shown(self) -> PatternView:
        traced, generation = self._keep_up(), self.clock.generation
        if self._frame is None or self._frame[:2] != (traced, generation):
            self._frame = traced, generation, PatternView(self.level.world, traced[generation].cells)
        return self._frame[2]

    @property
    def editable(self) -> PatternView:
        return PatternView(self.level.world, self.level.united(self.draft.pieces))

    @property
    def span(self) -> Span:
        now, traced = self.clock.generation, self._keep_up()
        samples = [(g, traced[g].population) for g in range(0, now + 1, 1 + now // 200)]
        return Span(0, now, max(self.level.horizon, now), samples)

    def edit(self, edit: Edit, joined: bool = False) -> None:
        self.draft.edit(edit, joined)

    def update(self, seconds: float) -> bool:
        self.bench.solid_boxes = self.draft.layer in ("build", "goals")
        return self.document.update(seconds) | self.clock.update(seconds) | super().update(seconds)

    def handlers(self) -> dict[str, Handler]:
        app, draft, layers = self.app, self.draft, list(LAYERS)
        found = super().handlers() | self.palette.handlers() | self.document.handlers()
        return found | {
            "reset": Handler(lambda: self.clock.seek(0)),
            "paste": Handler(self._paste),
            "next_layer": Handler(
                lambda: self._choose_layer(layers[(layers.index(draft.layer) + 1) % len(layers)])
            ),
            "supplies": Handler(lambda: app.open(ToolsForm(app, draft))),
            "world": Handler(self._ask_world),
            "add_goal": Handler(self._add_goal),
            "make_target": Handler(self._make_target),
            "make_yesterday": Handler(self._ask_yesterday, bool(self.level.start)),
            "test_play": Handler(self._test_play),
            "solve": Handler(lambda: app.open(SolveDialog(app, self.level, self._use_solution))),
        }

    def _choose_layer(self, layer: LayerName) -> None:
        self.draft.layer = layer
        self.clock.seek(0)
        self.bench.choose("box" if layer == "build" else "draw")

    def _add_goal(self) -> None:
        self.bench.take(None)
        self.app.open(GoalForm(self.app, self.draft))

    def _ask_world(self) -> None:
        form = WorldDialog(self.app, self.level.world, self._change_world)
        form.subject = self.draft
        self.app.open(form)

    def _change_world(self, world: World) -> None:
        self.draft.change(in_world(self.level, world))

    def _make_target(self) -> None:
        cells, rect = self.shown.pattern, self.bench.selection.rect
        if rect:
            cells &= self.level.world.wrapped(Pattern.filled(rect))
        generation = self.clock.generation
        self.draft.make_target(cells, generation, alone=rect is None)
        self.app.say(_("Generation {n} is now the target, and the deadline.").format(n=generation))

    def _ask_yesterday(self) -> None:
        app, title = self.app, _("Yesterday")

        def make(difficulty: int) -> None:
            app.open(
                Working(app, title, partial(puzzle_from_drawing, self.level, difficulty), self.draft.change)
            )

        question = _("The drawing on Start becomes the answer of a Yesterday puzzle. How hard should it be?")
        answers = ((text, partial(make, n)) for n, text in enumerate((_("Easy"), _("Medium"), _("Hard")), 1))
        app.open(Ask(app, title, question, *answers))

    def _use_solution(self, pieces: Pieces) -> None:
        self.draft.change(with_solution(self.level, pieces))

    def _test_play(self) -> None:
        if unplayable := faults(self.level):
            raise GliderError(explained(self.level, unplayable[0]))

        def onward(screen: Layer) -> Choice:
            def record() -> None:
                # A Yesterday puzzle has only the one answer, which it holds already.
                if isinstance(screen, PuzzleScreen):
                    self._use_solution(screen.session.attempt.placements)
                screen.leave()

            return _("Use as the solution"), record

        self.app.open(level_screen(self.app, self.level, PlayedFrom(None, onward=onward)))

    def _paste(self) -> None:
        text = tidied(clipboard.paste())
        if is_toml(text):
            self.document.paste(text)
        else:
            paste(self.bench, text, self._change_world)

    def when_still(self, then: Callable[[], object]) -> None:
        self.clock.seek(0)
        self._keep_up()
        then()

    def take_pattern(self, document: Document, path: Path) -> None:
        hold(self.bench, replace(document, name=document.name or path.stem), self._change_world)

    def closed(self) -> None:
        self.check.stop()

    def before_losing(self, proceed: Callable[[], object]) -> None:
        self.document.file.before_losing(proceed)

    def keep(self) -> UnsavedWork | None:
        return self.document.file.unsaved()

    def draw_toolbar(self, ui: Ui, area: pygame.Rect) -> None:
        for name, text in (("solve", _("Solve")), ("test_play", _("Test"))):
            action_button(ui, name, take_right(area, button_width(text), GAP // 2), text)
        self.menu(ui, area, "file", _("File"), menu("file", "window"))
        self.menu(ui, area, "level", _("Level"), menu("level", "time"))
        self.tool_buttons(ui, area, (), ALL_TOOLS, ("mirror", "cursor"), ("undo", "redo", "fit", "save"))
        ui.text(self.document.title, area.inflate(-2 * GAP, 0), ui.theme.dim, may_cut=True)

    def draw_side(self, ui: Ui, area: pygame.Rect) -> None:
        draft = self.draft
        tabs = [tab for _row in range(2) for tab in columns(take_top(area, ROW, 2), 2, 2)]
        for (name, label), tab in zip(LAYERS.items(), tabs, strict=True):
            tip = f"{_(_ADVICE[name])}\n{ui.bindings.tip('next_layer')}"
            button(
                ui,
                f"layer.{name}",
                tab,
                _(label),
                partial(self._choose_layer, name),
                on=name == draft.layer,
                tip=tip,
            )
        take_top(area, GAP // 2)
        ui.paragraph(_(_ADVICE[draft.layer]), area, ui.theme.dim)
        take_top(area, GAP)
        if draft.layer == "goals":
            self._draw_goals(ui, area)
        if draft.layer != "build":
            self.palette.draw(ui, area)

    def _draw_goals(self, ui: Ui, area: pygame.Rect) -> None:
        draft, goals = self.draft, self.level.goals
        texts = [goal.describe(self.level) for goal in goals]
        items = Items(
            len(goals),
            lambda n, row, ink: ui.text(texts[n], row.inflate(-GAP, 0), ink, may_cut=True),
            lambda n: self.app.open(GoalForm(self.app, draft, n)),
            draft.select_goal,
            lambda n: texts[n] + "\n" + _("Click again to change or remove it."),
            draft.goal_index,
        )
        if goals:
            item_list(ui, "goals", take_top(area, min(3, len(goals)) * 22, GAP // 2), items, 22)
        action_button(ui, "add_goal", take_top(area, ROW, 2), None)
        action_button(ui, "make_target", take_top(area, ROW, GAP), _("Make this the target"))

    def draw_marks(self, overlay: Overlay) -> None:
        level, index = self.level, self.draft.goal_index
        draw_level(overlay, level)
        if self.draft.layer == "goals" and index is not None and not level.goals[index].anchored:
            draw_goal(overlay, level.goals[index], self.editable.pattern)
        if not self.clock.generation:
            overlay.mark(overlay.shown(level.united(level.solution)), overlay.theme.background, "dot")
        super().draw_marks(overlay)

    def draw_footer(self, ui: Ui, area: pygame.Rect) -> None:
        self.check.draw(ui, area)


def editor_for(
    app: App, level: Level, path: Path | None = None, text: str | None = None
) -> EditorScreen | CircuitEditorScreen:
    """The editor for this kind of level. `text` is what it was read from."""
    if level.contract:
        return CircuitEditorScreen(app, level, path, text, editor_for)
    return EditorScreen(app, level, path, text)
