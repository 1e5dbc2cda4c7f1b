"""Recording a live sandbox take as a demo file."""

from pathlib import Path

from game.base.errors import GliderError
from game.base.files import write_file
from game.base.i18n import _
from game.base.jobs import Job
from game.life.hashlife.snapshot import tree_in
from game.life.snapshot_pattern import SnapshotPattern
from game.play.autosave import MOST_CELLS
from game.play.runner import Runner
from game.play.sandbox import SandboxStatus
from game.screens.board.view import BoardView
from game.screens.dialogs.file_browser import remember
from game.studio.encoding.clip import new_clip_path
from game.studio.takes.take import Take
from game.ui.app import App

_MOST_SQUARES = 40_000
_LEAPS_A_SECOND = 60


class DemoRecorder:
    """Follows the sandbox and its camera, and writes what happened as a demo."""

    def __init__(self, app: App, view: BoardView, runner: Runner) -> None:
        self.app, self._view, self._runner = app, view, runner
        self._take: Take | None = None
        self._path = Path()
        self._writing: Job[None] | None = None

    @property
    def on(self) -> bool:
        return self._take is not None

    def toggle(self, status: SandboxStatus) -> None:
        if self._take:
            self.stop()
            return
        snapshot, pattern = status.snapshot, SnapshotPattern(status.snapshot)
        tree = tree_in(pattern)
        if tree.size > _MOST_SQUARES if tree else snapshot.population > MOST_CELLS:
            raise GliderError(_("This board has too many live cells for a demo file."))
        self._path = new_clip_path(".toml")
        self._take = Take(snapshot.world, pattern, status.generation, self.app.theme.id)
        self.app.capture.recording_demo = True
        self.update(status)

    def update(self, status: SandboxStatus) -> None:
        view, runner = self._view, self._runner
        speed = (runner.leap and float(_LEAPS_A_SECOND << runner.leap)) or runner.speed
        if self._take and not self._take.watch(
            self.app.time,
            status,
            view.camera,
            view.rect.size,
            speed if runner.running else 0,
            view.counts,
            view.flight,
        ):
            self.app.say(_("A demo has one world, so the take ends here."))
            self.stop()

    def keep(self) -> None:
        """Write the take so far, so that a kill costs only its last seconds. `stop` tells of any failure."""
        if self._take and (self._writing is None or self._writing.done):
            take, path = self._take.copy(), self._path
            self._writing = Job(lambda _progress: write_file(path, take.text()))

    def stop(self) -> None:
        take, self._take, self.app.capture.recording_demo = self._take, None, False
        if self._writing:
            self._writing.wait()
        if take:
            with self.app.telling_errors():
                try:
                    write_file(self._path, take.text())
                finally:  # If its end is lost, what was kept on the way is still there.
                    if self._path.exists():
                        remember(self.app, self._path)
                        self.app.say(_("Saved {file}").format(file=self._path))
