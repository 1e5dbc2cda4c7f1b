"""The screen of 3D Life."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from pygame import Rect

from game.base.errors import sentence
from game.base.i18n import _
from game.base.unsaved import UnsavedWork
from game.formats.document import Document
from game.formats.reading import parse
from game.life3d import rle3
from game.life3d.autosave import CubeAutosave
from game.life3d.cube import Cube
from game.life3d.presets import OPENING, PRESETS_3D, Preset3D, new_soup
from game.life3d.rule import spelt
from game.life3d.session import CubeSession, CubeSource
from game.life3d.space import Space
from game.life3d.specimens import from_flat
from game.play.soups import next_seed
from game.screens.board.transport import Span, draw_transport, time_handlers
from game.screens.dialogs.file_browser import OpenDialog
from game.screens.life3d.bench import SliceBench
from game.screens.life3d.files import CubeKeeper, export_turntable
from game.screens.life3d.notes import draw_heading, draw_notes, draw_status
from game.screens.life3d.shelves import PresetShelf, draw_specimens, specimen_keys
from game.screens.life3d.slice_panel import CONTROLS_HEIGHT, SlicePanel
from game.screens.life3d.view import CubeView
from game.screens.life3d.world_dialog import SpaceDialog
from game.screens.page import back_button
from game.ui import clipboard
from game.ui.actions import Handler, menu
from game.ui.app import App
from game.ui.dialog import Working, menu_button
from game.ui.frame import Ui
from game.ui.layer import Layer
from game.ui.layout import GAP, ROW, take_bottom, take_left, take_right, take_top
from game.ui.widgets import action_button, button_width

_BAR, _STATUS = ROW + GAP, 22
_WIDE = 1040
_SOUP_SIDE = 32
_FURTHEST = 10**6
"""How many generations ahead Go to will work out."""


class Life3DScreen(Layer):
    """Presets on the left, the cube in the middle, its slice and objects on the right."""

    arrows_move_focus = False

    def __init__(self, app: App, cube: Cube | None = None, source: CubeSource | None = None) -> None:
        """With no cube, it opens on a glider in flight."""
        super().__init__(app)
        self.session = CubeSession(cube or OPENING.start(), source or OPENING.source())
        self.view = CubeView(app, self.session.cube)
        self.bench = SliceBench(self.view, self.session)
        self.panel = SlicePanel(self.bench)
        self.keeper = CubeKeeper(app, self.session)
        self._presets = PresetShelf(app, self.start_preset)
        self._shown: object = None
        self.view.arrive(self.session.cube)
        if preset := PRESETS_3D.get(self.session.source.preset):
            self.session.speed = preset.speed
        self.session.run(cube is None)

    @property
    def span(self) -> Span:
        history = self.session.history
        return Span(history.first, self.session.cube.generation, history.end, history.populations)

    def show(self, cube: Cube, source: CubeSource, running: bool = False) -> None:
        """Start over. It can be undone."""
        if self.session.source.edited:
            self.keeper.save()
        self.session.start_over(cube, source)
        self.session.run(running)
        self.view.arrive(cube)
        self.bench.find_cells()

    def start_preset(self, preset: Preset3D) -> None:
        self.bench.take(None)
        self.session.speed = preset.speed
        self.show(preset.start(), preset.source(), running=True)
        self.keeper.only_watch()

    def _pour_soup(self, space: Space) -> None:
        settings = self.app.settings
        self.show(*new_soup(space, settings.soup_density / 100, next_seed(settings.soup_seed)), running=True)

    def _soup(self) -> None:
        """In a cube as small as the opening glider's, most soups would leave nothing."""
        space = self.session.cube.space
        self._pour_soup(
            replace(space, side=_SOUP_SIDE) if self.session.source.preset == OPENING.id else space
        )

    def _ask_space(self) -> None:
        space, is_spare = self.session.cube.space, not self.session.source.edited
        self.app.open(SpaceDialog(self.app, space, self._change_space, is_spare))

    def _change_space(self, space: Space, soup: bool) -> None:
        cube = self.session.cube
        if soup:
            self._pour_soup(space)
        elif space != cube.space:
            self.session.edit(moved := cube.moved_to(space))
            if space.side != cube.space.side:
                self.view.arrive(moved)
                self.bench.find_cells()
            if moved.population < cube.population:
                self.app.say(_("Some cells did not fit in the new world. Undo brings them back."))

    def _clear(self) -> None:
        self.show(Cube.of(self.session.cube.space), CubeSource())

    def _copy(self) -> None:
        clipboard.copy(rle3.write(rle3.CubeFile(self.session.cube, self.session.source.comments)))
        self.app.say(_("The cube is copied, as RLE3."))

    def _paste(self) -> None:
        """RLE3 opens. A flat pattern comes into the hand."""
        app, text = self.app, clipboard.paste()

        def use(found: Document | rle3.CubeFile) -> None:
            if isinstance(found, Document):
                self.bench.take(from_flat(found.name or _("Pasted"), found.pattern, self.session.cube.space))
            else:
                show_cube(app, found)

        app.open(Working(app, _("Paste"), lambda _progress: rle3.flat_or_cube(lambda: parse(text)), use))

    def _open(self) -> None:
        path = self.session.source.path
        self.app.open(OpenDialog(self.app, path.parent if path else None, self.app.open_file))

    def _go_back(self, move: Callable[[], None]) -> None:
        """Undo or redo, which may lead into another cube."""
        session = self.session
        before = session.source.token, session.cube.space.side
        self.keeper.save(exactly=False)
        move()
        if before != (session.source.token, session.cube.space.side):
            self.view.arrive(session.cube)
            self.bench.find_cells()

    def handlers(self) -> dict[str, Handler]:
        app, session, span = self.app, self.session, self.span
        found = time_handlers(app, session, span, span.end + _FURTHEST)
        found |= self.view.handlers() | self.bench.handlers() | specimen_keys(self.bench)
        on_flat = self.memory.focus == "flat"
        return found | {
            "reset": Handler(lambda: session.seek(span.first)),
            "undo": Handler(lambda: self._go_back(session.undo), session.can_undo),
            "redo": Handler(lambda: self._go_back(session.redo), session.can_redo),
            "copy": Handler(self._copy),
            "paste": Handler(self._paste),
            "clear": Handler(self._clear),
            "soup": Handler(self._soup),
            "world": Handler(self._ask_space),
            "open": Handler(self._open),
            "save": Handler(self.keeper.ask_to_save),
            "export_clip": Handler(
                lambda: export_turntable(app, session, self.view.staging), label=_("Export a turntable clip")
            ),
            "cursor": Handler(lambda: setattr(self.memory, "focus", None if on_flat else "flat"), on=on_flat),
            "hide": Handler(lambda: setattr(app, "hidden", not app.hidden), on=app.hidden),
        }

    def help_rule(self) -> str:
        rule = self.session.cube.space.rule
        birth, survival = (spelt(counts) or _("never") for counts in (rule.birth, rule.survival))
        text = _("In this cube a cell has {n} neighbours. Born with: {birth}. Lives with: {survival}.")
        return text.format(n=len(rule.neighbours.offsets), birth=birth, survival=survival)

    def help_lines(self) -> Sequence[str]:
        return [
            _("Drag to turn, right-drag to pan. The wheel zooms. Shift+scroll moves the slice."),
            _("Click a node of the slice, or draw on its flat picture. Right click erases."),
        ]

    def escape(self) -> None:
        if self.session.progress is not None:
            self.session.run(False)
        elif self.bench.held:
            self.bench.take(None)
        elif self.app.hidden:
            self.app.hidden = False
        else:
            self.leave()

    def update(self, seconds: float) -> bool:
        session = self.session
        session.update(seconds)
        shown, self._shown = self._shown, (session.running, session.progress)
        return self.view.update(seconds, session.cube, session.speed) or shown != self._shown

    def settle(self) -> None:
        self.session.wait()
        self.view.settle()
        self.keeper.wait()

    def covered(self) -> None:
        self.session.run(False)

    def keep(self) -> UnsavedWork | None:
        return self.keeper.keep()

    def before_losing(self, proceed: Callable[[], object]) -> None:
        self.keeper.before_losing(proceed)

    def closed(self) -> None:
        self.keeper.save()
        self.keeper.wait()

    def draw(self, ui: Ui) -> None:
        area, bench, wide = ui.area, self.bench, ui.area.w >= _WIDE
        if self.view.cube is not self.session.cube:  # An edit has just been made.
            self.view.update(0, self.session.cube, self.session.speed)
        if self.app.hidden:
            bench.pointed = None
            plane = bench.plane if bench.cut_away else None
            self.view.paint(ui, area, replace(bench.staging(at_work=False), plane=plane, compass=False))
            ui.add(bench.spot())
            return
        toolbar, status = take_top(area, _BAR), take_bottom(area, _STATUS)
        side, transport = take_right(area, 296 if wide else 216), take_bottom(area, _BAR)
        shelf = take_left(area, 184 if wide else 58)
        over_cube = ui.mouse if ui.hover == "board" and not bench.turning else None
        bench.pointed = self.panel.pointed(ui) or (bench.node_at(over_cube) if over_cube else None)
        at_work = bool(bench.held or self.panel.in_use(ui) or (bench.pointed and not self.session.running))
        self.view.paint(ui, area, bench.staging(at_work))
        ui.add(bench.spot())
        draw_heading(ui, bench)
        self._draw_toolbar(ui, ui.panel(toolbar, GAP // 2), wide)
        self._presets.draw(ui, ui.panel(shelf, GAP // 2), self.session.source.preset)
        side = ui.panel(side)
        self.panel.draw(ui, take_top(side, CONTROLS_HEIGHT + side.w, GAP // 2))
        draw_specimens(ui, side, bench)
        draw_notes(ui, area.inflate(-2 * GAP, -2 * GAP), bench)
        draw_transport(ui, transport, self.session, self.span)
        draw_status(ui, status, bench)

    def _draw_toolbar(self, ui: Ui, area: Rect, wide: bool) -> None:
        back_button(ui, area, self)
        for name in ("help", "record"):
            action_button(ui, name, take_right(area, ROW, 2), flat=True)
        for id, text, names in (
            ("file", _("File"), menu("file", "capture")),
            ("edit", _("Edit"), menu("edit", "time")),
            ("view", _("View"), menu("view", "window")),
        ):
            menu_button(self.app, ui, f"menu.{id}", take_left(area, button_width(text)), text, names)
        for group in (
            {"world": _("World"), "soup": _("Soup"), "clear": _("Clear") * wide},
            {"spin": _("Spin"), "cubes": _("Cubes") * wide, "fit": ""},
            {"undo": "", "redo": ""},
        ):
            ui.fill(take_left(area, 1, GAP // 2).move(1, 0), ui.theme.frame)
            for name, text in group.items():
                action_button(ui, name, take_left(area, button_width(text, name), 1), text, flat=True)


def show_cube(app: App, file: rle3.CubeFile, path: Path | None = None) -> None:
    """Paused, in the screen of 3D Life that is open or in a new one."""
    source = CubeSource(path=path, comments=file.comments)
    if isinstance(screen := app.visible[0], Life3DScreen):
        screen.show(file.cube, source)
    else:
        app.open(Life3DScreen(app, file.cube, source))
    for warning in file.warnings:
        app.warn(sentence(warning))


def open_text(app: App, text: str) -> None:
    app.open(
        Working(app, _("Opening"), lambda _progress: rle3.parse(text), lambda file: show_cube(app, file))
    )


def open_last_cube(app: App, then: Callable[[Life3DScreen], object] = lambda _screen: None) -> None:
    autosave = CubeAutosave()

    def opened(found: tuple[Cube, CubeSource] | None) -> None:
        app.open(screen := Life3DScreen(app, *found or ()))
        for news in autosave.news:
            app.warn(news)
        then(screen)

    app.open(Working(app, _("Opening"), lambda _progress: autosave.load(), opened))
