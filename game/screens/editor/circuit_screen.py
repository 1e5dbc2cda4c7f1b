"""The editor of circuit levels."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import pygame

from game.base.errors import GliderError
from game.base.i18n import N_, _
from game.base.unsaved import UnsavedWork
from game.circuits.contract import Contract
from game.circuits.drafting import Fitting, Kind, fittings
from game.circuits.lanes import Port
from game.circuits.tracing import trace
from game.formats.toml.tables import tidied
from game.life.pattern import Rect
from game.life.pattern_view import PatternView
from game.puzzles.circuit_levels import contract_of
from game.puzzles.editing import EditedLevel, explained, with_parts_fixed
from game.puzzles.faults import faults
from game.puzzles.level import Level
from game.render.circuit_marks import draw_bodies, draw_floor, draw_wiring
from game.render.theme import Colour
from game.screens.board.view import BoardView
from game.screens.editor.checking import LiveCheck
from game.screens.editor.circuit_forms import KIND_NAMES, CasesForm, FittingForm, OfferForm
from game.screens.editor.documents import LevelDocument, MakeEditor
from game.screens.editor.floor_tool import FloorTool
from game.screens.editor.trial_screen import TrialScreen
from game.screens.page import back_button
from game.ui import clipboard
from game.ui.actions import Handler, menu
from game.ui.app import App
from game.ui.dialog import menu_button
from game.ui.frame import Ui
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, take_bottom, take_left, take_right, take_top
from game.ui.lists import Items, item_list
from game.ui.widgets import action_button, button, button_width

_ADVICE: dict[Kind, str] = {
    "input": N_("Click by a wall, where gliders are to enter."),
    "output": N_("Click by a wall, where gliders are to leave."),
    "obstacle": N_("Drag out an area that gliders must go round."),
}


class CircuitEditorScreen(Layer):
    """A circuit's floor with the author's machine on it, and its ports, cases and parts beside it."""

    arrows_move_focus = False

    def __init__(
        self, app: App, level: Level, path: Path | None, text: str | None, make_editor: MakeEditor
    ) -> None:
        super().__init__(app)
        self.draft = EditedLevel(level)
        self.document, self.check = LevelDocument(self, self.draft, path, text, make_editor), LiveCheck(app)
        self.view = BoardView(app, level.world, lambda: self.level.world.rect.grown(4))
        self.tool = FloorTool(self.view, self.draft, self._ask)
        self._painted: tuple[Level, PatternView] | None = None
        self._trial: TrialScreen | None = None

    @property
    def level(self) -> Level:
        return self.draft.level

    @property
    def contract(self) -> Contract:
        return contract_of(self.level)

    @property
    def shown(self) -> PatternView:
        level = self.level
        if self._painted is None or self._painted[0] is not level:
            self._painted = level, PatternView(level.world, level.start_cells | level.united(level.solution))
            self.view.show_world(level.world)
            self.check.follow(level)
            self.tool.held = None  # An undo in mid-drag may have renumbered it.
        return self._painted[1]

    def handlers(self) -> dict[str, Handler]:
        app, draft = self.app, self.draft
        viewing = {
            name: each for name, each in self.view.handlers().items() if name not in ("counts", "cursor")
        }
        return (
            viewing
            | self.document.handlers()
            | {
                "paste": Handler(lambda: self.document.paste(tidied(clipboard.paste()))),
                "add_port": Handler(self._add, label=_("Add by numbers...")),
                "next_layer": Handler(self._next_kind, label=_("Input, output or obstacle")),
                "cases": Handler(lambda: app.open(CasesForm(app, draft)), bool(self.contract.floor.outputs)),
                "supplies": Handler(lambda: app.open(OfferForm(app, draft)), label=_("Board and parts...")),
                "turn": Handler(self.tool.turn),
                "delete": Handler(self.tool.remove),
                "test_play": Handler(self._test_play),
            }
        )

    def help_lines(self) -> Sequence[str]:
        return [
            _("Click by a wall to add a port, or drag out an obstacle."),
            _("Drag a port or an obstacle to move it. Click it for its numbers; right-click to remove it."),
        ]

    def _next_kind(self) -> None:
        kinds = list(_ADVICE)
        self.tool.kind = kinds[(kinds.index(self.tool.kind) + 1) % len(kinds)]

    def _add(self) -> None:
        board = self.level.world.rect
        x = {"input": 0, "output": board.w, "obstacle": board.w // 2}[self.tool.kind]
        self._ask(*self.tool.new((x, board.h // 2)))

    def _ask(self, fitting: Fitting, thing: Port | Rect) -> None:
        self.app.open(FittingForm(self.app, self.draft, fitting, thing))

    def _test_play(self) -> None:
        if unplayable := faults(self.level):
            raise GliderError(explained(self.level, unplayable[0]))

        self._trial = TrialScreen(self.app, self.draft)
        self.app.open(self._trial)

    def update(self, seconds: float) -> bool:
        return self.document.update(seconds) | self.view.update(seconds)

    def before_losing(self, proceed: Callable[[], object]) -> None:
        self.document.file.before_losing(proceed)

    def closed(self) -> None:
        self.check.stop()

    def keep(self) -> UnsavedWork | None:
        trial = self._trial if self._trial in self.app.stack else None
        return self.document.file.unsaved(trial.built if trial else None)

    def draw(self, ui: Ui) -> None:
        board = ui.area
        toolbar, side, footer = take_top(board, ROW + GAP), take_right(board, 216), take_bottom(board, 24)
        overlay = self.view.paint(ui, board, self.shown, 0)
        ui.add(self.tool.spot())
        floor, contract = self.tool.preview, self.contract
        machine = contract.machine(self.level.solution)
        draw_wiring(overlay, trace(floor, (*machine, *contract.fixed_machine)))
        draw_bodies(overlay, machine)
        draw_bodies(overlay, contract.fixed_machine, ui.theme.dim)
        draw_floor(overlay, floor)
        self._draw_toolbar(ui, ui.panel(toolbar, GAP // 2))
        self._draw_side(ui, ui.panel(side, GAP))
        self.check.draw(ui, footer)

    def _draw_toolbar(self, ui: Ui, area: pygame.Rect) -> None:
        back_button(ui, area, self)
        for id, text, names in (
            ("file", _("File"), menu("file", "window")),
            ("level", _("Level"), menu("level")),
        ):
            menu_button(self.app, ui, f"menu.{id}", take_left(area, button_width(text)), text, names)
        for name in ("undo", "redo", "turn", "fit", "save"):
            action_button(ui, name, take_left(area, ROW, 1), flat=True)
        action_button(ui, "help", take_right(area, ROW, 2), flat=True)
        action_button(ui, "test_play", take_right(area, button_width(_("Test"))), _("Test"))
        ui.text(self.document.title, area.inflate(-2 * GAP, 0), ui.theme.dim, may_cut=True)

    def _draw_side(self, ui: Ui, area: pygame.Rect) -> None:
        contract, tool = self.contract, self.tool
        for kind, advice in _ADVICE.items():
            choose, tip = (
                partial(setattr, tool, "kind", kind),
                f"{_(advice)}\n{ui.bindings.tip('next_layer', ui.handlers['next_layer'])}",
            )
            button(
                ui,
                f"kind.{kind}",
                take_top(area, ROW, 2),
                _(KIND_NAMES[kind]),
                choose,
                on=kind == tool.kind,
                tip=tip,
            )
        take_top(area, GAP // 2)
        ui.paragraph(_(_ADVICE[tool.kind]), take_top(area, 2 * ROW), ui.theme.dim)
        if self.level.solution or contract.fixed:
            text = _("Give these parts") if self.level.solution else _("Take the parts back")
            tip = _("Given parts are on the board from the start, and cannot be moved.")
            button(
                ui,
                "fix",
                take_bottom(area, ROW, 2),
                text,
                lambda: self.draft.change(with_parts_fixed(self.level)),
                tip=tip,
            )
        action_button(ui, "details", take_bottom(area, ROW, 2), _("Title and hints"))
        action_button(ui, "supplies", take_bottom(area, ROW, 2), _("Board and parts"))
        action_button(ui, "cases", take_bottom(area, ROW, GAP), _("Cases: {n}").format(n=len(contract.cases)))
        listed = list(fittings(contract.floor).items())
        items = Items(
            len(listed),
            lambda n, row, ink: _draw_fitting(ui, row, ink, *listed[n]),
            lambda n: self._ask(*listed[n]),
        )
        if listed:
            item_list(ui, "fittings", area, items, 22)


def _draw_fitting(ui: Ui, row: pygame.Rect, ink: Colour, fitting: Fitting, thing: Port | Rect) -> None:
    row, kind = row.inflate(-GAP, 0), _(KIND_NAMES[fitting.kind])
    ui.text(kind, take_left(row, 96), ui.theme.dim)
    ui.text(
        thing.name if isinstance(thing, Port) else f"{thing.w}×{thing.h}", row, ink, "right", may_cut=True
    )
