"""The sandbox screen."""

from dataclasses import replace
from pathlib import Path

import pygame

from game.base.errors import GliderError
from game.base.i18n import _
from game.formats.document import Document
from game.life.board import Snapshot
from game.life.pattern import Pattern, Rect
from game.life.presets import Preset
from game.life.world import Edges, World
from game.play.autosave import Autosave
from game.play.edits import Edit
from game.play.runner import Runner
from game.play.sandbox import Sandbox, Status
from game.play.soups import new_soup, next_seed
from game.play.still import Still
from game.play.timeline import Source
from game.render.overlay import Overlay
from game.render.theme import mix
from game.screens.dialogs.census import open_census
from game.screens.dialogs.files import OpenDialog
from game.screens.dialogs.searches import ParentDialog
from game.screens.dialogs.world import WorldDialog
from game.screens.parts.board_files import BoardFiles
from game.screens.parts.board_screen import WINDOW_MENU, BoardScreen, banner
from game.screens.parts.lens import Lens
from game.screens.parts.minimap import Minimap
from game.screens.parts.palette import Palette
from game.screens.parts.pasting import paste
from game.screens.parts.taking import Taking
from game.screens.parts.transport import Span
from game.screens.parts.workbench import ALL_TOOLS
from game.ui import clipboard
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import Working
from game.ui.frame import Ui
from game.ui.layout import GAP, ROW, centred, take_bottom, take_left, take_right
from game.ui.widgets import action_button, button_width, progress_bar

DEFAULT_WORLD = World(width=128, height=72, edges=Edges.TORUS)
_OPEN_VIEW = Rect(-48, -30, 96, 60)

_FILE = ("clear", "soup", "world", "open", "save", "record", "screenshot", "take", "present")
_EDIT = (
    "undo",
    "redo",
    "cut",
    "copy",
    "paste",
    "select_all",
    "delete",
    "fill",
    "keep_stamp",
    "find_parent",
    "colour",
    "go_to",
)
_VIEW = (
    "zoom_in",
    "zoom_out",
    "fit",
    "keep_fitted",
    "follow",
    "counts",
    "previous",
    "minimap",
    "census",
    *WINDOW_MENU,
)


class SandboxScreen(BoardScreen):
    side_width = 188
    clock: Runner

    def __init__(self, app: App, document: Document | None = None, path: Path | None = None) -> None:
        document = document or Document(world=DEFAULT_WORLD)
        app.park(None)
        self.status: Status | None = None
        self._loading = Still(document.world, document.pattern)
        super().__init__(app, document.world, (*ALL_TOOLS, "lens"))
        self.clock = Runner(document, _source(document, path))
        self.files = BoardFiles(app)
        self.palette, self.minimap, self.lens = Palette(self.bench), Minimap(self.view), Lens(self.bench)
        self.taking = Taking(app, self.view)
        self._shows_previous = self._refit = False

    @property
    def shown(self) -> Snapshot | Still:
        return self.status.snapshot if self.status else self._loading

    @property
    def span(self) -> Span:
        status = self.status
        return (
            Span(status.script.first, status.generation, status.end, status.populations)
            if status
            else Span(0, 0, 0)
        )

    def subject(self) -> Rect:
        world, cells = self.shown.world, self.shown.bbox
        if world.finite:
            return world.rect
        seen = cells.grown(4 + max(cells.w, cells.h) // 16) if cells else _OPEN_VIEW
        return Rect(
            0 if world.width else seen.x,
            0 if world.height else seen.y,
            world.width or seen.w,
            world.height or seen.h,
        )

    def edit(self, edit: Edit, joined: bool = False) -> None:
        self.clock.send(lambda sandbox, _progress: sandbox.edit(edit, joined))

    def hold_still(self) -> None:
        self.clock.run(False)
        self.clock.wait(1)
        self._take_status()

    def settle(self) -> None:
        self.clock.wait()
        self.lens.settle()

    def show(self, document: Document, path: Path | None = None) -> None:
        """Start over from a document. It can be undone."""
        self.clock.run(False)
        self.clock.send(lambda sandbox, _progress: sandbox.start_over(document, _source(document, path)))
        self._refit = True

    def update(self, seconds: float) -> bool:
        while self.clock.errors:
            raise self.clock.errors.popleft()
        changed = self._take_status()
        self.files.update(self.status)
        if self.status:
            changed |= self.lens.update(self.status, self.subject)
            self.taking.update(self.status)
        return super().update(seconds) or changed or self.clock.progress is not None

    def _take_status(self) -> bool:
        old, self.status = self.status, self.clock.status
        if self.status is old or self.status is None:
            return False
        self.view.world = world = self.status.snapshot.world
        self._loading = Still(world, Pattern())
        if old and old.script.origin is not self.status.script.origin:
            if world != old.snapshot.world:
                self.bench.take(None)
                self.view.cursor, self._refit = None, True
                same = self.status.script.source is old.script.source and not self.status.can_redo
                if (
                    same
                    and self.status.snapshot.population < old.snapshot.population
                    and not self.clock.running
                ):
                    self.app.say(_("Some cells did not fit in the new world. Undo brings them back."))
            if self._refit:
                self.view.fit(at_once=True)
            self._refit = False
        if self.status.notice and not (old and old.notice):
            self.app.sound("notice")
        return True

    def escape(self) -> None:
        if self.clock.progress is not None:
            self.clock.cancel()
        else:
            super().escape()

    def closed(self) -> None:
        self.clock.close()
        self.taking.stop()
        self.files.save_now(self.clock.status)

    def leave(self) -> None:
        """Stay alive behind the title, so that Continue has the undo history and the timeline too."""
        self.taking.stop()
        self.hold_still()
        self.files.save_now(self.status)
        self.app.park(self)

    def handlers(self) -> dict[str, Handler]:
        app, status, send, selected = self.app, self.status, self.clock.send, self.bench.selection.rect
        ready = status is not None
        found = super().handlers() | self.palette.handlers() | self.lens.handlers()
        return found | {
            "reset": Handler(self._reset),
            "undo": Handler(lambda: send(Sandbox.undo)),
            "redo": Handler(lambda: send(Sandbox.redo)),
            "paste": Handler(lambda: paste(self.bench, clipboard.paste(), self._change_world, self.show)),
            "clear": Handler(lambda: self.show(Document(world=self.shown.world))),
            "soup": Handler(lambda: self._new_soup(self.shown.world)),
            "world": Handler(lambda: app.open(WorldDialog(app, self.shown.world, self._change_world))),
            "open": Handler(self._open),
            "save": Handler(self._save, ready),
            "previous": Handler(self._toggle_previous, on=self._shows_previous),
            "minimap": Handler(
                lambda: app.change_settings(minimap=not app.settings.minimap), on=app.settings.minimap
            ),
            "census": Handler(lambda: open_census(app, status.snapshot) if status else None, ready),
            "find_parent": Handler(
                lambda: app.open(ParentDialog(app, self.bench.selection)), selected is not None
            ),
            "take": Handler(self._toggle_take, on=self.taking.on),
        }

    def _reset(self) -> None:
        self.clock.run(False)
        self.clock.send(lambda sandbox, _progress: sandbox.reset())

    def _toggle_take(self) -> None:
        if self.status is None:
            raise GliderError(_("Starting the engine..."))
        self.taking.toggle(self.status)

    def _open(self) -> None:
        path = self.status.script.source.path if self.status else None
        self.app.open(OpenDialog(self.app, path.parent if path else None, self.app.open_file))

    def _save(self) -> None:
        self.hold_still()
        if self.status:
            self.files.ask_to_save(self.status)

    def _new_soup(self, world: World) -> None:
        density, seed = self.app.settings.soup_density / 100, next_seed(self.app.settings.soup_seed)
        blank, source = Document(world=world), Source(random=True)
        self.clock.send(lambda box, _progress: box.start_over(blank, source, new_soup(world, density, seed)))
        self._refit = not world.finite

    def _change_world(self, world: World, preset: Preset | None = None) -> None:
        if preset:
            self._new_soup(world)
        elif world != self.shown.world:
            self.clock.send(lambda sandbox, _progress: sandbox.change_world(world))

    def _toggle_previous(self) -> None:
        self._shows_previous = wanted = not self._shows_previous
        self.clock.send(lambda sandbox, _progress: setattr(sandbox, "shows_previous", wanted))

    def draw_toolbar(self, ui: Ui, area: pygame.Rect) -> None:
        for id, text, names in (
            ("file", _("File"), _FILE),
            ("edit", _("Edit"), _EDIT),
            ("view", _("View"), _VIEW),
        ):
            self.menu(ui, area, id, text, names)
        action_button(ui, "record", take_right(area, ROW, GAP), flat=True)
        self.tool_buttons(ui, area, (), (*ALL_TOOLS, "lens"), ("mirror", "colour", "cursor"))
        for name, text in (("world", _("World")), ("soup", _("New"))):
            action_button(
                ui,
                name,
                take_left(area, button_width(text, name) if ui.area.w >= 940 else ROW),
                text if ui.area.w >= 940 else "",
                flat=True,
            )
        extras = ("previous", "fit", "undo", "redo", "clear", "counts", "open", "save")
        self.tool_buttons(ui, area, extras[: max(0, area.w // (ROW + 1))])

    def draw_side(self, ui: Ui, area: pygame.Rect) -> None:
        self.palette.draw(ui, area)

    def draw_marks(self, overlay: Overlay) -> None:
        if self.status and self.status.previous:
            overlay.echo(self.status.previous, mix(overlay.theme.background, overlay.theme.target, 0.8))
        super().draw_marks(overlay)
        self.lens.draw(overlay)

    def draw_notes(self, ui: Ui, area: pygame.Rect) -> None:
        if self.app.settings.minimap:
            self.minimap.draw(ui, area, self.shown, self.clock.running)
        if (done := self.clock.progress) is not None:
            take_bottom(area, 2 * ROW)  # Clear of the timeline's tooltip.
            progress_bar(ui, centred((320, 2 * GAP), take_bottom(area, 2 * GAP, GAP // 2)), done)
            banner(ui, area, _("Working. Esc stops here."), run=self.clock.cancel)
        elif self.status is None:
            banner(ui, area, _("Starting the engine..."))
        elif self.status.notice:
            banner(ui, area, self.status.notice)
        elif not (self.status.can_undo or self.status.snapshot.population or self.bench.held):
            banner(
                ui,
                area,
                _("Draw with the mouse or take a stamp, then press {key}.").format(
                    key=ui.bindings.shown("run")
                ),
            )
        self.lens.draw_caption(ui, area)


def _source(document: Document, path: Path | None) -> Source:
    return Source(replace(document, pattern=Pattern()), path)


def resume(app: App) -> None:
    """Open the sandbox as it was left."""
    if app.unpark():
        return
    news: list[str] = []
    autosave = Autosave(news.append)

    def opened(document: Document | None) -> None:
        screen = SandboxScreen(app, document)
        screen.files.autosave.continue_from(autosave)
        screen.files.news.extend(news)
        app.open(screen)

    app.open(Working(app, _("Opening"), lambda _progress: autosave.resume(), opened))
