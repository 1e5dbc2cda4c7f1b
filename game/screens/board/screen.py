"""The frame that the sandbox, the puzzle and the editor share."""

from collections.abc import Callable, Collection, Sequence

import pygame

from game.base.i18n import _
from game.base.numbers import grouped, readable
from game.life.board import Snapshot
from game.life.families.live_part import live_population
from game.life.pattern import Rect
from game.life.pattern_view import PatternView
from game.life.world import World
from game.play.edits import Edit, Place
from game.render.overlay import Overlay
from game.render.text import LINE
from game.screens.board.transport import Clock, Span, draw_transport, speed_label, time_handlers
from game.screens.board.view import BoardView
from game.screens.board.workbench import Workbench
from game.screens.board.world_names import world_label
from game.screens.page import back_button
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import menu_button
from game.ui.frame import Spot, Ui, text_height, text_width
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, centred, take_bottom, take_left, take_right, take_top
from game.ui.widgets import action_button, button, button_width

BAR = ROW + GAP
STATUS = 22
POSING = ("turn_back", "turn", "flip_x", "flip_y", "phase")
_SELECTING = (
    "copy",
    "cut",
    "delete",
    "turn",
    "flip_x",
    "flip_y",
    "fill",
    "keep_stamp",
    "identify",
    "find_parent",
)


class BoardScreen(Layer):
    """A toolbar, a side panel, the board, the transport bar and a status line. It is its tools' `Canvas`."""

    arrows_move_focus = False
    side_width = 200
    left_width = footer_height = 0
    status_height = STATUS
    withheld: Collection[str] = ()
    """The controls that are not on screen, though their keys work."""
    latest_generation = 10**250
    clock: Clock

    def __init__(self, app: App, world: World, tools: Collection[str]) -> None:
        super().__init__(app)
        self.view = BoardView(app, world, self.subject)
        self.bench = Workbench(self.view, self, tools)

    @property
    def shown(self) -> Snapshot | PatternView:
        raise NotImplementedError

    @property
    def span(self) -> Span:
        raise NotImplementedError

    @property
    def editable(self) -> Snapshot | PatternView:
        return self.shown

    def edit(self, edit: Edit, joined: bool = False) -> None:
        raise NotImplementedError

    def accepts(self, place: Place) -> bool:
        return True

    def when_current(self, then: Callable[[], object]) -> None:
        then()

    def when_still(self, then: Callable[[], object]) -> None:
        self.clock.run(False)
        then()

    def subject(self) -> Rect:
        """The cells that Fit frames."""
        return self.view.world.rect

    def draw_toolbar(self, ui: Ui, area: pygame.Rect) -> None:
        raise NotImplementedError

    def draw_side(self, ui: Ui, area: pygame.Rect) -> None:
        raise NotImplementedError

    def draw_left(self, ui: Ui, area: pygame.Rect) -> None:
        """The column left of the board, for a screen that has a `left_width`."""

    def draw_footer(self, ui: Ui, area: pygame.Rect) -> None:
        """The strip under the board, for a screen that has a `footer_height`."""

    def draw_marks(self, overlay: Overlay) -> None:
        """All that is drawn over the cells."""
        if self.view.counts:
            overlay.fates(self.shown)
        self.bench.draw(overlay)

    def draw_notes(self, ui: Ui, area: pygame.Rect) -> None:
        """Panels that float over the board."""

    def handlers(self) -> dict[str, Handler]:
        hide = Handler(lambda: setattr(self.app, "hidden", not self.app.hidden), on=self.app.hidden)
        time = time_handlers(self.app, self.clock, self.span, self.latest_generation)
        return self.view.handlers() | self.bench.handlers() | time | {"hide": hide}

    def key(self, chord: str) -> bool:
        return self.bench.key(chord)

    def escape(self) -> None:
        if self.bench.escape():
            return
        if self.app.hidden:
            self.app.hidden = False
        else:
            self.leave()

    def update(self, seconds: float) -> bool:
        return self.view.update(seconds)

    def covered(self) -> None:
        self.clock.run(False)

    def draw(self, ui: Ui) -> None:
        board, shown, span = ui.area, self.shown, self.span
        if not self.app.hidden:
            toolbar, status = take_top(board, BAR), take_bottom(board, self.status_height)
            side, transport = take_right(board, self.side_width), take_bottom(board, BAR)
            footer, left = take_bottom(board, self.footer_height), take_left(board, self.left_width)
        overlay = self.view.paint(ui, board, shown, span.now)
        ui.add(self.bench.spot())
        self.draw_marks(overlay)
        if self.app.hidden:
            return
        area = ui.panel(toolbar, GAP // 2)
        back_button(ui, area, self)
        if "help" not in self.withheld:
            action_button(ui, "help", take_right(area, ROW, 2), flat=True)
        self.draw_toolbar(ui, area)
        if side:
            self.draw_side(ui, ui.panel(side, GAP))
        if left:
            self.draw_left(ui, ui.panel(left, GAP))
        self.draw_context_bar(ui, board)
        self.draw_footer(ui, footer)
        self.draw_notes(ui, board.inflate(-2 * GAP, -2 * GAP))
        draw_transport(ui, transport, self.clock, span, self.withheld)
        if status:
            self._draw_status(ui, status, shown, span)

    def tool_buttons(self, ui: Ui, area: pygame.Rect, *groups: Sequence[str]) -> None:
        """Icon buttons for those of these actions that the screen has, with a rule after each group."""
        for group in groups:
            names = [name for name in group if name in ui.handlers and name not in self.withheld]
            for name in names:
                action_button(ui, name, take_left(area, ROW, 1), flat=True)
            if names or not group:
                ui.fill(take_left(area, 1, GAP // 2).move(1, 0), ui.theme.frame)

    def menu(self, ui: Ui, area: pygame.Rect, id: str, text: str, names: Sequence[str]) -> None:
        menu_button(self.app, ui, f"menu.{id}", take_left(area, button_width(text)), text, names)

    def draw_context_bar(self, ui: Ui, board: pygame.Rect) -> None:
        """What can be done with the stamp in hand or the selection."""
        held, selected = self.bench.held, self.bench.selection.rect
        if held:
            text = _(held.stamp.name)[:20] + (
                f" {held.pose.phase + 1}/{held.phases}" if ui.handlers["phase"].enabled else ""
            )
        elif selected:
            text = f"{readable(selected.w)}×{readable(selected.h)}"
        else:
            return
        names = [name for name in (POSING if held else _SELECTING) if name in ui.handlers]
        width = text_width(text) + 3 * GAP + (len(names) + 1) * (ROW + 1)
        area = ui.panel(pygame.Rect(board.right - width - GAP, board.y + GAP, width, BAR), GAP // 2)
        ui.text(text, take_left(area, text_width(text) + 2 * GAP), ui.theme.accent, "centre")
        for name in names:
            action_button(ui, name, take_left(area, ROW, 1), flat=True)
        button(
            ui,
            "put_away",
            take_left(area, ROW),
            "",
            self.bench.escape,
            icon="close",
            tip=_("Put away  [Esc]"),
            flat=True,
        )

    def _draw_status(self, ui: Ui, bar: pygame.Rect, shown: Snapshot | PatternView, span: Span) -> None:
        ui.fill(bar, ui.theme.well)
        ui.add(Spot("", bar))
        area, pointed = bar.inflate(-2 * GAP, 0), self.view.pointed
        cell = pointed and shown.world.wrap_cell(pointed)
        generation, population = grouped(span.now, to_the_unit=True), grouped(live_population(shown))
        for name, value in ((_("Gen"), generation), (_("Pop"), population)):
            ui.text(name, take_left(area, text_width(name), GAP), ui.theme.dim)
            ui.text(value, take_left(area, max(text_width(value), 48), 2 * GAP), bold=True)
        place = ", ".join(readable(at, to_the_unit=True) for at in cell) if cell else ""
        ui.text(place, take_left(area, text_width(place), 2 * GAP))
        about = f"{shown.world.rule} · {world_label(shown.world)} · {speed_label(self.clock)}"
        if "world" not in self.withheld:
            ui.text(about, area, ui.theme.dim, "right", may_cut=True)


def banner(
    ui: Ui, area: pygame.Rect, text: str, *, bad: bool = False, run: Callable[[], object] | None = None
) -> None:
    """A line or two of news, taken off the bottom of `area`."""
    width = min(area.w, text_width(text) + 2 * GAP)
    height = min(text_height(text, width - 2 * GAP), 4 * LINE) + GAP
    box = centred((width, height), take_bottom(area, height, GAP // 2))
    ui.fill(box, ui.theme.panel)
    ui.outline(box, ui.theme.bad if bad else ui.theme.frame, 2 if ui.focused("banner") else 1)
    ui.paragraph(text, box.inflate(-2 * GAP, -GAP), ui.theme.bad if bad else None, "centre", may_cut=True)
    if run:
        ui.add(Spot("banner", box, activate=run))
