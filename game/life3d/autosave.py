"""The autosave of 3D Life, which the Laboratory offers to continue."""

from collections import deque
from contextlib import suppress
from pathlib import Path

from game.base.errors import GliderError
from game.base.jobs import Job
from game.base.paths import home
from game.base.store import Json, Store
from game.life3d import rle3
from game.life3d.cube import Cube
from game.life3d.session import CubeSource
from game.play.autosave import shelve

FORMAT = 1
_KEYS = {"rle3": str, "drawn": str, "preset": str, "edited": bool, "token": str}


def has_saved_cube() -> bool:
    return _path().is_file()


def _path() -> Path:
    return home() / "life3d.json"


def stored(cube: Cube, source: CubeSource) -> Json:
    """`drawn` is the last edit, if that is of another generation."""

    def text(cube: Cube) -> str:
        return rle3.write(rle3.CubeFile(cube, source.comments))

    data: Json = {"rle3": text(cube), "preset": source.preset, "edited": source.edited, "token": source.token}
    return data | {"drawn": text(source.drawn) if source.drawn and source.drawn is not cube else ""}


def restored(data: Json) -> tuple[Cube, CubeSource]:
    file = rle3.parse(data["rle3"])
    drawn = file.cube if data["edited"] else None
    if data["drawn"]:
        drawn = rle3.parse(data["drawn"]).cube.moved_to(file.cube.space)
    return file.cube, CubeSource(data["preset"], None, None, file.comments, drawn, data["token"])


def _checked(data: Json) -> Json:
    data = {"drawn": ""} | data
    if not all(isinstance(data[key], kind) for key, kind in _KEYS.items()):
        raise TypeError
    return {key: data[key] for key in _KEYS}


class CubeAutosave:
    """Writes in the background, one cube after another."""

    def __init__(self) -> None:
        self.news: deque[str] = deque()
        """What the player should be warned of."""
        self.failing = False
        self._job: Job[None] | None = None
        self._store: Store[Json] | None = None
        self._waiting: deque[tuple[Cube, CubeSource]] = deque()

    def load(self) -> tuple[Cube, CubeSource] | None:
        data = self._opened().value
        try:
            return restored(data) if data else None
        except GliderError as error:
            raise GliderError(error.message, _path()) from error

    def save(self, cube: Cube, source: CubeSource) -> None:
        """The player's work that this replaces is first moved among the saved boards."""
        earlier = self._job

        def in_turn() -> None:
            if earlier:
                earlier.result()
            self._save(cube, source)

        self._job = Job(lambda _progress: in_turn())

    def wait(self) -> None:
        job, self._job = self._job, None
        if job:
            job.result()

    def _save(self, cube: Cube, source: CubeSource) -> None:
        # Work that could not be saved waits for its turn, unless this is a later edition of it.
        unsaved = (each for each in self._waiting if each[1].edited and each[1].token != source.token)
        self._waiting = deque([*unsaved, (cube, source)])
        with suppress(GliderError):  # Its generation is past the format's limit. Leaving will ask.
            while self._waiting and self._write(stored(*self._waiting[0])):
                self._waiting.popleft()
        self.failing = bool(self._waiting)

    def _write(self, new: Json) -> bool:
        def replace(old: Json) -> Json:
            if old and old["edited"] and old["token"] != new["token"]:
                shelve(old["drawn"] or old["rle3"], rle3.SUFFIX)
            return new

        return self._opened().attempt(replace)

    def _opened(self) -> Store[Json]:
        if self._store is None:
            self._store = Store(_path(), FORMAT, {}, _checked, dict, self.news.append)
        return self._store
