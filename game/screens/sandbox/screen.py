"""The sandbox screen."""

from collections.abc import Callable
from pathlib import Path

import pygame

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.unsaved import UnsavedWork
from game.formats.document import Document
from game.life.presets.worlds import speed_for
from game.life.world import Edges, World
from game.play.autosave import Autosave
from game.play.autosaver import Autosaver
from game.play.edits import Edit
from game.play.hand import Held
from game.play.sandbox import Sandbox
from game.play.stamps import Stamp
from game.render.overlay import Overlay
from game.render.theme import mix
from game.screens.board.palette import Palette
from game.screens.board.pasting import paste
from game.screens.board.workbench import ALL_TOOLS
from game.screens.dialogs.file_browser import OpenDialog
from game.screens.dialogs.searches import ParentDialog
from game.screens.sandbox.about import about_handlers
from game.screens.sandbox.census import open_census
from game.screens.sandbox.demo_recorder import DemoRecorder
from game.screens.sandbox.files import ask_to_save, save_before_leaving
from game.screens.sandbox.identifying import identify
from game.screens.sandbox.lens import Lens
from game.screens.sandbox.minimap import Minimap
from game.screens.sandbox.state_picker import draw_state_picker
from game.screens.sandbox.stream_snapping import StreamSnapping
from game.screens.sandbox.suggestions import draw_suggestions
from game.screens.sandbox.threaded import ThreadedScreen
from game.screens.sandbox.toolbar import draw_toolbar
from game.screens.sandbox.worlds import WorldChanger
from game.ui import clipboard
from game.ui.actions import Handler
from game.ui.app import App
from game.ui.dialog import Working
from game.ui.frame import Ui

DEFAULT_WORLD = World(width=128, height=72, edges=Edges.TORUS)


class SandboxScreen(ThreadedScreen):
    """Free play: the tools, files and views round a running board."""

    side_width = 188

    def __init__(self, app: App, document: Document | None = None, path: Path | None = None) -> None:
        document = document or Document(world=DEFAULT_WORLD)
        app.park(None)
        super().__init__(app, document, path, (*ALL_TOOLS, "lens"))
        self.autosaver, self.worlds = Autosaver(), WorldChanger(self)
        self.palette, self.minimap, self.lens = Palette(self.bench), Minimap(self.view), Lens(self.bench)
        self.snapping = StreamSnapping(self.bench, lambda: self.status.snapshot if self.status else None)
        self.bench.placing = self.snapping.place
        self.demo_recorder = DemoRecorder(app, self.view, self.clock)
        self._shows_previous = False

    @property
    def _is_untouched(self) -> bool:
        return not (self.shown.population or self.bench.held or (self.status and self.status.script.edits))

    def edit(self, edit: Edit, joined: bool = False) -> None:
        completed = self.snapping.completed(edit)
        self.send(lambda sandbox, _progress: sandbox.edit(completed(sandbox.timeline.board), joined))

    def settle(self) -> None:
        self.clock.wait()
        self.lens.settle()
        self.autosaver.wait()

    def update(self, seconds: float) -> bool:
        changed = self.catch_up()
        if self.status:
            self.autosaver.watch(self.status)
            changed |= self.lens.update(self.status, self.subject)
            self.demo_recorder.update(self.status)
        self._tell_news()
        return super().update(seconds) or changed

    def _tell_news(self) -> None:
        while self.autosaver.news:
            self.app.warn(self.autosaver.news.popleft())

    def keep(self) -> UnsavedWork | None:
        self.demo_recorder.keep()
        self._tell_news()
        return self.autosaver.keep(self.clock.status) if self.clock.status else None

    def closed(self) -> None:
        self.clock.close()
        self.demo_recorder.stop()
        if self.clock.status:
            self.autosaver.save(self.clock.status).result()
        self._tell_news()

    def leave(self) -> None:
        """Stay alive behind the title, so that Continue has the undo history and the timeline too."""
        self.demo_recorder.stop()
        self.before_losing(lambda: self.app.park(self))

    def before_losing(self, proceed: Callable[[], object]) -> None:
        def save() -> None:
            if self.clock.status and not self.app.top.floats:
                save_before_leaving(self.app, self.autosaver, self.clock.status, proceed)

        if self.clock.status is None:
            proceed()
        elif self in self.app.stack:
            self.when_still(save)
        else:
            save()

    def handlers(self) -> dict[str, Handler]:
        app, status, selected = self.app, self.status, self.bench.selection.rect
        ready = status is not None
        found = super().handlers() | self.palette.handlers() | self.lens.handlers()
        found |= about_handlers(app, status)
        return found | {
            "reset": Handler(self._reset),
            "undo": Handler(lambda: self.travel(Sandbox.undo)),
            "redo": Handler(lambda: self.travel(Sandbox.redo)),
            "paste": Handler(lambda: paste(self.bench, clipboard.paste(), self.worlds.change, self.show)),
            "clear": Handler(lambda: self.show(Document(world=self.shown.world))),
            "soup": Handler(lambda: self.worlds.new_soup(self.shown.world)),
            "world": Handler(self.worlds.ask),
            "open": Handler(self._open),
            "save": Handler(self._save, ready),
            "previous": Handler(self._toggle_previous, on=self._shows_previous),
            "minimap": Handler(
                lambda: app.change_settings(minimap=not app.settings.minimap), on=app.settings.minimap
            ),
            "census": Handler(lambda: self.when_current(self._take_census), ready),
            "identify": Handler(lambda: self.when_current(self._identify), ready),
            "find_parent": Handler(self._find_parent, selected is not None),
            "take": Handler(self._toggle_take, on=self.demo_recorder.on),
        }

    def _reset(self) -> None:
        self.clock.run(False)
        self.send(lambda sandbox, _progress: sandbox.reset())

    def _toggle_take(self) -> None:
        if self.status is None:
            raise GliderError(_("Starting the engine..."))
        self.demo_recorder.toggle(self.status)

    def _open(self) -> None:
        path = self.status.script.source.path if self.status else None
        self.app.open(OpenDialog(self.app, path.parent if path else None, self.app.open_file))

    def _save(self) -> None:
        self.when_still(lambda: ask_to_save(self.app, self.status) if self.status else None)

    def _take_census(self) -> None:
        if self.status:
            open_census(self.app, self.status.snapshot)

    def _identify(self) -> None:
        if self.status:
            identify(self.app, self.bench.selection, self.status)

    def _find_parent(self) -> None:
        selection = self.bench.selection
        selection.when_still(lambda _cells: self.app.open(ParentDialog(self.app, selection)))

    def _run_stamp(self, stamp: Stamp) -> None:
        world = self.shown.world
        self.edit(Held(stamp).placed((world.width // 2, world.height // 2)))
        self.view.fit()
        if speed_for(world.rule) != speed_for(DEFAULT_WORLD.rule):  # An ant is dull at Life's pace.
            self.clock.speed = speed_for(world.rule)
        self.clock.run(True)

    def _toggle_previous(self) -> None:
        self._shows_previous = wanted = not self._shows_previous
        self.send(lambda sandbox, _progress: setattr(sandbox, "shows_previous", wanted))

    def draw_toolbar(self, ui: Ui, area: pygame.Rect) -> None:
        draw_toolbar(self, ui, area)

    def draw_side(self, ui: Ui, area: pygame.Rect) -> None:
        draw_state_picker(ui, area, self.bench.ink)
        self.palette.draw(ui, area)

    def draw_marks(self, overlay: Overlay) -> None:
        if self.status and self.status.previous:
            overlay.echo(self.status.previous, mix(overlay.theme.background, overlay.theme.target, 0.8))
        super().draw_marks(overlay)
        self.snapping.draw(overlay)
        self.lens.draw(overlay)

    def draw_notes(self, ui: Ui, area: pygame.Rect) -> None:
        if self.app.settings.minimap:
            self.minimap.draw(ui, area, self.shown, self.clock.running)
        if not self.draw_engine_news(ui, area) and self._is_untouched:
            draw_suggestions(ui, area, self.shown.world, self._run_stamp, self.worlds.run_soup)
        self.lens.draw_caption(ui, area)


def resume(app: App) -> None:
    """Open the sandbox as it was left."""
    if not app.unpark():
        open_last_board(app)


def open_last_board(app: App, then: Callable[[SandboxScreen], object] = lambda _screen: None) -> None:
    news: list[str] = []
    autosave = Autosave(news.append)

    def opened(document: Document | None) -> None:
        screen = SandboxScreen(app, document)
        screen.autosaver.autosave.continue_from(autosave)
        screen.autosaver.news.extend(news)
        app.open(screen)
        then(screen)

    app.open(Working(app, _("Opening"), lambda _progress: autosave.resume(), opened))
