"""A cube's ways to the disk: saved by hand, autosaved, and as a clip."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.base.i18n import _
from game.base.jobs import Progress
from game.base.unsaved import UnsavedWork
from game.life3d import rle3
from game.life3d.autosave import CubeAutosave, stored
from game.life3d.session import CubeSession
from game.play.autosave import boards_folder
from game.render.life3d.painter import Staging
from game.screens.dialogs.file_browser import SaveDialog, remember
from game.studio.encoding.clip import Clip, new_clip_path
from game.studio.turntable import Turntable
from game.ui.app import App
from game.ui.dialog import Ask, Working


class CubeKeeper:
    """Autosaves each edit and each pause. A cube that is only being watched is not saved at all."""

    def __init__(self, app: App, session: CubeSession) -> None:
        self._app, self._session = app, session
        self._autosave = CubeAutosave()
        self._untouched = None if session.source.edited else session.history
        self._saved: object = None
        self._saved_by_hand: object = None

    def only_watch(self) -> None:
        """Until it is edited, this cube does not take the place of the last one saved."""
        self._untouched = self._session.history

    def save(self, exactly: bool = True) -> None:
        """Unless `exactly`, a generation that has only run on since the last save is left."""
        session = self._session
        if not (session.cube.population or session.source.edited):
            return
        edition = session.history, session.cube.generation if exactly or not session.running else None
        if self._autosave.failing or (session.history is not self._untouched and edition != self._saved):
            self._untouched, self._saved = None, edition
            self._autosave.save(session.cube, session.source)

    @property
    def _would_lose(self) -> bool:
        session = self._session
        return self._autosave.failing and session.source.edited and session.history is not self._saved_by_hand

    def keep(self) -> UnsavedWork | None:
        session = self._session
        values = partial(stored, session.cube, session.source)
        work = UnsavedWork("cube", _("3D Life"), session.history, values) if self._would_lose else None
        self.save(exactly=False)
        self._tell_news()
        return work

    def wait(self) -> None:
        self._autosave.wait()
        self._tell_news()

    def _tell_news(self) -> None:
        while self._autosave.news:
            self._app.warn(self._autosave.news.popleft())

    def before_losing(self, proceed: Callable[[], object]) -> None:
        def discard() -> None:
            self._saved_by_hand = self._session.history
            proceed()

        self._session.run(False)
        self.save()
        self.wait()
        if self._would_lose:
            answers = (_("Save..."), partial(self.ask_to_save, proceed)), (_("Leave it unsaved"), discard)
            question = _("This board has changes that could not be autosaved.")
            self._app.open(Ask(self._app, _("3D Life"), question, *answers))
        else:
            proceed()

    def ask_to_save(self, then: Callable[[], object] = lambda: None) -> None:
        app, session = self._app, self._session
        session.run(False)
        file, history = rle3.CubeFile(session.cube, session.source.comments), session.history

        def write(path: Path) -> None:
            def done(_nothing: None) -> None:
                session.source, self._saved_by_hand = replace(session.source, path=path), history
                remember(app, path)
                app.say(_("Saved {file}").format(file=path))
                then()

            app.open(Working(app, _("Saving"), lambda _progress: rle3.save(file, path), done))

        suggested = session.source.path or boards_folder() / f"{session.source.preset or 'cube'}{rle3.SUFFIX}"
        app.open(SaveDialog(app, suggested, {rle3.SUFFIX: "RLE3"}, write))


def export_turntable(app: App, session: CubeSession, staging: Staging) -> None:
    """From the generation on show: it runs in the clip if it is running now."""
    gif = app.settings.gif
    clip = Clip(new_clip_path(".gif" if gif else ".mp4"), *(((640, 360), 25) if gif else ((1280, 720), 30)))
    speed = min(session.speed, clip.fps) * session.running
    turntable = Turntable(session.cube, app.theme, speed, staging.cubes)
    session.run(False)

    def work(progress: Progress) -> None:
        turntable.render(clip, progress=progress)

    def done(_nothing: None) -> None:
        app.say(_("Saved {file}").format(file=clip.path))

    app.open(Working(app, _("Exporting the clip"), work, done))
