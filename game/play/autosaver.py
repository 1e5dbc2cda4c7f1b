"""When a sandbox's board is autosaved, and which replaced boards are kept."""

from collections import deque

from game.base.errors import GliderError
from game.base.i18n import _
from game.base.jobs import Job
from game.base.unsaved import UnsavedWork
from game.formats.limits import MAX_CELLS
from game.play.autosave import MOST_CELLS, Autosave, board_text, shelve_board, weight
from game.play.sandbox import SandboxStatus
from game.play.timeline import Script

_Moment = tuple[Script, int]


class Autosaver:
    """Watches a sandbox and saves it in a thread. What could not be saved is tried again the next time."""

    def __init__(self) -> None:
        self.news: deque[str] = deque()
        """What the player should be warned of."""
        self.autosave = Autosave(self.news.append)
        self._seen: SandboxStatus | None = None
        self._replaced: deque[SandboxStatus] = deque()
        self._saved: _Moment | None = None
        self._job: Job[None] | None = None
        self._failed = False
        self._told = ""

    def watch(self, status: SandboxStatus) -> None:
        """See whether another board has replaced the player's work, which is then shelved at once."""
        old, self._seen = self._seen, status
        replaced = old and old.script.source is not status.script.source
        if old and replaced and _is_work(old) and 0 < weight(old.snapshot) <= MAX_CELLS:
            self._replaced.append(old)
            self.save(status, insist=False)

    def keep(self, status: SandboxStatus) -> UnsavedWork | None:
        """Start saving what is unsaved. Gives the board if the autosave is not to be had."""
        if self._job is None or self._job.done:
            self.save(status, insist=False)
        if not (self._failed and self._wants_saving(status)):
            return None
        return UnsavedWork(
            "sandbox", _("Sandbox"), _moment(status), lambda: {"rle": board_text(status.document())}
        )

    def save(self, status: SandboxStatus, insist: bool = True) -> Job[None]:
        """Start saving what is unsaved, after any save that is under way."""
        self.watch(status)
        earlier = self._job

        def in_turn() -> None:
            if earlier:
                earlier.wait()
            try:
                self._write(status, insist)
            except GliderError as error:
                self._failed = True
                self._tell(str(error))

        self._job = Job(lambda _progress: in_turn())
        return self._job

    def wait(self) -> None:
        if self._job:
            self._job.wait()

    def would_lose(self, status: SandboxStatus) -> bool:
        """Whether the player's work on this board, or on one that it replaced, is in no file."""
        return bool(self._replaced) or (_is_work(status) and not self._is_saved(status))

    def saved_by_hand(self, status: SandboxStatus) -> None:
        if self._failed or weight(status.snapshot) > MAX_CELLS:
            self._saved = _moment(status)

    def _write(self, status: SandboxStatus, insist: bool) -> None:
        while self._replaced:
            try:
                text = board_text(self._replaced[0].document())
            except GliderError as error:  # It is past a limit, and must not hold up every later save.
                self._tell(_("an earlier board could not be kept: {cause}").format(cause=error))
            else:
                shelve_board(text)
            self._replaced.popleft()
        if self._wants_saving(status):
            self._failed = not self.autosave.save(status.document(), insist)
            self._saved = self._saved if self._failed else _moment(status)
        elif self.would_lose(status):
            self._tell(_("Boards of more than {n:,} live cells are not autosaved.").format(n=MAX_CELLS))

    def _is_saved(self, status: SandboxStatus) -> bool:
        if self._saved is None:
            return not status.snapshot.population
        is_large = weight(status.snapshot) > MOST_CELLS
        return self._saved[0] is status.script and (is_large or self._saved[1] == status.generation)

    def _wants_saving(self, status: SandboxStatus) -> bool:
        most = MAX_CELLS if _is_work(status) else MOST_CELLS
        return weight(status.snapshot) <= most and not self._is_saved(status)

    def _tell(self, problem: str) -> None:
        if problem != self._told:
            self.news.append(problem)
        self._told = problem


def _moment(status: SandboxStatus) -> _Moment:
    return status.script, status.generation


def _is_work(status: SandboxStatus) -> bool:
    """False for a soup or a file that the player has not touched."""
    source = status.script.source
    return status.script.edited or not (source.random or source.path)
