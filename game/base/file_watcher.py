"""Noticing that a file has been saved."""

from pathlib import Path

_EVERY = 0.25


class FileWatcher:
    """Looks at one file a few times a second."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._edition = self._look()
        self._waited = 0.0

    def saved(self, seconds: float) -> bool:
        """Let time pass; True once after each change."""
        self._waited += seconds
        if self._waited < _EVERY:
            return False
        self._waited, before = 0.0, self._edition
        # Some editors remove the file for a moment as they save it.
        self._edition = self._look() or before
        return self._edition != before

    def _look(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size
