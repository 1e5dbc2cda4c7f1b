"""A progress bar for long commands."""

from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from game.base.jobs import Progress

_QUIET_SECONDS = 0.25
_LAYOUT = "{desc} {percentage:3.0f}% |{bar}| {elapsed}<{remaining}"


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """A bar on standard error if that is a terminal and the work is long. It is wiped at the end."""
    with tqdm(
        total=1, desc=label, bar_format=_LAYOUT, delay=_QUIET_SECONDS, leave=False, disable=None, miniters=0
    ) as bar:

        def show(done: float) -> None:
            bar.update(min(done, 1) - bar.n)

        yield show
