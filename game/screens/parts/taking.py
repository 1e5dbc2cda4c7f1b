"""Recording a live sandbox take as a demo file."""

from game.base.errors import GliderError
from game.base.files import write_file
from game.base.i18n import _
from game.play.autosave import MOST_CELLS
from game.play.sandbox import Status
from game.screens.dialogs.files import remember
from game.screens.parts.board_view import BoardView
from game.studio.clip import new_clip_path
from game.studio.take import Take
from game.ui.app import App


class Taking:
    def __init__(self, app: App, view: BoardView) -> None:
        self.app, self._view = app, view
        self._take: Take | None = None

    @property
    def on(self) -> bool:
        return self._take is not None

    def toggle(self, status: Status) -> None:
        if self._take:
            self.stop()
            return
        snapshot = status.snapshot
        if snapshot.population > MOST_CELLS:
            raise GliderError(_("This board has too many live cells for a demo file."))
        self._take = Take(snapshot.world, snapshot.cells(), status.generation, self.app.theme.id)
        self.app.capture.taking = True
        self.update(status)

    def update(self, status: Status) -> None:
        if self._take and not self._take.watch(
            self.app.time, status, self._view.camera, self._view.rect.size
        ):
            self.app.say(_("A demo has one world, so the take ends here."))
            self.stop()

    def stop(self) -> None:
        take, self._take, self.app.capture.taking = self._take, None, False
        if take:
            with self.app.telling_errors():
                path = new_clip_path(".toml")
                write_file(path, take.text())
                remember(self.app, path)
                self.app.say(_("Saved {file}").format(file=path))
